//! Option and pipeline text.

pub mod mlir;
pub(crate) mod pipeline;
mod quoting;
mod scalar;
pub(crate) mod settings;
