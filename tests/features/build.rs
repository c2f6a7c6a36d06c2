//! Generates the passes in `defs/`.

use std::env;

fn main() {
    passgen::Build::new().input("defs").c_api().generate();
    println!("cargo::rustc-link-arg={}", env::var("DEP_PASSGEN_MLIR_RPATH").unwrap());
}
