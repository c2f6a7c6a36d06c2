//! The Bazel rule, in the real Bazel 7 and 9 with no network.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;

use passgen_test_support::{
    Run, assert_contains, code_blocks, mlir_include, mlir_prefix, passgen, passgen_path,
    repository, scratch, test_tools, tool_path,
};

fn workspace(name: &str) -> PathBuf {
    let root = scratch(name);
    let fixture = repository().join("tests/fixtures/bazel");
    Command::new("cp").arg("-R").arg(fixture.join(".")).arg(&root).succeeds();
    fs::write(root.join("passgen.bzl"), passgen().arg("bazel-rule").succeeds().stdout).unwrap();
    fs::copy(passgen_path(), root.join("passgen")).unwrap();
    symlink(tool_path("mlir-tblgen"), root.join("mlir-tblgen")).unwrap();
    fs::create_dir(root.join("lib/td/mlir")).unwrap();
    symlink(mlir_include().join("mlir/Pass"), root.join("lib/td/mlir/Pass")).unwrap();
    root
}

/// `bazel build` with no target yet.
fn build(release: u32, root: &Path) -> Command {
    let prefix = test_tools().join(format!("bazel-{release}"));
    let mut bazel = Command::new(prefix.join("bin/bazel"));
    bazel.current_dir(root).env("JAVA_HOME", prefix.join("lib/jvm"));
    // No server may outlive the test. conda-forge's Bazel 9 passes this itself, and takes it once.
    bazel.args((release < 9).then_some("--batch"));
    bazel.args(["--ignore_all_rc_files", "build", "--repository_disable_download"]);
    bazel
}

fn assert_generated(root: &Path) {
    let built = |file| fs::read_to_string(root.join("bazel-bin/passes").join(file)).unwrap();
    assert_contains(&built("include/demo/Passes.h.inc"), "passgen");
    assert_contains(&built("include/demo/Passes.h.inc"), "registerDemoPasses");
    assert_contains(&built("include/demo/Enums.h.inc"), "Enum Utility Declarations");
    assert_contains(&built("Passes.md"), "_Says `hello`._");
    assert_contains(&built("Loops.h.inc"), "registerLoopsPasses");
    assert_eq!(built("listing.txt"), "Passes.h.inc\nPasses.md\nEnums.h.inc\n");
}

#[test]
fn bazel_7_compiles_a_source_under_layering_check() {
    let root = workspace("cpp-bazel-7");
    let bazel = || {
        let mut bazel = build(7, &root);
        // Only clang has `layering_check`.
        bazel.env("CC", mlir_prefix().join("bin/clang")).arg("--noenable_bzlmod");
        for repository in [
            "rules_cc=/usr/share/bazel/rules/cc",
            "bazel_skylib=/usr/share/bazel/tools/skylib",
            "rules_python=%workspace%/offline/rules_python",
        ] {
            bazel.arg(format!("--override_repository={repository}"));
        }
        bazel
    };
    bazel().args(["//passes:user", "//passes:listing"]).succeeds();
    assert_generated(&root);
    let refusal = bazel().arg("//passes:indirect_user").fails().stderr;
    assert_contains(&refusal, "does not depend on a module exporting");
}

#[test]
fn bazel_9_loads_the_rule_and_generates() {
    let root = workspace("cpp-bazel-9");
    // Bazel's own tools depend on these, and this build uses none of them.
    let unused =
        "apple_support buildozer protobuf rules_java rules_license rules_python rules_shell zlib";
    for module in unused.split(' ') {
        let folder = root.join("offline").join(module);
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("MODULE.bazel"), format!("module(name = \"{module}\")\n")).unwrap();
    }
    let mut bazel = build(9, &root);
    bazel.arg("--registry=file://%workspace%/offline");
    for module in unused.split(' ').chain(["platforms", "rules_cc"]) {
        bazel.arg(format!("--override_module={module}=%workspace%/offline/{module}"));
    }
    bazel.args(["//passes:user", "//passes:listing"]).succeeds();
    assert_generated(&root);
}

#[test]
fn the_manual_shows_that_rule() {
    let rules = include_str!("../../fixtures/bazel/passes/BUILD");
    let page = include_str!("../../../docs/mlir-tblgen.md");
    assert_contains(rules, code_blocks(page, "starlark")[0]);
}
