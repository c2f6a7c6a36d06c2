//! Markdown: a reference page for each group. It can show any sound definition, so it has no check.

pub mod description;
pub mod emit;
pub mod option;
pub mod pipeline;
pub mod tblgen;
pub mod text;

use super::{Batch, Job, Target, kind};

pub struct Markdown;

impl Target for Markdown {
    fn kind(&self) -> &'static str {
        kind::MARKDOWN
    }

    fn help(&self) -> &'static str {
        "A page for each group"
    }

    fn emit<'a>(&self, job: Job<'a>) -> Vec<Batch<'a>> {
        vec![Batch { kind: kind::MARKDOWN, files: emit::files(job.model) }]
    }
}
