//! This module reads TableGen. It evaluates as much of a file as the file's passes need.

mod error;
mod eval;
pub mod lift;
mod limits;
mod records;
mod syntax;

use std::collections::BTreeSet;
use std::mem;
use std::path::PathBuf;

use error::{Error, Kind, Result};
use limits::Stack;
pub use records::{Ods, OperationRecord, OptionRecord, PassRecord, StatisticRecord};

use super::stack::on_large_stack;
use crate::diagnostic::{Diagnostics, Severity};
use crate::source::{FileId, Sources, Span};

/// How much of the libraries is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// Skip the classes and records that nothing else mentions. Mistakes in them go unseen.
    Needed,
    Whole,
}

/// Reads any number of inputs into one [`Sources`], and parses each included file once.
#[derive(Debug)]
pub struct Reader {
    library: syntax::Library,
    pub ods: Ods,
    /// Each file that gave a statement to an input that was read without an error.
    pub sound_files: BTreeSet<FileId>,
}

impl Reader {
    /// Takes the values of `-I` and `-D`.
    pub fn new(include_folders: Vec<PathBuf>, defines: Vec<String>) -> Self {
        let library = syntax::Library::new(include_folders, defines);
        Self { library, ods: Ods::default(), sound_files: BTreeSet::new() }
    }

    /// The passes that `file` defines or includes, in mlir-tblgen's order. `None` after an error.
    pub fn read_loaded(
        &mut self,
        file: FileId,
        extent: Extent,
        sources: &mut Sources,
        diagnostics: &mut Diagnostics,
    ) -> Option<Vec<PassRecord>> {
        let (mut found, mut files) = (Vec::new(), Vec::new());
        let mut attempt = |extent, stack| {
            found.clear();
            let program = self.library.parse(file, sources, extent, stack)?;
            files = program.statements.iter().map(|parsed| parsed.statement.span.file).collect();
            files.dedup();
            eval::passes(&program, &self.library.names, sources, stack, &mut self.ods, &mut found)
        };
        let mut outcome = attempt(extent, Stack::Callers);
        // A thread for every input would slow down ordinary files.
        if outcome.as_ref().is_err_and(|error| error.kind == Kind::Again) {
            outcome = on_large_stack(|| attempt(Extent::Whole, Stack::Large)).unwrap_or(outcome);
        }
        let passes = outcome.map_err(|error| found.push(error.diagnostic.clone())).ok();
        let passes = passes
            .filter(|_| found.iter().all(|diagnostic| diagnostic.severity != Severity::Error));
        self.sound_files.extend(files.into_iter().filter(|_| passes.is_some()));
        for diagnostic in found {
            diagnostics.push(diagnostic);
        }
        passes
    }

    /// Leaves its memory to the end of the process, since freeing a dialect's syntax takes a third as
    /// long as parsing it.
    pub fn leak(self) {
        mem::forget(self.library);
    }

    /// The directive of each branch that was skipped for want of another `-D`, and may hold passes.
    pub fn left_out(&self) -> impl Iterator<Item = Span> {
        self.library.left_out.iter().copied()
    }
}

/// The `input` and the files beside it are the user's own; the rest are libraries.
fn is_own(file: FileId, input: FileId, sources: &Sources) -> bool {
    let folders = |file| sources.real_folders(file);
    file == input || folders(file).iter().any(|folder| folders(input).contains(folder))
}
