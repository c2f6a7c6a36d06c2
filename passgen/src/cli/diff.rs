//! The arguments of `passgen diff`.

use std::path::PathBuf;

use clap::Args;

use super::inputs::TableGen;
use super::settings::Prefix;
use super::terminal;
use crate::commands::{Session, diff};

/// List the changes to an interface as Markdown, and fail if one breaks callers
#[derive(Args)]
#[command(after_help = "Example:\n  passgen diff interface.json defs")]
pub struct Diff {
    /// The earlier definitions: a file, a folder or a snapshot
    old: PathBuf,
    /// The later definitions
    new: PathBuf,
    #[command(flatten)]
    prefix: Prefix,
    #[command(flatten)]
    tablegen: TableGen,
}

impl Diff {
    pub fn run(self, session: &mut Session) {
        let [old, new] = [self.old, self.new].map(|input| self.tablegen.request(&[input]));
        if let Some(report) = diff::run(session, &old, &new, &self.prefix.prefix) {
            terminal::print(session, &report);
        }
    }
}
