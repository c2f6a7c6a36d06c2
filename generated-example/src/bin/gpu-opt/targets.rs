//! This module picks the declared pipeline of each target, from `pipelines/`.

use clap::ValueEnum;
use generated_example as pipelines;
use passgen_mlir::melior::pass::PassManager;

use crate::Result;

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
    pub fn add_pipeline(self, manager: &PassManager, chip: Option<&str>) -> Result<()> {
        match self {
            #[cfg(feature = "rocdl")]
            Self::Rocdl => {
                let options = pipelines::GpuLowerToRocdlPipelineOptions::default();
                let options = options.chip(chip.unwrap_or("gfx942")).format("isa");
                Ok(pipelines::add_gpu_lower_to_rocdl_pipeline_with(manager, options)?)
            }
            #[cfg(feature = "nvvm")]
            Self::Nvvm => {
                let options = pipelines::GpuKernelsToNvvmOptions::default();
                let options = options.chip(chip.unwrap_or("sm_90")).format("isa");
                Ok(pipelines::add_gpu_kernels_to_nvvm_with(manager, options)?)
            }
            #[cfg(feature = "xevm")]
            Self::Xevm => {
                let options = pipelines::GpuKernelsToXevmOptions::default();
                let options = options.chip(chip.unwrap_or("pvc")).format("isa");
                Ok(pipelines::add_gpu_kernels_to_xevm_with(manager, options)?)
            }
            #[cfg(feature = "spirv")]
            Self::Spirv if chip.is_some() => Err("SPIR-V is not compiled for one chip".into()),
            #[cfg(feature = "spirv")]
            Self::Spirv => Ok(pipelines::add_gpu_lower_to_spirv_pipeline(manager)?),
        }
    }
}
