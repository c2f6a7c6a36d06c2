//! Option and pipeline text.

pub(crate) mod pipeline;
mod quoting;
mod scalar;
pub(crate) mod settings;
