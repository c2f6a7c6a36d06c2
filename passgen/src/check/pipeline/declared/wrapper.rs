//! Tells a wrapper from a nest.
//!
//! Text for `--pass-pipeline` is wrapped in the operation that it runs on, or in `any`. Among steps
//! the same words are a nest, which goes one operation further in and then mostly runs nothing. So a
//! pasted wrapper is either taken off or refused.

use std::ops::Range;

use passgen_runtime::Error;

use super::Parsed;
use super::syntax::{self, Step};
use crate::check::Checked;
use crate::check::pipeline::nesting::{self, ROOT};
use crate::check::pipeline::{ANY, placement};
use crate::model::Anchor;
use crate::upstream::operations;

/// Stands for the operations of a pipeline whose anchor is `FunctionOpInterface`.
const A_FUNCTION: &str = "func.func";

/// Takes the wrapper off the steps of `parsed`, and returns the anchor that it gives the pipeline.
pub fn take_off(model: &Checked, parsed: &mut Parsed) -> Result<Option<Anchor>, Error> {
    let anchor = &parsed.pipeline(model).anchor;
    let here = match anchor {
        Anchor::Operation(name) => name,
        Anchor::Interface(name) if name.value == "FunctionOpInterface" => A_FUNCTION,
        Anchor::Interface(_) => return Ok(None),
        Anchor::Any | Anchor::Unknown => ROOT,
    };
    let reader = Reader { model, text: &parsed.prepared.text, here };
    let wrapper = match parsed.steps.as_slice() {
        [Step::Nest { anchor: bytes, steps }] if reader.is_wrapper(bytes, steps)? => bytes.clone(),
        steps => return reader.refuse_wrappers(steps).map(|()| None),
    };
    let name = parsed.written(model).span(wrapper.clone()).holding(reader.text[wrapper].to_owned());
    if let Some(Step::Nest { steps, .. }) = parsed.steps.pop() {
        parsed.steps = steps;
    }
    Ok((*anchor == Anchor::Any && name.value == ROOT).then_some(Anchor::Operation(name)))
}

struct Reader<'a> {
    model: &'a Checked,
    text: &'a str,
    /// The operation that the steps start on.
    here: &'a str,
}

impl Reader<'_> {
    /// Whether the name at `bytes`, which stands around all `steps`, is a wrapper.
    fn is_wrapper(&self, bytes: &Range<usize>, steps: &[Step]) -> Result<bool, Error> {
        let (name, here) = (&self.text[bytes.clone()], self.here);
        if name != ANY {
            return Ok(name == here);
        }
        let steps = syntax::unnested(steps);
        let is_named_nest = |step: &&Step| matches!(step, Step::Nest { anchor, .. } if self.text[anchor.clone()] != *ANY);
        if steps.iter().any(|step| self.needs_a_nest(step)) {
            Ok(false)
        } else if self.is_pasted_any(&steps) || steps.iter().any(is_named_nest) {
            Ok(true)
        } else {
            let message =
                "`any(…)` around all steps is no nest to `mlir-opt`, but would be one here";
            Err(Error::new(message).at(bytes.clone()).with_help(format!(
                "to run the steps on the `{here}` itself, leave it out; to run them on each \
                 operation in it, write `{here}(any(…))`"
            )))
        }
    }

    /// Refuses a wrapper that stands around only some of the `steps`, or names another operation.
    fn refuse_wrappers(&self, steps: &[Step]) -> Result<(), Error> {
        let here = self.here;
        // A project's own operation may well hold modules.
        let holds_no_module = operations::is_function(self.model, here)
            || operations::own_function(self.model, here).is_some();
        syntax::unnested(steps).into_iter().try_for_each(|step| {
            let Step::Nest { anchor: bytes, steps } = step else { return Ok(()) };
            let name = &self.text[bytes.clone()];
            let advice = match name {
                ROOT if holds_no_module => format!("make the anchor `{ROOT}`, or leave it out"),
                ANY if self.is_pasted_any(&syntax::unnested(steps)) => "leave it out".to_owned(),
                _ if name == here => "leave it out, or put it around all steps".to_owned(),
                _ => return Ok(()),
            };
            let message = format!(
                "this `{name}(…)` is a nest, and not the wrapper of `--pass-pipeline`: its steps \
                 would not run on the `{here}` itself"
            );
            let help =
                format!("{advice}; if a nest is meant, put another `{here}(…)` around all steps");
            Err(Error::new(message).at(bytes.clone()).with_help(help))
        })
    }

    /// Whether an `any(…)` that holds these `steps` would match nothing as a nest.
    fn is_pasted_any(&self, steps: &[&Step]) -> bool {
        let runs_only_here = |step: &&Step| matches!(self.anchor_of(step), Some(Anchor::Operation(name)) if name.value == self.here);
        !steps.iter().any(|step| self.needs_a_nest(step))
            && (operations::is_function(self.model, self.here) || steps.iter().any(runs_only_here))
    }

    /// Whether `step` is a call that cannot run on the operation that the steps start on.
    fn needs_a_nest(&self, step: &Step) -> bool {
        let Step::Call(call) = step else { return false };
        self.model.find(&call.flag).is_some_and(|found| match &found.entry().anchor {
            Anchor::Operation(name) => name.value != self.here,
            Anchor::Interface(_) => placement::is_no_function(self.model, self.here),
            Anchor::Unknown => false,
            Anchor::Any => nesting::has_only_a_class(self.model, found.entry()),
        })
    }

    fn anchor_of(&self, step: &Step) -> Option<&Anchor> {
        let Step::Call(call) = step else { return None };
        Some(&self.model.find(&call.flag)?.entry().anchor)
    }
}
