//! The one parser of pipeline text. The generator extends its [`Grammar`] for the steps of a
//! declared pipeline.

#![allow(clippy::missing_errors_doc, reason = "each error is a mistake in the text")]

use std::ops::Range;

use super::quoting::{self, is_space};
pub use super::settings::Assignment;
use super::slips;
pub use super::slips::unquoted;
use crate::{Error, PassCall};

/// The deepest nesting allowed: far above any real pipeline, and low enough that walking a pipeline
/// cannot exhaust the stack.
pub const MAX_NESTING: usize = 128;

/// The type of a parsed step, and what it adds to MLIR's syntax.
pub trait Grammar: Sized {
    /// Whether a comma may follow the last step of a list.
    const TAKES_LAST_COMMA: bool = false;

    /// The step `flag{options}`.
    fn call(call: PassCall) -> Self;

    /// The step `anchor(steps)`.
    fn nest(anchor: &str, span: Range<usize>, steps: Vec<Self>) -> Self;

    /// Reads the rest of a step that MLIR does not have, if the word at `name` starts one.
    fn other(_: &mut Parser, _name: Range<usize>, _depth: usize) -> Result<Option<Self>, Error> {
        Ok(None)
    }
}

/// A text, and how much of it has been read.
pub struct Parser<'a> {
    /// The whole text.
    pub text: &'a str,
    /// The offset of the first byte that has not been read.
    pub position: usize,
}

impl<'a> Parser<'a> {
    /// Starts at the beginning of `text`.
    #[must_use]
    pub fn new(text: &'a str) -> Self {
        Self { text, position: 0 }
    }

    /// Reads steps up to the end of the text.
    pub fn whole<S: Grammar>(mut self) -> Result<Vec<S>, Error> {
        slips::check_text(self.text)?;
        let steps = self.steps(')', 0)?;
        match self.peek() {
            None => Ok(steps),
            Some(')') => Err(self.error("this `)` closes nothing")),
            Some(_) => Err(self.error("expected `,` between passes")),
        }
    }

    /// Reads steps and the bracket `close`, just after the bracket `open`.
    pub fn enclosed<S: Grammar>(
        &mut self,
        [open, close]: [char; 2],
        depth: usize,
    ) -> Result<Vec<S>, Error> {
        let opening = self.position - 1..self.position;
        let steps = self.steps(close, depth)?;
        match self.peek() {
            _ if self.eat(close) => Ok(steps),
            Some(_) => Err(self.error(&format!("expected `,` or `{close}`"))),
            None => Err(Error::new(format!("unclosed `{open}`")).at(opening)),
        }
    }

    /// Refuses to recurse any deeper than a stack allows.
    pub fn check_depth(&self, depth: usize) -> Result<(), Error> {
        if depth > MAX_NESTING {
            let error = self.error(&format!("pipelines nest at most {MAX_NESTING} deep"));
            return Err(error.with_help("remove some levels, or look for a `(` that is not closed"));
        }
        Ok(())
    }

    fn steps<S: Grammar>(&mut self, close: char, depth: usize) -> Result<Vec<S>, Error> {
        self.check_depth(depth)?;
        let mut steps = Vec::new();
        loop {
            let may_end = steps.is_empty() || S::TAKES_LAST_COMMA;
            if may_end && self.peek().is_none_or(|next| next == close) {
                return Ok(steps);
            }
            steps.push(self.step(depth)?);
            if !self.eat(',') {
                return Ok(steps);
            }
        }
    }

    fn step<S: Grammar>(&mut self, depth: usize) -> Result<S, Error> {
        let span = self.name()?;
        let name = &self.text[span.clone()];
        if let Some(step) = S::other(self, span.clone(), depth)? {
            return Ok(step);
        }
        slips::check_name(name).map_err(|error| error.shifted(span.start))?;
        if self.eat('(') {
            return Ok(S::nest(name, span, self.enclosed(['(', ')'], depth + 1)?));
        }
        let mut options = self.position..self.position;
        if self.eat('{') {
            options = self.position..quoting::block_end(self.text, self.position - 1)?;
            self.position = options.end + 1;
        }
        let options_offset = options.start;
        let options = self.text[options].to_owned();
        slips::check_options(name, &options).map_err(|error| error.shifted(options_offset))?;
        Ok(S::call(PassCall { flag: name.to_owned(), span, options, options_offset }))
    }

    fn name(&mut self) -> Result<Range<usize>, Error> {
        let rest = self.rest();
        let length = rest.find(|c| is_space(c) || ",(){}".contains(c)).unwrap_or(rest.len());
        if length == 0 {
            return Err(self.error("expected a pass or an operation name"));
        }
        self.position += length;
        Ok(self.position - length..self.position)
    }

    /// Skips spaces and returns what is left of the text.
    pub fn rest(&mut self) -> &'a str {
        let rest = self.text[self.position..].trim_start_matches(is_space);
        self.position = self.text.len() - rest.len();
        rest
    }

    /// Skips spaces and returns the next character.
    pub fn peek(&mut self) -> Option<char> {
        self.rest().chars().next()
    }

    /// Skips spaces, and `punctuation` if it comes next. Returns whether it did.
    pub fn eat(&mut self, punctuation: char) -> bool {
        let found = self.peek() == Some(punctuation);
        self.position += usize::from(found);
        found
    }

    /// An error at the next character.
    #[must_use]
    pub fn error(&self, message: &str) -> Error {
        let width = self.text[self.position..].chars().next().map_or(0, char::len_utf8);
        Error::new(message).at(self.position..self.position + width)
    }
}
