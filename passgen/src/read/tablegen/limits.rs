//! Bounds on what one input may ask for. `docs/tablegen.md` lists them.

use super::{Error, Kind};
use crate::source::Span;

/// Holds [`RECURSION`] levels of a debug build several times over. Only pages in use cost memory.
pub const STACK_BYTES: usize = 128 << 20;

/// Fits any thread's stack, and is as deep as real files go.
const SHALLOW_LEVELS: usize = 100;

pub const INCLUDE_DEPTH: Limit = Limit::new(
    "include depth",
    200,
    "files",
    "a file that includes itself needs an `#ifndef` guard",
);
pub const INCLUDES: Limit = Limit::new(
    "includes",
    50_000,
    "includes",
    "include each file once, or give it an `#ifndef` guard",
);
pub const REPEATED_TEXT: Limit = Limit::new(
    "text included repeatedly",
    4 << 20,
    "bytes",
    "give each included file an `#ifndef` guard",
);
pub const TOKENS: Limit = Limit::new(
    "input size",
    5_000_000,
    "tokens",
    "split the input, or include only what its passes need",
);
pub const NESTING: Limit = Limit::new(
    "nesting",
    1000,
    "levels",
    "move the inner part into a `defvar` or class, or flatten the value",
);
pub const RECURSION: Limit = Limit::new(
    "recursion",
    10_000,
    "levels",
    "look for a class or multiclass that calls itself with no end",
);
pub const STRING: Limit = Limit::new(
    "string size",
    16 << 20,
    "bytes",
    "shorten the text, and look for a step that doubles it",
);
pub const LIST: Limit = Limit::new(
    "list size",
    1 << 20,
    "elements",
    "shorten the list, and look for a range or a step that makes it grow",
);
pub const MEMORY: Limit = Limit::new(
    "evaluation memory",
    400 << 20,
    "bytes",
    "split the input, or build fewer and smaller values",
);
/// An input may take one more step for each byte of its statements.
pub const WORK: Limit =
    Limit::new("evaluation work", 10_000_000, "steps", "split the input, or shorten its loops");

/// Where the reader runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stack {
    Callers,
    /// Of [`STACK_BYTES`].
    Large,
}

impl Stack {
    /// Checks a `depth` that is reached by recursion.
    pub fn check(self, limit: Limit, depth: usize, span: Span) -> Result<(), Error> {
        match self {
            _ if depth <= SHALLOW_LEVELS => Ok(()),
            Self::Callers => Err(limit.exceeded(span).of_kind(Kind::TooDeep)),
            Self::Large => limit.check(depth, span),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Limit {
    name: &'static str,
    pub most: usize,
    unit: &'static str,
    /// What to do about it.
    advice: &'static str,
}

impl Limit {
    const fn new(
        name: &'static str,
        most: usize,
        unit: &'static str,
        advice: &'static str,
    ) -> Self {
        Self { name, most, unit, advice }
    }

    pub fn check(self, amount: usize, span: Span) -> Result<(), Error> {
        if amount <= self.most { Ok(()) } else { Err(self.exceeded(span)) }
    }

    #[cold]
    pub fn exceeded(self, span: Span) -> Error {
        let Self { name, most, unit, advice } = self;
        let message = format!("this exceeds the limit on {name}, which is {most} {unit}");
        Error::new(span, message).help(advice).of_kind(Kind::Limit)
    }
}
