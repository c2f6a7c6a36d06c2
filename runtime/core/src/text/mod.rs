//! These modules read and write the text of options and pipelines.

pub mod mlir;
pub(crate) mod number;
pub mod parser;
pub(crate) mod pipeline;
pub(crate) mod quoting;
pub(crate) mod settings;
mod slips;
