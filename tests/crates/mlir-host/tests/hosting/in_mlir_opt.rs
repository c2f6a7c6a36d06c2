//! The probes as a plugin of a stock `mlir-opt`.

use std::process::Command;

use passgen_test_support::{Run, assert_contains, assert_lacks, tool};

/// Two inputs, of two functions and of one.
const INPUT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/functions.mlir");

pub fn load() -> String {
    format!("--load-pass-plugin={}", crate::shared_library().display())
}

pub fn mlir_opt(pipeline: &str) -> Command {
    let mut command = tool("mlir-opt");
    command.args([INPUT, &load(), &format!("--pass-pipeline=builtin.module({pipeline})")]);
    command
}

#[test]
fn a_pass_runs_among_mlirs_own() {
    let printed = mlir_opt("cse,func.func(probe-stamp{weight=4},canonicalize)").succeeds();
    assert_eq!(printed.stdout.matches("probe.stamp = \"label=plain weight=4 ").count(), 3);
    assert_eq!(printed.stderr, "");
}

#[test]
fn the_pipeline_is_printed_back() {
    let mut command = mlir_opt("func.func(probe-stamp{label='a b'})");
    let printed = command.arg("--dump-pass-pipeline").succeeds();
    assert_contains(&printed.stderr, "probe-stamp{ink=black label=\"a b\" scale=0.5");
}

#[test]
fn help_lists_passes_and_options() {
    let help = tool("mlir-opt").args([&load(), "--help"]).succeeds().stdout;
    let help = help.split_whitespace().collect::<Vec<_>>().join(" ");
    for entry in [
        "--probe-stamp - Writes its options on each function.",
        "--ink=<Ink> - An enum. (`black` or `red`; default: black)",
        "--limit=<i32> - A number that may be absent.",
        "--tags=<string,...> - A list. (default: {})",
        "--weight=<u32> - A bounded number. (at most 9; default: 1)",
    ] {
        assert_eq!(help.matches(entry).count(), 1, "{entry}");
    }
    let bare = tool("mlir-opt").args([INPUT, &load(), "--probe-barrier"]).fails();
    assert_contains(&bare.stderr, "runs only from --pass-pipeline");
}

#[test]
fn statistics_are_summed_and_reported_on_request() {
    let printed = mlir_opt("func.func(probe-stamp)").arg("--mlir-pass-statistics").succeeds();
    let report = "probe-stamp\n  3 stamped - Functions that were stamped.\n";
    assert_eq!(printed.stderr.matches(report).count(), 1, "{}", printed.stderr);
}

#[test]
fn mistakes_end_with_a_message_and_no_output() {
    for (pipeline, message) in [
        ("probe-stamp", "restricted to 'func.func'"),
        ("func.func(probe-stamp{weight=10})", "option `weight` of `probe-stamp`"),
        ("func.func(probe-stamp{font=serif})", "option `font` was removed; there is one font"),
        ("probe-gone", "pass `probe-gone` was removed; use `probe-stamp`"),
        ("probe-mark", "runs on `func.func`, not on `builtin.module`"),
        ("probe-nowhere", "pass `probe-nowhere` is deprecated; it never worked"),
        ("func.func(probe-mishap)", "functions.mlir:1:1: error: pass `probe-mishap` failed"),
        ("func.func(probe-mishap{how=panic})", "error: pass `probe-mishap` panicked: out of ideas"),
    ] {
        let printed = mlir_opt(pipeline).fails();
        assert_contains(&printed.stderr, message);
        assert_eq!(printed.stdout, "");
    }
}

#[test]
fn former_flags_work_and_warn_once() {
    let pipeline = "probe-old-cse,func.func(probe-mark{mass=2},probe-stamp{mass=3 ink=crimson})";
    let printed = mlir_opt(pipeline).arg("--split-input-file").succeeds();
    assert_eq!(printed.stdout.matches("weight=3 ink=red").count(), 3);
    assert_eq!(
        printed.stderr,
        "warning: pass `probe-old-cse` was renamed; use `cse`\n\
         warning: pass `probe-mark` was renamed; use `probe-stamp`\n\
         warning: option `mass` was renamed; use `weight`\n\
         warning: option `ink` of `probe-stamp`: value `crimson` was renamed; use `red`\n",
    );
}

#[test]
fn loading_twice_is_reported_and_does_not_abort() {
    let printed = mlir_opt("func.func(probe-stamp)").arg(load()).succeeds();
    assert_contains(&printed.stderr, "a pass called `probe-stamp` is already registered");
    assert_lacks(&printed.stderr, "`cse`");
    assert_contains(&printed.stdout, "probe.stamp");
}
