//! The commands `passgen cmake-dir` and `passgen bazel-rule`. The program holds both build systems'
//! files, so they match its version however it was installed.

use std::hash::BuildHasher as _;
use std::path::{Path, PathBuf};
use std::{env, fs};

use rustc_hash::FxBuildHasher;

use crate::commands::files;
use crate::programs::cache;

pub const BAZEL_RULE: &str = include_str!("../../bazel/passgen.bzl");

/// The folder of the CMake module, as CMake spells it.
pub fn cmake_dir() -> Result<String, String> {
    unpack_module().map(|folder| for_cmake(&folder))
}

/// Writes the module to the user's cache, in a folder for each place where passgen is installed.
/// A user who has no cache that can be written, as in a sandbox, gets a new temporary folder.
fn unpack_module() -> Result<PathBuf, String> {
    let program =
        env::current_exe().map_err(|cause| format!("cannot find this program: {cause}"))?;
    let name = format!("cmake-{:016x}", FxBuildHasher.hash_one(&program));
    if let Some(folder) = cache::folder().map(|cache| cache.join(name))
        && fs::create_dir_all(&folder).is_ok()
        && write_module(&folder, &program).is_ok()
    {
        return Ok(folder);
    }
    let temporary = tempfile::Builder::new().prefix("passgen-cmake-").tempdir();
    let folder = temporary.map_err(|cause| format!("cannot make a folder: {cause}"))?.keep();
    write_module(&folder, &program).map(|()| folder)
}

/// A file that is up to date keeps its time, or else every project would be configured again.
fn write_module(folder: &Path, program: &Path) -> Result<(), String> {
    let choice = format!("set(PASSGEN_EXECUTABLE [==[{}]==])\n", for_cmake(program));
    files::update(&folder.join("PassgenProgram.cmake"), &choice)?;
    files::update(&folder.join("Passgen.cmake"), include_str!("../../cmake/Passgen.cmake"))
}

fn for_cmake(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
