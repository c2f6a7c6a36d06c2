//! This module turns pipeline text into the passes of a melior pass manager.

use std::collections::BTreeSet;

use melior::pass::{OperationPassManager, PassManager};
use mlir_sys::MlirOpPassManager;

use crate::ffi::{self, Sink, lend};
use crate::runtime::{
    Error, PassCall, Pipeline, Settings, Statistics, Step, Warning, mlir_text, suggest,
};
use crate::{OwnedPass, Registry, existing, global, hosted, inner, wrapper};

/// The warnings and statistics that [`add_pipeline`] returns.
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
/// `builtin.module(…)` around the whole text may be left out, and `any(…)` is a nest unless its steps
/// are written for the module. A pipeline inside an option, as in
/// `inline{default-pipeline=…}`, is read by MLIR, so a Rust pass there must have been
/// [published](crate::publish).
///
/// # Errors
///
/// The first mistake, placed in the text. `manager` is then unchanged.
pub fn add_pipeline(
    manager: &PassManager,
    registry: &Registry,
    text: &str,
) -> Result<AddedPipeline, Error> {
    add_text(manager.as_operation_pass_manager(), &root_of(manager), registry, text)
}

/// The same for a `manager` that runs on the operation `root`.
pub(crate) fn add_text(
    manager: OperationPassManager,
    root: &str,
    registry: &Registry,
    text: &str,
) -> Result<AddedPipeline, Error> {
    let pipeline: Pipeline = text.parse()?;
    let pipeline = wrapper::take_off(&pipeline, root, registry)?;
    let scratch = Scratch::new(root);
    let mut added = AddedPipeline::default();
    added.add(scratch.manager(), root, registry, pipeline)?;
    scratch.move_to(manager)?;
    Ok(added)
}

/// The name of the operation that `manager` runs on, or `any`.
pub(crate) fn anchor_of(manager: OperationPassManager) -> String {
    // SAFETY: the manager is valid, and owns the name.
    let name = unsafe { ffi::bytes(ffi::passgenManagerAnchor(manager.to_raw())) };
    String::from_utf8_lossy(name).into_owned()
}

/// The same for a whole pass manager. melior's accept any operation, but are only given modules.
pub(crate) fn root_of(manager: &PassManager) -> String {
    let anchor = anchor_of(manager.as_operation_pass_manager());
    if anchor == inner::ANY { "builtin.module".to_owned() } else { anchor }
}

impl AddedPipeline {
    pub(crate) fn add(
        &mut self,
        manager: OperationPassManager,
        anchor: &str,
        registry: &Registry,
        pipeline: &Pipeline,
    ) -> Result<(), Error> {
        pipeline.steps.iter().try_for_each(|step| self.add_step(manager, anchor, registry, step))
    }

    pub(crate) fn add_step(
        &mut self,
        manager: OperationPassManager,
        anchor: &str,
        registry: &Registry,
        step: &Step,
    ) -> Result<(), Error> {
        match step {
            Step::Nest(nest) => {
                self.add(manager.nested_under(&nest.anchor), &nest.anchor, registry, &nest.pipeline)
            }
            Step::Pass(call) if registry.knows(&call.flag) => {
                let at_call = |error: Error| error.at(call.span.clone());
                let registration = registry.find(&call.flag).map_err(at_call)?;
                let descriptor = registration.descriptor();
                let check_options = || {
                    let settings = Settings::parse(descriptor, &call.options, &mut Vec::new())?;
                    check_pipeline_options(registry, &settings).map_err(at_call)
                };
                if registration.is_pipeline() {
                    let steps = registry.steps(call, anchor, &mut self.warnings)?;
                    check_options()?;
                    return self.add_steps(manager, anchor, registry, steps).map_err(at_call);
                }
                inner::check(registry, descriptor.flag, &call.options, anchor).map_err(at_call)?;
                let pass = OwnedPass::from(registry.create(call, anchor, &mut self.warnings)?);
                check_options()?;
                self.add_pass(manager, registry, pass).map_err(at_call)
            }
            Step::Pass(call) => inner::check(registry, &call.flag, &call.options, anchor)
                .and_then(|()| add_from_mlir(manager, registry, call))
                .map_err(|error| error.at(call.span.clone())),
        }
    }

