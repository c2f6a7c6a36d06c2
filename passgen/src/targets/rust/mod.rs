//! Rust: an options struct, create and register functions and a descriptor for each pass and
//! pipeline, and the functions behind the C header.

#[cfg(feature = "cli")]
mod call;
mod check;
pub mod emit;
pub mod names;
#[cfg(feature = "cli")]
mod symbols;

use super::{Batch, Job, Target, c};
use crate::diagnostic::Diagnostics;
use crate::model::{Implementation, Pipeline};

pub const KIND: &str = "rust";

/// Whether generated Rust can build `pipeline` itself. Of one that is implemented in C++, it can
/// follow the steps unless they need a hook or a value that only C++ has.
fn builds_steps(pipeline: &Pipeline) -> bool {
    pipeline.implementation == Implementation::Rust
        || (pipeline.written.is_some()
            && pipeline.hooks().next().is_none()
            && !pipeline.options.iter().any(|option| option.code_only))
}

pub struct Rust;

impl Target for Rust {
    fn kind(&self) -> &'static str {
        KIND
    }

    fn help(&self) -> &'static str {
        "Options, create functions and registration"
    }

    fn check(&self, job: Job, diagnostics: &mut Diagnostics) {
        check::check(job, diagnostics);
    }

    #[cfg(feature = "build")]
    fn emit<'a>(&self, job: Job<'a>) -> Vec<Batch<'a>> {
        // These modules replace any earlier C stubs, so an empty batch removes their headers too.
        let no_headers = Batch { kind: c::KIND, files: Vec::new() };
        vec![Batch { kind: KIND, files: emit::files(job) }, no_headers]
    }

    #[cfg(feature = "cli")]
    fn symbols(&self) -> Option<&dyn super::symbols::Symbols> {
        Some(self)
    }

    #[cfg(feature = "cli")]
    fn call(&self, usage: super::Usage) -> Option<super::Call> {
        Some(call::call(usage))
    }
}
