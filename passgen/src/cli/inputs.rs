//! The arguments that say what to read.

use std::path::{Path, PathBuf};

use clap::Args;

use crate::model::names;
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
