//! Generates the passes in `defs/next`.
//!
//! `defs` links to the folder at the root, so that `cargo package` takes it along.

use std::env;

fn main() {
    passgen::Build::new().input("defs/next").c_api().generate();
    println!("cargo::rustc-link-arg={}", env::var("DEP_PASSGEN_MLIR_RPATH").unwrap());
}
