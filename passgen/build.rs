//! Links the program to start quickly, since a C++ build runs it once for each generated file.
//!
//! Loading glibc takes a fifth of a short run, so it is linked statically. A package cannot ask Cargo
//! for `crt-static`, and so this answers each library that rustc names with the archives.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs, io};

/// What rustc links every program with.
const SHARED: [&str; 7] = ["gcc_s", "util", "rt", "pthread", "m", "dl", "c"];
/// What it takes in their place for `crt-static`.
const STATIC: [&str; 8] = ["gcc_eh", "gcc", "util", "rt", "pthread", "m", "dl", "c"];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let variable = |name| env::var(name).unwrap_or_default();
    // Whoever gives flags or a linker, as distributions do, decides how to link.
    let is_plain_build = variable("HOST") == variable("TARGET")
        && variable("TARGET").ends_with("-linux-gnu")
        && variable("CARGO_ENCODED_RUSTFLAGS").is_empty()
        && variable("RUSTC_LINKER").is_empty();
    if is_plain_build
        && env::var_os("CARGO_FEATURE_CLI").is_some()
        && let Some(archives) = STATIC.into_iter().map(archive).collect::<Option<Vec<_>>>()
    {
        let folder = PathBuf::from(variable("OUT_DIR"));
        let script = format!("GROUP(\"{}\")\n", archives.join("\" \""));
        for name in SHARED {
            fs::write(folder.join(format!("lib{name}.so")), &script)?;
        }
        for argument in ["-static", "-no-pie", &format!("-L{}", folder.display())] {
            println!("cargo::rustc-link-arg-bins={argument}");
        }
    }
    Ok(())
}

/// The path of a static library, if it is installed.
fn archive(name: &str) -> Option<String> {
    let found = Command::new("cc").arg(format!("-print-file-name=lib{name}.a")).output().ok()?;
    Some(String::from_utf8(found.stdout).ok()?.trim().to_owned()).filter(|it| it.starts_with('/'))
}
