//! Rust passes as equals of C++ ones: in this process, in `mlir-opt` and from C.

mod bridge;
mod from_c;
mod in_mlir_opt;
mod manual;
mod pipeline_attributes;
mod pipelines;
mod registering;
mod running;
mod value_attributes;
mod values;
mod walking;

use std::env;
use std::path::PathBuf;

/// The probes as a shared library, which cargo builds beside the test.
fn shared_library() -> PathBuf {
    env::current_exe().unwrap().with_file_name("libpassgen_test_mlir_host.so")
}

fn registry() -> passgen_mlir::Registry {
    let mut registry = passgen_mlir::Registry::new();
    passgen_test_mlir_host::register_probe_passes(&mut registry).unwrap();
    registry
}
