//! This module writes values so that MLIR's own option parser reads them unchanged, or refuses
//! them. The model of that parser is in the runtime, which shares it with `passgen pipeline`.

pub use crate::runtime::mlir_text::{assignment, untyped};
