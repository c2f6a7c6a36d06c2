//! This module builds the pipeline of each target, from generated create functions alone.

use clap::ValueEnum;
use generated_example as passes;
use passgen_mlir::CreatedPass;
use passgen_mlir::melior::pass::PassManager;

use crate::{Result, chips};

#[derive(Clone, Copy, ValueEnum)]
pub enum Target {
    /// AMD
    #[cfg(feature = "rocdl")]
    Rocdl,
    /// NVIDIA
    #[cfg(feature = "nvvm")]
    Nvvm,
    /// Intel
    #[cfg(feature = "xevm")]
    Xevm,
    /// Vulkan
    #[cfg(feature = "spirv")]
    Spirv,
}

impl Target {
    pub fn add_passes(self, manager: &PassManager, chip: Option<&str>) -> Result<()> {
        manager.add_pass(passes::create_gpu_launch_sink_index_computations()?);
        manager.add_pass(passes::create_gpu_kernel_outlining()?);
        match self {
            #[cfg(feature = "rocdl")]
            Self::Rocdl => rocdl(manager, chips::known(chip.unwrap_or("gfx942"), chips::AMD)?),
            #[cfg(feature = "nvvm")]
            Self::Nvvm => nvvm(manager, chips::known(chip.unwrap_or("sm_90"), chips::NVIDIA)?),
            #[cfg(feature = "xevm")]
            Self::Xevm => xevm(manager, chips::known(chip.unwrap_or("pvc"), chips::INTEL)?),
            #[cfg(feature = "spirv")]
            Self::Spirv if chip.is_some() => Err("SPIR-V is not compiled for one chip".into()),
            #[cfg(feature = "spirv")]
            Self::Spirv => spirv(manager),
        }
    }
}

#[cfg(feature = "rocdl")]
fn rocdl(manager: &PassManager, chip: &str) -> Result<()> {
    // From gfx10 on, LLVM compiles for 32 lanes.
    let lanes = if chip.starts_with("gfx1") { 32 } else { 64 };
    let target = passes::RocdlAttachTargetOptions::default().chip(chip).wave64(lanes == 64);
    manager.add_pass(passes::create_rocdl_attach_target_with(target)?);
    let matrices = passes::ConvertGpuToAmdgpuOptions::default().chipset(chip).warp_size(lanes);
    let matrices = passes::create_convert_gpu_to_amdgpu_with(matrices)?;
    manager.nested_under("gpu.module").add_pass(matrices);
    let convert = passes::ConvertGpuToRocdlOptions::default().chipset(chip);
    let convert = passes::create_convert_gpu_to_rocdl_with(convert)?;
    // The conversion's bounds on lane IDs are wrong for 64 lanes, and loose for 32.
    let bounds = passes::RocdlAnnotateLaneIdOptions::default().wave_size(lanes);
    let bounds = passes::create_rocdl_annotate_lane_id_with(bounds)?;
    to_assembly(manager, [passes::create_convert_scf_to_cf()?, convert, bounds])
}

#[cfg(feature = "nvvm")]
fn nvvm(manager: &PassManager, chip: &str) -> Result<()> {
    let target = passes::NvvmAttachTargetOptions::default().chip(chip);
    manager.add_pass(passes::create_nvvm_attach_target_with(target)?);
    to_assembly(
        manager,
        [passes::create_convert_scf_to_cf()?, passes::create_convert_gpu_to_nvvm()?],
    )
}

#[cfg(feature = "xevm")]
fn xevm(manager: &PassManager, chip: &str) -> Result<()> {
    let target = passes::XevmAttachTargetOptions::default().chip(chip);
    manager.add_pass(passes::create_xevm_attach_target_with(target)?);
    let convert = passes::ConvertGpuToLlvmSpvOptions::default().use_64bit_index(true);
    let convert = passes::create_convert_gpu_to_llvm_spv_with(convert)?;
    // That conversion retypes block arguments but not the branches to them, so loops come later.
    let branches = passes::create_convert_scf_to_cf()?;
    to_assembly(manager, [convert, branches, passes::create_convert_to_llvm()?])
}

#[cfg(feature = "spirv")]
fn spirv(manager: &PassManager) -> Result<()> {
    let target = passes::SpirvAttachTargetOptions::default()
        .caps(["Shader"])
        .exts(["SPV_KHR_storage_buffer_storage_class"]);
    manager.add_pass(passes::create_spirv_attach_target_with(target)?);
    manager.nested_under("gpu.module").add_pass(passes::create_lower_affine()?);
    manager.add_pass(passes::create_convert_gpu_to_spirv()?);
    let modules = manager.nested_under("spirv.module");
    modules.add_pass(passes::create_spirv_lower_abi_attrs()?);
    modules.add_pass(passes::create_spirv_update_vce()?);
    Ok(())
}

/// Lowers each GPU module to the LLVM dialect with a target's `conversions`, and compiles it.
fn to_assembly<const N: usize>(manager: &PassManager, conversions: [CreatedPass; N]) -> Result<()> {
    let modules = manager.nested_under("gpu.module");
    modules.add_pass(passes::create_expand_strided_metadata()?);
    modules.add_pass(passes::create_lower_affine()?);
    for conversion in conversions {
        modules.add_pass(conversion);
    }
    modules.add_pass(passes::create_reconcile_unrealized_casts()?);
    modules.add_pass(passes::create_gpu_lower_func_attrs()?);
    let binary = passes::GpuModuleToBinaryOptions::default().format("isa");
    manager.add_pass(passes::create_gpu_module_to_binary_with(binary)?);
    Ok(())
}
