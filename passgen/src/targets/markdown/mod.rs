//! Markdown: a reference page for each group. It can show any sound definition, so it has no check.

pub mod description;
pub mod emit;
pub mod option;
pub mod pipeline;
pub mod tblgen;
pub mod text;

use super::{Batch, Job, Target};

pub const KIND: &str = "markdown";

pub struct Markdown;

impl Target for Markdown {
    fn kind(&self) -> &'static str {
        KIND
    }

    fn help(&self) -> &'static str {
        "A page for each group"
    }

    fn emit<'a>(&self, job: Job<'a>) -> Vec<Batch<'a>> {
        vec![Batch { kind: KIND, files: emit::files(job.model) }]
    }
}
