//! The help in `defs/` against what `mlir-opt` does, where MLIR does not do what a name suggests.
//!
//! Each test pairs words of the help with the behaviour that they describe, so that neither can
//! change alone.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use passgen_test_support::{Run, assert_contains, assert_lacks, passgen, scratch, tool};
use serde_json::Value;

use crate::running::{line, stock};

const DIVIDE_AND_ADD: &str = "%quotient = arith.divf %x, %y : f32
    %sum = arith.addf %quotient, %y : f32
    memref.store %sum, %out[] : memref<f32>";
const TANH: &str = "%tanh = math.tanh %x : f32  memref.store %tanh, %out[] : memref<f32>";
const ABI: &str = "spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [77, 1, 1]>";

/// Expects `words` in the help of `subject`, which is a pass's flag or `pass.option`.
#[track_caller]
fn assert_says(subject: &str, words: &str) {
    static DEFS: LazyLock<Value> = LazyLock::new(|| {
        serde_json::from_str(&passgen().args(["dump", "defs"]).succeeds().stdout).unwrap()
    });
    fn find<'a>(list: &'a Value, flag: &str) -> Option<&'a Value> {
        list.as_array()?.iter().find(|item| item["flag"] == flag)
    }
    let (flag, option) = subject.split_once('.').unwrap_or((subject, ""));
    let mut groups = DEFS["groups"].as_array().unwrap().iter();
    let pass = groups.find_map(|group| find(&group["passes"], flag)).unwrap();
    let help = match option {
        "" => &pass["description"],
        _ => &find(&pass["options"], option).unwrap()["help"],
    };
    assert_contains(&help.as_str().unwrap().replace('\n', " "), words);
}

#[track_caller]
fn after(ir: &str, pipeline: &str) -> String {
    stock(ir, pipeline).succeeds().stdout
}

#[track_caller]
fn refusal(ir: &str, pipeline: &str) -> String {
    stock(ir, pipeline).fails().stderr
}

/// A kernel whose `body` can use `%x`, `%y` and `%out`.
fn device(body: &str) -> String {
    format!(
        "gpu.module @m {{
           gpu.func @f(%x: f32, %y: f32, %out: memref<f32>) kernel {{ {body} gpu.return }}
         }}"
    )
}

/// A function that launches `body`, which can use `%one`.
fn launch(arguments: &str, body: &str) -> String {
    format!(
        "func.func @f({arguments}) {{
           %one = arith.constant 1 : index
           gpu.launch blocks(%bx, %by, %bz) in (%gx = %one, %gy = %one, %gz = %one)
                      threads(%tx, %ty, %tz) in (%sx = %one, %sy = %one, %sz = %one) {{
             {body}
             gpu.terminator
           }}
           return
         }}"
    )
}

/// The pipeline that compiles for `target`, with the options of its first and last passes.
fn compile(target: &str, attach: &str, binary: &str) -> String {
    let convert = match target {
        "xevm" => "convert-gpu-to-llvm-spv{use-64bit-index},convert-to-llvm".to_owned(),
        _ => format!("convert-gpu-to-{target}"),
    };
    format!(
        "{target}-attach-target{{{attach}}},gpu.module({convert},reconcile-unrealized-casts),\
         gpu-module-to-binary{{{binary}}}"
    )
}

/// The compiled code in a `gpu.binary`, without the target and properties ahead of it.
fn object(ir: &str) -> &str {
    ir.rsplit_once(" = \"").unwrap().1
}

/// A toolkit whose programs record their arguments in its file `log`, and then fail.
fn recording_toolkit(test: &str) -> PathBuf {
    let toolkit = scratch(test);
    for program in ["bin/ptxas", "llvm/bin/ld.lld", "bin/ocloc"].map(|path| toolkit.join(path)) {
        fs::create_dir_all(program.parent().unwrap()).unwrap();
        let script = format!("#!/bin/sh\necho \"$@\" > '{}/log'\nexit 1\n", toolkit.display());
        fs::write(&program, script).unwrap();
        fs::set_permissions(program, fs::Permissions::from_mode(0o755)).unwrap();
    }
    toolkit
}

/// Assembles LLVM IR into the file at `path`.
fn write_bitcode(path: &Path, ir: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path.with_extension("ll"), ir).unwrap();
    tool("llvm-as").arg(path.with_extension("ll")).arg("-o").arg(path).succeeds();
}

