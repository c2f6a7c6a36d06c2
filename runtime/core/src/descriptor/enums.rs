//! This module describes the enums that options use, and finds their values by flag.

use super::{History, Removed};
use crate::{Error, suggest};

/// An enum that options use.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct EnumDescriptor {
    /// Its name.
    pub name: &'static str,
    /// Its values, in declared order.
    pub values: &'static [EnumValueDescriptor],
    /// Values it once had.
    pub removed_values: &'static [Removed],
}

impl EnumDescriptor {
    #[doc(hidden)]
    #[must_use]
    pub const fn new(name: &'static str, values: &'static [EnumValueDescriptor]) -> Self {
        Self { name, values, removed_values: &[] }
    }

    setters! {
        with_removed(list: &'static [Removed]) => removed_values = list;
    }

    /// The position of the value that is, or was, called `flag`.
    ///
    /// # Errors
    ///
    /// If there is none.
    pub fn index_of(&self, flag: &str) -> Result<usize, Error> {
        let mut values = self.values.iter();
        values.position(|value| value.history.answers_to(value.flag, flag)).ok_or_else(
            || match self.removed_values.iter().find(|removed| removed.flag == flag) {
                Some(removed) => removed.error("value"),
                None => {
                    Error::new(format!("`{flag}` is not a value of `{}`", self.name)).with_help(
                        suggest::advice(flag, "values", self.values.iter().map(|value| value.flag)),
                    )
                }
            },
        )
    }
}

/// One value of an enum.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct EnumValueDescriptor {
    /// Its name in option text.
    pub flag: &'static str,
    /// What it means.
    pub help: &'static str,
    /// Its earlier flags and deprecation.
    pub history: History,
}

impl EnumValueDescriptor {
    #[doc(hidden)]
    #[must_use]
    pub const fn new(flag: &'static str, help: &'static str) -> Self {
        Self { flag, help, history: History::NONE }
    }

    setters! {
        with_former_flags(flags: &'static [&'static str]) => history.former_flags = flags;
        with_deprecation(note: &'static str) => history.deprecated = Some(note);
    }
}
