//! The generated C++, with real compilers and MLIR.

mod features;

use std::path::{Path, PathBuf};

/// A file or folder beside these tests.
fn fixture(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cpp").join(path)
}
