//! The Python package and the nanobind functions, run in Python. The cases that are written in
//! Python are in `tests/fixtures/python`.

mod callers;
mod nanobind;
mod package;
mod quoting;

use std::path::{Path, PathBuf};
use std::process::Command;

use passgen_test_support::{Run, assert_lacks, mlir_prefix, passgen, repository, scratch};

const TOOLS: &str = "tests/fixtures/python/tools.toml";

/// A new folder called `name`, which holds the package `passes` that the `arguments` give.
fn generated(name: &str, arguments: &[&str]) -> PathBuf {
    let folder = scratch(&format!("python-{name}"));
    let generate = ["generate", "--emit", "python", "--out"];
    passgen().args(generate).arg(folder.join("passes")).args(arguments).succeeds();
    folder
}

/// The Python that `tests/run` sets up, started in `folder`.
fn python(folder: &Path) -> Command {
    let mut python = Command::new(repository().join("target/tools/python/bin/python"));
    let path = format!("{}:{}", mlir_prefix().join("bin").display(), env!("PATH"));
    python.current_dir(folder).env("PYTHONDONTWRITEBYTECODE", "1").env("PATH", path);
    python
}

fn fixture(name: &str) -> PathBuf {
    repository().join("tests/fixtures/python").join(name)
}

/// Runs the cases of the Python module `name`. A deprecation that none expects is an error.
fn run_cases(folder: &Path, name: &str) {
    let arguments = ["-W", "error::DeprecationWarning", "-m", "unittest", name];
    let printed = python(folder).env("PYTHONPATH", fixture("")).args(arguments).succeeds();
    assert_lacks(&printed.stderr, "Ran 0 tests");
}
