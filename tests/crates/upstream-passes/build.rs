//! Generates a module from each of MLIR's pass files, and the list of their register functions. One
//! more is generated from `mlir-opt`.

use std::fmt::Write as _;
use std::process::Command;
use std::{env, fs};

use passgen_test_support::{Run, mlir_include, tool_path, upstream_pass_files};

fn main() {
    if env::args().len() > 1 {
        return write_all();
    }
    // In a process of its own, so that cargo does not repeat the warnings about MLIR's files.
    let mut generate = Command::new(env::current_exe().unwrap());
    generate.arg("generate").env("XDG_CACHE_HOME", env::var("OUT_DIR").unwrap());
    let printed = generate.succeeds().stdout;
    for line in printed.lines().filter(|line| !line.starts_with("cargo::warning")) {
        println!("{line}");
    }
    println!("cargo::rustc-link-arg={}", env::var("DEP_PASSGEN_MLIR_RPATH").unwrap());
}

fn write_all() {
    let out = env::var("OUT_DIR").unwrap();
    let (mut modules, mut functions) = (String::new(), String::new());
    for (number, file) in upstream_pass_files().iter().enumerate() {
        let folder = format!("{out}/file{number}");
        let build = passgen::Build::new().tablegen("Upstream", file).include_dir(mlir_include());
        build.out_dir(&folder).generate();
        writeln!(modules, "mod file{number} {{ include!(\"{folder}/mod.rs\"); }}").unwrap();
        write!(functions, "file{number}::register_upstream_passes, ").unwrap();
    }
    let list = format!("const GROUPS: &[Register] = &[{functions}];\n");
    fs::write(format!("{out}/upstream.rs"), modules + &list).unwrap();

    let tool = format!("tool:{}", tool_path("mlir-opt").display());
    passgen::Build::new().input(tool).out_dir(format!("{out}/tool")).generate();
}
