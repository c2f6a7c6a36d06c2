//! A typed Python package that builds pipeline text, for any project's MLIR bindings.
//!
//! The package only declares. What its classes do is in the private package `support/`, which is
//! copied beside them as `_support/`.

pub mod call;
pub mod check;
pub mod emit;
mod known;
pub mod names;
pub mod option;
mod steps;
pub mod symbols;
pub mod syntax;

use super::symbols::Symbols;
use super::{Batch, Call, Job, Target, Usage};
use crate::diagnostic::Diagnostics;
use crate::model::Host;

const KIND: &str = "python";

pub struct Python;

impl Target for Python {
    fn kind(&self) -> &'static str {
        KIND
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
        vec![Batch { kind: KIND, files: emit::files(job.model) }]
    }

    fn symbols(&self) -> Option<&dyn Symbols> {
        Some(self)
    }

    fn call(&self, usage: Usage) -> Option<Call> {
        (usage.job.settings.host == Host::Mlir).then(|| call::call(usage))
    }
}
