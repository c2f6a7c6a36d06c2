//! Generates the passes in `defs/next`.

use std::env;

fn main() {
    passgen::Build::new().input("../../defs/next").c_api().generate();
    println!("cargo::rustc-link-arg={}", env::var("DEP_PASSGEN_MLIR_RPATH").unwrap());
}
