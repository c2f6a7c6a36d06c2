//! The languages that passgen writes. Each is a folder with its `names`, its `check` and its
//! `emit`, and one line in [`ALL`].
//!
//! A target says in its check what it cannot honour, at the definition. After that its emitter
//! cannot fail, and touches no file.

pub mod c;
pub mod cpp;
#[cfg(feature = "cli")]
pub mod markdown;
#[cfg(feature = "cli")]
pub mod nanobind;
#[cfg(feature = "cli")]
pub mod python;
pub mod rust;

mod branches;
pub mod facts;
mod file;
mod settings;
mod template;
pub mod writer;

pub use file::{Batch, Draft, File, NOTICE};
pub use settings::{Job, Selection, Settings};

use crate::diagnostic::Diagnostics;
use crate::model::Host;

/// The word for each target that `--emit` takes, and that the manifest of an output folder records.
pub mod kind {
    pub const RUST: &str = "rust";
    pub const C: &str = "c";
    pub const CPP: &str = "cpp";
    pub const MARKDOWN: &str = "markdown";
    pub const PYTHON: &str = "python";
    pub const NANOBIND: &str = "nanobind";
}

/// Every target, in the order in which help and docs show them.
pub const ALL: &[Target] = &[
    rust::TARGET,
    c::TARGET,
    cpp::TARGET,
    #[cfg(feature = "cli")]
    markdown::TARGET,
    #[cfg(feature = "cli")]
    python::TARGET,
    #[cfg(feature = "cli")]
    nanobind::TARGET,
];

/// One language of output.
pub struct Target {
    /// Its word in [`kind`].
    pub kind: &'static str,
    /// What `--help` says that the target writes.
    pub help: &'static str,
    /// The hosts for which a `generate` with no `--emit` writes this target.
    pub default_for: &'static [Host],
    /// The kind of a target that is always written together with this one.
    pub builds_on: Option<&'static str>,
    /// Whether its files or functions are named after groups, whose names must then differ.
    pub names_groups: bool,
    /// Reports the definitions that are wrong in this language, such as two that give one name. It
    /// runs even after the shared check has found errors, so that one run shows them all.
    pub check: fn(Job, &mut Diagnostics),
    /// Reports what keeps this run from writing sound definitions, such as a C++ class that nobody
    /// has named. Other output still works, so `passgen check` shows these as warnings.
    pub check_run: fn(Job, &mut Diagnostics),
    /// The target's files, given that neither check found an error. A target sets this only with the
    /// features that can ask for it, so that a user's build compiles no more than it uses.
    pub emit: fn(Job) -> Vec<Batch>,
}

impl Target {
    /// A target that is written only on request, refuses nothing and has no files yet.
    const fn new(kind: &'static str, help: &'static str) -> Self {
        Self {
            kind,
            help,
            default_for: &[],
            builds_on: None,
            names_groups: true,
            check: |_, _| (),
            check_run: |_, _| (),
            emit: |_| Vec::new(),
        }
    }
}
