//! This module checks the pipelines that two of MLIR's passes take as options.
//!
//! MLIR parses these pipelines itself, and looks only in its own registry. `inline` even ignores
//! the mistakes in its `default-pipeline`, and a pass on the wrong operation can abort the process.

use std::ptr;

use crate::ffi::{Sink, lend};
use crate::pipeline::{Scratch, add_from_mlir};
use crate::runtime::{
    Error, OptionDescriptor, PassCall, PassDescriptor, Pipeline, Scalar, Settings, Shape, Step,
};
use crate::{Registry, existing, global};

pub const ANY: &str = "any";

/// Stands for the operations that `inline` runs pipelines on. No operation can have this name.
const CALLABLE: &str = "(callable)";

/// The passes that take pipelines, each described with only its pipeline options.
static INLINE: PassDescriptor = PassDescriptor::new("inline", "Inliner").with_options(&[
    OptionDescriptor::new("default-pipeline", Shape::One, Scalar::String),
    OptionDescriptor::new("op-pipelines", Shape::List, Scalar::String),
]);
static COMPOSITE: PassDescriptor =
    PassDescriptor::new("composite-fixed-point-pass", "CompositeFixedPointPass")
        .with_options(&[OptionDescriptor::new("pipeline", Shape::One, Scalar::String)]);

/// Checks that MLIR would run each pipeline in the `options` of its pass `flag`, nested in `anchor`.
pub fn check(registry: &Registry, flag: &str, options: &str, anchor: &str) -> Result<(), Error> {
    let (pass, anchor) = match flag {
        _ if flag == INLINE.flag => (&INLINE, CALLABLE),
        _ if flag == COMPOSITE.flag => (&COMPOSITE, anchor),
        _ => return Ok(()),
    };
    // Errors are ignored here, because the pass's other options are for MLIR to check.
    let settings = Settings::parse_all(pass, options, &mut Vec::new(), &mut Vec::new());
    for (option, value) in settings.iter() {
        for text in &value.items {
            let checked =
                text.parse().and_then(|pipeline| check_steps(registry, &pipeline, anchor));
            // MLIR takes the wrapper off before it parses, so `func.func()` is fine there.
            let is_wrapped = option.shape == Shape::List;
            let unwrapped = text.split_once('(').and_then(|(_, rest)| rest.strip_suffix(')'));
            let steps = unwrapped.filter(|steps| is_wrapped && steps.is_empty()).unwrap_or(text);
            checked.and_then(|()| parse_in_mlir(steps)).map_err(|error| {
                Error::new(format!("option `{}` of `{flag}`: {error}", option.flag))
            })?;
        }
    }
    Ok(())
}

fn check_steps(registry: &Registry, pipeline: &Pipeline, anchor: &str) -> Result<(), Error> {
    pipeline.steps.iter().try_for_each(|step| match step {
        Step::Nest(nest) => check_steps(registry, &nest.pipeline, &nest.anchor),
        Step::Pass(call) if is_unpublished(registry, &call.flag) => {
            Err(Error::new(format!("MLIR's own registry lacks this `{}`", call.flag))
                .with_help("MLIR reads this pipeline itself, so call `publish` first"))
        }
        Step::Pass(call) => {
            check(registry, &call.flag, &call.options, anchor)?;
            check_anchor(registry, call, anchor)
        }
    })
}

fn check_anchor(registry: &Registry, call: &PassCall, anchor: &str) -> Result<(), Error> {
    let add_under = |anchor| add_from_mlir(Scratch::new(anchor).manager(), registry, call);
    match anchor {
        // The operations that `inline` will run the pipeline on are unknown, but none is a module.
        CALLABLE if add_under("builtin.module").is_ok() => add_under("func.func"),
        CALLABLE => add_under(ANY),
        anchor => add_under(anchor),
    }
}

/// Whether `flag` names a pass of `registry` that MLIR's own registry lacks, or has another pass
/// for.
fn is_unpublished(registry: &Registry, flag: &str) -> bool {
    let Ok(registration) = registry.find(flag) else { return false };
    let ours = registration.descriptor();
    if registration.is_pipeline() {
        return !global::has_pass_or_pipeline(flag);
    }
    if !ours.in_rust {
        return flag != ours.flag && !global::has_pass_or_pipeline(flag);
    }
    // A pass cannot be created without its required options.
    if ours.options.iter().any(|option| option.required) {
        return !global::has_pass(flag);
    }
    let theirs = existing::create(flag, "").ok().and_then(|pass| crate::statistics(&pass));
    !theirs.is_some_and(|theirs| ptr::eq(theirs.pass(), ours))
}

/// Tries the text on MLIR's own pipeline parser, which accepts less than passgen's.
fn parse_in_mlir(text: &str) -> Result<(), Error> {
    let scratch = Scratch::new(ANY);
    // SAFETY: the manager is valid, and the text and the sink outlive the call.
    let parse = |sink: Sink| unsafe {
        let manager = scratch.manager().to_raw();
        mlir_sys::mlirOpPassManagerAddPipeline(manager, lend(text), Some(sink.write), sink.data)
    };
    match global::read(|| Sink::collect(parse)) {
        (result, reason) if result.value == 0 => {
            Err(Error::new(format!("MLIR cannot read `{text}`: {}", reason.trim())))
        }
        _ => Ok(()),
    }
}