#[test]
fn nvidias_fast_and_ftz_reach_only_the_target_attribute() {
    // libdevice asks whether to flush subnormals in the way that this library does.
    let library = scratch("claims-reflect").join("reflect.bc");
    write_bitcode(
        &library,
        r#"@name = private constant [11 x i8] c"__CUDA_FTZ\00"
           declare i32 @__nvvm_reflect(ptr)
           define float @__nv_tanhf(float %x) {
             %ftz = call i32 @__nvvm_reflect(ptr @name)
             %result = sitofp i32 %ftz to float
             ret float %result
           }"#,
    );
    let toolkit = recording_toolkit("claims-ptxas");
    for flag in ["fast", "ftz"] {
        assert_says(&format!("nvvm-attach-target.{flag}"), "compiles the same code either way");
        for body in [DIVIDE_AND_ADD, TANH] {
            for format in ["isa", "llvm"] {
                let binary = format!("format={format} l={}", library.display());
                let [plain, flagged] = ["", flag]
                    .map(|attach| after(&device(body), &compile("nvvm", attach, &binary)));
                assert_contains(&flagged, &format!("#nvvm.target<flags = {{{flag}}}>"));
                assert_contains(object(&plain), if format == "isa" { ".entry f" } else { "BC" });
                assert_eq!(object(&plain), object(&flagged));
            }
        }
        let binary = format!("format=bin toolkit={}", toolkit.display());
        refusal(&device(DIVIDE_AND_ADD), &compile("nvvm", flag, &binary));
        let arguments = fs::read_to_string(toolkit.join("log")).unwrap();
        let flags: Vec<_> = arguments.split(' ').filter(|word| word.starts_with('-')).collect();
        assert_eq!(flags, ["-arch", "-o", "--opt-level"]);
    }
}

#[test]
fn amds_flags_reach_the_device_libraries_and_not_the_kernel() {
    assert_says(
        "rocdl-attach-target.fast",
        "daz, finite-only and unsafe-math on, and correct-sqrt off",
    );
    assert_says("rocdl-attach-target.wave64", "the real size stays as it is");

    // A math library that gives the value of each control constant as one digit of its result.
    let constants = [
        "daz_opt",
        "finite_only_opt",
        "unsafe_math_opt",
        "correctly_rounded_sqrt32",
        "wavefrontsize64",
    ];
    let globals =
        constants.map(|name| format!("@__oclc_{name} = external addrspace(4) constant i8\n"));
    let mut digits = vec!["%sum0 = add i32 0, 1\n".to_owned()];
    digits.extend(constants.iter().zip(1..).map(|(name, next)| {
        format!(
            "%byte{next} = load i8, ptr addrspace(4) @__oclc_{name}
             %digit{next} = zext i8 %byte{next} to i32
             %shifted{next} = shl i32 %sum{}, 4
             %sum{next} = add i32 %shifted{next}, %digit{next}\n",
            next - 1
        )
    }));
    let toolkit = scratch("claims-rocm");
    let library = format!(
        "{} define float @__ocml_tanh_f32(float %x) {{
           {} %result = bitcast i32 %sum5 to float
           ret float %result
         }}",
        globals.concat(),
        digits.concat()
    );
    write_bitcode(&toolkit.join("amdgcn/bitcode/ocml.bc"), &library);

    let binary = format!("format=isa toolkit={}", toolkit.display());
    let assembly = |body, flags| after(&device(body), &compile("rocdl", flags, &binary));
    let plain = assembly(DIVIDE_AND_ADD, "");
    assert_contains(object(&plain), "v_div_fixup_f32");
    for (flags, digits) in [
        ("", "0x100011"),
        ("daz", "0x110011"),
        ("finite-only", "0x101011"),
        ("unsafe-math", "0x100111"),
        ("correct-sqrt=false", "0x100001"),
        ("wave64=false", "0x100010"),
        ("fast", "0x111101"),
    ] {
        assert_contains(&assembly(TANH, flags), digits);
        assert_eq!(object(&assembly(DIVIDE_AND_ADD, flags)), object(&plain), "{flags}");
    }
}

#[test]
fn launch_sizes_need_rocms_device_libraries() {
    let no_libraries = format!("format=isa toolkit={}", scratch("claims-no-rocm").display());
    let pipeline = compile("rocdl", "", &no_libraries);
    let storing = |operation: &str| {
        format!(
            "gpu.module @m {{ gpu.func @f(%out: memref<index>) kernel {{
               %value = {operation}
               memref.store %value, %out[] : memref<index>
               gpu.return
             }} }}"
        )
    };
    for operation in ["gpu.block_dim", "gpu.grid_dim", "gpu.global_id"] {
        assert_says("convert-gpu-to-rocdl", operation);
        let ir = storing(&format!("{operation} x"));
        assert_contains(&refusal(&ir, &pipeline), "ROCm amdgcn bitcode path");
    }
    for operation in ["gpu.subgroup_id", "gpu.num_subgroups"] {
        assert_says("convert-gpu-to-rocdl", operation);
        let ir = storing(&format!("{operation} : index"));
        assert_contains(&refusal(&ir, &pipeline), "failed to legalize");
    }
    for operation in ["gpu.thread_id x", "gpu.block_id x", "gpu.lane_id"] {
        assert_contains(&after(&storing(operation), &pipeline), "s_endpgm");
    }
}

