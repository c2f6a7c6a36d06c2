//! This module reads and prints pipeline text, such as
//! `builtin.module(cse,gpu.module(convert-gpu-to-rocdl{chipset=gfx942}))`.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use super::quoting::{self, is_space};
use crate::Error;

/// The deepest nesting allowed: far above any real pipeline, and low enough that walking a pipeline
/// cannot exhaust the stack.
const MAX_NESTING: usize = 128;

/// Parsed pipeline text. Nothing in it has been looked up in a [`Registry`](crate::Registry) yet.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pipeline {
    /// What to run, in order.
    pub steps: Vec<Step>,
}

/// One element of a pipeline.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// `flag` or `flag{options}`
    Pass(PassCall),
    /// `operation(pipeline)`
    Nest(Nest),
}

/// A pass with its option text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PassCall {
    /// The flag as written.
    pub flag: String,
    /// The bytes of the flag in the pipeline text.
    pub span: Range<usize>,
    /// The text between the braces.
    pub options: String,
    /// Where `options` starts in the pipeline text.
    pub options_offset: usize,
}

/// A pipeline that runs on each directly nested operation of one name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Nest {
    /// The operation's name, or `any`.
    pub anchor: String,
    /// The bytes of the name in the pipeline text.
    pub span: Range<usize>,
    /// What to run on it.
    pub pipeline: Pipeline,
}

impl FromStr for Pipeline {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut parser = Parser { text, position: 0 };
        let pipeline = parser.pipeline(0)?;
        match parser.peek() {
            None => Ok(pipeline),
            Some(')') => Err(parser.error("this `)` closes nothing")),
            Some(_) => Err(parser.error("expected `,` between passes")),
        }
    }
}

impl fmt::Display for Pipeline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, step) in self.steps.iter().enumerate() {
            f.write_str(if index == 0 { "" } else { "," })?;
            match step {
                Step::Pass(call) if call.options.is_empty() => f.write_str(&call.flag)?,
                Step::Pass(call) => write!(f, "{}{{{}}}", call.flag, call.options)?,
                Step::Nest(nest) => write!(f, "{}({})", nest.anchor, nest.pipeline)?,
            }
        }
        Ok(())
    }
}

struct Parser<'a> {
    text: &'a str,
    position: usize,
}

impl Parser<'_> {
    fn pipeline(&mut self, depth: usize) -> Result<Pipeline, Error> {
        if depth > MAX_NESTING {
            let error = self.error(&format!("pipelines nest at most {MAX_NESTING} deep"));
            return Err(error.with_help("remove some levels, or look for a `(` that is not closed"));
        }
        let mut steps = Vec::new();
        if !matches!(self.peek(), None | Some(')')) {
            steps.push(self.step(depth)?);
            while self.eat(',') {
                steps.push(self.step(depth)?);
            }
        }
        Ok(Pipeline { steps })
    }

    fn step(&mut self, depth: usize) -> Result<Step, Error> {
        let span = self.name()?;
        let name = self.text[span.clone()].to_owned();
        if self.eat('(') {
            let open = self.position - 1;
            let pipeline = self.pipeline(depth + 1)?;
            return match self.peek() {
                _ if self.eat(')') => Ok(Step::Nest(Nest { anchor: name, span, pipeline })),
                Some(_) => Err(self.error("expected `,` or `)`")),
                None => Err(Error::new("unclosed `(`").at(open..open + 1)),
            };
        }
        let mut options = self.position..self.position;
        if self.eat('{') {
            options = self.position..quoting::block_end(self.text, self.position - 1)?;
            self.position = options.end + 1;
        }
        let options_offset = options.start;
        let options = self.text[options].to_owned();
        Ok(Step::Pass(PassCall { flag: name, span, options, options_offset }))
    }

    fn name(&mut self) -> Result<Range<usize>, Error> {
        self.peek();
        let rest = &self.text[self.position..];
        let length = rest.find(|c| is_space(c) || ",(){}".contains(c)).unwrap_or(rest.len());
        if length == 0 {
            return Err(self.error("expected a pass or an operation name"));
        }
        self.position += length;
        Ok(self.position - length..self.position)
    }

    /// Skips spaces and returns the next character.
    fn peek(&mut self) -> Option<char> {
        let rest = self.text[self.position..].trim_start_matches(is_space);
        self.position = self.text.len() - rest.len();
        rest.chars().next()
    }

    fn eat(&mut self, punctuation: char) -> bool {
        let found = self.peek() == Some(punctuation);
        self.position += usize::from(found);
        found
    }

    fn error(&self, message: &str) -> Error {
        let width = self.text[self.position..].chars().next().map_or(0, char::len_utf8);
        Error::new(message).at(self.position..self.position + width)
    }
}
