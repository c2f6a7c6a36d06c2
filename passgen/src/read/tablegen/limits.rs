//! This module enforces the limits on TableGen input, and decides when reading needs a larger stack.

use super::{Error, Kind};
use crate::limits::Limit;
pub use crate::limits::tablegen::*;
use crate::source::Span;

/// This many levels fit on any thread's stack, and real files go no deeper.
const SHALLOW_LEVELS: usize = 100;

/// The stack that the reader runs on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stack {
    Callers,
    /// A large stack, on a thread of its own.
    Large,
}

impl Stack {
    /// Checks a `depth` that is reached by recursion.
    pub fn check(self, limit: Limit, depth: usize, span: Span) -> Result<(), Error> {
        match self {
            _ if depth <= SHALLOW_LEVELS => Ok(()),
            Self::Callers => Err(limit.exceeded(span).of_kind(Kind::Again)),
            Self::Large => limit.check(depth, span),
        }
    }
}

/// Checks the `length` of a list, a dag or `bits` against [`VALUE`].
pub fn check_list(length: usize, span: Span) -> Result<(), Error> {
    VALUE.check(length.saturating_mul(16), span)
}

impl Limit {
    /// Fails with a fatal TableGen error if `amount` is over the limit.
    pub(super) fn check(self, amount: usize, span: Span) -> Result<(), Error> {
        if amount <= self.most { Ok(()) } else { Err(self.exceeded(span)) }
    }

    pub(super) fn exceeded(self, span: Span) -> Error {
        Error::new(span, self.message()).help(self.advice).of_kind(Kind::Limit)
    }
}