#[test]
fn only_nvidia_takes_tool_arguments_and_a_section() {
    assert_says("gpu-module-to-binary.opts", "AMD and Intel targets ignore them");
    assert_says("gpu-module-to-binary.section", "other targets ignore it");
    assert_says("xevm-attach-target.cmd-options", "runs no compiler that takes them");
    let ir = device(DIVIDE_AND_ADD);
    let toolkit = recording_toolkit("claims-tools");
    let binary = format!("format=bin opts=--marker toolkit={}", toolkit.display());
    after(&ir, &compile("xevm", "cmd-options=--marker", &binary));
    assert!(!toolkit.join("log").exists());
    for target in ["rocdl", "nvvm"] {
        refusal(&ir, &compile(target, "", &binary));
        let arguments = fs::read_to_string(toolkit.join("log")).unwrap();
        assert_eq!(arguments.contains("--marker"), target == "nvvm", "{arguments}");
    }
    for target in ["rocdl", "nvvm", "xevm"] {
        let compiled = after(&ir, &compile(target, "", "format=isa section=marker"));
        assert_eq!(compiled.contains("marker"), target == "nvvm", "{compiled}");
    }
}

#[test]
fn a_launch_must_be_outlined_to_become_async() {
    assert_says("gpu-async-region", "a `gpu.launch` is an error");
    let (ir, pass) = (launch("", ""), "func.func(gpu-async-region)");
    assert_contains(&refusal(&ir, pass), "replace with gpu.launch_func first");
    assert_contains(&after(&ir, &format!("gpu-kernel-outlining,{pass}")), "gpu.launch_func async");
}

#[test]
fn bare_host_pointers_reach_kernels_too() {
    assert_says("gpu-to-llvm.use-bare-pointers-for-host", "to kernels too");
    let ir = launch("%a: memref<4xindex>", "memref.store %tx, %a[%tx] : memref<4xindex>");
    let pipeline = "gpu-kernel-outlining,gpu.module(convert-gpu-to-nvvm),gpu-to-llvm{use-bare-pointers-for-host}";
    assert_eq!(line(&after(&ir, pipeline), "gpu.launch_func").matches("!llvm.ptr").count(), 1);
}

#[test]
fn only_the_first_three_dimensions_of_a_parallel_loop_are_mapped() {
    assert_says("gpu-map-parallel-loops.mapping-policy", "first three dimensions");
    let ir = "func.func @f(%n: index) {
      scf.parallel (%a, %b, %c, %d) = (%n, %n, %n, %n) to (%n, %n, %n, %n) step (%n, %n, %n, %n) {}
      return
    }";
    let mapped = after(ir, "func.func(gpu-map-parallel-loops{mapping-policy=innermost-first})");
    let processors = mapped.split("processor = ").skip(1).filter_map(|rest| rest.split(',').next());
    assert_eq!(processors.collect::<Vec<_>>(), ["block_z", "block_y", "block_x", "sequential"]);
}

#[test]
fn passes_leave_alone_what_their_help_says() {
    let guarded_nest = "func.func @f(%c: i1) {
      scf.if %c { affine.for %i = 0 to 4 { affine.for %j = 0 to 4 {} } }
      return
    }";
    let rank_zero = launch("%a: memref<index>", "memref.store %tx, %a[] : memref<index>");
    let vector_division = "llvm.func @f(%x: vector<2xf16>, %y: vector<2xf16>) -> vector<2xf16> {
      %quotient = llvm.fdiv %x, %y : vector<2xf16>
      llvm.return %quotient : vector<2xf16>
    }";
    let atomic_addition = "func.func @f(%x: f32, %a: memref<4xf32>, %i: i32) {
      amdgpu.raw_buffer_atomic_fadd %x -> %a[%i] : f32 -> memref<4xf32>, i32
      return
    }";
    for (flag, options, words, ir) in [
        ("convert-affine-for-to-gpu", "", "not one inside an `scf.if`", guarded_nest),
        ("gpu-decompose-memrefs", "", "Memrefs of rank 0", &rank_zero),
        ("amdgpu-emulate-atomics", "chipset=gfx900", "unexpanded on gfx900", atomic_addition),
        ("amdgpu-emulate-atomics", "chipset=gfx906", "and gfx906", atomic_addition),
        ("llvm-optimize-for-nvvm-target", "", "Vectors and other types", vector_division),
    ] {
        assert_says(flag, words);
        assert_eq!(after(ir, &format!("any({flag}{{{options}}})")), after(ir, ""), "{flag}");
    }
    let expanded = after(atomic_addition, "any(amdgpu-emulate-atomics{chipset=gfx1030})");
    assert_contains(&expanded, "cmpswap");
}

