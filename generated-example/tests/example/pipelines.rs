//! The declared pipelines of this crate, in a stock `mlir-opt` with the crate as its plugin.

use passgen_test_support::{Run, assert_contains, assert_lacks, kernel};

use crate::running::mlir_opt;

fn lower_to_rocdl(file: &str, options: &str) -> std::process::Command {
    let mut command = mlir_opt(&format!("gpu-lower-to-rocdl-pipeline{{{options}}}"));
    command.arg(kernel(file));
    command
}

#[test]
fn the_rocdl_pipeline_takes_kernels_to_assembly() {
    for (file, chip, instruction) in
        [("wmma.mlir", "gfx1100", "v_wmma_f32_16x16x16_f16"), ("saxpy.mlir", "gfx942", "v_mul_f32")]
    {
        let printed = lower_to_rocdl(file, &format!("chip={chip} format=isa")).succeeds();
        assert_contains(&printed.stdout, &format!("amdhsa--{chip}"));
        assert_contains(&printed.stdout, instruction);
        assert_eq!(printed.stderr, "");
    }
}

#[test]
fn one_wave_size_reaches_the_target_its_features_and_the_lane_ids() {
    for (options, lanes) in [
        ("chip=gfx600", 64),
        ("chip=gfx942", 64),
        ("chip=gfx942 wave-size=64", 64),
        ("chip=gfx1010", 32),
        ("chip=gfx1100", 32),
        ("chip=gfx1100 wave-size=32", 32),
        ("chip=gfx1100 wave-size=64", 64),
        ("chip=gfx1201 wave-size=64", 64),
        ("chip=gfx1250", 32),
    ] {
        let mut command = lower_to_rocdl("lane.mlir", &format!("{options} format=isa"));
        let printed = command.arg("--mlir-print-ir-before=gpu-module-to-binary").succeeds();
        let (assembly, lowered) = (printed.stdout, printed.stderr);
        assert_contains(&assembly, &format!(".wavefront_size: {lanes}"));
        assert_contains(&lowered, &format!("features = \"+wavefrontsize{lanes}\""));
        assert_eq!(lowered.contains("no_wave64"), lanes == 32, "{options}");
        let lane_id = lowered.lines().find(|line| line.contains("rocdl.mbcnt.hi")).unwrap();
        assert_contains(lane_id, &format!("<i32, 0, {lanes}>"));
    }
}

#[test]
fn the_wave_size_decides_the_layout_of_matrices() {
    for (choice, accumulator) in [("", "vector<8xf32>"), ("wave-size=64", "vector<4xf32>")] {
        let mut command = lower_to_rocdl("wmma.mlir", &format!("chip=gfx1100 format=isa {choice}"));
        let printed = command.arg("--mlir-print-ir-before=gpu-module-to-binary").succeeds();
        assert_contains(&printed.stderr, &format!("{accumulator}) -> {accumulator}"));
        assert_contains(&printed.stdout, "v_wmma_f32_16x16x16_f16");
    }
}

#[test]
fn a_wave_size_that_the_chip_lacks_is_refused() {
    for (chip, lanes) in [("gfx942", 32), ("gfx1250", 64), ("gfx1251", 64)] {
        let options = format!("chip={chip} wave-size={lanes} format=isa");
        let printed = lower_to_rocdl("lane.mlir", &options).fails();
        assert_contains(&printed.stderr, &format!("`{chip}` has no wavefronts of {lanes} lanes"));
        assert_lacks(&printed.stdout, "gpu.binary");
    }
}
