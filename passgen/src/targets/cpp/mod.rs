//! C++ for MLIR, with the interface that mlir-tblgen gives, and the functions behind the C header.
//!
//! Only the program writes C++. The macros run its check all the same, because the program may read
//! their definitions.

mod callee;
pub mod check;
mod constructor;
#[cfg(feature = "cli")]
pub mod emit;
pub mod names;

use super::{Batch, Job, Target, c, kind};
use crate::diagnostic::Diagnostics;
use crate::model::Host;

pub const TARGET: Target = Target {
    default_for: &[Host::Mlir],
    check,
    check_run,
    #[cfg(feature = "cli")]
    emit: |job| vec![Batch { kind: kind::CPP, files: emit::files(job) }],
    ..Target::new(kind::CPP, "What mlir-tblgen gives, and the header with the C++ behind it")
};

fn check(job: Job, diagnostics: &mut Diagnostics) {
    if job.settings.targets.is_named {
        check::tools(job.model, diagnostics);
    }
    check::definitions(job.model, diagnostics);
    // The C header comes with C++, whether or not C was asked for.
    if !job.emits(kind::C) {
        c::check::names(job.model, diagnostics);
    }
}

fn check_run(job: Job, diagnostics: &mut Diagnostics) {
    let passes = job.model.passes().filter(|(_, pass)| !pass.is_from_tool);
    for (_, pass) in passes.filter(|(_, pass)| check::is_required(job, pass)) {
        check::classes(job.model, pass, diagnostics);
    }
    for group in job.model.groups.iter().filter(|group| check::is_written(job, group)) {
        check::steps(job.model, group, diagnostics);
    }
}
