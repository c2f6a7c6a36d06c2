//! This module gathers the statements of an input and its includes.
//!
//! A pass file may include whole dialects and use none of them. So a library's classes and records
//! are passed over, and parsed only once another statement mentions them.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Name;
use super::lexer::{Keyword, Token};
use super::parser::Parser;
use super::tree::Statement;
use crate::read::tablegen::{Extent, Result};
use crate::source::{FileId, Span, Spanned};

/// An input with all that it includes.
pub struct Program {
    pub input: FileId,
    pub statements: Vec<Arc<Parsed>>,
    /// The size of its text.
    pub bytes: usize,
    /// Whether any statement was left out.
    pub is_partial: bool,
}

#[derive(Debug)]
pub struct Parsed {
    pub statement: Spanned<Statement>,
    /// Every identifier in the statement, whatever the identifier means.
    mentions: Box<[Name]>,
}

/// A `class` or `def` that was passed over. It does not derive from `PassBase`.
struct Unread {
    /// The statement's index among all statements of the program.
    position: usize,
    span: Span,
    is_class: bool,
}

impl Parser<'_> {
    pub fn program(mut self, extent: Extent) -> Result<Program> {
        let (mut statements, mut unread) = (Vec::new(), FxHashMap::default());
        while *self.peek()? != Token::End {
            if extent == Extent::Needed
                && self.input.is_in_library()
                && let Some((name, passed)) = self.pass_over(statements.len(), &unread)?
            {
                unread.insert(name, passed);
                statements.push(None);
            } else {
                statements.push(Some(self.shared_statement()?));
            }
        }

        let mut pending: Vec<_> = statements.iter().flatten().cloned().collect();
        while let Some(parsed) = pending.pop() {
            for needed in parsed.mentions.iter().filter_map(|name| unread.remove(name)) {
                self.move_to(needed.span.file, needed.span.bytes().start);
                let parsed = statements[needed.position].insert(self.shared_statement()?);
                pending.push(Arc::clone(parsed));
            }
        }
        let statements = statements.into_iter().flatten().collect();
        let (input, bytes) = (self.input.root, self.input.bytes);
        Ok(Program { input, statements, bytes, is_partial: !unread.is_empty() })
    }

    /// Skips the next statement if it is a `class` or `def` whose parents were all skipped too.
    fn pass_over(
        &mut self,
        position: usize,
        unread: &FxHashMap<Name, Unread>,
    ) -> Result<Option<(Name, Unread)>> {
        let first = self.peek()?;
        let Token::Keyword(keyword @ (Keyword::Class | Keyword::Def)) = *first else {
            return Ok(None);
        };
        let suit = |parent| unread.get(&parent).is_some_and(|skipped| skipped.is_class);
        let outline = self.input.look_ahead(|lexer, names| lexer.outline(names, suit));
        let (Some(name), end) = outline else { return Ok(None) };
        // A second definition is parsed, and so mentions the first.
        if name == Name::PASS_BASE || unread.contains_key(&name) {
            return Ok(None);
        }
        self.move_to(first.span.file, end);
        let span = Span::new(first.span.file, first.span.bytes().start..end);
        Ok(Some((name, Unread { position, span, is_class: keyword == Keyword::Class })))
    }

    /// Parses the next statement, or takes it from the cache. Only statements with no directive
    /// inside are cached, since those are the same for every input.
    fn shared_statement(&mut self) -> Result<Arc<Parsed>> {
        let first = self.peek()?.span;
        if let Some(parsed) = self.input.library.statements.get(&first).cloned() {
            self.move_to(first.file, parsed.statement.span.bytes().end);
            return Ok(parsed);
        }
        let interruptions = self.input.interruptions;
        let statement = self.statement()?;
        let parsed = Arc::new(Parsed { statement, mentions: self.mentions.drain(..).collect() });
        if first.file != self.input.root && self.input.interruptions == interruptions {
            self.input.library.statements.insert(first, Arc::clone(&parsed));
        }
        Ok(parsed)
    }
}
