//! The generated C++, with real compilers and MLIR.

mod cmake;
mod command_line;
mod features;
mod gpu;
mod headers;
mod sources;
mod upstream;

use std::path::{Path, PathBuf};

/// A file or folder beside these tests.
fn fixture(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cpp").join(path)
}
