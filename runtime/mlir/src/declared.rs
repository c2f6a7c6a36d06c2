//! This module turns the staged steps of a declared pipeline into the passes of a pass manager.

use melior::pass::{OperationPassManager, PassManager};

use crate::pipeline::{Scratch, add_by_flag, anchor_of, root_of};
use crate::runtime::{Call, Error, Staged};
use crate::{AddedPipeline, OwnedPass, Registry, Steps, global, inner};

/// What a generated `add_…` function appends a pipeline to: a reference to melior's `PassManager`,
/// or an `OperationPassManager`.
pub trait Manager: Sized {
    /// The manager, and the name of the operation that it runs on.
    #[doc(hidden)]
    fn with_anchor(&self) -> (OperationPassManager<'_, '_>, String);

    /// Appends all of `steps`, or nothing after an error.
    #[doc(hidden)]
    fn append(self, steps: Steps) -> Result<(), Error> {
        append(&self, &crate::registry(), steps)
    }
}

/// Appends all of `steps`, whose passes are to run under `registry`, or nothing after an error.
pub(crate) fn append(
    manager: &impl Manager,
    registry: &Registry,
    steps: Steps,
) -> Result<(), Error> {
    let (manager, anchor) = manager.with_anchor();
    let scratch = Scratch::new(&anchor);
    AddedPipeline::default().add_steps(scratch.manager(), &anchor, registry, steps)?;
    scratch.move_to(manager)
}

impl Manager for &PassManager<'_> {
    fn with_anchor(&self) -> (OperationPassManager<'_, '_>, String) {
        (self.as_operation_pass_manager(), root_of(self))
    }
}

impl Manager for OperationPassManager<'_, '_> {
    fn with_anchor(&self) -> (OperationPassManager<'_, '_>, String) {
        (*self, anchor_of(*self))
    }
}

impl Manager for &OperationPassManager<'_, '_> {
    fn with_anchor(&self) -> (OperationPassManager<'_, '_>, String) {
        (**self, anchor_of(**self))
    }
}

impl AddedPipeline {
    /// `registry` has the passes that hooks, and options of the type `pipeline`, may name.
    pub(crate) fn add_steps(
        &mut self,
        manager: OperationPassManager,
        anchor: &str,
        registry: &Registry,
        steps: Steps,
    ) -> Result<(), Error> {
        let add_call = |call: &Call| {
            let options = call.text()?;
            inner::check(registry, call.flag(), &options, anchor)?;
            add_by_flag(manager, registry, call.flag(), &options)
        };
        steps.into_staged().into_iter().try_for_each(|step| match step {
            Staged::Pass(create) => self.add_pass(manager, registry, OwnedPass::from(create()?)),
            // A tool publishes its registry, and a hook must find the same passes without one.
            Staged::Call(call)
                if registry.knows(call.flag()) && !global::has_pass_or_pipeline(call.flag()) =>
            {
                self.add(manager, anchor, registry, &call.step()?.parse()?)
            }
            Staged::Call(call) => add_call(&call),
            Staged::Nest(anchor, steps) => {
                self.add_steps(manager.nested_under(&anchor), &anchor, registry, steps)
            }
            Staged::Pipeline { descriptor, steps, in_mlir } => {
                descriptor.check_anchor(anchor)?;
                match in_mlir.filter(|call| global::has_foreign_pipeline(call.flag())) {
                    Some(call) => add_call(&call),
                    None => self.add_steps(manager, anchor, registry, steps?),
                }
            }
        })
    }
}
