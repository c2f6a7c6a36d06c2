//! This module runs passes on IR text, for tests.

use std::sync::mpsc;

use melior::Context;
use melior::diagnostic::{Diagnostic, DiagnosticSeverity};
use melior::dialect::DialectRegistry;
use melior::ir::Module;
use melior::pass::PassManager;
use melior::utility::{register_all_dialects, register_all_llvm_translations};

pub use crate::runtime::testing::Outcome;
use crate::runtime::{Error, testing};
use crate::{Registry, add_pipeline};

/// Runs `pipeline` on the text `ir`, with all of MLIR's dialects and passes, and the passes that
/// `register` adds. A mistake in either text is a failed [`Outcome`].
#[must_use]
pub fn run(
    register: impl FnOnce(&mut Registry) -> Result<(), Error>,
    pipeline: &str,
    ir: &str,
) -> Outcome {
    run_in(&context(), register, pipeline, ir)
}

/// Does what [`run`] does in `context`, which may have the project's own dialects.
#[must_use]
pub fn run_in(
    context: &Context,
    register: impl FnOnce(&mut Registry) -> Result<(), Error>,
    pipeline: &str,
    ir: &str,
) -> Outcome {
    match testing::registry(register) {
        Ok(registry) => run_registered(context, &registry, pipeline, ir),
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
    check_examples_in(&context(), register);
}

/// Does what [`check_examples`] does in `context`.
#[track_caller]
pub fn check_examples_in(
    context: &Context,
    register: impl FnOnce(&mut Registry) -> Result<(), Error>,
) {
    testing::check_examples(register, |registry, pipeline, ir| {
        run_registered(context, registry, pipeline, ir)
    });
}

/// A context that has all of MLIR's dialects.
#[must_use]
pub fn context() -> Context {
    let (context, dialects) = (Context::new(), DialectRegistry::new());
    register_all_dialects(&dialects);
    context.append_dialect_registry(&dialects);
    register_all_llvm_translations(&context);
    context
}

fn run_registered(context: &Context, registry: &Registry, pipeline: &str, ir: &str) -> Outcome {
    let manager = PassManager::new(context);
    let mut outcome = match add_pipeline(&manager, registry, pipeline) {
        Ok(added) => testing::prepared(&added.warnings, added.statistics),
        Err(error) => return testing::refused(&error),
    };
    // MLIR may call the handler on any of its threads.
    let (sender, received) = mpsc::channel();
    let handler = context
        .attach_diagnostic_handler(move |diagnostic| sender.send(lines(&diagnostic)).is_ok());
    if let Some(mut module) = Module::parse(context, ir)
        && manager.run(&mut module).is_ok()
    {
        outcome.succeeded = true;
        outcome.ir = module.as_operation().to_string();
    }
    context.detach_diagnostic_handler(handler);
    outcome.diagnostics.extend(received.try_iter().flatten());
    outcome
}

/// The text of `diagnostic`, then that of each of its notes.
fn lines(diagnostic: &Diagnostic) -> Vec<String> {
    let notes = (0..diagnostic.note_count()).flat_map(|position| diagnostic.note(position));
    [line(diagnostic)].into_iter().chain(notes.map(|note| line(&note))).collect()
}

fn line(diagnostic: &Diagnostic) -> String {
    let severity = match diagnostic.severity() {
        DiagnosticSeverity::Error => "error",
        DiagnosticSeverity::Warning => "warning",
        DiagnosticSeverity::Remark => "remark",
        DiagnosticSeverity::Note => "note",
    };
    let location = diagnostic.location();
    if !location.is_file_line_col_range() {
        return format!("{severity}: {diagnostic}");
    }
    let line = location.file_line_col_range_start_line();
    let column = location.file_line_col_range_start_column();
    format!("{line}:{column}: {severity}: {diagnostic}")
}
