//! This module turns pipeline text and declared pipelines into pliron's own nested pass managers.

use pliron::arg_err;
use pliron::builtin::op_interfaces::IsolatedFromAboveInterface;
use pliron::context::{Context, Ptr};
use pliron::operation::Operation;
use pliron::pass::{
    AnalysisManager, Guard, GuardedPass, NestedOpsPass, OpInterfaceGuard, Pass, PassManager,
    PassResult, Passes,
};

use crate::existing::PLIRON_PASSES;
use crate::runtime::{
    Error, PassCall, Pipeline, Registration, Settings, Staged, Statistics, Step, Warning, suggest,
};
use crate::{CreatedPass, Registry, Steps, statistics};

const MODULE: &str = "builtin.module";
const ANY: &str = "any";

/// The warnings and statistics that [`add_pipeline`] returns.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct AddedPipeline {
    /// Former flags, deprecated ones and likely slips, each placed in the text.
    pub warnings: Vec<Warning>,
    /// The counters of each pass that has any, in order. Read them after the run.
    pub statistics: Vec<Statistics>,
}

/// Appends the passes of pipeline text to `passes`.
///
/// Flags are looked up in `registry`, then among pliron's own passes. The pipeline runs on a
/// module, and the `builtin.module(…)` around the whole text may be left out. With `any(…)` in its
/// place, the pipeline runs on any operation that its passes accept.
///
/// # Errors
///
/// The first mistake, placed in the text. `passes` is then unchanged.
pub fn add_pipeline(
    passes: &mut Passes,
    registry: &Registry,
    text: &str,
) -> Result<AddedPipeline, Error> {
    let pipeline: Pipeline = text.parse()?;
    let (root, pipeline) = match pipeline.steps.as_slice() {
        [Step::Nest(whole)] if whole.anchor == ANY => (ANY, &whole.pipeline),
        [Step::Nest(whole)] if whole.anchor == MODULE => (MODULE, &whole.pipeline),
        _ => (MODULE, &pipeline),
    };
    let mut added = AddedPipeline::default();
    let (_, built) = added.build(registry, root, pipeline)?;
    match root {
        ANY => passes.add_pass(built),
        _ => passes.add_pass(OnModule(built)),
    }
    Ok(added)
}

/// What a generated `add_…` function appends a pipeline to: a `&mut Passes`.
pub trait Manager {
    /// Appends all of `steps`, or nothing after an error.
    #[doc(hidden)]
    fn append(self, steps: Steps) -> Result<(), Error>;
}

impl Manager for &mut Passes {
    fn append(self, steps: Steps) -> Result<(), Error> {
        let (mut built, mut anchor) = (Passes::default(), ANY);
        AddedPipeline::default().add_steps(&mut built, &mut anchor, steps)?;
        match anchor {
            MODULE => self.add_pass(OnModule(built)),
            _ => self.add_pass(built),
        }
        Ok(())
    }
}

impl AddedPipeline {
    /// The first anchored step settles `anchor`, if that is `any`.
    fn add_steps(
        &mut self,
        passes: &mut Passes,
        anchor: &mut &str,
        steps: Steps,
    ) -> Result<(), Error> {
        for step in steps.into_staged() {
            let pass = match step {
                Staged::Pass(create) => create()?,
                Staged::Call(call) => {
                    PLIRON_PASSES.find(call.flag())?.create(&call.text()?, &mut self.warnings)?
                }
                Staged::Nest(name, steps) => {
                    let (mut nested, mut name) = (Passes::default(), name.as_str());
                    self.add_steps(&mut nested, &mut name, steps)?;
                    let guard = Anchor(name.to_owned());
                    passes.add_pass(NestedOpsPass::new(GuardedPass::new(guard, nested)));
                    continue;
                }
                Staged::Pipeline { descriptor, steps, .. } => {
                    descriptor.check_anchor(anchor)?;
                    *anchor = descriptor.anchor.unwrap_or(*anchor);
                    self.add_steps(passes, anchor, steps?)?;
                    continue;
                }
            };
            self.add_pass(passes, anchor, pass)?;
        }
        Ok(())
    }

