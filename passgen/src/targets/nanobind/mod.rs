//! C++ that binds create functions with nanobind, for projects whose Python holds an
//! `mlir::PassManager` itself. Keywords, enums and docs are those of the Python target.

mod check;
mod emit;
pub mod names;

use super::{Batch, Job, Target, kind};
use crate::diagnostic::Diagnostics;
use crate::model::Host;

pub struct Nanobind;

impl Target for Nanobind {
    fn kind(&self) -> &'static str {
        kind::NANOBIND
    }

    fn help(&self) -> &'static str {
        "C++ that gives a nanobind module a function for each pass and pipeline"
    }

    fn is_default(&self, _host: Host) -> bool {
        false
    }

    fn check_run(&self, job: Job, diagnostics: &mut Diagnostics) {
        check::module(job.model, diagnostics);
    }

    fn emit<'a>(&self, job: Job<'a>) -> Vec<Batch<'a>> {
        vec![Batch { kind: kind::NANOBIND, files: emit::files(job) }]
    }
}
