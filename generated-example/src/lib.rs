//! This crate offers MLIR's GPU passes with typed options, generated from `defs/`, with a cargo
//! feature per target.
//!
//! As a shared library, this crate is both the C API of those passes and an `mlir-opt` plugin.
//!
//! ```
//! # #[cfg(feature = "rocdl")] {
//! use generated_example::{ConvertGpuToRocdlOptions, create_convert_gpu_to_rocdl_with};
//! use passgen_mlir::melior::{Context, pass::PassManager};
//!
//! let context = Context::new();
//! let manager = PassManager::new(&context);
//! let options =
//!     ConvertGpuToRocdlOptions::default().chipset("gfx942").allowed_dialects(["func", "arith"]);
//! manager.nested_under("gpu.module").add_pass(create_convert_gpu_to_rocdl_with(options)?);
//! # }
//! # Ok::<(), passgen_mlir::runtime::Error>(())
//! ```

mod passes;
#[cfg(feature = "rocdl")]
mod pipelines;

pub use passes::*;
pub use passgen_mlir;
use passgen_mlir::Registry;
use passgen_mlir::runtime::Error;

include!(concat!(env!("OUT_DIR"), "/passgen/mod.rs"));

passgen_mlir::plugin!(register_passes);

/// Registers every GPU pass and pipeline of this build.
///
/// # Errors
///
/// If `registry` already has one of their flags.
pub fn register_passes(registry: &mut Registry) -> Result<(), Error> {
    register_gpu_passes(registry)?;
    register_gpu_extras_passes(registry)?;
    #[cfg(feature = "nvvm")]
    register_gpunvvm_passes(registry)?;
    #[cfg(feature = "nvvm")]
    register_nvvm_pipelines_passes(registry)?;
    #[cfg(feature = "rocdl")]
    register_gpurocdl_passes(registry)?;
    #[cfg(feature = "rocdl")]
    register_rocdl_extras_passes(registry)?;
    #[cfg(feature = "rocdl")]
    register_wmma_passes(registry)?;
    #[cfg(feature = "rocdl")]
    register_rocdl_pipelines_passes(registry)?;
    #[cfg(feature = "spirv")]
    register_gpuspirv_passes(registry)?;
    #[cfg(feature = "spirv")]
    register_spirv_pipelines_passes(registry)?;
    #[cfg(feature = "xevm")]
    register_gpu_xe_vm_passes(registry)?;
    #[cfg(feature = "xevm")]
    register_xe_vm_pipelines_passes(registry)?;
    // The `Support` group is not registered, so pipeline text gets those passes from MLIR, with all
    // their options.
    Ok(())
}
