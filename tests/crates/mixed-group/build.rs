//! Generates what `mixed.toml` adds to the attributes.

fn main() {
    passgen::Build::new().input("mixed.toml").c_api().generate();
    println!("cargo::rustc-link-arg={}", std::env::var("DEP_PASSGEN_MLIR_RPATH").unwrap());
}
