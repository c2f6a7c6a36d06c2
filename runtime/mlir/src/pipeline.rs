//! Turns pipeline text into the passes of a melior pass manager.

use melior::pass::{OperationPassManager, PassManager};
use mlir_sys::MlirOpPassManager;

use crate::ffi::{self, Sink, lend};
use crate::runtime::{Error, PassCall, Pipeline, Statistics, Step, Warning, suggest};
use crate::{Registry, existing, global, spelling};

/// What [`add_pipeline`] has to tell.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct AddedPipeline {
    /// Former flags, deprecated ones and likely slips, each placed in the text.
    pub warnings: Vec<Warning>,
    /// The counters of each Rust pass that has any, in order. Read them after the run.
    pub statistics: Vec<Statistics>,
}

/// Appends the passes of pipeline text to `manager`.
///
/// Flags are looked up in `registry`, then among MLIR's registered passes and pipelines. The
/// `builtin.module(…)` around the whole text may be left out.
///
/// # Errors
///
/// The first mistake, placed in the text. `manager` is then unchanged.
pub fn add_pipeline(
    manager: &PassManager,
    registry: &Registry,
    text: &str,
) -> Result<AddedPipeline, Error> {
    let pipeline: Pipeline = text.parse()?;
    let manager = manager.as_operation_pass_manager().to_raw();
    // SAFETY: the manager is valid, and owns the name.
    let anchor = String::from_utf8_lossy(unsafe { ffi::bytes(ffi::passgenManagerAnchor(manager)) });
    // melior's pass managers accept any operation, but are only ever given modules.
    let root = if anchor == "any" { "builtin.module" } else { &anchor };
    let pipeline = match pipeline.steps.as_slice() {
        [Step::Nest(whole)] if [root, "any"].contains(&&*whole.anchor) => &whole.pipeline,
        _ => &pipeline,
    };

    let scratch = Scratch::new(root);
    let mut added = AddedPipeline::default();
    // SAFETY: `scratch` outlives the handle.
    added.add(unsafe { OperationPassManager::from_raw(scratch.0) }, root, registry, pipeline)?;
    // SAFETY: both managers are valid, and `manager` accepts whatever runs on `root`.
    unsafe { ffi::passgenManagerMoveAll(scratch.0, manager) };
    Ok(added)
}

impl AddedPipeline {
    fn add(
        &mut self,
        manager: OperationPassManager,
        anchor: &str,
        registry: &Registry,
        pipeline: &Pipeline,
    ) -> Result<(), Error> {
        pipeline.steps.iter().try_for_each(|step| match step {
            Step::Nest(nest) => {
                self.add(manager.nested_under(&nest.anchor), &nest.anchor, registry, &nest.pipeline)
            }
            Step::Pass(call) if registry.knows(&call.flag) => {
                let pass = registry.create(call, anchor, &mut self.warnings)?;
                let descriptor = registry.find(&call.flag)?.descriptor();
                let pass = existing::mark_given(pass, descriptor, &call.options)
                    .map_err(|it| it.at(call.span.clone()))?;
                let statistics = crate::statistics(&pass);
                self.statistics.extend(statistics.filter(|it| !it.pass().statistics.is_empty()));
                // SAFETY: both are valid, and the bridge takes the pass over.
                let (added, reason) = Sink::collect(|sink| unsafe {
                    ffi::passgenManagerAdd(manager.to_raw(), pass.to_raw(), sink)
                });
                added.then_some(()).ok_or_else(|| Error::new(reason).at(call.span.clone()))
            }
            Step::Pass(call) => {
                add_from_mlir(manager, registry, call).map_err(|it| it.at(call.span.clone()))
            }
        })
    }
}

fn add_from_mlir(
    manager: OperationPassManager,
    registry: &Registry,
    PassCall { flag, options, .. }: &PassCall,
) -> Result<(), Error> {
    if !global::has_pass_or_pipeline(flag) {
        let error = Error::new(format!("no pass or pipeline is called `{flag}`"));
        return Err(match suggest::nearest(flag, registry.iter().map(|it| it.descriptor().flag)) {
            Some(nearest) => error.with_help(format!("did you mean `{nearest}`?")),
            None => error,
        });
    }
    let options = spelling::untyped(flag, options)?;
    let _registry = global::read();
    // SAFETY: the manager is valid, and both strings outlive the call.
    let (added, reason) = Sink::collect(|sink| unsafe {
        ffi::passgenManagerAddFlag(manager.to_raw(), lend(flag), lend(&options), sink)
    });
    added.then_some(()).ok_or_else(|| existing::rejected(flag, &options, &reason))
}

/// Holds a pipeline until all of it is known to be good.
struct Scratch(MlirOpPassManager);

impl Scratch {
    fn new(anchor: &str) -> Self {
        // SAFETY: the bridge copies the name.
        Self(unsafe { ffi::passgenManagerCreate(lend(anchor)) })
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        // SAFETY: it came from `passgenManagerCreate`.
        unsafe { ffi::passgenManagerDestroy(self.0) }
    }
}
