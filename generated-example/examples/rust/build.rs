//! Generates the options, the pipeline and the registration that `passes.toml` declares.

fn main() {
    passgen::Build::new().input("passes.toml").generate();
    // Lets the tool and its tests find MLIR when they start.
    println!("cargo::rustc-link-arg={}", std::env::var("DEP_PASSGEN_MLIR_RPATH").unwrap());
}
