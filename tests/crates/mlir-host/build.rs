//! Generates the probes' interface.

fn main() {
    let shrink = "../../fixtures/pipeline/shrink.toml";
    passgen::Build::new().input("defs").input(shrink).c_api().prefix("test").generate();
    // The misfits take flags that the pipelines need for MLIR's own passes.
    let folder = std::env::var("OUT_DIR").unwrap() + "/misfit";
    passgen::Build::new().input("misfit.toml").out_dir(folder).generate();
    println!("cargo::rustc-link-arg={}", std::env::var("DEP_PASSGEN_MLIR_RPATH").unwrap());
}
