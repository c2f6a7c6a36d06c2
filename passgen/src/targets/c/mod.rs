//! C: a header for each group. Its functions are defined by the Rust target or by the C++ target,
//! and all three work from the one list in [`api`].

pub mod api;
#[cfg(feature = "cli")]
mod call;
pub mod check;
pub mod emit;
pub mod names;
#[cfg(feature = "cli")]
mod symbols;
pub mod syntax;

use super::{Batch, Job, Target, cpp, rust};
use crate::diagnostic::Diagnostics;
use crate::model::Host;

pub const KIND: &str = "c";

pub struct C;

impl Target for C {
    fn kind(&self) -> &'static str {
        KIND
    }

    fn help(&self) -> &'static str {
        "A header for each group, with the Rust behind it"
    }

    fn is_default(&self, host: Host) -> bool {
        host == Host::Mlir
    }

    fn builds_on(&self) -> Option<&'static str> {
        Some(rust::KIND)
    }

    fn check(&self, job: Job, diagnostics: &mut Diagnostics) {
        check::host(job, diagnostics);
        check::names(job.model, diagnostics);
    }

    fn check_run(&self, job: Job, diagnostics: &mut Diagnostics) {
        check::compiled_functions(job, diagnostics);
    }

    #[cfg(feature = "build")]
    fn emit<'a>(&self, job: Job<'a>) -> Vec<Batch<'a>> {
        // Where C++ is written too, the headers are its files, which `--emit rust` leaves alone.
        let groups = job.model.groups.iter().filter(|_| !job.emits(cpp::KIND));
        let defined = groups.filter(|group| job.model.has_c_api(group));
        vec![Batch { kind: KIND, files: defined.map(|group| emit::file(job, group)).collect() }]
    }

    #[cfg(feature = "cli")]
    fn symbols(&self) -> Option<&dyn super::symbols::Symbols> {
        Some(self)
    }

    #[cfg(feature = "cli")]
    fn call(&self, usage: super::Usage) -> Option<super::Call> {
        (usage.job.settings.host == Host::Mlir).then(|| call::call(usage))
    }
}
