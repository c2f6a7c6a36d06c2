//! This module holds the trait that the author of a pass implements, and helpers for its body.

use pliron::context::{Context, Ptr};
use pliron::graph::walkers::uninterruptible::immutable::walk_op;
use pliron::graph::walkers::{IRNode, WALKCONFIG_POSTORDER_FORWARD};
use pliron::op::Op;
use pliron::operation::Operation;
use pliron::pass::{AnalysisManager, PassResult};
use pliron::result::Result;

use crate::runtime::Definition;

/// The work of a pass. `run` has the signature of pliron's own `Pass::run`; the name and options
/// come from the pass's definition.
#[diagnostic::on_unimplemented(
    message = "the pass `{Self}` is declared, but not implemented",
    label = "needs `impl passgen_pliron::Pass for {Self}`",
    note = "write `fn run(&mut self, op: Ptr<Operation>, ctx: &mut Context, analyses: &mut AnalysisManager) -> Result<PassResult>`"
)]
pub trait Pass: Definition + 'static {
    /// Transforms one operation of the pass's anchor, and nothing outside it.
    ///
    /// # Errors
    ///
    /// An error, like a panic, stops the pipeline with an error that names the pass.
    fn run(
        &mut self,
        op: Ptr<Operation>,
        ctx: &mut Context,
        analyses: &mut AnalysisManager,
    ) -> Result<PassResult>;
}

/// The result of a pass that did or did not change the IR. A change preserves no analysis.
#[must_use]
pub fn changed(ir_changed: bool) -> PassResult {
    let mut result = PassResult::default();
    result.ir_changed = ir_changed.into();
    result
}

/// Each `T` among `op` and all that it holds, innermost first, so each may be erased in turn.
#[must_use]
pub fn find_all<T: Op>(op: Ptr<Operation>, ctx: &Context) -> Vec<T> {
    let mut found = Vec::new();
    walk_op(ctx, &mut found, &WALKCONFIG_POSTORDER_FORWARD, op, |ctx, found, node| {
        if let IRNode::Operation(op) = node {
            found.extend(Operation::get_op::<T>(op, ctx));
        }
    });
    found
}
