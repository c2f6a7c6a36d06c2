//! Links the program to start quickly, since a C++ build runs it once for each generated file.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let variable = |name| env::var(name).unwrap_or_default();
    let links_dynamically_with_glibc = variable("TARGET").ends_with("-linux-gnu")
        && !variable("CARGO_CFG_TARGET_FEATURE").contains("crt-static");
    if links_dynamically_with_glibc && env::var_os("CARGO_FEATURE_CLI").is_some() {
        // At a fixed address, its 7,000 pointers need no relocating.
        println!("cargo::rustc-link-arg-bins=-no-pie");
        // With the unwinder inside, libc is the only library to load.
        println!("cargo::rustc-link-arg-bins=-Wl,--whole-archive,-lgcc_eh,--no-whole-archive");
    }
}
