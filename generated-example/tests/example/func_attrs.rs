//! `gpu-lower-func-attrs`

use std::fs;
use std::process::Command;

use passgen_test_support::{Run, assert_contains, assert_lacks, kernel, mlir_include, scratch};

use crate::running::{context, line, llvm_ir, mlir_opt, run, run_in, stock};

const PASS: &str = "gpu-lower-func-attrs";

fn function(attributes: &str) -> String {
    format!("llvm.func @f(%x: i32) attributes {{{attributes}}} {{ llvm.return }}")
}

/// Expects the pass to turn `ir` into `expected`, and to say nothing.
#[track_caller]
fn assert_becomes(ir: &str, expected: &str) {
    let outcome = run(ir, PASS);
    assert!(outcome.succeeded && outcome.diagnostics.is_empty(), "{outcome:?}");
    assert_eq!(outcome.after, run(expected, "").before);
}

/// The inherent attributes of `llvm.func`, from the installed MLIR's own definition.
fn inherent_names() -> Vec<String> {
    let ops = fs::read_to_string(mlir_include().join("mlir/Dialect/LLVMIR/LLVMOps.td")).unwrap();
    let (_, definition) = ops.split_once("def LLVM_LLVMFuncOp").unwrap();
    let (_, arguments) = definition.split_once("let arguments").unwrap();
    let names = arguments.split_once(';').unwrap().0.split(":$").skip(1);
    let names: Vec<_> =
        names.map(|rest| rest.split([',', '\n']).next().unwrap().to_owned()).collect();
    assert!(names.len() > 50, "{names:?}");
    names
}

