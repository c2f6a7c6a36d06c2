//! A diagnostic on its way out of the parser or the evaluator.

use passgen_runtime::suggest;

use crate::diagnostic::{Diagnostic, Severity};
use crate::source::Span;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug)]
pub struct Error {
    pub diagnostic: Box<Diagnostic>,
    /// Nothing more is evaluated after a limit is passed.
    pub is_limit: bool,
}

impl Error {
    #[cold]
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        let diagnostic = Box::new(Diagnostic::new(Severity::Error, Some(span), message));
        Self { diagnostic, is_limit: false }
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
        // Comparing takes the square of the length.
        let is_short = name.len() <= 100;
        match is_short.then(|| suggest::nearest(name, candidates)).flatten() {
            Some(nearest) => self.help(format!("did you mean `{nearest}`?")),
            None => self,
        }
    }
}
