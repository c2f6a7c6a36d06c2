//! Real C programs against the generated headers and the shared library.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use passgen_tests::{
    Language, Run, assert_contains, compiler, kernel, mlir_libraries, repository, scratch, valgrind,
};

use crate::shared_library;

fn build(name: &str, language: Language) -> PathBuf {
    let program = scratch(&format!("c-api-{name}-{language:?}")).join(name);
    let source = repository().join(format!("generated-example/tests/c/{name}.c"));
    let mut compiler = compiler(language);
    compiler.arg(concat!("-I", env!("OUT_DIR"), "/passgen")).arg(source).arg("-o").arg(&program);
    compiler.arg("-xnone").arg(shared_library()).args(mlir_libraries()).succeeds();
    program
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
