//! Markdown: a reference page for each group. It can show any sound definition, so it has no check.

pub mod description;
pub mod emit;
pub mod option;
pub mod pipeline;
pub mod tblgen;
pub mod text;

use super::{Batch, Target, kind};
use crate::model::Host;

pub const TARGET: Target = Target {
    default_for: &[Host::Mlir, Host::Pliron],
    emit: |job| vec![Batch { kind: kind::MARKDOWN, files: emit::files(job.model) }],
    ..Target::new(kind::MARKDOWN, "A page for each group")
};
