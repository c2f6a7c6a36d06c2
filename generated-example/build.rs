//! Generates the shared GPU passes, and the passes and pipelines of each target whose feature is on.
//!
//! `defs` links to the folder at the root, so that `cargo package` takes it along.

use std::env;

fn main() {
    let mut build = passgen::Build::new().input("defs/gpu.toml").input("support.toml");
    build = build
        .known("pipelines/known/passes.toml")
        .extern_path("gpu-lower-func-attrs", "crate")
        .extern_path("rocdl-annotate-lane-id", "crate");
    for target in ["nvvm", "rocdl", "spirv", "xevm"] {
        if env::var_os(format!("CARGO_FEATURE_{}", target.to_uppercase())).is_some() {
            build =
                build.inputs(["defs", "pipelines"].map(|folder| format!("{folder}/{target}.toml")));
        }
    }
    if env::var_os("CARGO_FEATURE_ROCDL").is_some() {
        build = build.input("wmma.toml");
    }
    build.c_api().generate();

    println!("cargo::rustc-link-arg={}", env::var("DEP_PASSGEN_MLIR_RPATH").unwrap());
}
