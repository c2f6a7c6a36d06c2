//! Every option, set through its generated setter, reaches the real pass.

use std::collections::BTreeSet;

use generated_example::*;
use passgen_mlir::CreatedPass;
use passgen_mlir::runtime::{Error, Options};

use crate::{all_descriptors, printed};

/// Checks that `set` changes the printed pass by `expected` alone, and returns both flags.
fn check<O: Options>(
    create: fn(O) -> Result<CreatedPass, Error>,
    set: fn(O) -> O,
    expected: &'static str,
) -> (&'static str, &'static str) {
    let flag = O::descriptor().flag;
    let assignments = |options| -> BTreeSet<_> {
        let pass = printed(create(options).unwrap());
        let list = pass.strip_prefix(&format!("{flag}{{")).unwrap().strip_suffix('}').unwrap();
        list.split_whitespace().map(str::to_owned).collect()
    };
    let (before, after) = (assignments(O::default()), assignments(set(O::default())));
    assert_eq!(after.difference(&before).collect::<Vec<_>>(), [expected], "in {flag}");
    (flag, expected.split_once('=').unwrap().0)
}

macro_rules! cases {
    ($($create:ident { $($setter:ident($value:expr) => $expected:literal,)* })*) => {
        fn check_all() -> Vec<(&'static str, &'static str)> {
            vec![$($(check($create, |options| options.$setter($value), $expected),)*)*]
        }
    };
}

#[test]
fn each_option_shows_in_the_printed_pipeline() {
    let declared = all_descriptors()
        .flat_map(|pass| pass.options.iter().map(|option| (pass.flag, option.flag)));
    let declared: BTreeSet<_> = declared.collect();
    assert_eq!(BTreeSet::from_iter(check_all()), declared);
    assert_eq!(declared.len(), 85);
}

