//! This module tells the wrapper of pipeline text from a nest.
//!
//! Text for `--pass-pipeline` is wrapped in the operation that it runs on, or in `any`. Here that
//! wrapper may be left out, so the same words can also be a nest, which goes one operation further in.

use crate::inner::ANY;
use crate::pipeline::{Scratch, add_from_mlir};
use crate::runtime::{Error, PassCall, Pipeline, Step};
use crate::{Registry, nesting};

/// No pass is anchored on this, so only one that runs on any operation can be added under it.
const NO_OPERATION: &str = "(none)";

/// The steps of `whole` for the operation `root`.
pub fn take_off<'a>(
    whole: &'a Pipeline,
    root: &str,
    registry: &Registry,
) -> Result<&'a Pipeline, Error> {
    if let [Step::Nest(only)] = whole.steps.as_slice()
        && (only.anchor == root || (only.anchor == ANY && is_for(root, &only.pipeline, registry)))
    {
        return Ok(&only.pipeline);
    }
    for step in &whole.steps {
        if let Step::Nest(nest) = step
            && nest.anchor == root
        {
            let message =
                format!("`{root}(…)` beside other steps would not run on the `{root}` itself");
            return Err(Error::new(message).at(nest.span.clone()).with_help(format!(
                "put it around the whole text; if a nest is meant, put another `{root}(…)` there"
            )));
        }
    }
    Ok(whole)
}

/// Whether `steps` are written for `root` itself: they have nests of their own, or would match
/// nothing one operation further in.
fn is_for(root: &str, steps: &Pipeline, registry: &Registry) -> bool {
    let needs_root = |step: &Step| match step {
        Step::Nest(_) => true,
        Step::Pass(call) => runs_only_on(root, call, registry),
    };
    steps.steps.iter().any(needs_root) || (root != nesting::MODULE && nesting::is_function(root))
}

fn runs_only_on(root: &str, call: &PassCall, registry: &Registry) -> bool {
    if let Ok(registration) = registry.find(&call.flag) {
        return registration.descriptor().anchor == Some(root);
    }
    // MLIR's registry tells an anchor only by refusing another.
    let fits = |anchor| add_from_mlir(Scratch::new(anchor).manager(), registry, call).is_ok();
    !fits(NO_OPERATION) && fits(root)
}
