//! `rocdl-annotate-lane-id`

use std::fs;
use std::process::Command;

use generated_example::{
    ConvertGpuToRocdlOptions, RocdlAnnotateLaneIdOptions, create_convert_gpu_to_rocdl_with,
    create_rocdl_annotate_lane_id_with,
};
use passgen_mlir::melior::{ir::Module, pass::PassManager};
use passgen_test_support::{
    Language, Run, assert_contains, compiler, kernel, passgen, scratch, tool,
};

use crate::running::{Outcome, context, line, llvm_ir, mlir_opt, run};

const CONVERT: &str = "convert-gpu-to-rocdl{chipset=gfx1100}";

fn marked(start: i32, end: i32) -> String {
    format!("[{{llvm.noundef, llvm.range = #llvm.constant_range<i32, {start}, {end}>}}]")
}

/// Runs the pass on a function whose `body` can use `%all`, `%zero`, `%one` and `%unknown`.
fn annotate(options: &str, body: &str) -> Outcome {
    let body = body.replace(';', " : (i32, i32) -> i32\n");
    let ir = format!(
        "gpu.module @m {{ llvm.func @f(%unknown: i32) {{
           %all = llvm.mlir.constant(-1 : i32) : i32
           %zero = llvm.mlir.constant(0 : i32) : i32
           %one = llvm.mlir.constant(1 : i32) : i32
           {body}
           llvm.return
         }} }}"
    );
    let outcome = run(&ir, &format!("gpu.module(rocdl-annotate-lane-id{{{options}}})"));
    assert!(outcome.succeeded && outcome.diagnostics.is_empty(), "{outcome:?}");
    outcome
}

#[test]
fn the_plugin_narrows_the_range_and_it_reaches_llvm_ir() {
    let lower = |passes: &str| {
        mlir_opt(&format!("gpu.module({passes})")).arg(kernel("lane.mlir")).succeeds().stdout
    };
    assert_contains(line(&lower(CONVERT), "mbcnt.hi"), &marked(0, 64));
    let narrowed = lower(&format!("{CONVERT},rocdl-annotate-lane-id{{wave-size=32}}"));
    assert_contains(line(&narrowed, "mbcnt.hi"), &marked(0, 32));
    let call = "call noundef range(i32 0, 32) i32 @llvm.amdgcn.mbcnt.hi(";
    assert_contains(&llvm_ir("lane-id", &narrowed), call);
}

#[test]
fn each_range_is_exactly_what_the_lanes_count_after_conversion() {
    // A shuffle computes a lane ID too.
    let ir = "gpu.module @m { gpu.func @f(%x: i32) -> (index, i32) {
      %lane = gpu.lane_id
      %other, %valid = gpu.shuffle xor %x, %x, %x : i32
      gpu.return %lane, %other : index, i32
    } }";
    for wave_size in [32, 64] {
        let annotate = format!("rocdl-annotate-lane-id{{wave-size={wave_size}}}");
        let after = run(ir, &format!("gpu.module({CONVERT},{annotate})")).after;
        for (call, mask) in [("mbcnt.lo", u64::from(u32::MAX)), ("mbcnt.hi", u64::MAX)] {
            let counts = (0..wave_size).map(|lane| (mask & ((1 << lane) - 1)).count_ones());
            let exact = marked(0, counts.max().unwrap().cast_signed() + 1);
            let marked = after.lines().filter(|line| line.contains(call) && line.contains(&exact));
            assert_eq!(marked.count(), 2, "{call} with {exact} in:\n{after}");
        }
    }
}

