//! The arguments that several commands take.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, ValueEnum, value_parser};

use super::warnings;
use crate::commands::examples::Tool;
use crate::model::{Host, names};
use crate::read::{Input, Request};

#[derive(Args)]
pub struct Inputs {
    /// A file of definitions, or a folder of TOML files; NAME=FILE.td names that file's group
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,
    #[command(flatten)]
    tablegen: TableGen,
}

/// What the inputs may refer to, and how TableGen and Rust are read.
#[derive(Args)]
#[command(args = warnings::arguments())]
pub struct TableGen {
    /// Definitions to refer to and not generate: a file, or every .td and TOML file below a folder
    #[arg(long, value_name = "INPUT")]
    known: Vec<PathBuf>,
    /// A folder in which TableGen looks for includes
    #[arg(short = 'I', value_name = "DIR")]
    include_folders: Vec<PathBuf>,
    /// A macro for TableGen's `#ifdef`
    #[arg(short = 'D', value_name = "MACRO")]
    defines: Vec<String>,
    /// The cargo features that are on in .rs files [default: all]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    features: Option<Vec<String>>,
}

impl Inputs {
    pub fn request(&self) -> Request {
        self.tablegen.request(&self.inputs)
    }
}

impl TableGen {
    /// The request to read `arguments`, each an INPUT.
    pub fn request(&self, arguments: &[PathBuf]) -> Request {
        Request {
            inputs: arguments.iter().map(|argument| input(argument)).collect(),
            known: self.known.iter().map(|argument| input(argument)).collect(),
            include_folders: self.include_folders.clone(),
            features: self.features.clone(),
            defines: self.defines.clone(),
            ..Request::default()
        }
    }
}

/// Reads `FILE` or `NAME=FILE`. A file that exists may have `=` in its name.
pub fn input(argument: &Path) -> Input {
    match argument.to_str().and_then(|text| text.split_once('=')) {
        Some((name, path)) if names::is_identifier(name) && !argument.exists() => {
            Input { path: path.into(), group: Some(name.to_owned()) }
        }
        _ => Input { path: argument.to_owned(), group: None },
    }
}

#[derive(Args)]
pub struct Prefix {
    /// What C names start with
    #[arg(long, default_value = names::DEFAULT_PREFIX, value_parser = names::checked_prefix)]
    pub prefix: String,
}

#[derive(Args)]
pub struct HostArgument {
    /// The framework that the generated Rust runs its passes in
    #[arg(long, default_value = "mlir")]
    host: HostName,
}

/// Stands in for [`Host`], whose public interface must not depend on clap.
#[derive(Clone, Copy, ValueEnum)]
enum HostName {
    Mlir,
    Pliron,
}

impl HostArgument {
    pub fn get(&self) -> Host {
        match self.host {
            HostName::Mlir => Host::Mlir,
            HostName::Pliron => Host::Pliron,
        }
    }
}

#[derive(Args)]
pub struct Examples {
    /// Run every example with this program, such as mlir-opt
    #[arg(long, value_name = "TOOL")]
    opt: Option<PathBuf>,
    /// A further argument for TOOL, such as --load-pass-plugin=FILE
    #[arg(long, value_name = "ARGUMENT", requires = "opt", allow_hyphen_values = true)]
    opt_arg: Vec<OsString>,
    /// How long one example may run
    #[arg(long, value_name = "SECONDS", requires = "opt", default_value_t = 20)]
    #[arg(value_parser = value_parser!(u64).range(1..))]
    opt_timeout: u64,
}

impl Examples {
    pub fn tool(self) -> Option<Tool> {
        let time_limit = Duration::from_secs(self.opt_timeout);
        self.opt.map(|program| Tool { program, arguments: self.opt_arg, time_limit })
    }
}
