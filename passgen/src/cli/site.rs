//! The arguments of `passgen site`.

use std::path::PathBuf;

use clap::Args;

use super::examples::Examples;
use super::inputs::Inputs;
use super::settings::{HostArgument, Prefix};
use super::terminal;
use crate::commands::Session;
use crate::commands::site::{self, Plan, Written};
use crate::targets::Settings;

/// Write the doc site, which starts at DIR/index.html
#[derive(Args)]
#[command(after_help = "Example:\n  passgen site defs --out site --opt mlir-opt")]
pub struct Site {
    #[command(flatten)]
    inputs: Inputs,
    /// The folder to write in
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The name of the site
    #[arg(long, default_value = "Pass reference")]
    title: String,
    #[command(flatten)]
    examples: Examples,
    #[command(flatten)]
    prefix: Prefix,
    #[command(flatten)]
    host: HostArgument,
}

impl Site {
    pub fn run(self, session: &mut Session) {
        let settings =
            Settings { host: self.host.get(), prefix: self.prefix.prefix, ..Settings::default() };
        let tool = self.examples.tool();
        let plan = Plan { folder: &self.out, title: &self.title, tool: tool.as_ref() };
        if let Some(written) = site::run(session, &self.inputs.request(), &settings, &plan) {
            terminal::print(session, &directions(&written));
        }
    }
}

fn directions(written: &Written) -> String {
    let (index, source) = (written.index.display(), written.source.display());
    if written.is_rendered {
        return format!("The site starts at {index}\n");
    }
    format!(
        "mdBook was not found, so only the source of the site is written, in {source}\n\
         Install it with `cargo install mdbook --locked`, then run this again to get {index}\n\
         Or render the source elsewhere with `mdbook build {source}`.\n"
    )
}
