//! The parser keeps its place among the tokens here, with the helpers that all grammar rules share.

use super::Name;
use super::lexer::{Keyword, Token};
use super::preprocessor::Preprocessor;
use super::tree::Ident;
use crate::read::tablegen::limits::Stack;
use crate::read::tablegen::{Error, Result, limits};
use crate::source::{FileId, Span, Spanned};

pub struct Parser<'a> {
    pub input: Preprocessor<'a>,
    /// The identifiers so far in this statement.
    pub mentions: Vec<Name>,
    /// Tokens are read on demand, so that a statement ends before the next directive runs.
    ahead: Option<Spanned<Token>>,
    previous: Span,
    depth: usize,
    stack: Stack,
}

impl<'a> Parser<'a> {
    pub fn new(input: Preprocessor<'a>, stack: Stack) -> Self {
        let previous = Span::new(input.root, 0..0);
        Self { input, mentions: Vec::new(), ahead: None, previous, depth: 0, stack }
    }

    /// Continues at the byte `at` of `file`. Until the input has ended, `file` must be the current
    /// file.
    pub fn move_to(&mut self, file: FileId, at: usize) {
        self.ahead = None;
        self.input.move_to(file, at);
    }

    pub fn peek(&mut self) -> Result<Spanned<Token>> {
        match self.ahead {
            Some(token) => Ok(token),
            None => Ok(*self.ahead.insert(self.input.token()?)),
        }
    }

    pub fn next(&mut self) -> Result<Spanned<Token>> {
        let token = self.peek()?;
        (self.ahead, self.previous) = (None, token.span);
        Ok(token)
    }

    /// Whether one of the `marks` is next.
    pub fn sees(&mut self, marks: &[u8]) -> Result<bool> {
        Ok(matches!(self.peek()?.value, Token::Mark(mark) if marks.contains(&mark)))
    }

    pub fn eat(&mut self, mark: u8) -> Result<bool> {
        let is_next = matches!(self.peek()?.value, Token::Mark(next) if next == mark);
        if is_next {
            self.next()?;
        }
        Ok(is_next)
    }

    pub fn eat_keyword(&mut self, keyword: Keyword) -> Result<bool> {
        let is_next = *self.peek()? == Token::Keyword(keyword);
        if is_next {
            self.next()?;
        }
        Ok(is_next)
    }

    pub fn expect(&mut self, mark: u8) -> Result<()> {
        if self.eat(mark)? { Ok(()) } else { self.expected(&format!("`{}`", char::from(mark))) }
    }

    pub fn expect_keyword(&mut self, keyword: Keyword, spelling: &str) -> Result<()> {
        if self.eat_keyword(keyword)? { Ok(()) } else { self.expected(spelling) }
    }

    pub fn ident(&mut self) -> Result<Ident> {
        match *self.peek()? {
            Token::Name(name) => {
                self.mentions.push(name);
                Ok(self.next()?.span.holding(name))
            }
            _ => self.expected("a name"),
        }
    }

    pub fn expected<T>(&mut self, wanted: &str) -> Result<T> {
        let token = self.peek()?;
        let (span, found) = match *token {
            Token::End => (self.previous, "the end of the file".to_owned()),
            Token::String | Token::Code => (token.span, "a string".to_owned()),
            _ => (token.span, format!("`{}`", self.input.text(token.span))),
        };
        Err(Error::new(span, format!("expected {wanted}, found {found}")))
    }

    /// Parses items separated by commas, up to the mark `end`. A trailing comma is allowed.
    pub fn list_until<T>(
        &mut self,
        end: u8,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(end)? {
            items.push(item(self)?);
            if !self.eat(b',')? && !self.sees(&[end])? {
                return self.expected(&format!("`,` or `{}`", char::from(end)));
            }
        }
        Ok(items)
    }

    /// One item or more, with commas between them.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Box<[T]>> {
        let mut items = vec![item(self)?];
        while self.eat(b',')? {
            items.push(item(self)?);
        }
        Ok(items.into())
    }

    /// Runs a rule that may recurse, and counts it against the limit on nesting.
    pub fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let depth = self.depth;
        self.deepen()?;
        let result = rule(self);
        self.depth = depth;
        result
    }

    /// Counts a level of the tree, until the enclosing [`Self::nested`] ends.
    pub fn deepen(&mut self) -> Result<()> {
        self.depth += 1;
        self.stack.check(limits::NESTING, self.depth, self.previous)
    }

    /// From `first` to the last token taken, unless an include lies between them.
    pub fn since(&self, first: Span) -> Span {
        let bytes = first.bytes().start..self.previous.bytes().end;
        if first.file == self.previous.file && !bytes.is_empty() {
            Span::new(first.file, bytes)
        } else {
            first
        }
    }
}
