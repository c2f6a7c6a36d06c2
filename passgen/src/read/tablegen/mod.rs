//! The TableGen language, evaluated as far as the passes of a file reach.

pub mod lift;
mod records;

use std::path::{Path, PathBuf};

pub use records::{OptionRecord, PassRecord, StatisticRecord};

use crate::diagnostic::Diagnostics;
use crate::source::{FileId, Sources, Span};

/// Reads any number of inputs into one [`Sources`], and parses each included file once.
#[derive(Debug)]
pub struct Reader {
    include_folders: Vec<PathBuf>,
    defines: Vec<String>,
}

impl Reader {
    /// Takes the values of `-I` and `-D`.
    pub fn new(include_folders: Vec<PathBuf>, defines: Vec<String>) -> Self {
        Self { include_folders, defines }
    }

    /// The passes that the file at `path` defines or includes, in mlir-tblgen's order.
    /// `None` after an error.
    pub fn read(
        &mut self,
        path: &Path,
        sources: &mut Sources,
        diagnostics: &mut Diagnostics,
    ) -> Option<Vec<PassRecord>> {
        match sources.load(path, None) {
            Ok(file) => self.read_loaded(file, sources, diagnostics),
            Err(error) => {
                sources.add_unreadable(path);
                diagnostics.error_near(None, format!("cannot read {}: {error}", path.display()));
                None
            }
        }
    }

    /// As [`Self::read`], for text that is already among the `sources`.
    pub fn read_loaded(
        &mut self,
        file: FileId,
        _sources: &mut Sources,
        diagnostics: &mut Diagnostics,
    ) -> Option<Vec<PassRecord>> {
        let _ = (&self.include_folders, &self.defines);
        diagnostics.error(Span::new(file, 0..0), "TableGen is not evaluated yet");
        None
    }
}
