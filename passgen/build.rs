//! Links the program to start quickly, since a C++ build runs it once for each generated file.
//!
//! Loading glibc takes a fifth of a short run, so it is linked statically. A package cannot ask Cargo
//! for `crt-static`. So each library that rustc names is answered by a script that lists the archives.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs, io};

/// What rustc links every program with.
const LIBRARIES: [&str; 7] = ["gcc_s", "util", "rt", "pthread", "m", "dl", "c"];
const ARCHIVES: &str =
    "GROUP(libgcc_eh.a libgcc.a libutil.a librt.a libpthread.a libm.a libdl.a libc.a)";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=drop_in.ld");
    if cfg!(feature = "cli") { link_statically() } else { Ok(()) }
}

fn link_statically() -> io::Result<()> {
    let variable = |name| env::var(name).unwrap_or_default();
    // Whoever gives flags or a linker, as distributions do, decides how to link.
    let is_plain_build = variable("HOST") == variable("TARGET")
        && variable("TARGET").ends_with("-linux-gnu")
        && variable("CARGO_ENCODED_RUSTFLAGS").is_empty()
        && variable("RUSTC_LINKER").is_empty();
    if !is_plain_build {
        return Ok(());
    }

    let folder = PathBuf::from(variable("OUT_DIR"));
    for name in LIBRARIES {
        fs::write(folder.join(format!("lib{name}.so")), ARCHIVES)?;
    }
    let order = env::current_dir()?.join("drop_in.ld");
    let (search, order) = (format!("-L{}", folder.display()), format!("-T{}", order.display()));
    let arguments = ["-static", "-no-pie", &search, &order];

    // The archives may be missing, and not every linker reads scripts.
    let mut trial = Command::new("cc");
    trial.args(arguments).args(["-nostdlib", "-e", "_exit", "-Wl,-Bdynamic", "-lc", "-o"]);
    if trial.arg(folder.join("trial")).output().is_ok_and(|it| it.status.success()) {
        for argument in arguments {
            println!("cargo::rustc-link-arg-bins={argument}");
        }
    }
    Ok(())
}
