//! The TableGen parser and evaluator fail with this error, which wraps a diagnostic.

use std::ops::Deref;

use passgen_runtime::suggest;

use crate::diagnostic::{Diagnostic, Severity};
use crate::source::Span;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The details are boxed to keep every `Result` of the evaluator small.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug)]
pub struct Details {
    pub diagnostic: Diagnostic,
    pub kind: Kind,
}

impl Deref for Error {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Mistake,
    /// An operation has no result, as on `?`. This is a mistake only if the result is read.
    NoResult,
    /// Nothing more is evaluated after a limit is passed.
    Limit,
    /// Reading must start again, on a large stack and with no statement left out.
    Again,
}

impl Error {
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        let diagnostic = Diagnostic::new(Severity::Error, Some(span), message);
        Self(Box::new(Details { diagnostic, kind: Kind::Mistake }))
    }

    pub fn is_fatal(&self) -> bool {
        matches!(self.kind, Kind::Limit | Kind::Again)
    }

    pub fn of_kind(mut self, kind: Kind) -> Self {
        self.0.kind = kind;
        self
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.0.diagnostic.help(help);
        self
    }

    pub fn related(mut self, span: Span, label: impl Into<String>) -> Self {
        self.0.diagnostic.related(span, label);
        self
    }

    /// Names the candidate that `name` most likely misspells, if there is one.
    pub fn suggest<'a>(self, name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        match suggest::nearest(name, candidates) {
            Some(nearest) => self.help(format!("did you mean `{nearest}`?")),
            None => self,
        }
    }
}
