//! C++ that binds create functions with nanobind, for projects whose Python holds an
//! `mlir::PassManager` itself. Keywords, enums and docs are those of the Python target.

mod call;
mod check;
mod emit;
mod names;
mod symbols;

use super::symbols::Symbols;
use super::{Batch, Call, Job, Target, Usage};
use crate::diagnostic::Diagnostics;
use crate::model::Host;

const KIND: &str = "nanobind";

pub struct Nanobind;

impl Target for Nanobind {
    fn kind(&self) -> &'static str {
        KIND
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
        vec![Batch { kind: KIND, files: emit::files(job.model) }]
    }

    fn symbols(&self) -> Option<&dyn Symbols> {
        Some(self)
    }

    fn call(&self, usage: Usage) -> Option<Call> {
        (usage.job.settings.host == Host::Mlir).then(|| call::call(usage))
    }
}
