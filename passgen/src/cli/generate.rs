//! The arguments of `passgen generate`.

use std::collections::BTreeSet;
use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser};

use super::inputs::Inputs;
use super::settings::{HostArgument, Prefix};
use super::terminal;
use crate::commands::Session;
use crate::generate::{self, Mode};
use crate::read::Request;
use crate::source::Sources;
use crate::targets::{self, Selection, Settings};

/// Write the code and the docs of every pass
#[derive(Args)]
#[command(after_help = "Examples:
  passgen generate defs --out out
  passgen generate defs --out docs/passes --emit markdown --check")]
pub struct Generate {
    #[command(flatten)]
    inputs: Inputs,
    /// The folder to write in
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// What to write, with commas between [default: what the host has, but no Python or nanobind]
    #[arg(long, value_name = "KINDS", value_delimiter = ',', value_parser = kinds())]
    emit: Vec<String>,
    /// Write nothing, and fail if DIR is stale
    #[arg(long)]
    check: bool,
    /// Give each pass's C++ base class a file, so that editing its help recompiles one source
    #[arg(long)]
    split: bool,
    /// Print the path of every file and folder that was read, for a build system to watch
    #[arg(long)]
    print_inputs: bool,
    #[command(flatten)]
    prefix: Prefix,
    #[command(flatten)]
    host: HostArgument,
}

fn kinds() -> PossibleValuesParser {
    let kinds =
        targets::ALL.iter().map(|target| PossibleValue::new(target.kind()).help(target.help()));
    PossibleValuesParser::new(kinds)
}

impl Generate {
    pub fn run(self, session: &mut Session) {
        let host = self.host.get();
        let targets = match self.emit.as_slice() {
            [] => Selection::default_for(host),
            kinds => Selection::named(kinds.iter().map(String::as_str)),
        };
        let settings = Settings {
            host,
            prefix: self.prefix.prefix,
            split: self.split,
            ..Settings::of(targets)
        };
        let request = self.inputs.request();
        let mode = if self.check { Mode::Compare } else { Mode::Write };
        if generate::run(session, &request, &settings, &self.out, mode) && self.print_inputs {
            let paths = watched_paths(&request, &session.sources);
            terminal::print(session, &paths);
        }
    }
}

/// One path to a line. A folder is among them because it changes when a file is added to it.
fn watched_paths(request: &Request, sources: &Sources) -> String {
    let inputs = request.inputs.iter().map(|input| input.path.as_path());
    let folders: BTreeSet<_> = inputs.filter(|path| path.is_dir()).collect();
    let files = sources.paths().filter(|path| path.is_file());
    folders.into_iter().chain(files).map(|path| path.display().to_string() + "\n").collect()
}
