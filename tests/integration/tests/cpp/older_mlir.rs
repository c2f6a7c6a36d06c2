//! The same output with the headers and libraries of MLIR 19, the oldest release that it supports.

use std::path::Path;
use std::process::Command;

use passgen_test_support::{
    Language, Run, assert_contains, compiler, mlir_19_prefix, passgen, repository, scratch,
};

use crate::fixture;
use crate::sources::tblgen;

/// A compiler that starts in `folder`, and finds MLIR 19's headers in place of the usual ones.
pub fn compiler_for_19(folder: &Path) -> Command {
    let mut compiler = Command::new("c++");
    compiler.current_dir(folder).args(["-std=c++17", "-fno-exceptions", "-DNDEBUG", "-I."]);
    compiler.args(["-Wall", "-Wextra", "-Wpedantic", "-Werror", "-isystem"]);
    compiler.arg(mlir_19_prefix().join("include"));
    compiler
}

#[test]
fn every_feature_compiles() {
    let out = scratch("cpp-19-features");
    let (defs, include) =
        (repository().join("tests/crates/every-feature/defs"), mlir_19_prefix().join("include"));
    let mut generate = passgen();
    generate.arg("generate").arg(defs).arg("-I").arg(include);
    generate.args(["features/extra.toml", "options/options.toml", "options/Real.td"].map(fixture));
    generate.args(["--emit", "cpp", "--out"]).arg(&out).succeeds();
    let shrink = repository().join("tests/fixtures/pipeline/shrink.toml");
    tblgen(passgen(), &shrink, &["-gen-pass-decls"], &out.join("Shrink.h.inc"));
    compiler_for_19(&out).arg("-fsyntax-only").arg(fixture("old/everything.cpp")).succeeds();
}

#[test]
fn the_older_macros_work_until_mlir_drops_them() {
    let out = scratch("cpp-19-classes");
    let arguments = ["-gen-pass-decls", "-name=Demo"];
    tblgen(passgen(), &fixture("old/Passes.td"), &arguments, &out.join("Passes.h.inc"));
    let libraries = mlir_19_prefix().join("lib");
    let mut build = compiler_for_19(&out);
    build.arg(fixture("old/main.cpp")).arg("-L").arg(&libraries);
    build.args(["-lMLIR", "-lLLVM"]).succeeds();
    let printed = Command::new(out.join("a.out")).env("LD_LIBRARY_PATH", libraries).succeeds();
    assert_eq!(printed.stdout, "8\nLegacy 2 0\nLegacy 5 2\n3\n");

    let mut latest = compiler(Language::Cpp17);
    latest.current_dir(&out).args(["-I.", "-E", "-o/dev/null"]).arg(fixture("old/main.cpp"));
    assert_contains(&latest.fails().stderr, "GEN_PASS_CLASSES is gone");
}