    pub(crate) fn add_pass(
        &mut self,
        manager: OperationPassManager,
        registry: &Registry,
        pass: OwnedPass,
    ) -> Result<(), Error> {
        hosted::share_registry(&pass, registry);
        let statistics = crate::statistics(&pass);
        self.statistics.extend(statistics.filter(|all| !all.pass().statistics.is_empty()));
        pass.add_to(manager)
    }
}

/// Checks each option of the type `pipeline` as [`add_pipeline`] would, on any operation.
pub(crate) fn check_pipeline_options(
    registry: &Registry,
    settings: &Settings,
) -> Result<(), Error> {
    settings.pipelines().try_for_each(|(option, text)| {
        let scratch = Scratch::new(inner::ANY);
        let added =
            AddedPipeline::default().add(scratch.manager(), inner::ANY, registry, &text.parse()?);
        added.map_err(|error| {
            Error::new(format!("option `{option}` of `{}`: {error}", settings.pass().flag))
        })
    })
}

/// Adds a pass or a pipeline of MLIR's registry to `manager`.
pub(crate) fn add_from_mlir(
    manager: OperationPassManager,
    registry: &Registry,
    PassCall { flag, options, .. }: &PassCall,
) -> Result<(), Error> {
    add_by_flag(manager, registry, flag, &mlir_text::untyped(flag, options)?)
}

/// The same, for `options` that are already spelled for MLIR's parser.
pub(crate) fn add_by_flag(
    manager: OperationPassManager,
    registry: &Registry,
    flag: &str,
    options: &str,
) -> Result<(), Error> {
    if !global::has_pass_or_pipeline(flag) {
        let error = Error::new(format!("no pass or pipeline is called `{flag}`"));
        let in_mlir = global::flags();
        let own = registry.iter().map(|pass| pass.descriptor().flag);
        let flags: BTreeSet<_> = own.chain(in_mlir.split_whitespace()).collect();
        return Err(suggest::did_you_mean(flag, flags).into_iter().fold(error, Error::with_help));
    }
    // SAFETY: the manager is valid, and both strings outlive the call.
    let add = |sink| unsafe {
        ffi::passgenManagerAddFlag(manager.to_raw(), lend(flag), lend(options), sink)
    };
    let (added, reason) = global::read(|| Sink::collect(add));
    added.then_some(()).ok_or_else(|| existing::rejected(flag, options, &reason))
}

/// A temporary pass manager. Passes wait here until the whole pipeline has been accepted, so that
/// an error leaves the caller's manager unchanged.
pub(crate) struct Scratch(MlirOpPassManager);

impl Scratch {
    pub(crate) fn new(anchor: &str) -> Self {
        // SAFETY: the bridge copies the name.
        Self(unsafe { ffi::passgenManagerCreate(lend(anchor)) })
    }

    pub(crate) fn manager(&self) -> OperationPassManager<'_, '_> {
        // SAFETY: the manager lives as long as `self`.
        unsafe { OperationPassManager::from_raw(self.0) }
    }

    pub(crate) fn move_to(self, manager: OperationPassManager) -> Result<(), Error> {
        // SAFETY: both managers are valid.
        let move_all = |sink| unsafe { ffi::passgenManagerMoveAll(self.0, manager.to_raw(), sink) };
        let (moved, reason) = Sink::collect(move_all);
        moved.then_some(()).ok_or_else(|| Error::new(reason))
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        // SAFETY: the manager came from `passgenManagerCreate`.
        unsafe { ffi::passgenManagerDestroy(self.0) }
    }
}
