//! This module finds the dialects that a Rust pass needs for the pipelines in its options. MLIR
//! loads dialects before a run, and aborts if a pass's inner pass manager loads one during it.

use std::cell::RefCell;

use mlir_sys::MlirDialectRegistry;

use crate::inner::ANY;
use crate::pipeline::Scratch;
use crate::runtime::{Pipeline, Step};
use crate::{AddedPipeline, Registry, ffi};

thread_local! {
    /// The texts being looked at, since the default of an option may name the option's own pass.
    static VISITING: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

/// Adds to `dialects` those of each pass in `text` that `registry` or MLIR has.
///
/// # Safety
///
/// `dialects` is valid.
pub unsafe fn add_those_of(text: &str, registry: &Registry, dialects: MlirDialectRegistry) {
    let Ok(pipeline) = text.parse() else { return };
    if VISITING.with_borrow(|texts| texts.iter().any(|visiting| visiting == text)) {
        return;
    }
    let scratch = Scratch::new(ANY);
    gather(&pipeline, registry, &scratch);
    VISITING.with_borrow_mut(|texts| texts.push(text.to_owned()));
    // SAFETY: the manager is valid, and the caller vouches for `dialects`.
    unsafe { ffi::passgenManagerAddDialects(scratch.manager().to_raw(), dialects) };
    VISITING.with_borrow_mut(Vec::pop);
}

fn gather(pipeline: &Pipeline, registry: &Registry, scratch: &Scratch) {
    for step in &pipeline.steps {
        match step {
            Step::Nest(nest) => gather(&nest.pipeline, registry, scratch),
            // The pass that runs the text reports its mistakes, and may know more flags.
            Step::Pass(_) => {
                _ = AddedPipeline::default().add_step(scratch.manager(), ANY, registry, step);
            }
        }
    }
}
