//! From text to statements.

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

use std::path::PathBuf;
use std::sync::Arc;

pub use names::{Name, Names};
pub use operator::Operator;
pub use program::Program;
use rustc_hash::FxHashMap;

use super::limits::Stack;
use super::{Extent, Result};
use crate::source::{FileId, Sources, Span, Spanned};

/// Where included files are, and what earlier inputs have learnt of them.
#[derive(Debug, Default)]
pub struct Library {
    pub names: Names,
    folders: Vec<PathBuf>,
    defines: Vec<String>,
    by_include: FxHashMap<String, FileId>,
    by_path: FxHashMap<PathBuf, FileId>,
    /// By the directive that starts the branch.
    branch_ends: FxHashMap<Span, Spanned<lexer::Directive>>,
    /// By first token. A whole file cannot be kept, since macros decide what is in it.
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
        parser::Parser::new(file, self, sources, stack).program(extent)
    }
}
