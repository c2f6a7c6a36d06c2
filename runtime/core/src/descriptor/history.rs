//! This module describes flags that were renamed, deprecated or removed, and words the message
//! that a user of such a flag gets.

use crate::{Error, Warning};

/// The earlier flags of a pass, option or enum value, and whether it is on its way out.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct History {
    /// Flags that still work, with a warning.
    pub former_flags: &'static [&'static str],
    /// Why it should no longer be used.
    pub deprecated: Option<&'static str>,
}

impl History {
    pub(super) const NONE: Self = Self { former_flags: &[], deprecated: None };

    /// The warning due when the `kind` of item now called `flag` is used as `written`.
    #[doc(hidden)]
    #[must_use]
    pub fn warning(&self, kind: &str, flag: &str, written: &str) -> Option<Warning> {
        match (written == flag, self.deprecated) {
            (true, None) => None,
            (true, Some(note)) => {
                Some(Warning::deprecation(format!("{kind} `{flag}` is deprecated")).with_help(note))
            }
            (false, note) => {
                Some(Warning::deprecation(format!("{kind} `{written}` was renamed")).with_help(
                    match note {
                        Some(note) => format!("it is now `{flag}`, which is deprecated: {note}"),
                        None => format!("use `{flag}`"),
                    },
                ))
            }
        }
    }

    pub(crate) fn answers_to(&self, flag: &str, written: &str) -> bool {
        flag == written || self.former_flags.contains(&written)
    }
}

/// A flag that no longer works.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Removed {
    /// The flag.
    pub flag: &'static str,
    /// What to do instead.
    pub advice: &'static str,
}

impl Removed {
    #[doc(hidden)]
    #[must_use]
    pub const fn new(flag: &'static str, advice: &'static str) -> Self {
        Self { flag, advice }
    }

    /// The error for using this flag. `kind` says what it named, such as "pass".
    #[doc(hidden)]
    #[must_use]
    pub fn error(&self, kind: &str) -> Error {
        Error::new(format!("{kind} `{}` was removed", self.flag)).with_help(self.advice)
    }
}
