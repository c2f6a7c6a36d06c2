//! What the C++ bridge needs of MLIR, and what MLIR's assertions need of the bridge.

use std::fs;
use std::process::Command;

use passgen_test_support::{Language, Run, assert_contains, compiler, repository, scratch};

#[test]
fn another_major_version_of_mlir_is_refused() {
    let headers = scratch("bridge-version");
    fs::create_dir_all(headers.join("llvm/Config")).unwrap();
    fs::write(headers.join("llvm/Config/llvm-config.h"), "#define LLVM_VERSION_MAJOR 23\n")
        .unwrap();
    let mut compiler = compiler(Language::Cpp17);
    compiler.args(["-E", "-I"]).arg(headers).arg(repository().join("runtime/mlir/bridge/bridge.h"));
    assert_contains(&compiler.fails().stderr, "passgen-mlir needs MLIR 22");
}

/// A release build of MLIR has no assertions, so a program asks what they would.
#[test]
fn what_mlir_asserts_of_a_pass_holds() {
    let program = crate::program("assertions.cpp", Language::Cpp17);
    assert_eq!(
        Command::new(program).succeeds().stdout,
        "a refused pass lists the options of its clone: 1\n\
         a pass with no dialects adds nothing to a context: 1\n",
    );
}
