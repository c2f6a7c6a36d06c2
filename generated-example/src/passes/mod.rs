//! These modules hold the example's passes that are written in Rust.

#[cfg(feature = "rocdl")]
mod convert_gpu_to_amdgpu;
mod func_attrs;
#[cfg(feature = "rocdl")]
mod lane_id;

pub use func_attrs::*;
#[cfg(feature = "rocdl")]
pub use lane_id::*;
