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

pub const TARGET: Target = Target {
    default_for: &[Host::Mlir],
    builds_on: Some(kind::RUST),
    check,
    check_run: check::compiled_functions,
    #[cfg(feature = "build")]
    emit: files,
    ..Target::new(kind::C, "A header for each group, with the Rust behind it")
};

fn check(job: Job, diagnostics: &mut Diagnostics) {
    check::host(job, diagnostics);
    check::names(job.model, diagnostics);
}

fn files(job: Job) -> Vec<Batch> {
    // Where C++ is written too, the headers are its files, which `--emit rust` leaves alone.
    let groups = job.model.groups.iter().filter(|_| !job.emits(kind::CPP));
    let defined = groups.filter(|group| job.model.has_c_api(group));
    vec![Batch { kind: kind::C, files: defined.map(|group| emit::file(job, group)).collect() }]
}
