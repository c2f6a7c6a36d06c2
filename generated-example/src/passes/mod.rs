//! The passes that are written in Rust.

#[cfg(feature = "rocdl")]
mod convert_gpu_to_amdgpu;
