//! Turns inputs into one model.

use std::path::PathBuf;

use crate::diagnostic::Diagnostics;
use crate::model::Model;
use crate::source::Sources;

/// What to read.
#[derive(Clone, Debug, Default)]
pub struct Request {
    pub inputs: Vec<Input>,
}

/// A file, or a folder of TOML files.
#[derive(Clone, Debug)]
pub struct Input {
    pub path: PathBuf,
    /// The name of the group, for a file that cannot say it.
    pub group: Option<String>,
}

/// Reads all that it can. Each file that it opens is added to `sources`.
pub fn read(_request: &Request, _sources: &mut Sources, _diagnostics: &mut Diagnostics) -> Model {
    Model::default()
}
