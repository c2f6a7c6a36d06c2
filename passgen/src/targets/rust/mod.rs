//! Rust: an options struct, create and register functions and a descriptor for each pass and
//! pipeline, and the functions behind the C header.

mod check;
pub mod emit;
pub mod names;

use super::{Batch, Job, Target, kind};
use crate::model::{Host, Implementation, Pipeline};

/// Whether generated Rust can build `pipeline` itself. Of one that is implemented in C++, it can
/// follow the steps unless they need a hook or a value that only C++ has.
fn builds_steps(pipeline: &Pipeline) -> bool {
    pipeline.implementation == Implementation::Rust
        || (pipeline.written.is_some()
            && pipeline.hooks().next().is_none()
            && !pipeline.options.iter().any(|option| option.code_only))
}

pub const TARGET: Target = Target {
    default_for: &[Host::Mlir, Host::Pliron],
    check: check::check,
    #[cfg(feature = "build")]
    emit: files,
    ..Target::new(kind::RUST, "Options, create functions and registration")
};

fn files(job: Job) -> Vec<Batch> {
    // These modules replace any earlier C stubs, so an empty batch removes their headers too.
    let no_headers = Batch { kind: kind::C, files: Vec::new() };
    vec![Batch { kind: kind::RUST, files: emit::files(job) }, no_headers]
}
