//! The `gpu-opt` tool, and the crate as a plugin of `mlir-opt`.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::process::Command;

use passgen_test_support::{Run, assert_contains, assert_lacks, kernel, scratch, tool};

fn gpu_opt(file: &str, arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gpu-opt"));
    command.arg(kernel(file)).args(arguments);
    command
}

#[test]
fn saxpy_becomes_assembly() {
    for (arguments, parts) in [
        (&["--target", "rocdl"][..], ["amdhsa--gfx942", "saxpy_kernel:", "s_endpgm"]),
        (&["--target", "rocdl", "--chip", "gfx1100"], ["--gfx1100", "v_mul_f32", "size32 1"]),
        (&["--target", "nvvm"], [".target sm_90", ".entry saxpy_kernel", "mul.rn.f32"]),
        (&["--target", "nvvm", "--chip", "sm_80"], [".target sm_80", "%tid.x", "add.rn.f32"]),
        (&["--target", "xevm"], ["OpEntryPoint Kernel", "\"saxpy_kernel\"", "OpFMul"]),
    ] {
        let printed = gpu_opt("saxpy.mlir", arguments).succeeds();
        for part in parts {
            assert_contains(&printed.stdout, part);
        }
        assert_lacks(&printed.stdout, "gpu.binary");
        assert_eq!(printed.stderr, "");
    }
}

#[test]
fn the_chips_are_those_of_llvm() {
    for (target, triple, prefix) in [("rocdl", "amdgcn", "gfx"), ("nvvm", "nvptx64", "sm_")] {
        let chips = |text: String| -> BTreeSet<String> {
            let is_chip = |word: &&str| word.starts_with(prefix) && !word.contains(['-', '.']);
            text.split([' ', '\n', '`']).filter(is_chip).map(str::to_owned).collect()
        };
        let help = tool("llc").args(["-mtriple", triple, "-mcpu=help"]).succeeds().stderr;
        let (processors, _) = help.split_once("Available features").unwrap();
        let ours = gpu_opt("saxpy.mlir", &["--target", target, "--chip", "none"]).fails().stderr;
        assert_eq!(chips(ours), chips(processors.to_owned()));
    }
}

#[test]
fn loops_and_views_become_assembly() {
    for (target, part) in [("rocdl", "s_cbranch"), ("nvvm", "bra"), ("xevm", "OpBranch")] {
        assert_contains(&gpu_opt("row-sum.mlir", &["--target", target]).succeeds().stdout, part);
    }
}

#[test]
fn a_shader_becomes_a_spirv_module_that_serializes() {
    let module = gpu_opt("shader.mlir", &["--target", "spirv"]).succeeds().stdout;
    assert!(module.starts_with("spirv.module"), "{module}");
    assert_contains(&module, "spirv.EntryPoint \"GLCompute\" @double");
    assert_contains(&module, "spirv.FAdd");

    let file = scratch("shader").join("shader.mlir");
    fs::write(&file, module).unwrap();
    tool("mlir-translate").args(["--no-implicit-module", "--serialize-spirv"]).arg(file).succeeds();
}

#[test]
fn a_pipeline_gives_what_mlir_opt_gives_with_and_without_the_plugin() {
    let pipeline = "--pass-pipeline=builtin.module(gpu-kernel-outlining,cse,\
        gpu.module(convert-gpu-to-nvvm{index-bitwidth=32 allowed-dialects=arith,memref},\
        convert-to-llvm{filter-dialects=ub}))";
    let stock = tool("mlir-opt").arg(kernel("saxpy.mlir")).arg(pipeline).succeeds().stdout;
    assert_contains(&stock, "nvvm.read.ptx.sreg.tid.x");

    let mut from_stdin = Command::new(env!("CARGO_BIN_EXE_gpu-opt"));
    from_stdin.args(["-", pipeline]).stdin(File::open(kernel("saxpy.mlir")).unwrap());
    assert_eq!(from_stdin.succeeds().stdout.trim_end(), stock.trim_end());

    let plugin = format!("--load-pass-plugin={}", crate::shared_library().display());
    let loaded = tool("mlir-opt").arg(kernel("saxpy.mlir")).args([&plugin, pipeline]).succeeds();
    assert_eq!((loaded.stdout, loaded.stderr), (stock, String::new()));
}

#[test]
fn the_flags_of_mlir_opt_work_too() {
    let flags = ["--gpu-lower-to-rocdl-pipeline=chip=gfx1100 format=isa", "--mlir-timing"];
    let printed = gpu_opt("saxpy.mlir", &flags).succeeds();
    assert_contains(&printed.stdout, "amdhsa--gfx1100");
    assert_contains(&printed.stderr, "Execution time report");

    let help = gpu_opt("saxpy.mlir", &["--help"]).succeeds().stdout;
    for flag in ["--target <TARGET>", "--rocdl-annotate-lane-id", "--split-input-file"] {
        assert_contains(&help, flag);
    }
    gpu_opt("saxpy.mlir", &["--target", "nvvm", "--cse"]).exits_with(2);
}

#[test]
fn a_bad_pipeline_is_shown_with_its_place() {
    let pipeline = "--pass-pipeline=cse,gpu.module(convert-gpu-to-rocdl{runtime=hip})";
    let printed = gpu_opt("lane.mlir", &[pipeline]).fails();
    assert_contains(&printed.stderr, "option `runtime` of `convert-gpu-to-rocdl`");
    assert_contains(&printed.stderr, "did you mean `HIP`?");
    assert_contains(&printed.stderr, &format!("{{runtime=hip}})\n{}^^^\n", " ".repeat(46)));
    assert_eq!(printed.stdout, "");
}

#[test]
fn bad_input_is_an_error() {
    let folder = scratch("gpu-opt-input");
    let (broken, empty) = (folder.join("broken.mlir"), folder.join("empty.mlir"));
    fs::write(&broken, "\nfunc.func @f() { nonsense }").unwrap();
    fs::write(&empty, "").unwrap();
    for (file, arguments, message) in [
        ("missing.mlir", &["--target", "nvvm"][..], "could not open input file"),
        (broken.to_str().unwrap(), &["--target", "nvvm"], "broken.mlir:2:18: error:"),
        (empty.to_str().unwrap(), &["--target", "nvvm"], "has no GPU kernels"),
        ("wmma.mlir", &["--target", "xevm"], "error:"),
        ("saxpy.mlir", &["--target", "rocdl", "--chip", "gfx999"], "gfx942"),
        ("saxpy.mlir", &["--target", "nvvm", "--chip", "gfx942"], "sm_90"),
        ("saxpy.mlir", &["--target", "xevm", "--chip", "sm_90"], "pvc"),
        ("shader.mlir", &["--target", "spirv", "--chip", "pvc"], "not compiled for one chip"),
    ] {
        assert_contains(&gpu_opt(file, arguments).fails().stderr, message);
    }
    gpu_opt("saxpy.mlir", &[]).exits_with(2);
    gpu_opt("saxpy.mlir", &["--target", "nvvm", "--pass-pipeline=cse"]).exits_with(2);
}
