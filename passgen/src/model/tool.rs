//! What a compiler's `*-opt` program has told of itself, beside its passes and pipelines.

use std::collections::{BTreeMap, BTreeSet};

/// Stands for a fact that a tool does not tell: as an anchor, or as an option's C++ type or default.
pub const UNKNOWN: &str = "?";

/// The program that a group was read from. Such a group has MLIR's own passes too, so the built-in
/// ones do not count beside it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ToolFacts {
    /// The name of its file.
    pub program: String,
    pub dialects: BTreeSet<String>,
    /// Each operation that its pipelines nest under, with those that they put around that nest.
    pub nests: BTreeMap<String, BTreeSet<String>>,
    /// The flags of its command line that are no passes, without their dashes.
    pub other_flags: BTreeSet<String>,
}

/// The tool that `--opt` names, in which pipelines are to run.
#[derive(Clone, Debug, PartialEq)]
pub struct Opt {
    pub program: String,
    /// By the flag of each of its passes and pipelines, the flags of that one's options.
    pub options: BTreeMap<String, BTreeSet<String>>,
}
