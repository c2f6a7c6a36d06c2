//! Compiles C and C++ against MLIR, with warnings as errors.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::{Run, mlir_include, mlir_prefix, scratch, tool};

/// A language and its standard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// C99, without extensions.
    C99,
    /// C++17, whatever a file's extension.
    Cpp17,
}

/// A compiler that finds MLIR's headers. Add the sources, and [`mlir_libraries`] to link.
#[must_use]
pub fn compiler(language: Language) -> Command {
    let mut compiler = Command::new(if language == Language::C99 { "cc" } else { "c++" });
    compiler.args(["-Wall", "-Wextra", "-Wpedantic", "-Werror", "-isystem"]).arg(mlir_include());
    if language == Language::C99 {
        compiler.args(["-std=c99", "-Wstrict-prototypes"]);
    } else {
        compiler.args(["-std=c++17", "-fno-exceptions", "-xc++"]);
        // Both settings change the layout of MLIR's classes.
        let answer = tool("llvm-config").args(["--assertion-mode", "--has-rtti"]).succeeds().stdout;
        compiler.args(answer.lines().filter_map(|line| match line {
            "OFF" => Some("-DNDEBUG"),
            "NO" => Some("-fno-rtti"),
            _ => None,
        }));
    }
    compiler
}

/// The last arguments of a command that links with MLIR's C++ or C API.
#[must_use]
pub fn mlir_libraries() -> Vec<String> {
    let folder = mlir_prefix().join("lib");
    let paths = [format!("-L{}", folder.display()), format!("-Wl,-rpath,{}", folder.display())];
    let libraries = ["MLIRCAPIRegisterEverything", "MLIRCAPIIR", "MLIR", "LLVM", "stdc++"];
    paths.into_iter().chain(libraries.map(|name| format!("-l{name}"))).collect()
}

/// Builds a program from `source`, linked with `libraries` and MLIR. Its scratch folder is named
/// after the source and the compiler, so only one test may build each such pair.
#[must_use]
pub fn build_program(compiler: &mut Command, source: &Path, libraries: &[&OsStr]) -> PathBuf {
    let name = source.file_stem().unwrap();
    let folder = format!("program-{}-{}", name.display(), compiler.get_program().display());
    let program = scratch(&folder).join(name);
    // Without `-xnone`, the C++ compiler would read the libraries as sources.
    compiler.arg(source).arg("-xnone").args(libraries).args(mlir_libraries());
    compiler.arg("-o").arg(&program).succeeds();
    program
}

/// Runs `program` under valgrind, which exits with 99 on a memory error or a leak.
#[must_use]
pub fn valgrind(program: &Path) -> Command {
    let mut valgrind = Command::new("valgrind");
    valgrind.args(["--quiet", "--error-exitcode=99", "--leak-check=full"]);
    valgrind.args(["--show-leak-kinds=definite", "--errors-for-leak-kinds=definite"]).arg(program);
    valgrind
}
