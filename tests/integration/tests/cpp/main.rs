//! The generated C++, with real compilers and MLIR.

mod cmake;
mod command_line;
mod features;
mod gpu;
mod headers;
mod known;
mod older_mlir;
mod options;
mod pages;
mod pipelines;
mod sources;
mod support;
mod upstream;

use std::path::PathBuf;

use passgen_test_support::repository;

/// A file or folder of `tests/fixtures/cpp`.
fn fixture(path: &str) -> PathBuf {
    repository().join("tests/fixtures/cpp").join(path)
}
