//! Rust passes as equals of C++ ones: in this process, in `mlir-opt` and from C.

mod bridge;
mod from_c;
mod in_mlir_opt;
mod manual;
mod nested;
mod pipeline_attributes;
mod pipelines;
mod registering;
mod running;
mod value_attributes;
mod values;
mod walking;

use std::path::{Path, PathBuf};

use passgen_test_support::{Language, build_program, compiler};

/// The probes as a shared library.
fn shared_library() -> PathBuf {
    passgen_test_support::shared_library("passgen_test_mlir_host")
}

/// Builds a source of this crate's `tests` folder against the generated headers and the probes.
fn program(source: &str, language: Language) -> PathBuf {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(source);
    let headers = concat!("-I", env!("OUT_DIR"), "/passgen");
    build_program(compiler(language).arg(headers), &source, &[shared_library().as_ref()])
}

fn registry() -> passgen_mlir::Registry {
    let mut registry = passgen_mlir::Registry::new();
    passgen_test_mlir_host::register_probe_passes(&mut registry).unwrap();
    registry
}
