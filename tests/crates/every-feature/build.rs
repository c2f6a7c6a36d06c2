//! Generates the passes in `defs/`.

use std::env;

fn main() {
    passgen::Build::new().input("defs").c_api().generate();
    let unused = env::var("OUT_DIR").unwrap() + "/unused";
    passgen::Build::new().input("defs/awkward.toml").out_dir(unused).generate();
    println!("cargo::rustc-link-arg={}", env::var("DEP_PASSGEN_MLIR_RPATH").unwrap());
}
