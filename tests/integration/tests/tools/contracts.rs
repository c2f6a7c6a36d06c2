//! `removes`, `leaves` and `runs-after`, where a tool runs the pipeline.

use std::fs;
use std::path::PathBuf;

use passgen_test_support::{Run, assert_contains, passgen, scratch};

use crate::cases::explain_steps;
use crate::mlir_22;

fn definitions(name: &str, toml: &str) -> PathBuf {
    let path = scratch(name).join("passes.toml");
    fs::write(&path, format!("group.name = \"Demo\"\n{toml}")).unwrap();
    path
}

#[test]
fn examples_are_held_to_removes_and_leaves() {
    const INPUT: &str =
        "func.func @f(%c: i1) { scf.if %c { func.call @f(%c) : (i1) -> () }\\n return }";
    let check = |removes: &str, leaves: &str| {
        let toml = format!(
            "[[pass]]\nflag = \"convert-scf-to-cf\"\nremoves = {removes}\n\
             example = [{{ input = \"{INPUT}\" }}]\n\
             [[pipeline]]\nflag = \"buffer-deallocation-pipeline\"\nleaves = {leaves}\n\
             example = [{{ input = \"{INPUT}\" }}]\n"
        );
        let mut command = passgen();
        command
            .arg("check")
            .arg(definitions("contracts-examples", &toml))
            .arg("--opt")
            .arg(mlir_22());
        command
    };
    check("['scf']", "['arith', 'func', 'scf.if', 'scf.yield']").succeeds();
    let errors = check("['scf', 'func.call']", "['arith', 'func', 'scf.if']").fails().stderr;
    assert_contains(&errors, "the example of `convert-scf-to-cf` leaves `func.call`\n");
    assert_contains(&errors, "the example of `buffer-deallocation-pipeline` leaves `scf.yield`\n");
}

#[test]
fn an_example_fails_on_an_error_that_the_tool_only_prints() {
    let toml = r#"
        [[pass]]
        flag = "convert-gpu-to-rocdl"
        anchor = "gpu.module"
        [[pass.example]]
        input = """gpu.module @m { func.func @f(%m: memref<8xf32>, %i: i32) -> f32 {
          %v = amdgpu.raw_buffer_load %m[%i] : memref<8xf32>, i32 -> f32
          return %v : f32
        } }"""
    "#;
    let mut check = passgen();
    check.arg("check").arg(definitions("contracts-hidden", toml)).arg("--opt").arg(mlir_22());
    assert_contains(&check.fails().stderr, "ended with exit status: 0");
}

#[test]
fn a_repair_follows_removes_and_runs_after() {
    let repair = |toml: &str| {
        let mut command = explain_steps(
            "convert-scf-to-cf,convert-func-to-llvm,convert-cf-to-llvm,reconcile-unrealized-casts",
            "cf-missing",
        );
        command
            .args(["--leaves=llvm", "--repair", "--defs"])
            .arg(definitions("contracts-repair", toml));
        command.succeeds().stdout
    };
    assert_contains(&repair(""), "convert-cf-to-llvm,convert-arith-to-llvm,");
    let ordered = "[[pass]]\nflag = 'convert-func-to-llvm'\nruns-after = ['convert-arith-to-llvm']";
    assert_contains(&repair(ordered), "convert-arith-to-llvm,convert-func-to-llvm,");

    // Folding removes casts too, which no name or table says.
    let hinted = "[[pass]]\nflag = 'canonicalize'\nremoves = ['builtin']";
    let steps = "convert-arith-to-llvm,finalize-memref-to-llvm,convert-func-to-llvm";
    let mut command = explain_steps(steps, "index-width-mismatch");
    command
        .args(["--leaves=llvm", "--repair", "--defs"])
        .arg(definitions("contracts-hint", hinted));
    assert_contains(&command.succeeds().stdout, ",canonicalize)");
}

#[test]
fn an_explanation_runs_a_pipeline_that_goes_against_runs_after() {
    let path = definitions("contracts-order", "[[pass]]\nflag = 'cse'\nruns-after = ['sccp']");
    let text = explain_steps("cse,sccp", "cf-missing").arg("--defs").arg(path).succeeds().stdout;
    assert_contains(&text, "Step 1 (`cse`) runs before step 2 (`sccp`), against its `runs-after`.");
}
