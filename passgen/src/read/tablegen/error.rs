//! The TableGen parser and evaluator fail with this error, which wraps a diagnostic.

use passgen_runtime::suggest;

use crate::diagnostic::{Diagnostic, Severity};
use crate::source::Span;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug)]
pub struct Error {
    /// It is boxed to keep every `Result` of the evaluator small.
    pub diagnostic: Box<Diagnostic>,
    pub kind: Kind,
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
        Self { diagnostic: Box::new(diagnostic), kind: Kind::Mistake }
    }

    pub fn is_fatal(&self) -> bool {
        matches!(self.kind, Kind::Limit | Kind::Again)
    }

    pub fn of_kind(self, kind: Kind) -> Self {
        Self { kind, ..self }
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.diagnostic.help(help);
        self
    }

    pub fn related(mut self, span: Span, label: impl Into<String>) -> Self {
        self.diagnostic.related(span, label);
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