#[test]
fn llvm_keeps_bit_five_of_each_count_in_a_wave_of_64_only() {
    let converted = "{res_attrs = [{llvm.range = #llvm.constant_range<i32, 0, 32>}]}";
    for (known, count) in [("", "%low"), (converted, "%low"), (converted, "%id")] {
        let ir = format!(
            "gpu.module @m {{ llvm.func @f() -> i32 {{
               %all = llvm.mlir.constant(-1 : i32) : i32
               %zero = llvm.mlir.constant(0 : i32) : i32
               %bit = llvm.mlir.constant(32 : i32) : i32
               %low = rocdl.mbcnt.lo %all, %zero {known} : (i32, i32) -> i32
               %id = rocdl.mbcnt.hi %all, %low : (i32, i32) -> i32
               %upper = llvm.and {count}, %bit : i32
               llvm.return %upper : i32
             }} }}"
        );
        for (wave_size, expected) in [(64, " = and i32 %"), (32, "ret i32 0")] {
            let pipeline = format!("gpu.module(rocdl-annotate-lane-id{{wave-size={wave_size}}})");
            let file = scratch("lane-id-optimized").join("count.ll");
            fs::write(&file, llvm_ir("lane-id-count", &run(&ir, &pipeline).after)).unwrap();
            let optimized = tool("opt").args(["-O2", "-S"]).arg(file).succeeds();
            assert_contains(&optimized.stdout, expected);
        }
    }
}

#[test]
fn gpu_opt_bounds_lane_ids_by_the_wave_size_of_the_chip() {
    let file = scratch("lane-id-target").join("upper.mlir");
    let ir = "gpu.module @m { gpu.func @upper(%out: memref<index>) kernel {
      %lane = gpu.lane_id
      %bit = arith.constant 32 : index
      %upper = arith.andi %lane, %bit : index
      memref.store %upper, %out[] : memref<index>
      gpu.return
    } }";
    fs::write(&file, ir).unwrap();
    for (chip, has_upper_lanes) in [("gfx942", true), ("gfx1100", false)] {
        let mut gpu_opt = Command::new(env!("CARGO_BIN_EXE_gpu-opt"));
        gpu_opt.arg(&file).args(["--target", "rocdl", "--chip", chip]);
        let assembly = gpu_opt.succeeds().stdout;
        assert_eq!(assembly.contains("v_mbcnt"), has_upper_lanes, "{assembly}");
    }
}

#[test]
fn rust_c_and_gpu_opt_agree_with_the_plugin() {
    let pipeline = format!("gpu.module({CONVERT},rocdl-annotate-lane-id{{wave-size=32}})");
    let expected = mlir_opt(&pipeline).arg(kernel("lane.mlir")).succeeds().stdout;
    assert_contains(line(&expected, "mbcnt.hi"), &marked(0, 32));

    let context = context();
    let mut module =
        Module::parse(&context, &fs::read_to_string(kernel("lane.mlir")).unwrap()).unwrap();
    let manager = PassManager::new(&context);
    let kernels = manager.nested_under("gpu.module");
    let convert = ConvertGpuToRocdlOptions::default().chipset("gfx1100");
    kernels.add_pass(create_convert_gpu_to_rocdl_with(convert).unwrap());
    let annotate = RocdlAnnotateLaneIdOptions::default().wave_size(32);
    kernels.add_pass(create_rocdl_annotate_lane_id_with(annotate).unwrap());
    manager.run(&mut module).unwrap();
    assert_eq!(module.as_operation().to_string().trim(), expected.trim());

    let mut gpu_opt = Command::new(env!("CARGO_BIN_EXE_gpu-opt"));
    gpu_opt.arg(kernel("lane.mlir")).args(["--statistics", "--pass-pipeline", &pipeline]);
    let printed = gpu_opt.succeeds();
    assert_eq!(printed.stdout.trim(), expected.trim());
    assert_contains(&printed.stderr, "1 annotated");

    let headers = scratch("lane-id-header");
    let generate = ["generate", "generated-example/src/passes/lane_id.rs", "--emit", "c", "--out"];
    passgen().args(generate).arg(&headers).succeeds();
    let program = crate::c_api::build_with(compiler(Language::C99).arg("-I").arg(headers), "lane");
    let from_c = |wave_size| {
        let mut command = Command::new(&program);
        command.arg(kernel("lane.mlir")).arg(wave_size);
        command
    };
    assert_eq!(from_c("32").succeeds().stderr.trim(), expected.trim());
    assert_contains(&from_c("48").fails().stderr, "option `wave-size`");
}

