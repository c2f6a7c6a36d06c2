//! Lets the program `add-pipeline` find MLIR when it starts.

fn main() {
    println!("cargo::rustc-link-arg-bins={}", std::env::var("DEP_PASSGEN_MLIR_RPATH").unwrap());
}
