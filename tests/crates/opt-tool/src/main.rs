//! A tool with the command line of `mlir-opt`, and no `main` of its own.

mod passes;

use passgen_mlir::melior::dialect::{DialectHandle, DialectRegistry};

include!(concat!(env!("OUT_DIR"), "/passgen/mod.rs"));

unsafe extern "C" {
    safe fn mlirGetDialectHandle__toy__() -> mlir_sys::MlirDialectHandle;
}

fn add_dialects(registry: &DialectRegistry) {
    // SAFETY: `dialect.cpp` returns the handle of a dialect.
    unsafe { DialectHandle::from_raw(mlirGetDialectHandle__toy__()) }.insert_dialect(registry);
}

passgen_mlir::opt_main!(
    register_toy_passes,
    passes::register_probe_passes,
    passes::provide_sink;
    dialects = add_dialects
);
