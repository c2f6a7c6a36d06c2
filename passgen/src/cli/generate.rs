//! `passgen generate`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::inputs::Inputs;
use crate::check::Checked;
use crate::driver::{self, Driver};
use crate::emit::{Host, Settings, markdown};
use crate::names;
use crate::output::{self, Batch};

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
    /// What to write, with commas between [default: every kind that the host has]
    #[arg(long, value_name = "KINDS", value_delimiter = ',')]
    emit: Vec<Kind>,
    /// Write nothing, and fail if DIR is stale
    #[arg(long)]
    check: bool,
    /// What C names start with
    #[arg(long, default_value = names::c::DEFAULT_PREFIX, value_parser = driver::c_prefix)]
    prefix: String,
    /// The framework that the generated Rust runs its passes in
    #[arg(long, default_value = "mlir")]
    host: HostName,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Kind {
    /// Options, create functions and registration
    Rust,
    /// A header for each group, with the Rust behind it
    C,
    /// A page for each group
    Markdown,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum HostName {
    Mlir,
    Pliron,
}

impl Generate {
    pub fn run(self, driver: &mut Driver) {
        let host = match self.host {
            HostName::Mlir => Host::Mlir,
            HostName::Pliron => Host::Pliron,
        };
        let settings = Settings { host, prefix: self.prefix.clone(), c_api: self.emits(Kind::C) };
        let Some(checked) = driver.load(&self.inputs.request(), &settings) else { return };
        let batches = self.batches(&checked, &settings);
        let done = if self.check {
            output::stale_files(&self.out, &batches).map(|stale| report_stale(driver, stale))
        } else {
            output::write(&self.out, &batches)
        };
        if let Err(error) = done {
            driver.error(error.to_string());
        }
    }

    fn emits(&self, kind: Kind) -> bool {
        if self.emit.is_empty() {
            self.host == HostName::Mlir || matches!(kind, Kind::Rust | Kind::Markdown)
        } else {
            self.emit.contains(&kind)
        }
    }

    fn batches(&self, checked: &Checked, settings: &Settings) -> Vec<Batch> {
        let mut batches = Vec::new();
        if self.emits(Kind::Rust) || self.emits(Kind::C) {
            batches.extend(driver::rust_and_c(checked, settings));
        }
        if self.emits(Kind::Markdown) {
            batches.push(Batch { kind: "markdown", files: markdown::files(checked) });
        }
        batches
    }
}

fn report_stale(driver: &mut Driver, stale: Vec<String>) {
    let count = stale.len();
    for (message, number) in stale.into_iter().zip(1..) {
        let error = driver.diagnostics.error_near(None, message);
        if number == count {
            error.help("run the same command without `--check`");
        }
    }
}
