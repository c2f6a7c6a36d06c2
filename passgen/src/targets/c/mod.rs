//! C: a header for each group. Its functions are defined by the Rust target or by the C++ target,
//! and all three work from the one list in [`api`].

pub mod api;
pub mod check;
pub mod emit;
pub mod names;
pub mod syntax;

use super::{Batch, Job, Target, kind};
use crate::diagnostic::Diagnostics;
use crate::model::Host;

pub struct C;

impl Target for C {
    fn kind(&self) -> &'static str {
        kind::C
    }

    fn help(&self) -> &'static str {
        "A header for each group, with the Rust behind it"
    }

    fn is_default(&self, host: Host) -> bool {
        host == Host::Mlir
    }

    fn builds_on(&self) -> Option<&'static str> {
        Some(kind::RUST)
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
        let groups = job.model.groups.iter().filter(|_| !job.emits(kind::CPP));
        let defined = groups.filter(|group| job.model.has_c_api(group));
        vec![Batch { kind: kind::C, files: defined.map(|group| emit::file(job, group)).collect() }]
    }
}