    fn add_pass(
        &mut self,
        passes: &mut Passes,
        anchor: &mut &str,
        pass: CreatedPass,
    ) -> Result<(), Error> {
        let descriptor = pass.descriptor();
        descriptor.check_anchor(anchor)?;
        // The first anchored pass in `any(…)` settles what all of them run on.
        *anchor = descriptor.anchor.unwrap_or(*anchor);
        if !descriptor.statistics.is_empty() {
            self.statistics.push(statistics(&pass));
        }
        passes.add_pass(pass);
        Ok(())
    }

    /// The passes of `pipeline`, and the operations that they accept.
    fn build(
        &mut self,
        registry: &Registry,
        anchor: &str,
        pipeline: &Pipeline,
    ) -> Result<(Anchor, Passes), Error> {
        let mut anchor = anchor;
        let mut passes = Passes::default();
        for step in &pipeline.steps {
            match step {
                Step::Nest(nest) => {
                    let (guard, nested) = self.build(registry, &nest.anchor, &nest.pipeline)?;
                    passes.add_pass(NestedOpsPass::new(GuardedPass::new(guard, nested)));
                }
                Step::Pass(call)
                    if registry.find(&call.flag).is_ok_and(Registration::is_pipeline) =>
                {
                    let steps = registry.steps(call, anchor, &mut self.warnings)?;
                    self.add_steps(&mut passes, &mut anchor, steps)
                        .map_err(|error| error.at(call.span.clone()))?;
                }
                Step::Pass(call) => {
                    let pass = self.create(registry, call, anchor)?;
                    self.add_pass(&mut passes, &mut anchor, pass)?;
                }
            }
        }
        Ok((Anchor(anchor.to_owned()), passes))
    }

    fn create(
        &mut self,
        registry: &Registry,
        call: &PassCall,
        anchor: &str,
    ) -> Result<CreatedPass, Error> {
        let registries = [registry, &*PLIRON_PASSES];
        let Some(home) = registries.iter().find(|registry| registry.knows(&call.flag)) else {
            let flags = registries
                .iter()
                .flat_map(|registry| registry.iter())
                .map(|pass| pass.descriptor().flag);
            return Err(suggest::unknown_pass(&call.flag, flags).at(call.span.clone()));
        };
        let pass = home.create(call, anchor, &mut self.warnings)?;
        let settings = Settings::parse(pass.descriptor(), &call.options, &mut Vec::new())?;
        for (option, text) in settings.pipelines() {
            Self::default().build(registry, ANY, &text.parse()?).map_err(|error| {
                Error::new(format!("option `{option}` of `{}`: {error}", call.flag))
                    .at(call.span.clone())
            })?;
        }
        Ok(pass)
    }
}

/// Admits operations of one name or, for `any`, all that are isolated from above.
struct Anchor(String);

impl Guard for Anchor {
    fn is_allowed(&self, op: Ptr<Operation>, ctx: &Context) -> bool {
        match self.0.as_str() {
            ANY => {
                OpInterfaceGuard::<dyn IsolatedFromAboveInterface>::default().is_allowed(op, ctx)
            }
            name => Operation::get_opid(op, ctx).to_string() == name,
        }
    }
}

/// Refuses a root that is not a module, on which pliron's guards would silently run nothing.
struct OnModule(Passes);

impl Pass for OnModule {
    fn name(&self) -> &'static str {
        "pipeline"
    }

    fn run(
        &mut self,
        op: Ptr<Operation>,
        ctx: &mut Context,
        analyses: &mut AnalysisManager,
    ) -> pliron::result::Result<PassResult> {
        match Operation::get_opid(op, ctx).to_string().as_str() {
            MODULE => self.0.run(op, ctx, analyses),
            other => arg_err!(
                op.deref(ctx).loc().clone(),
                "the pipeline runs on `{MODULE}`, not on `{other}`; put `any(…)` around it"
            ),
        }
    }

    fn as_pass_manager(&mut self) -> Option<&mut dyn PassManager> {
        Some(&mut self.0)
    }
}
