//! The arguments that say what to read.

use std::path::{Path, PathBuf};

use clap::Args;

use crate::names;
use crate::read::{Input, Request};

#[derive(Args)]
pub struct Inputs {
    /// A file of definitions, or a folder of TOML files; NAME=FILE names the file's group
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,
}

impl Inputs {
    pub fn request(&self) -> Request {
        Request { inputs: self.inputs.iter().map(|argument| input(argument)).collect() }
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
