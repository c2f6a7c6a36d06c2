//! Generates what `toy.toml` declares, and compiles the tool's own dialect.

use std::env;

use passgen_test_support::{Language, Run, compiler};

fn main() {
    passgen::Build::new().input("toy.toml").generate();
    println!("cargo::rustc-link-arg={}", env::var("DEP_PASSGEN_MLIR_RPATH").unwrap());

    let object = env::var("OUT_DIR").unwrap() + "/dialect.o";
    compiler(Language::Cpp17).args(["-c", "-fPIC", "src/dialect.cpp", "-o", &object]).succeeds();
    println!("cargo::rerun-if-changed=src/dialect.cpp");
    for argument in [&object, "-lMLIR", "-lLLVM", "-lstdc++"] {
        println!("cargo::rustc-link-arg-bins={argument}");
    }
}
