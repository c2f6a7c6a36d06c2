//! `passgen explain --repair`. Each repair is run again here, with MLIR's own programs.

use std::fs;
use std::path::Path;

use passgen_test_support::{Run, assert_contains, assert_lacks, mlir_prefix, scratch, tool};

use crate::cases::{Case, explain, explain_steps, fixture};
use crate::{iree, mlir_19, mlir_22};

fn repaired(case: &Case) -> String {
    let printed = case.explain().arg("--repair").succeeds().stdout;
    assert_eq!(printed.lines().count(), 1, "{printed}");
    printed.trim_end().to_owned()
}

fn lowered(pipeline: &str, input: &Path) -> String {
    let printed = tool("mlir-opt").arg(format!("--pass-pipeline={pipeline}")).arg(input).succeeds();
    assert_eq!(printed.stderr, "", "{pipeline}");
    printed.stdout
}

fn flags(pipeline: &str) -> Vec<&str> {
    let names = pipeline.split([',', '(', ')']).map(|step| step.split('{').next().unwrap());
    names.filter(|name| !name.is_empty() && !name.contains('.')).collect()
}

#[test]
fn every_case_that_can_be_repaired_is() {
    let folder = scratch("repair-cases");
    let help = tool("mlir-opt").arg("--help").succeeds().stdout;
    for case in Case::all_in("cases").iter().filter(|case| case.comment("Works") != Some("none")) {
        let (name, pipeline) = (&case.name, repaired(case));
        assert_eq!(pipeline == case.given(), case.comment("Left") == Some("nothing"), "{name}");
        let (old, new) = (flags(case.given()), flags(&pipeline));
        for flag in old.iter().filter(|flag| help.contains(&format!("--{flag} "))) {
            assert!(new.contains(flag), "{name}: {pipeline}");
        }
        assert!(new.len() <= old.len() + 4, "{name}: {pipeline}");

        let output = folder.join(format!("{name}.mlir"));
        fs::write(&output, lowered(&pipeline, &case.path)).unwrap();
        if case.flags().contains(&"--within") {
            let is_compiled = new.contains(&"gpu-module-to-binary");
            let mut generic = tool("mlir-opt");
            let ir = generic.arg("--mlir-print-op-generic").arg(&output).succeeds().stdout;
            assert_contains(&ir, if is_compiled { "\"gpu.binary\"" } else { "\"llvm.func\"" });
            assert_lacks(&ir, "\"gpu.func\"");
            assert_lacks(&ir, "unrealized_conversion_cast");
        } else {
            let ir = tool("mlir-translate").arg("--mlir-to-llvmir").arg(&output).succeeds().stdout;
            assert_contains(&ir, "define ");
        }
    }
}

/// The operations in the one module of `ir`, each of which starts with one indentation.
fn top_level(ir: &str) -> Vec<String> {
    let inside = ir.lines().filter(|line| line.starts_with("  ")).collect::<Vec<_>>().join("\n");
    format!("\n{inside}").split("\n  llvm.").skip(1).map(|rest| format!("llvm.{rest}\n")).collect()
}

#[test]
fn repaired_programs_compute_what_they_should() {
    const FOR_CALLERS: &str = "builtin.module(lower-affine,convert-vector-to-llvm,convert-to-llvm,\
                               reconcile-unrealized-casts)";
    let (folder, mains) = (scratch("repair-run"), Case::all_in("mains"));
    assert!(mains.len() >= 16);
    for main in mains {
        let case = Case::named(&main.name);
        let mut program = top_level(&lowered(&repaired(&case), &case.path));
        let symbol = |text: &str| text.split(['@', '(']).nth(1).unwrap().to_owned();
        let defined: Vec<_> = program.iter().map(|text| symbol(text)).collect();
        let caller = top_level(&lowered(FOR_CALLERS, &main.path));
        program.extend(caller.into_iter().filter(|text| !defined.contains(&symbol(text))));
        let path = folder.join(format!("{}.mlir", main.name));
        fs::write(&path, program.concat()).unwrap();

        let library = mlir_prefix().join("lib/libmlir_c_runner_utils.so");
        let mut runner = tool("mlir-runner");
        runner.arg(&path).arg("--entry-point-result=void").arg("--shared-libs").arg(library);
        let printed = runner.succeeds().stdout.lines().collect::<Vec<_>>().join(" ");
        assert_eq!(printed, main.comment("Prints").unwrap(), "{}", main.name);
    }
}

