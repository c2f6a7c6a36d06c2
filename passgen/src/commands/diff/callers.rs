//! Asks each language what its callers write.

use std::fmt;

use super::Comparison;
use crate::views::callers::{BY_FLAG, LANGUAGES, Language, Subject};

/// Whom a change can break.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Caller {
    Pipeline,
    /// Code in the language with this name.
    Code(&'static str),
}

impl Caller {
    pub fn of(language: &dyn Language) -> Self {
        Self::Code(language.name())
    }

    /// See [`Language::follows_text`].
    pub fn follows_text(self) -> bool {
        languages().any(|language| Self::of(language) == self && language.follows_text())
    }

    pub fn needs_only_flags(self) -> bool {
        self == Self::Pipeline || BY_FLAG.iter().any(|language| Self::of(*language) == self)
    }

    pub fn all() -> impl Iterator<Item = Self> {
        [Self::Pipeline].into_iter().chain(languages().map(Self::of))
    }
}

impl fmt::Display for Caller {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pipeline => f.write_str("pipeline text"),
            Self::Code(language) => write!(f, "{language} callers"),
        }
    }
}

/// What one kind of caller writes.
pub type Symbol = (Caller, String);

/// What one kind of caller wrote before, and writes now.
pub type Rename = (Caller, [String; 2]);

pub fn languages() -> impl Iterator<Item = &'static dyn Language> {
    LANGUAGES.iter().copied()
}

impl Comparison<'_> {
    /// The symbol for `subject` in each language that has one.
    pub(super) fn symbols(&self, subject: Subject) -> Vec<Symbol> {
        let symbol_in = |language: &dyn Language| {
            Some((Caller::of(language), language.symbol(subject, self.prefix)?))
        };
        languages().filter_map(symbol_in).collect()
    }

    /// The symbols that differ between `old` and `new`.
    pub(super) fn renames(&self, old: Subject, new: Subject) -> Vec<Rename> {
        self.renames_by([old, new, new])
    }

    /// The symbols of `old` and `new`, in the languages that one of several changes affects. `step`
    /// is `old` after that change alone.
    pub(super) fn renames_by(&self, [old, step, new]: [Subject; 3]) -> Vec<Rename> {
        let rename_in = |language: &dyn Language| {
            let symbol = |subject| language.symbol(subject, self.prefix);
            let before = symbol(old)?;
            (before != symbol(step)?).then_some((Caller::of(language), [before, symbol(new)?]))
        };
        languages().filter_map(rename_in).collect()
    }
}
