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
mod facts;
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
pub const ALL: &[&dyn Target] = &[
    &rust::Rust,
    &c::C,
    &cpp::Cpp,
    #[cfg(feature = "cli")]
    &markdown::Markdown,
    #[cfg(feature = "cli")]
    &python::Python,
    #[cfg(feature = "cli")]
    &nanobind::Nanobind,
];

/// One language of output.
pub trait Target {
    /// Its word in [`kind`].
    fn kind(&self) -> &'static str;

    /// What `--help` says that the target writes.
    fn help(&self) -> &'static str;

    /// Whether a `generate` with no `--emit` writes this target.
    fn is_default(&self, _host: Host) -> bool {
        true
    }

    /// The kind of a target that is always written together with this one.
    fn builds_on(&self) -> Option<&'static str> {
        None
    }

    /// Reports the definitions that are wrong in this language, such as two that give one name.
    ///
    /// It runs even after the shared check has found errors, so that one run shows them all.
    fn check(&self, _job: Job, _diagnostics: &mut Diagnostics) {}

    /// Reports what keeps this run from writing sound definitions, such as a C++ class that nobody
    /// has named. Other output still works, so `passgen check` shows these as warnings.
    fn check_run(&self, _job: Job, _diagnostics: &mut Diagnostics) {}

    /// The target's files, given that neither check found an error.
    ///
    /// A target compiles this only with the features whose doors can ask for it.
    fn emit<'a>(&self, _job: Job<'a>) -> Vec<Batch<'a>> {
        Vec::new()
    }
}
