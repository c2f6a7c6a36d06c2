//! What passes share.

#![allow(missing_docs)]

use passgen_pliron::{OptionEnum, PassOptions};

#[derive(Clone, Copy, Debug, Default, PartialEq, OptionEnum)]
pub enum Vendor {
    Any,
    #[default]
    Amd,
}

/// How hard to try.
#[derive(Clone, Copy, Debug, PartialEq, OptionEnum)]
#[option(cpp(type = "demo::Mode"), removed(flag = "wild", advice = "Use `fast`."))]
pub enum Mode {
    /// Barely.
    #[option(flag = "fast", former_flags("quick"), cpp(value = "demo::kQuick"))]
    Quick,
    #[option(name = "very_safe", deprecated = "Use `fast`.")]
    VerySafe,
}

#[derive(Debug, PassOptions)]
pub struct Chip {
    /// The chip.
    #[option(default = "gfx000")]
    pub chip: String,
    pub vendor: Vendor,
}

#[derive(Debug, PassOptions)]
pub struct Target {
    #[option(flatten)]
    pub chip: Chip,
    #[option(default = 2, max = 3)]
    pub opt_level: u32,
}
