//! C++ that binds create functions with nanobind, for projects whose Python holds an
//! `mlir::PassManager` itself. Keywords, enums and docs are those of the Python target.

mod check;
mod emit;
pub mod names;

use super::{Batch, Target, cpp, kind};

pub const TARGET: Target = Target {
    check_run: |job, diagnostics| {
        if job.settings.targets.is_named {
            cpp::check::tools(job.model, diagnostics);
        }
        check::module(job.model, diagnostics);
    },
    emit: |job| vec![Batch { kind: kind::NANOBIND, files: emit::files(job) }],
    ..Target::new(
        kind::NANOBIND,
        "C++ that gives a nanobind module a function for each pass and pipeline",
    )
};
