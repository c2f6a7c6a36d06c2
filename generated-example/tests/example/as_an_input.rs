//! `gpu-opt` and the plugin as inputs of passgen, whose passes in Rust have a `--help` of their own.

use std::process::Command;

use passgen_test_support::{
    Run, assert_contains, assert_lacks, kernel, passgen, scratch, tool_path,
};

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

/// The steps of MLIR alone, which cannot lower matrices for AMD.
const WITHOUT_MATRICES: &str = "rocdl-attach-target{chip=gfx1100},gpu.module(\
    convert-gpu-to-rocdl{chipset=gfx1100},reconcile-unrealized-casts),gpu-module-to-binary{format=isa}";

fn explain(steps: &str, name: &str) -> Command {
    let mut command = passgen();
    command.args(["explain", &format!("builtin.module({steps})")]).arg(kernel(name));
    command.args(["--opt", GPU_OPT]);
    command
}

#[test]
fn a_repair_adds_a_pass_that_only_this_tool_has() {
    let mut defined = explain(WITHOUT_MATRICES, "wmma.mlir");
    defined.arg("--defs").args(inputs());
    for mut command in [explain(WITHOUT_MATRICES, "wmma.mlir"), defined] {
        let pipeline = command.arg("--repair").succeeds().stdout;
        assert_contains(
            &pipeline,
            "gpu.module(convert-gpu-to-amdgpu{chipset=gfx1100},convert-gpu-to",
        );
        let mut compile = Command::new(GPU_OPT);
        compile.arg(kernel("wmma.mlir")).arg(format!("--pass-pipeline={}", pipeline.trim_end()));
        assert_contains(&compile.succeeds().stdout, "v_wmma_f32_16x16x16_f16");
    }
}

#[test]
fn each_pipeline_keeps_to_its_leaves_on_real_kernels() {
    for call in [
        "gpu-lower-to-rocdl-pipeline{chip=gfx942 format=isa}",
        "gpu-kernels-to-nvvm{chip=sm_80 format=isa}",
        "gpu-kernels-to-xevm{format=isa}",
        "gpu-lower-to-nvvm-pipeline{cubin-format=isa}",
    ] {
        let told = explain(call, "row-sum.mlir").arg("--defs").args(inputs()).succeeds().stdout;
        assert_contains(&told, "gpu-kernel-outlining");
        assert_contains(&told, "`gpu.binary`, ");
    }
}

#[test]
fn a_repair_keeps_the_name_of_a_pipeline_that_it_does_not_change() {
    let call = "gpu-lower-to-rocdl-pipeline{chip=gfx942 format=isa}";
    let mut command = explain(call, "saxpy.mlir");
    command.args(["--leaves=llvm,gpu.binary,gpu.launch_func", "--repair", "--defs"]).args(inputs());
    assert_contains(&command.succeeds().stdout, call);
}
