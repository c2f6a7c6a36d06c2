//! A typed Python package that builds pipeline text, for any project's MLIR bindings.
//!
//! The package only declares. What its classes do is in the private package `support/`, which is
//! copied beside them as `_support/`.

pub mod check;
pub mod emit;
mod known;
pub mod names;
pub mod option;
mod steps;
pub mod syntax;

use super::{Batch, Job, Target, kind};
use crate::diagnostic::Diagnostics;
use crate::model::Host;

pub struct Python;

impl Target for Python {
    fn kind(&self) -> &'static str {
        kind::PYTHON
    }

    fn help(&self) -> &'static str {
        "A typed Python package that builds pipeline text"
    }

    fn is_default(&self, _host: Host) -> bool {
        false
    }

    fn check_run(&self, job: Job, diagnostics: &mut Diagnostics) {
        check::package(job.model, diagnostics);
    }

    fn emit<'a>(&self, job: Job<'a>) -> Vec<Batch<'a>> {
        vec![Batch { kind: kind::PYTHON, files: emit::files(job.model) }]
    }
}
