//! The enum and the set that TOML and attributes share.

use passgen_mlir::{OptionEnum, PassOptions};

/// How to write a word.
#[derive(Clone, Copy, Debug, PartialEq, OptionEnum)]
pub enum Case {
    /// As it is.
    Kept,
    /// In capitals.
    Upper,
}

impl Case {
    pub(crate) fn apply(self, word: &str) -> String {
        if self == Self::Upper { word.to_uppercase() } else { word.to_owned() }
    }
}

/// What to write, and how.
#[derive(PassOptions)]
pub struct Wording {
    /// What to write.
    #[option(default = "done")]
    pub word: String,
    /// How to write it.
    pub case: Case,
}
