//! The arguments that several commands take.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Args, ValueEnum, value_parser};

use super::{terminal, warnings};
use crate::model::{Host, names};
use crate::read::{Input, Request, ToolRun};

#[derive(Args)]
pub struct Inputs {
    /// A file of definitions, a folder of TOML files, or tool:PROGRAM; NAME=FILE.td names a group
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,
    #[command(flatten)]
    reading: Reading,
}

/// What the inputs may refer to, and how TableGen, Rust and tools are read.
#[derive(Args)]
#[command(args = warnings::arguments())]
pub struct Reading {
    /// Definitions to refer to and not generate: a file, tool:PROGRAM, or all below a folder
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
    /// A further argument for each tool, such as --load-pass-plugin=FILE
    #[arg(long, value_name = "ARGUMENT", allow_hyphen_values = true)]
    opt_arg: Vec<OsString>,
    /// How long one run of a tool may take
    #[arg(long, value_name = "SECONDS", default_value_t = ToolRun::DEFAULT_SECONDS)]
    #[arg(value_parser = value_parser!(u64).range(1..))]
    opt_timeout: u64,
}

impl Inputs {
    pub fn request(&self) -> Request {
        self.reading.request(&self.inputs)
    }
}

impl Reading {
    /// The request to read `arguments`, each an INPUT.
    pub fn request(&self, arguments: &[PathBuf]) -> Request {
        Request {
            inputs: arguments.iter().map(|argument| input(argument)).collect(),
            known: self.known.iter().map(|argument| input(argument)).collect(),
            include_folders: self.include_folders.clone(),
            features: self.features.clone(),
            defines: self.defines.clone(),
            tool_run: ToolRun {
                arguments: self.opt_arg.clone(),
                time_limit: Duration::from_secs(self.opt_timeout),
                progress: terminal::progress,
            },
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
pub struct Root {
    /// The outermost operation of the IR
    #[arg(long, value_name = "OPERATION", default_value = "builtin.module")]
    pub root: String,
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
pub struct Opt {
    /// Your compiler's mlir-opt: its passes take the place of MLIR 22's, and it runs any examples
    #[arg(long, value_name = "TOOL")]
    opt: Option<PathBuf>,
}

impl Opt {
    pub fn or(self, other: Option<PathBuf>) -> Self {
        Self { opt: self.opt.or(other) }
    }

    /// `tool:PROGRAM` means the same here as `PROGRAM`.
    pub fn added_to(self, request: Request) -> Request {
        let program = |path: PathBuf| input(&path).program().map(Path::to_owned).unwrap_or(path);
        Request { opt: self.opt.map(program), ..request }
    }
}

/// All that pipeline text may name.
#[derive(Args)]
pub struct Passes {
    /// The definitions of your own passes and pipelines
    #[arg(long, value_name = "INPUT", num_args = 1..)]
    defs: Vec<PathBuf>,
    #[command(flatten)]
    opt: Opt,
    #[command(flatten)]
    reading: Reading,
}

impl Passes {
    pub fn request(self) -> Request {
        self.opt.added_to(self.reading.request(&self.defs))
    }
}
