//! This module runs passes on IR text, for tests.

use pliron::context::Context;
use pliron::operation::{Operation, verify_operation};
use pliron::parsable::parse_from_str;
use pliron::pass::{AnalysisManager, Pass, Passes};
use pliron::printable::Printable;

pub use crate::runtime::testing::Outcome;
use crate::runtime::{Error, testing};
use crate::{Registry, add_pipeline};

/// Runs `pipeline` on the text `ir`, with pliron's passes and those that `register` adds. The IR is
/// verified before and after. A mistake in either text is a failed [`Outcome`].
#[must_use]
pub fn run(
    register: impl FnOnce(&mut Registry) -> Result<(), Error>,
    pipeline: &str,
    ir: &str,
) -> Outcome {
    match testing::registry(register) {
        Ok(registry) => run_registered(&registry, pipeline, ir),
        Err(error) => testing::refused(&error),
    }
}

/// Runs each example of the passes and pipelines that `register` adds.
///
/// # Panics
///
/// If an example fails or its output lacks an expected text, and if there is no example.
#[track_caller]
pub fn check_examples(register: impl FnOnce(&mut Registry) -> Result<(), Error>) {
    testing::check_examples(register, run_registered);
}

fn run_registered(registry: &Registry, pipeline: &str, ir: &str) -> Outcome {
    let mut passes = Passes::default();
    let mut outcome = match add_pipeline(&mut passes, registry, pipeline) {
        Ok(added) => testing::prepared(&added.warnings, added.statistics),
        Err(error) => return testing::refused(&error),
    };
    let ctx = &mut Context::new();
    match transform(&mut passes, ctx, ir) {
        Ok(ir) => (outcome.succeeded, outcome.ir) = (true, ir),
        Err(error) => outcome.diagnostics.push(format!("error: {}", error.disp(ctx))),
    }
    outcome
}

fn transform(passes: &mut Passes, ctx: &mut Context, ir: &str) -> pliron::result::Result<String> {
    let root = parse_from_str(Operation::top_level_parser(), ctx, ir.trim_end())?;
    verify_operation(root, ctx)?;
    passes.run(root, ctx, &mut AnalysisManager::default())?;
    verify_operation(root, ctx)?;
    Ok(root.disp(ctx).to_string())
}
