//! Runs the corpus in every language. The README explains it.

mod c;
mod cases;
mod driver;
mod pipelines;
mod python;
mod texts;

use std::path::{Path, PathBuf};
use std::process::Command;

use passgen_test_support::{mlir_include, passgen};

/// A file or folder of this crate.
fn here(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// `passgen` with these `arguments`, then `last`, then the definitions of the corpus.
fn with_corpus(arguments: &[&str], last: &Path) -> Command {
    let mut command = passgen();
    command.args(arguments).arg(last);
    command.args((arguments[0] == "pipeline").then_some("--defs"));
    command.arg(concat!(env!("OUT_DIR"), "/pipelines.toml"));
    command.args(
        ["probes", "in-rust", "restated"].map(|name| here(&format!("corpus/passes/{name}.toml"))),
    );
    command.arg("--known").arg(here("corpus/passes/Known.td")).arg("-I").arg(mlir_include());
    command
}

/// The steps inside the `builtin.module(…)` of `text`.
fn unwrapped(text: &str) -> String {
    text.trim_end().strip_prefix("builtin.module(").unwrap().strip_suffix(')').unwrap().to_owned()
}