/// Only `convert-linalg-to-std` and `symbol-privatize,symbol-dce` would get rid of the operation.
#[test]
fn with_no_repair_there_is_no_pipeline_and_the_nearest_attempt_is_told() {
    let steps = "one-shot-bufferize{bufferize-function-boundaries},finalize-memref-to-llvm";
    let printed =
        explain_steps(steps, "softmax-no-pass").args(["--leaves=llvm", "--repair"]).fails();
    assert_eq!(printed.stdout, "");
    assert_contains(&printed.stderr, "The nearest attempt:\n  add `convert-func-to-llvm`");
    assert_contains(&printed.stderr, "After that, `linalg.softmax` is left.");
}

#[test]
fn a_repair_spoils_nothing_to_reach_its_goal() {
    let refused = |steps: &str, name: &str, goal: &[&str]| {
        assert_eq!(explain_steps(steps, name).args(goal).arg("--repair").fails().stdout, "");
    };
    // With no loops allowed, only a call of a library that does not exist replaces `linalg`.
    let bufferize = "one-shot-bufferize{bufferize-function-boundaries}";
    refused(bufferize, "function-boundaries-option", &["--leaves=func,memref"]);
    // The user's own steps would discard the function.
    refused("symbol-privatize,symbol-dce,convert-linalg-to-lops", "softmax-no-pass", &[]);
    // The operation needs a chip, and none is named.
    let on_device = ["--leaves=llvm,rocdl", "--within=gpu.module"];
    refused("gpu.module(convert-gpu-to-rocdl)", "rocdl-chipset-option", &on_device);
    let compile = "gpu.module(convert-gpu-to-nvvm{has-redux}),gpu-module-to-binary{format=isa}";
    refused(compile, "gpu-redux-option", &[]);
}

#[test]
fn a_repair_keeps_to_what_the_user_chose() {
    for (name, wanted) in [
        ("gpu-target-missing", "rocdl-attach-target{chip=gfx90a}"),
        ("rocdl-chipset-option", "convert-gpu-to-rocdl{chipset=gfx942}"),
        ("sparse-tensor", "sparsification"),
        ("omp-not-lowered", "(convert-scf-to-openmp,"),
        ("math-erf", "(convert-math-to-llvm,convert-math-to-libm,"),
        ("old-buffer-deallocation", "(buffer-deallocation-pipeline,"),
    ] {
        assert_contains(&repaired(&Case::named(name)), wanted);
    }
    let mut narrow =
        explain_steps("convert-func-to-llvm{index-bitwidth=32}", "index-width-mismatch");
    let pipeline = narrow.args(["--leaves=llvm", "--repair"]).succeeds().stdout;
    assert_eq!(pipeline.matches("{index-bitwidth=32}").count(), 3, "{pipeline}");

    let changes = Case::named("old-bufferization").explain().arg("--repair").succeeds().stderr;
    assert_contains(&changes, "replace `convert-memref-to-llvm` by `finalize-memref-to-llvm`");
    assert_contains(&changes, "leave the work of `finalizing-bufferize` to `one-shot-bufferize`");
}

#[test]
fn a_repair_can_start_from_nothing_or_from_bare_steps() {
    let case = Case::named("tosa-const-missing");
    let mut command = explain_steps("", &case.name);
    let pipeline = command.args(["--leaves=llvm", "--repair"]).succeeds().stdout;
    assert_contains(&lowered(pipeline.trim_end(), &case.path), "llvm.func @shift");
    let printed = explain(&mlir_22(), "cse,sccp", &case.path).arg("--repair").succeeds();
    assert_eq!(printed.stdout, "builtin.module(cse,sccp)\n");
}

#[test]
fn other_compilers_are_repaired_with_their_own_passes() {
    let pipeline = "builtin.module(func.func(convert-scf-to-cf))";
    let mut in_iree = explain(&iree(), pipeline, &fixture("iree-scan.mlir"));
    let printed = in_iree.args(["--leaves=arith,cf,func,memref", "--repair"]).succeeds();
    let expected = "builtin.module(func.func(iree-linalg-ext-to-loops,convert-scf-to-cf))\n";
    assert_eq!(printed.stdout, expected);

    // In MLIR 19, the pass for functions lowers branches too.
    for (name, is_changed) in [("cf-missing", false), ("subview-two-missing", true)] {
        let case = Case::named(name);
        let mut command = explain(&mlir_19(), case.given(), &case.path);
        let printed = command.args(["--leaves=llvm", "--repair"]).succeeds();
        assert_eq!(printed.stdout.trim_end() != case.given(), is_changed);
    }
}
