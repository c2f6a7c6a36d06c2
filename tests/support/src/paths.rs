//! Where the repository, MLIR and built programs are.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;
use std::{env, fs};

use crate::Run;

/// The root of the repository.
#[must_use]
pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

/// A file of `tests/fixtures/kernels`, such as `saxpy.mlir`.
#[must_use]
pub fn kernel(name: &str) -> PathBuf {
    repository().join("tests/fixtures/kernels").join(name)
}

/// Where MLIR 22 is installed.
#[must_use]
pub fn mlir_prefix() -> PathBuf {
    env::var_os("MLIR_SYS_220_PREFIX").expect("MLIR_SYS_220_PREFIX is set by tests/run").into()
}

/// Where `tests/run` installs the tools that only tests need.
#[must_use]
pub fn test_tools() -> PathBuf {
    repository().join("target/tools")
}

/// Where MLIR 19 is unpacked.
#[must_use]
pub fn mlir_19_prefix() -> PathBuf {
    let unpacked = || test_tools().join("mlir-19/usr/lib/llvm-19");
    env::var_os("MLIR_19_PREFIX").map_or_else(unpacked, PathBuf::from)
}

/// The folder of MLIR's headers and `.td` files.
#[must_use]
pub fn mlir_include() -> PathBuf {
    mlir_prefix().join("include")
}

/// The path of one of MLIR's or LLVM's programs, such as `mlir-tblgen`.
#[must_use]
pub fn tool_path(name: &str) -> PathBuf {
    mlir_prefix().join("bin").join(name)
}

/// A command for one of MLIR's or LLVM's programs.
#[must_use]
pub fn tool(name: &str) -> Command {
    Command::new(tool_path(name))
}

/// The cargo that runs this test, started in the repository.
#[must_use]
pub fn cargo() -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.current_dir(repository());
    cargo
}

/// The path of the `passgen` binary, which the first call brings up to date.
#[must_use]
pub fn passgen_path() -> &'static Path {
    static PATH: OnceLock<PathBuf> = OnceLock::new();
    PATH.get_or_init(|| {
        let build = ["build", "--package", "passgen", "--bin", "passgen", "--target-dir"];
        cargo().args(build).arg(target()).succeeds();
        target().join("debug/passgen")
    })
}

/// A command for the `passgen` binary, started in the repository and with a cache of the tests' own.
#[must_use]
pub fn passgen() -> Command {
    let mut passgen = Command::new(passgen_path());
    passgen.current_dir(repository()).env("XDG_CACHE_HOME", target().join("tmp/cache"));
    passgen
}

/// The crate `name` as a shared library, which cargo builds beside the crate's tests.
#[must_use]
pub fn shared_library(name: &str) -> PathBuf {
    env::current_exe().unwrap().with_file_name(format!("lib{name}.so"))
}

/// An empty folder for the test called `name`. It stays afterwards, to be looked at.
#[must_use]
pub fn scratch(name: &str) -> PathBuf {
    let folder = target().join("tmp/scratch").join(name);
    if folder.exists() {
        fs::remove_dir_all(&folder).unwrap();
    }
    fs::create_dir_all(&folder).unwrap();
    folder
}

/// A target folder for builds that must not replace the libraries under test. Tests share it, so
/// that melior is compiled there once.
#[must_use]
pub fn side_target() -> PathBuf {
    target().join("tmp/side-target")
}

/// A test runs as `<target>/<profile>/deps/<name>`.
fn target() -> PathBuf {
    env::current_exe().unwrap().ancestors().nth(3).unwrap().to_owned()
}
