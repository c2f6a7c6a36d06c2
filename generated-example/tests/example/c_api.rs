//! Real C programs against the generated headers and the shared library.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use passgen_mlir::melior::pass::gpu;
use passgen_test_support::{
    Language, Run, assert_contains, build_program, compiler, kernel, repository, valgrind,
};

use crate::{printed, shared_library};

pub fn build(name: &str, language: Language) -> PathBuf {
    build_with(&mut compiler(language), name)
}

pub fn build_with(compiler: &mut Command, name: &str) -> PathBuf {
    let source = repository().join(format!("generated-example/tests/c/{name}.c"));
    compiler.arg(concat!("-I", env!("OUT_DIR"), "/passgen"));
    build_program(compiler, &source, &[shared_library().as_ref(), "-lMLIRCAPIGPU".as_ref()])
}

#[test]
fn a_c99_program_is_clean_under_valgrind() {
    let printed = valgrind(&build("checks", Language::C99)).succeeds();
    assert_eq!((&*printed.stdout, &*printed.stderr), ("ok\n", ""));
}

#[test]
fn a_cpp_program_is_clean_under_valgrind() {
    let printed = valgrind(&build("checks", Language::Cpp17)).succeeds();
    assert_eq!((&*printed.stdout, &*printed.stderr), ("ok\n", ""));
}

#[test]
fn the_program_in_the_manual_runs() {
    let read = |path: &str| fs::read_to_string(repository().join(path)).unwrap();
    assert_contains(&read("docs/c-api.md"), &read("generated-example/tests/c/lower.c"));
    let printed = Command::new(build("lower", Language::C99)).arg(kernel("lane.mlir")).succeeds();
    assert_contains(&printed.stderr, "rocdl.mbcnt.lo");
}

#[test]
fn mlirs_own_gpu_functions_link_beside_the_generated_ones() {
    let from_c = Command::new(build("both", Language::C99)).succeeds().stdout;
    // Only MLIR has this function, and its object file also defines the names that collide.
    let theirs = printed(gpu::create_gpu_nvvm_attach_target());
    let colliding = printed(gpu::create_gpu_kernel_outlining_pass());
    assert_eq!(colliding, printed(generated_example::create_gpu_kernel_outlining().unwrap()));
    assert_eq!(from_c, format!("any({theirs},{colliding},{theirs})"));
}
