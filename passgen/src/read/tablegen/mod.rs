//! The TableGen language, evaluated as far as the passes of a file reach.

mod error;
mod eval;
pub mod lift;
mod limits;
mod records;
mod syntax;

use std::path::PathBuf;
use std::{panic, thread};

use error::{Error, Kind, Result};
pub use records::{OptionRecord, PassRecord, StatisticRecord};

use crate::diagnostic::Diagnostics;
use crate::source::{FileId, Sources};

/// Reads any number of inputs into one [`Sources`], and parses each included file once.
#[derive(Debug)]
pub struct Reader {
    library: syntax::Library,
}

impl Reader {
    /// Takes the values of `-I` and `-D`.
    pub fn new(include_folders: Vec<PathBuf>, defines: Vec<String>) -> Self {
        Self { library: syntax::Library::new(include_folders, defines) }
    }

    /// The passes that `file` defines or includes, in mlir-tblgen's order. `None` after an error.
    pub fn read_loaded(
        &mut self,
        file: FileId,
        sources: &mut Sources,
        diagnostics: &mut Diagnostics,
    ) -> Option<Vec<PassRecord>> {
        let read = || match self.library.parse(file, sources) {
            Ok(program) => eval::passes(&program, file, &self.library.names, sources, diagnostics),
            Err(error) => {
                diagnostics.push(*error.diagnostic);
                None
            }
        };
        // The limits on recursion hold only on a stack of known size.
        let outcome = thread::scope(|scope| {
            let reader = thread::Builder::new().stack_size(limits::STACK_BYTES);
            let reader = reader.spawn_scoped(scope, read);
            reader.map(|it| it.join().unwrap_or_else(|payload| panic::resume_unwind(payload)))
        });
        outcome.unwrap_or_else(|error| {
            diagnostics.error_near(None, format!("cannot start reading TableGen: {error}"));
            None
        })
    }
}
