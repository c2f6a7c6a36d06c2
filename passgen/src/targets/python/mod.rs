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

use super::{Batch, Target, kind};

pub const TARGET: Target = Target {
    names_groups: false,
    check_run: |job, diagnostics| check::package(job.model, diagnostics),
    emit: |job| vec![Batch { kind: kind::PYTHON, files: emit::files(job.model) }],
    ..Target::new(kind::PYTHON, "A typed Python package that builds pipeline text")
};
