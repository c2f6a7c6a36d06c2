//! The TableGen files that tests read.

use std::fs;
use std::path::{Path, PathBuf};

use crate::{mlir_include, repository};

/// Every file of the installed MLIR that defines passes, sorted.
#[must_use]
pub fn upstream_pass_files() -> Vec<PathBuf> {
    let mut files = Vec::new();
    collect(&mlir_include().join("mlir"), &mut files);
    files.sort();
    assert_eq!(files.len(), 33, "{files:#?}");
    files
}

/// A file of `tests/fixtures/tablegen/cases`, such as `must-compile.td`.
#[must_use]
pub fn tablegen_case(name: &str) -> PathBuf {
    repository().join("tests/fixtures/tablegen/cases").join(name)
}

fn collect(folder: &Path, files: &mut Vec<PathBuf>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            collect(&path, files);
        } else if path.ends_with("Passes.td") {
            files.push(path);
        }
    }
}
