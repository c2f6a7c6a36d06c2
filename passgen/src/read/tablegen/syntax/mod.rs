//! This module parses a TableGen file and its includes into statements.

mod expressions;
mod lexer;
mod names;
mod operator;
mod outline;
mod parser;
mod preprocessor;
mod program;
mod statements;
mod strings;
pub mod tree;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

pub use names::{Name, Names};
pub use operator::Operator;
pub use program::Program;
use rustc_hash::FxHashMap;

use super::limits::Stack;
use super::{Extent, Result};
use crate::source::{FileId, Sources, Span, Spanned};

/// The include folders, and a cache of the included files that all inputs share.
#[derive(Debug, Default)]
pub struct Library {
    pub names: Names,
    /// The directive of each branch that may hold passes, and that another `-D` would have taken.
    pub left_out: BTreeSet<Span>,
    folders: Vec<PathBuf>,
    defines: Vec<String>,
    /// Each path that an `include` has tried, with its file if there is one.
    by_path: FxHashMap<PathBuf, Option<FileId>>,
    /// The end of each preprocessor branch, by the directive that starts the branch.
    branch_ends: FxHashMap<Span, Spanned<lexer::Directive>>,
    /// Parsed statements, by their first token. A whole file cannot be cached, since macros decide
    /// which statements it has.
    statements: FxHashMap<Span, Arc<program::Parsed>>,
}

impl Library {
    pub fn new(folders: Vec<PathBuf>, defines: Vec<String>) -> Self {
        Self { folders, defines, ..Self::default() }
    }

    pub fn parse(
        &mut self,
        file: FileId,
        sources: &mut Sources,
        extent: Extent,
        stack: Stack,
    ) -> Result<Program> {
        parser::Parser::new(preprocessor::Preprocessor::new(file, self, sources), stack)
            .program(extent)
    }
}
