//! The TableGen language, evaluated as far as the passes of a file reach.

mod error;
mod eval;
pub mod lift;
mod limits;
mod records;
mod syntax;

use std::mem::ManuallyDrop;
use std::path::PathBuf;
use std::{panic, thread};

use error::{Error, Kind, Result};
use limits::Stack;
pub use records::{OptionRecord, PassRecord, StatisticRecord};

use crate::diagnostic::{Diagnostic, Diagnostics, Severity};
use crate::source::{FileId, Sources};

/// Reads any number of inputs into one [`Sources`], and parses each included file once.
#[derive(Debug)]
pub struct Reader {
    /// Freeing the syntax of a dialect takes a third as long as parsing it, and a run has one reader.
    library: ManuallyDrop<syntax::Library>,
}

impl Reader {
    /// Takes the values of `-I` and `-D`.
    pub fn new(include_folders: Vec<PathBuf>, defines: Vec<String>) -> Self {
        Self { library: ManuallyDrop::new(syntax::Library::new(include_folders, defines)) }
    }

    /// The passes that `file` defines or includes, in mlir-tblgen's order. `None` after an error.
    pub fn read_loaded(
        &mut self,
        file: FileId,
        sources: &mut Sources,
        diagnostics: &mut Diagnostics,
    ) -> Option<Vec<PassRecord>> {
        let mut found = Vec::new();
        let mut outcome = self.attempt(file, sources, Stack::Callers, &mut found);
        // A thread of its own slows every allocation, so only deep input gets one.
        if outcome.as_ref().is_err_and(|error| error.kind == Kind::TooDeep) {
            found.clear();
            outcome = on_large_stack(|| self.attempt(file, sources, Stack::Large, &mut found))
                .unwrap_or(outcome);
        }
        let passes = outcome.map_err(|error| found.push(error.into_diagnostic())).ok();
        let passes = passes.filter(|_| found.iter().all(|it| it.severity != Severity::Error));
        for diagnostic in found {
            diagnostics.push(diagnostic);
        }
        passes
    }

    fn attempt(
        &mut self,
        file: FileId,
        sources: &mut Sources,
        stack: Stack,
        found: &mut Vec<Diagnostic>,
    ) -> Result<Vec<PassRecord>> {
        let program = self.library.parse(file, sources, stack)?;
        eval::passes(&program, &self.library.names, sources, stack, found)
    }
}

/// `None` if there is no room for one.
fn on_large_stack<T: Send>(run: impl FnOnce() -> T + Send) -> Option<T> {
    thread::scope(|scope| {
        let thread = thread::Builder::new().stack_size(limits::STACK_BYTES);
        let thread = thread.spawn_scoped(scope, run).ok()?;
        Some(thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload)))
    })
}