#[test]
fn attributes_of_both_kinds_of_function_reach_llvm_ir() {
    let file = scratch("func-attrs").join("kernel.mlir");
    let ir = r#"gpu.module @m {
      func.func @helper() attributes {llvm.section = ".cold", llvm.always_inline} { return }
      gpu.func @entry() kernel attributes {
        known_block_size = array<i32: 64, 2, 1>, llvm.section = ".hot", llvm.no_inline
      } {
        func.call @helper() : () -> ()
        gpu.return
      }
    }"#;
    fs::write(&file, ir).unwrap();
    for (target, convention, block_size) in [
        ("rocdl", "amdgpu_kernel", r#""amdgpu-flat-work-group-size"="128,128""#),
        ("nvvm", "ptx_kernel", r#""nvvm.maxntid"="64,2,1""#),
    ] {
        let translate = |pipeline: String| {
            let lowered = mlir_opt(&pipeline).arg(&file).succeeds();
            assert_eq!(lowered.stderr, "");
            llvm_ir(&format!("func-attrs-{target}"), &lowered.stdout)
        };
        let lost = translate(format!("gpu.module(convert-gpu-to-{target})"));
        assert_lacks(&lost, "section");
        assert_lacks(&lost, "inline");

        let kept = translate(format!("{PASS},gpu.module(convert-gpu-to-{target}),{PASS}"));
        for (function, parts) in [
            ("@helper() ", &[r#"section ".cold""#, "alwaysinline"][..]),
            ("@entry() ", &[r#"section ".hot""#, "noinline", convention, block_size]),
        ] {
            let header = line(&kept, function);
            let group = header.split(' ').find(|word| word.starts_with('#')).unwrap();
            let both = format!("{header}\n{}", line(&kept, &format!("attributes {group} ")));
            for part in parts {
                assert_contains(&both, part);
            }
        }
    }
}

#[test]
fn gpu_opt_compiles_a_kernel_into_its_section() {
    let mut gpu_opt = Command::new(env!("CARGO_BIN_EXE_gpu-opt"));
    let printed = gpu_opt.arg(kernel("lane.mlir")).args(["--target", "rocdl"]).succeeds();
    assert_contains(&printed.stdout, ".section\t.hot");
}

#[test]
fn kernel_markers_and_the_calling_convention_stay() {
    let ir = fs::read_to_string(kernel("lane.mlir")).unwrap();
    let ir = ir.replace("demo.tag", "known_block_size = array<i32: 64, 1, 1>, demo.tag");
    for (target, marker) in
        [("rocdl", "rocdl.kernel"), ("nvvm", "nvvm.kernel"), ("llvm-spv", "spir_kernelcc")]
    {
        let converted = run(&ir, &format!("gpu.module(convert-gpu-to-{target})")).after;
        assert_contains(&converted, marker);
        let bare = converted.replace("llvm.no_inline", "no_inline");
        assert_becomes(&converted, &bare.replace("llvm.section", "section"));
    }
}

#[test]
fn only_prefixed_inherent_names_move() {
    let others = "llvm.emit_c_interface, llvm.unheard_of = 1, llvm.llvm.section, demo.section = 2";
    let moved = "llvm.no_unwind, llvm.alignment = 16, llvm.no_nans_fp_math = false, \
        llvm.passthrough = [\"cold\"], llvm.work_group_size_hint = array<i32: 1, 2, 3>";
    let ir = function(&format!("{others}, {moved}"));
    assert_becomes(&ir, &function(&format!("{others}, {}", moved.replace("llvm.", ""))));
    assert_eq!(run(&ir, PASS).counts, [5, 0]);
}

#[test]
fn the_prefixed_value_replaces_an_inherent_one() {
    assert_becomes(
        &function(r#"section = "a", llvm.section = "b""#),
        &function(r#"section = "b""#),
    );
    let internal = function("llvm.linkage = #llvm.linkage<internal>");
    assert_becomes(&internal, "llvm.func internal @f(%x: i32) { llvm.return }");
}

#[test]
fn a_value_may_name_a_symbol_beside_the_function() {
    let comdat = "llvm.comdat @c { llvm.comdat_selector @s any }";
    assert_becomes(
        &format!("{comdat} {}", function("llvm.comdat = @c::@s")),
        &format!("{comdat} llvm.func @f(%x: i32) comdat(@c::@s) {{ llvm.return }}"),
    );
}

#[test]
fn a_fixed_attribute_may_be_restated() {
    let same = r#"llvm.sym_name = "f", llvm.function_type = !llvm.func<void (i32)>,
        llvm.CConv = #llvm.cconv<ccc>"#;
    assert_becomes(&function(same), &function(""));
}

#[test]
fn a_refusal_is_an_error_on_the_function_and_leaves_it_unchanged() {
    for (bad, says) in [
        (r#"llvm.sym_name = "g""#, "`llvm.sym_name` would change the function's name"),
        ("llvm.function_type = !llvm.func<void ()>", "would change the function's type"),
        ("llvm.CConv = #llvm.cconv<fastcc>", "would change the function's calling convention"),
        ("llvm.reqd_work_group_size = array<i32: 1, 1, 1>", "the function's block size"),
        ("llvm.section = 3 : i32", "`3 : i32` is the wrong kind of value for `llvm.section`"),
        ("llvm.section", "`unit` is the wrong kind of value for `llvm.section`"),
        ("llvm.no_inline = false", "`false` is the wrong kind of value for `llvm.no_inline`"),
        (r#"llvm.linkage = "internal""#, "wrong kind of value for `llvm.linkage`"),
        ("llvm.function_entry_count = 1 : i32", "64-bit signless integer"),
        ("llvm.no_inline", "no_inline and always_inline attributes are incompatible"),
        ("llvm.comdat = @missing", "invalid with `llvm.alignment`, `llvm.always_inline`, `llvm.co"),
    ] {
        let good = r#"section = "a", alignment = 4, llvm.alignment = 8, llvm.always_inline,
            reqd_work_group_size = array<i32: 8, 1, 1>, llvm.will_return"#;
        let outcome = run(&format!("\n{}", function(&format!("{good}, {bad}"))), PASS);
        assert!(!outcome.succeeded, "{bad}");
        assert_eq!((&outcome.after, &*outcome.counts), (&outcome.before, &[0, 0][..]));
        let on_function =
            |message: &String| message.starts_with("Error at 2: ") && message.contains(says);
        assert!(outcome.diagnostics.iter().any(on_function), "{:?}", outcome.diagnostics);
    }
}

#[test]
fn every_bad_function_is_reported_and_the_others_are_lowered() {
    let ir = "llvm.func @a() attributes {llvm.section = 1}
              llvm.func @b() attributes {llvm.no_unwind}
              llvm.func @c() attributes {llvm.no_unwind = 1}";
    let outcome = run(ir, PASS);
    assert_eq!(outcome.after, outcome.before.replace("{llvm.no_unwind}", "{no_unwind}"));
    let expected = [
        "Error at 1: `1 : i64` is the wrong kind of value for `llvm.section`",
        "Error at 3: `1 : i64` is the wrong kind of value for `llvm.no_unwind`",
        "Error at 0: pass `gpu-lower-func-attrs` failed: 2 functions were left unchanged",
    ];
    assert_eq!(outcome.diagnostics, expected);
}

#[test]
fn any_value_under_any_inherent_name_is_applied_or_refused() {
    let values = [
        "unit",
        "true",
        "7",
        "7 : i32",
        "1.5",
        "\"text\"",
        "@f",
        "i32",
        "[]",
        "[1]",
        "[{}]",
        "{}",
        "array<i32: 1>",
        "#llvm.linkage<common>",
    ];
    let context = context();
    for name in inherent_names() {
        for value in values {
            let outcome = run_in(&context, &function(&format!("llvm.{name} = {value}")), PASS);
            if outcome.succeeded {
                assert_eq!(outcome.counts, [1, 0], "{name} = {value}");
                assert_lacks(&outcome.after, &format!("llvm.{name} "));
            } else {
                assert_eq!(outcome.after, outcome.before);
            }
        }
    }
}

#[test]
fn it_runs_on_any_operation_and_reaches_any_depth() {
    let ir = "llvm.func @top() attributes {llvm.no_unwind}
              module { gpu.module @m { llvm.func @deep() attributes {llvm.no_unwind} } }
              func.func private @early() attributes {will_return}";
    for (pipeline, counts) in [
        (PASS.to_owned(), [2, 1]),
        (format!("llvm.func({PASS})"), [1, 0]),
        (format!("func.func({PASS})"), [0, 1]),
        (format!("builtin.module(builtin.module(gpu.module({PASS})))"), [1, 0]),
    ] {
        let outcome = run(ir, &pipeline);
        let left = ["llvm.no_unwind", "will_return"]
            .map(|name| outcome.after.matches(name).count() as u64);
        assert!(outcome.succeeded);
        assert_eq!((&*outcome.counts, left), (&counts[..], [2 - counts[0], 1 - counts[1]]));
    }
}

const UNCONVERTED: &str = r#"gpu.module @m {
  gpu.func @entry(%x: i32 {demo.argument}) kernel attributes {no_unwind, sym_visibility = "private",
      known_block_size = array<i32: 1, 1, 1>, llvm.no_inline, unheard_of} { gpu.return }
  func.func private @helper() attributes {no_inline, section = "a", llvm.section = "b"}
}"#;

#[test]
fn a_bare_name_is_dropped_with_a_warning_before_conversion() {
    let outcome = run(UNCONVERTED, PASS);
    // `no_inline` is inherent to `func.func`, and `sym_name` is discardable on `gpu.func`.
    let expected = UNCONVERTED.replace("no_unwind, ", "").replace(r#" section = "a","#, "");
    assert_eq!(outcome.after, run(&expected, "").before);
    let warnings = [
        "Warning at 2: dropped `no_unwind`; did you mean `llvm.no_unwind`?",
        "Warning at 4: dropped `section`; did you mean `llvm.section`?",
    ];
    assert_eq!(outcome.diagnostics, warnings);
    assert_eq!((outcome.succeeded, outcome.counts), (true, vec![0, 2]));
}

/// Expects `pipeline` to give the same with this pass ahead of it as alone, and returns the result.
#[track_caller]
fn assert_undisturbed(ir: &str, pipeline: &str) -> String {
    let outcome = run(ir, &format!("{PASS},{pipeline}"));
    assert!(outcome.succeeded && outcome.diagnostics.is_empty(), "{outcome:?}");
    assert_eq!(outcome.after, run(ir, pipeline).after);
    outcome.after
}

#[test]
fn a_shuffle_still_finds_its_subgroup_size() {
    for (kind, end, pipeline) in [
        ("gpu.func", "gpu.return", "gpu.module(convert-gpu-to-llvm-spv)"),
        ("func.func", "return", "gpu.module(convert-to-llvm,convert-gpu-to-llvm-spv)"),
    ] {
        let ir = format!(
            "gpu.module @m {{
               {kind} @f(%x: i32) -> i32 attributes {{intel_reqd_sub_group_size = 16 : i32}} {{
                 %width = arith.constant 16 : i32
                 %other, %valid = gpu.shuffle xor %x, %x, %width : i32
                 {end} %other : i32
               }}
             }}"
        );
        assert_contains(&assert_undisturbed(&ir, pipeline), "sub_group_shuffle_xor");
    }
}

#[test]
fn a_declared_built_in_keeps_its_calling_convention() {
    let ir = "gpu.module @m {
      func.func private @_Z7barrierj(i32) attributes {CConv = #llvm.cconv<spir_funccc>}
      gpu.func @f() kernel { gpu.barrier gpu.return }
    }";
    let after = assert_undisturbed(ir, "gpu.module(convert-to-llvm,convert-gpu-to-llvm-spv)");
    assert_contains(&after, "llvm.call spir_funccc @_Z7barrierj");
}

#[test]
fn bare_names_that_mlirs_own_passes_wrote_stay() {
    let ir = "func.func @f() { %token = async.execute { async.yield } return }";
    let arm = |option: &str| format!("func.func(enable-arm-streaming{{{option}}})");
    let mut writers = vec![("async-to-async-runtime".to_owned(), "passthrough")];
    writers.extend([
        (arm("streaming-mode=streaming"), "arm_streaming"),
        (arm("streaming-mode=streaming-locally"), "arm_locally_streaming"),
        (arm("streaming-mode=streaming-compatible"), "arm_streaming_compatible"),
        (arm("za-mode=new-za"), "arm_new_za"),
        (arm("za-mode=in-za"), "arm_in_za"),
        (arm("za-mode=out-za"), "arm_out_za"),
        (arm("za-mode=inout-za"), "arm_inout_za"),
        (arm("za-mode=preserves-za"), "arm_preserves_za"),
    ]);
    for (writer, name) in writers {
        let written = stock(ir, &writer).succeeds().stdout;
        assert_contains(&written, name);
        assert_becomes(&written, &written);
    }
}

#[test]
fn keep_bare_names_turns_only_that_off() {
    let ir = format!("{UNCONVERTED} {}", function("llvm.will_return"));
    let outcome = run(&ir, &format!("{PASS}{{keep-bare-names}}"));
    assert_eq!(outcome.after, outcome.before.replace("llvm.will_return", "will_return"));
    assert!(outcome.succeeded && outcome.diagnostics.is_empty(), "{outcome:?}");
}

#[test]
fn every_inherent_name_is_known_before_the_llvm_dialect_is_in_the_ir() {
    let of_func_func = ["sym_name", "sym_visibility", "function_type", "arg_attrs", "res_attrs"];
    let mut names = inherent_names();
    names.retain(|name| !of_func_func.contains(&name.as_str()) && name != "no_inline");
    let relied_on = ["intel_reqd_sub_group_size", "CConv", "passthrough"];
    names.retain(|name| !relied_on.contains(&name.as_str()) && !name.starts_with("arm_"));
    let outcome = run(&format!("func.func private @f() attributes {{{}}}", names.join(",")), PASS);
    assert_eq!(outcome.after, run("func.func private @f()", "").before);
    assert_eq!(outcome.diagnostics.len(), names.len());
}
