//! `gpu-opt` and the plugin as inputs of passgen, whose passes in Rust have a `--help` of their own.

use std::process::Command;

use passgen_test_support::{Run, assert_contains, assert_lacks, passgen, scratch, tool_path};

use crate::shared_library;
use crate::site::inputs;

const GPU_OPT: &str = env!("CARGO_BIN_EXE_gpu-opt");

#[test]
fn every_pass_and_pipeline_in_the_help_is_read() {
    let help = Command::new(GPU_OPT).arg("--help").succeeds().stdout;
    let lines = help.lines().skip_while(|line| line.trim() != "Passes:");
    let lines = lines.take_while(|line| !line.starts_with("  -"));
    let mut flags: Vec<_> =
        lines.filter_map(|line| line.strip_prefix("      --")?.split(' ').next()).collect();
    flags.sort_unstable();
    let listed = passgen().args(["list", "--opt", GPU_OPT]).succeeds().stdout;
    assert_eq!(listed.lines().filter_map(|line| line.split(' ').next()).collect::<Vec<_>>(), flags);
    assert!(flags.contains(&"gpu-lower-to-rocdl-pipeline"));
}

#[test]
fn the_tool_tells_what_its_definitions_say() {
    let snapshot = scratch("gpu-opt-as-input").join("defined.json");
    std::fs::write(&snapshot, passgen().arg("dump").args(inputs()).succeeds().stdout).unwrap();
    let report =
        passgen().arg("diff").arg(&snapshot).arg(format!("tool:{GPU_OPT}")).succeeds().stdout;
    assert!(report.starts_with("## Additions"), "{report}");
    assert_lacks(&report, "- Option");

    let shown =
        passgen().args(["show", "gpu-lower-to-rocdl-pipeline", "--opt", GPU_OPT]).succeeds();
    assert_contains(&shown.stdout, "wave-size: optional<u32>");
}

#[test]
fn a_plugin_adds_its_passes_to_a_stock_tool() {
    let mut check = passgen();
    check.args(["pipeline", "--opt"]).arg(tool_path("mlir-opt"));
    let flags = "mlir-opt --rocdl-annotate-lane-id=wave-size=32";
    assert_contains(&check.arg(flags).fails().stderr, "has no pass called");
    let printed = check
        .arg(format!("--opt-arg=--load-pass-plugin={}", shared_library().display()))
        .succeeds();
    assert_eq!(
        printed.stdout,
        "builtin.module(gpu.module(rocdl-annotate-lane-id{wave-size=32}))\n"
    );
}
