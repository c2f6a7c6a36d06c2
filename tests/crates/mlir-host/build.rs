//! Generates the probes' interface.

fn main() {
    passgen::Build::new().input("defs").c_api().prefix("test").generate();
    println!("cargo::rustc-link-arg={}", std::env::var("DEP_PASSGEN_MLIR_RPATH").unwrap());
}
