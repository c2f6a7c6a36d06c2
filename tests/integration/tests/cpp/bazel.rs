//! The Bazel rule, in the real Bazel with no network.

use std::fs;
use std::os::unix::fs::symlink;
use std::process::Command;

use passgen_test_support::{
    Run, assert_contains, mlir_include, passgen, passgen_path, repository, scratch, test_tools,
    tool_path,
};

#[test]
fn the_rule_builds_tablegen_and_toml_for_a_cpp_source() {
    let root = scratch("cpp-bazel");
    let fixture = repository().join("tests/fixtures/bazel");
    Command::new("cp").arg("-R").arg(fixture.join(".")).arg(&root).succeeds();
    fs::write(root.join("passgen.bzl"), passgen().arg("bazel-rule").succeeds().stdout).unwrap();
    fs::copy(passgen_path(), root.join("passgen")).unwrap();
    symlink(tool_path("mlir-tblgen"), root.join("mlir-tblgen")).unwrap();
    fs::create_dir(root.join("lib/td/mlir")).unwrap();
    symlink(mlir_include().join("mlir/Pass"), root.join("lib/td/mlir/Pass")).unwrap();

    let prefix = test_tools().join("bazel");
    let mut bazel = Command::new(prefix.join("bin/bazel"));
    bazel.current_dir(&root).env("JAVA_HOME", prefix.join("lib/jvm"));
    bazel.args(["--batch", "--ignore_all_rc_files", "build", "//passes:user"]);
    bazel.args(["--noenable_bzlmod", "--repository_disable_download"]).succeeds();

    let built = |file| fs::read_to_string(root.join("bazel-bin/passes").join(file)).unwrap();
    assert_contains(&built("include/demo/Passes.h.inc"), "passgen");
    assert_contains(&built("include/demo/Passes.h.inc"), "registerDemoPasses");
    assert_contains(&built("include/demo/Enums.h.inc"), "Enum Utility Declarations");
    assert_contains(&built("Passes.md"), "_Says `hello`._");
    assert_contains(&built("Loops.h.inc"), "registerLoopsPasses");
}

#[test]
fn the_manual_shows_that_rule() {
    let rules = include_str!("../../../fixtures/bazel/passes/BUILD");
    assert_contains(rules, &crate::cmake::first_block("mlir-tblgen.md", "starlark"));
}