#[test]
fn a_bad_wave_size_fails_before_anything_runs() {
    let printed = mlir_opt("gpu.module(rocdl-annotate-lane-id{wave-size=48})")
        .arg(kernel("lane.mlir"))
        .fails();
    for part in ["option `wave-size` of `rocdl-annotate-lane-id`", "32", "64"] {
        assert_contains(&printed.stderr, part);
    }
    assert_eq!(printed.stdout, "");
}

#[test]
fn a_lane_id_is_marked_whatever_makes_its_constants() {
    let calls = "%low = rocdl.mbcnt.lo %mask, %start; %id = rocdl.mbcnt.hi %mask, %low;";
    for (options, low_end, wave_size, constants) in [
        ("", 33, 64, "%mask = arith.constant -1 : i32 %start = arith.constant 0 : i32"),
        (
            "wave-size=32",
            32,
            32,
            "%mask = llvm.mlir.constant(0xffffffff : i32) : i32 %start = llvm.mlir.zero : i32",
        ),
    ] {
        let outcome = annotate(options, &format!("{constants} {calls}"));
        assert_contains(line(&outcome.after, "mbcnt.lo"), &marked(0, low_end));
        assert_contains(line(&outcome.after, "mbcnt.hi"), &marked(0, wave_size));
        assert_eq!(outcome.counts, [2]);
        let again =
            run(&outcome.after, &format!("gpu.module(rocdl-annotate-lane-id{{{options}}})"));
        assert_eq!((again.after, again.counts), (outcome.after, vec![0]));
    }
}

#[test]
fn other_counts_are_left_alone() {
    let outcome = annotate(
        "",
        "%a = rocdl.mbcnt.lo %unknown, %zero; %b = rocdl.mbcnt.lo %one, %zero;
         %c = rocdl.mbcnt.lo %all, %one; %d = rocdl.mbcnt.lo %all, %unknown;
         %e = rocdl.mbcnt.hi %all, %zero; %f = rocdl.mbcnt.hi %all, %unknown;
         %g = rocdl.mbcnt.hi %all, %a; %h = rocdl.mbcnt.hi %all, %c;
         %i = rocdl.mbcnt.hi %all, %e; %j = rocdl.mbcnt.lo %all, %e;",
    );
    assert_eq!(outcome.after, outcome.before);

    let masked = annotate("", "%low = rocdl.mbcnt.lo %all, %zero; %a = rocdl.mbcnt.hi %one, %low;");
    assert_eq!(line(&masked.after, "mbcnt.hi"), line(&masked.before, "mbcnt.hi"));
}

#[test]
fn a_range_only_narrows_and_other_attributes_stay() {
    for (known, expected) in [
        ((0, 16), (0, 16)),
        ((4, 100), (4, 33)),
        ((-8, 8), (0, 8)),
        ((8, 0), (8, 33)),
        ((-1, -1), (0, 33)),
        // No single range is their intersection with the lanes.
        ((20, 10), (20, 10)),
        ((40, 50), (40, 50)),
        ((0, 0), (0, 0)),
    ] {
        let range =
            |(start, end)| format!("llvm.range = #llvm.constant_range<i32, {start}, {end}>");
        let attributes = format!("{{demo.op, res_attrs = [{{llvm.inreg, {}}}]}}", range(known));
        let outcome = annotate("", &format!("%low = rocdl.mbcnt.lo %all, %zero {attributes};"));
        let expected =
            format!("{{demo.op, res_attrs = [{{llvm.inreg, llvm.noundef, {}}}]}}", range(expected));
        assert_contains(&outcome.after, &expected);
    }
}