#[test]
fn a_uniformly_masked_load_is_guarded_only_outside_buffer_memory() {
    assert_says("amdgpu-maskedload-to-load", "or a load from other memory");
    for (space, guarded) in [("", true), (", #amdgpu.address_space<fat_raw_buffer>", false)] {
        let ir = format!(
            "func.func @f(%a: memref<8xf16{space}>, %i: index, %on: i1, %else: vector<4xf16>)
                 -> vector<4xf16> {{
               %mask = vector.broadcast %on : i1 to vector<4xi1>
               %loaded = vector.maskedload %a[%i], %mask, %else
                   : memref<8xf16{space}>, vector<4xi1>, vector<4xf16> into vector<4xf16>
               return %loaded : vector<4xf16>
             }}"
        );
        let unmasked = after(&ir, "amdgpu-maskedload-to-load");
        assert_contains(&unmasked, "vector.load");
        assert_eq!(unmasked.contains("scf.if"), guarded, "{unmasked}");
    }
}

#[test]
fn gl_canonicalization_makes_clamps_and_leaves_lengths() {
    let ir = r#"spirv.func @f(%x: f32, %low: f32, %high: f32) -> f32 "None" {
      %above = spirv.FOrdLessThan %low, %x : f32
      %raised = spirv.Select %above, %x, %low : i1, f32
      %below = spirv.FOrdLessThan %raised, %high : f32
      %clamped = spirv.Select %below, %raised, %high : i1, f32
      %length = spirv.GL.Length %clamped : f32 -> f32
      spirv.ReturnValue %length : f32
    }"#;
    assert_says("spirv-canonicalize-gl", "or `spirv.GL.UClamp`. Use it");
    let simplified = after(ir, "spirv-canonicalize-gl");
    assert_contains(&simplified, "spirv.GL.FClamp");
    assert_contains(&simplified, "spirv.GL.Length");
}

#[test]
fn a_shaders_block_size_is_a_constant_and_its_module_is_not_serialized() {
    assert_says("convert-gpu-to-spirv", "a block size that the kernel declares becomes a constant");
    assert_says("spirv-attach-target", "only for the `Kernel` capability");
    let ir = format!(
        "gpu.module @m {{
           gpu.func @f() kernel attributes {{{ABI}}} {{ %size = gpu.block_dim x gpu.return }}
         }}"
    );
    let convert = |caps| format!("spirv-attach-target{{caps={caps}}},convert-gpu-to-spirv");
    assert_contains(&after(&ir, &convert("Shader")), "spirv.Constant 77");

    let finish = "spirv.module(spirv-lower-abi-attrs,spirv-update-vce)";
    let serialize =
        |caps| format!("{},{finish},gpu.module({finish}),gpu-module-to-binary", convert(caps));
    assert_contains(&refusal(&ir, &serialize("Shader")), "while serializing");
    assert_contains(&after(&ir, &serialize("Kernel,Addresses")), "gpu.binary");
}

#[test]
fn some_spirv_conversions_take_other_dialects_along() {
    let ir = "func.func @f(%x: f32) -> f32 { %sum = arith.addf %x, %x : f32 return %sum : f32 }";
    for flag in ["convert-scf-to-spirv", "convert-tensor-to-spirv"] {
        assert_says(flag, "operations are converted in the same run");
        let converted = after(ir, flag);
        assert_contains(&converted, "spirv.func");
        assert_contains(&converted, "spirv.FAdd");
    }
}

#[test]
fn subgroup_layouts_are_not_invented() {
    assert_says("xegpu-propagate-layout", "it gives lane layouts instead");
    let ir = r#"gpu.module @m [#xevm.target<chip = "pvc">] {
      gpu.func @f(%tile: vector<8x16xf32>, %out: !xegpu.tensor_desc<8x16xf32>) {
        %twice = arith.addf %tile, %tile : vector<8x16xf32>
        xegpu.store_nd %twice, %out[0, 0] : vector<8x16xf32>, !xegpu.tensor_desc<8x16xf32>
        gpu.return
      }
    }"#;
    let inferred = after(ir, "gpu.module(xegpu-propagate-layout{layout-kind=subgroup})");
    assert_contains(&inferred, "lane_layout");
    assert_lacks(&inferred, "sg_layout");
}
