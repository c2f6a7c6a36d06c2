//! `opt_main!` gives the command line of `mlir-opt`.

use std::fs;

use passgen_test_support::{Run, assert_contains};

use crate::{FUNCTIONS, opt};

#[test]
fn passes_and_pipelines_are_flags_with_options() {
    for (flag, label) in [
        ("--label", "none"),
        ("--label=text=mine", "mine"),
        ("--polish", "plain"),
        ("--polish=brand='a b'", "a b"),
        ("--polish-all", "all"),
        ("--pass-pipeline=builtin.module(func.func(polish{brand=text}))", "text"),
    ] {
        let output = opt(FUNCTIONS, &[flag]).succeeds().stdout;
        assert_eq!(output.matches(&format!("toy.label = \"{label}\"")).count(), 2, "{output}");
    }
    let ordered = opt(FUNCTIONS, &["--polish", "--canonicalize", "--label=text=last"]).succeeds();
    assert_contains(&ordered.stdout, "\"last\"");
}

#[test]
fn mistakes_are_named() {
    assert_contains(&opt("", &["--label=txet=a"]).fails().stderr, "did you mean `text`?");
    assert_contains(&opt("", &["--polish=bradn=a"]).fails().stderr, "did you mean `brand`?");
    assert_contains(&opt("", &["--lable"]).fails().stderr, "Did you mean '--label'?");
}

#[test]
fn help_lists_passes_pipelines_and_dialects() {
    let help = opt("", &["--help"]).succeeds().stdout;
    let (passes, pipelines) = help.split_once("Pass Pipelines:").unwrap();
    for part in ["OVERVIEW: toy-opt", " toy,", "--cse", "--label", "says. (default: none)"] {
        assert_contains(passes, part);
    }
    for part in ["--polish ", "Tidies and labels", "--brand=<string>", "--sparsifier"] {
        assert_contains(pipelines, part);
    }
}

#[test]
fn diagnostics_are_verified_in_a_split_file() {
    let source = "func.func @f() {
          // expected-error @+1 {{a bad operation}}
          \"toy.bad\"() : () -> ()
          return
        }\n// -----\nfunc.func private @g()";
    let flags = ["--drop-copies", "--split-input-file", "--verify-diagnostics"];
    assert_contains(&opt(source, &flags).succeeds().stdout, "@g()");
    assert_contains(&opt(source, &flags[1..]).fails().stderr, "was not produced");
}

#[test]
fn rust_passes_are_printed_and_timed() {
    let printed = opt(FUNCTIONS, &["--label", "--mlir-print-ir-after-all"]).succeeds().stderr;
    assert_eq!(printed.matches("IR Dump After Label (label)").count(), 2, "{printed}");
    assert_contains(&opt(FUNCTIONS, &["--label", "--mlir-timing"]).succeeds().stderr, " Label\n");
}

#[test]
fn a_reproducer_fails_as_its_run_did() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("reproducer.mlir");
    let flag = format!("--mlir-pass-pipeline-crash-reproducer={}", file.display());
    opt(FUNCTIONS, &["--run-text=text=absent", &flag]).fails();
    let again = opt(&fs::read_to_string(file).unwrap(), &["--run-reproducer"]).fails();
    assert_contains(&again.stderr, "no pass or pipeline is called `absent`");
}

#[test]
fn kernels_are_translated_to_assembly() {
    let source = "module attributes {gpu.container_module} {
        gpu.module @m [#nvvm.target] { llvm.func @k() attributes {gpu.kernel} { llvm.return } }
    }";
    let output = opt(source, &["--gpu-module-to-binary=format=isa"]).succeeds().stdout;
    assert_contains(&output, ".target sm_");
}