cases! {
    create_convert_affine_for_to_gpu_with {
        gpu_block_dims(2) => "gpu-block-dims=2",
        gpu_thread_dims(3) => "gpu-thread-dims=3",
    }
    create_convert_vector_to_gpu_with {
        use_nvgpu(true) => "use-nvgpu=true",
    }
    create_gpu_kernel_outlining_with {
        data_layout_str("#dlti.dl_spec<>") => "data-layout-str=#dlti.dl_spec<>",
    }
    create_gpu_map_parallel_loops_with {
        mapping_policy("innermost-first") => "mapping-policy=innermost-first",
    }
    create_gpu_module_to_binary_with {
        toolkit("/opt/kit") => "toolkit=/opt/kit",
        l(["a.bc", "b.bc"]) => "l={a.bc,b.bc}",
        opts("-v") => "opts=-v",
        format("isa") => "format=isa",
        section(".kernels") => "section=.kernels",
    }
    create_gpu_to_llvm_with {
        use_bare_pointers_for_host(true) => "use-bare-pointers-for-host=true",
        use_bare_pointers_for_kernels(true) => "use-bare-pointers-for-kernels=true",
        intersperse_sizes_for_kernels(true) => "intersperse-sizes-for-kernels=true",
    }
    create_sparse_gpu_codegen_with {
        num_threads(256) => "num-threads=256",
        enable_runtime_library(false) => "enable-runtime-library=false",
    }
    create_convert_gpu_to_nvvm_with {
        index_bitwidth(32) => "index-bitwidth=32",
        has_redux(true) => "has-redux=true",
        use_bare_ptr_memref_call_conv(true) => "use-bare-ptr-memref-call-conv=true",
        allow_pattern_rollback(false) => "allow-pattern-rollback=false",
        allowed_dialects(["func", "arith"]) => "allowed-dialects={func,arith}",
    }
    create_nvvm_attach_target_with {
        module("kernels.*") => "module=kernels.*",
        triple("a-b-c") => "triple=a-b-c",
        chip("sm_90") => "chip=sm_90",
        features("+feature") => "features=+feature",
        o(3) => "O=3",
        fast(true) => "fast=true",
        ftz(true) => "ftz=true",
        l(["a.bc", "b.bc"]) => "l={a.bc,b.bc}",
        ptxas_cmd_options("-v") => "ptxas-cmd-options=-v",
    }
    create_amdgpu_emulate_atomics_with {
        chipset("gfx942") => "chipset=gfx942",
    }
    create_convert_amdgpu_to_rocdl_with {
        chipset("gfx942") => "chipset=gfx942",
    }
    create_convert_arith_to_amdgpu_with {
        chipset("gfx942") => "chipset=gfx942",
        saturate_fp8_truncf(true) => "saturate-fp8-truncf=true",
        allow_packed_f16_round_to_zero(true) => "allow-packed-f16-round-to-zero=true",
    }
    create_convert_gpu_to_rocdl_with {
        chipset("gfx942") => "chipset=gfx942",
        index_bitwidth(32) => "index-bitwidth=32",
        use_bare_ptr_memref_call_conv(true) => "use-bare-ptr-memref-call-conv=true",
        runtime(Runtime::HIP) => "runtime=HIP",
        allowed_dialects(["func", "arith"]) => "allowed-dialects={func,arith}",
    }
    create_convert_math_to_rocdl_with {
        chipset("gfx942") => "chipset=gfx942",
    }
    create_rocdl_attach_target_with {
        module("kernels.*") => "module=kernels.*",
        triple("a-b-c") => "triple=a-b-c",
        chip("gfx1100") => "chip=gfx1100",
        features("+feature") => "features=+feature",
        abi("500") => "abi=500",
        o(3) => "O=3",
        wave64(false) => "wave64=false",
        fast(true) => "fast=true",
        daz(true) => "daz=true",
        finite_only(true) => "finite-only=true",
        unsafe_math(true) => "unsafe-math=true",
        correct_sqrt(false) => "correct-sqrt=false",
        l(["a.bc", "b.bc"]) => "l={a.bc,b.bc}",
    }
    create_convert_arith_to_spirv_with {
        emulate_lt_32_bit_scalar_types(false) => "emulate-lt-32-bit-scalar-types=false",
        emulate_unsupported_float_types(false) => "emulate-unsupported-float-types=false",
    }
    create_convert_cf_to_spirv_with {
        emulate_lt_32_bit_scalar_types(false) => "emulate-lt-32-bit-scalar-types=false",
        emulate_unsupported_float_types(false) => "emulate-unsupported-float-types=false",
    }
    create_convert_func_to_spirv_with {
        emulate_lt_32_bit_scalar_types(false) => "emulate-lt-32-bit-scalar-types=false",
        emulate_unsupported_float_types(false) => "emulate-unsupported-float-types=false",
    }
    create_convert_gpu_to_spirv_with {
        use_64bit_index(true) => "use-64bit-index=true",
    }
    create_convert_index_to_spirv_with {
        use_64bit_index(true) => "use-64bit-index=true",
    }
    create_convert_memref_to_spirv_with {
        bool_num_bits(32) => "bool-num-bits=32",
        use_64bit_index(true) => "use-64bit-index=true",
    }
    create_convert_spirv_to_llvm_with {
        client_api(ClientAPI::Vulkan) => "client-api=Vulkan",
    }
    create_convert_tensor_to_spirv_with {
        emulate_lt_32_bit_scalar_types(false) => "emulate-lt-32-bit-scalar-types=false",
        emulate_unsupported_float_types(false) => "emulate-unsupported-float-types=false",
    }
    create_map_memref_spirv_storage_class_with {
        client_api("opencl") => "client-api=opencl",
    }
    create_spirv_attach_target_with {
        module("kernels.*") => "module=kernels.*",
        ver("v1.3") => "ver=v1.3",
        caps(["Shader", "Int8"]) => "caps={Shader,Int8}",
        exts(["SPV_KHR_8bit_storage"]) => "exts={SPV_KHR_8bit_storage}",
        client_api("Vulkan") => "client_api=Vulkan",
        vendor("AMD") => "vendor=AMD",
        device_type("CPU") => "device_type=CPU",
        device_id(7) => "device_id=7",
    }
    create_convert_gpu_to_llvm_spv_with {
        use_64bit_index(true) => "use-64bit-index=true",
    }
    create_convert_math_to_xevm_with {
        convert_arith(false) => "convert-arith=false",
    }
    create_xegpu_propagate_layout_with {
        print_analysis_only(true) => "print-analysis-only=true",
        layout_kind("inst") => "layout-kind=inst",
    }
    create_xevm_attach_target_with {
        module("kernels.*") => "module=kernels.*",
        triple("a-b-c") => "triple=a-b-c",
        chip("pvc") => "chip=pvc",
        o(3) => "O=3",
        l(["a.bc", "b.bc"]) => "l={a.bc,b.bc}",
        cmd_options("-v") => "cmd-options=-v",
    }
}
