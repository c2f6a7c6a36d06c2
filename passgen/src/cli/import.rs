//! The arguments of `passgen import`.

use std::path::PathBuf;

use clap::Args;

use super::inputs::TableGen;
use super::terminal;
use crate::commands::{Session, import};

/// Convert a TableGen file to TOML, which is then yours to edit
#[derive(Args)]
#[command(after_help = "Example:\n  passgen import Demo=Passes.td -I llvm/include --out defs")]
pub struct Import {
    /// The TableGen file; NAME=FILE.td names its group
    #[arg(value_name = "FILE.td")]
    input: PathBuf,
    /// The folder to write in, which may hold other definitions
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    tablegen: TableGen,
}

impl Import {
    pub fn run(self, session: &mut Session) {
        for path in import::run(session, &self.tablegen.request(&[self.input]), &self.out) {
            terminal::print(session, &format!("{}\n", path.display()));
        }
    }
}
