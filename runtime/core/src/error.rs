//! This module defines the type of all the runtime's errors and warnings.

use std::fmt;
use std::ops::Range;

/// What went wrong, how to fix it and, for text, where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    message: String,
    help: Option<String>,
    span: Option<Range<usize>>,
    is_deprecation: bool,
}

/// Text that was accepted but deserves a look, such as a deprecated flag.
pub type Warning = Error;

impl Error {
    /// An error with no advice and no place.
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), help: None, span: None, is_deprecation: false }
    }

    /// Adds advice on how to fix it.
    #[must_use]
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Places it at these bytes of the text that was parsed.
    #[must_use]
    pub fn at(mut self, span: Range<usize>) -> Self {
        self.span = Some(span);
        self
    }

    /// What went wrong, without the advice.
    #[must_use]
    pub fn message(&self) -> &str {
        &self.message
    }

    /// How to fix it, where that is known.
    #[must_use]
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }

    /// The offending bytes of the text that was parsed.
    #[must_use]
    pub fn span(&self) -> Option<Range<usize>> {
        self.span.clone()
    }

    /// Whether this warns of a flag that is deprecated or was renamed.
    #[doc(hidden)]
    #[must_use]
    pub fn is_deprecation(&self) -> bool {
        self.is_deprecation
    }

    pub(crate) fn deprecation(message: String) -> Self {
        Self { is_deprecation: true, ..Self::new(message) }
    }

    /// Names the option, and its owner, that a message about a bare value belongs to.
    pub(crate) fn in_option(mut self, owner: &str, option: &str) -> Self {
        self.message = format!("option `{option}` of `{owner}`: {}", self.message);
        self
    }

    /// Moves the place from a part of a text to the whole.
    pub(crate) fn shifted(mut self, offset: usize) -> Self {
        self.span = self.span.map(|span| span.start + offset..span.end + offset);
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)?;
        self.help.iter().try_for_each(|help| write!(f, "; {help}"))
    }
}

impl std::error::Error for Error {}
