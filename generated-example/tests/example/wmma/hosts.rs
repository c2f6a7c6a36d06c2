//! The pass reaches assembly, and runs in `gpu-opt`, in `mlir-opt` and from C.

use std::fs;
use std::process::Command;

use passgen_test_support::{
    Language, Run, assert_contains, assert_lacks, code_blocks, kernel, passgen, repository,
    scratch, tool,
};
use serde_json::Value;

use super::Setup;
use super::numbers::Float;

fn gpu_opt() -> Command {
    Command::new(env!("CARGO_BIN_EXE_gpu-opt"))
}

#[test]
fn every_kernel_becomes_assembly() {
    let file = scratch("wmma-assembly").join("kernels.mlir");
    for setup in Setup::all() {
        fs::write(&file, setup.kernels()).unwrap();
        let wave = if setup.lanes == 64 { "features=+wavefrontsize64" } else { "wave64=false" };
        let pipeline = format!(
            "--pass-pipeline=rocdl-attach-target{{chip=gfx1100 {wave}}},gpu.module({},\
            expand-strided-metadata,lower-affine,convert-scf-to-cf,\
            convert-gpu-to-rocdl{{chipset=gfx1100}},reconcile-unrealized-casts),\
            gpu-module-to-binary{{format=isa}}",
            setup.pass()
        );
        let printed = gpu_opt().arg(&file).arg(pipeline).succeeds().stdout;
        let assembly = printed.replace("\\0A", "\n").replace("\\09", " ");
        assert_contains(&assembly, &format!(".wavefront_size: {}", setup.lanes));
        assert_contains(&assembly, "ds_load");
        // Only this instruction tells the upper 32 lanes apart.
        assert_eq!(assembly.contains("v_mbcnt_hi"), setup.lanes == 64, "{setup:?}");

        let name = format!(" v_wmma_{}_16x16x16_f16 v[", setup.accumulator.name());
        let instructions: Vec<_> =
            assembly.lines().filter_map(|line| line.strip_prefix(&name)).collect();
        assert!(instructions.len() >= 9, "{setup:?}: {instructions:?}");
        for operands in instructions {
            let (first, last) = operands.split_once(']').unwrap().0.split_once(':').unwrap();
            let registers = last.parse::<usize>().unwrap() - first.parse::<usize>().unwrap() + 1;
            assert_eq!(registers, 256 / setup.lanes, "{setup:?}: {operands}");
            let upper_half = setup.opselect && setup.accumulator == Float::F16;
            assert_eq!(operands.contains("op_sel:[0,0,1]"), upper_half, "{setup:?}: {operands}");
        }
    }
}

#[test]
fn the_rocdl_target_lowers_matrices_on_gfx11_alone() {
    let compile = |chip: &str| {
        let mut command = gpu_opt();
        command.arg(kernel("wmma.mlir")).args(["--target", "rocdl", "--chip", chip]);
        command
    };
    for chip in ["1100", "1101", "1102", "1103", "1150", "1151", "1152", "1153"] {
        let assembly = compile(&format!("gfx{chip}")).succeeds().stdout;
        assert_contains(&assembly, "v_wmma_f32_16x16x16_f16");
    }
    let error = compile("gfx942").fails().stderr;
    assert_contains(&error, "wmma.mlir:9:12: error: ");
    assert_contains(&error, "the chipset is `gfx942`, but must be one of gfx1100");
}

#[test]
fn the_example_runs_in_the_plugin() {
    let snapshot = passgen().args(["dump", "generated-example/wmma.toml"]).succeeds().stdout;
    let snapshot: Value = serde_json::from_str(&snapshot).unwrap();
    let example = &snapshot["groups"][0]["passes"][0]["examples"][0];
    let file = scratch("wmma-example").join("example.mlir");
    fs::write(&file, example["input"].as_str().unwrap()).unwrap();

    let plugin = format!("--load-pass-plugin={}", crate::shared_library().display());
    let pass = format!("convert-gpu-to-amdgpu{{{}}}", example["options"].as_str().unwrap());
    let pipeline = format!("--pass-pipeline=builtin.module(gpu.module({pass}))");
    let output = tool("mlir-opt").arg(file).args([plugin, pipeline]).succeeds().stdout;
    assert_lacks(&output, "mma_matrix");
    for part in example["expect"].as_array().unwrap() {
        assert_contains(&output, part.as_str().unwrap());
    }
}

#[test]
fn lowered_operations_are_counted() {
    let arguments = ["--pass-pipeline=gpu.module(convert-gpu-to-amdgpu)", "--statistics"];
    let printed = gpu_opt().arg(kernel("wmma.mlir")).args(arguments).succeeds();
    assert_contains(&printed.stderr, "5 lowered");
}

#[test]
fn the_pass_runs_from_c() {
    let program = crate::c_api::build("wmma", Language::C99);
    let printed = Command::new(program).arg(kernel("wmma.mlir")).succeeds();
    assert_contains(&printed.stdout, "option `warp-size` of `convert-gpu-to-amdgpu`");
    assert_contains(&printed.stderr, "vector<16xf16>, vector<16xf16>, vector<4xf32>");
}

#[test]
fn the_commands_in_the_manual_give_assembly() {
    let manual = fs::read_to_string(repository().join("docs/gpu-passes.md")).unwrap();
    let blocks = code_blocks(&manual, "sh");
    assert_eq!(blocks.len(), 2);
    for (block, lanes) in blocks.into_iter().zip([32, 64]) {
        let command = block.replace("cargo run -p generated-example --", "gpu-opt");
        let mut shell = Command::new("sh");
        shell.args(["-c", &command.replace("gpu-opt", "\"$0\""), env!("CARGO_BIN_EXE_gpu-opt")]);
        let assembly = shell.current_dir(repository()).succeeds().stdout;
        assert_contains(&assembly, "v_wmma_f32_16x16x16_f16");
        assert_contains(&assembly, &format!(".wavefront_size: {lanes}"));
    }
}
