//! The arguments of `passgen pipeline`.

use std::path::PathBuf;

use clap::Args;

use super::inputs::TableGen;
use super::terminal;
use crate::check::pipeline::Style;
use crate::commands::Session;
use crate::commands::pipeline::{self, Query};

/// Check pipeline text against definitions, and print it in normal form
#[derive(Args)]
#[command(after_help = "Example:\n  \
    passgen pipeline 'builtin.module(rocdl-attach-target{chip=gfx942})' --defs defs")]
pub struct Pipeline {
    /// What `mlir-opt --pass-pipeline` takes
    text: String,
    /// The definitions of the passes that it names, other than MLIR's own
    #[arg(long, value_name = "INPUT", num_args = 1..)]
    defs: Vec<PathBuf>,
    /// Also print the options that have their default
    #[arg(long)]
    defaults: bool,
    /// Print each declared pipeline as its steps, which a stock mlir-opt runs
    #[arg(long)]
    expand: bool,
    /// The outermost operation of the IR
    #[arg(long, value_name = "OPERATION", default_value = "builtin.module")]
    root: String,
    /// Fail on a warning too
    #[arg(long)]
    deny_warnings: bool,
    #[command(flatten)]
    tablegen: TableGen,
}

impl Pipeline {
    pub fn run(self, session: &mut Session) {
        let style = Style { shows_defaults: self.defaults, expands: self.expand };
        let query = Query { text: &self.text, root: &self.root, style };
        let normal = pipeline::run(session, &self.tablegen.request(&self.defs), &query);
        if self.deny_warnings {
            session.deny_warnings();
        }
        if let Some(normal) = normal.filter(|_| !session.has_failed()) {
            terminal::print(session, &(normal + "\n"));
        }
    }
}
