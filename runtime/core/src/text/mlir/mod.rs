//! These modules predict how MLIR 22 treats option text, for code that hands text to MLIR's own
//! parser.
//!
//! That parser differs from passgen's: it has no escapes, trims inside quotes, separates options
//! only at a space, and counts a pipeline's braces even inside quotes. `parser` is the one model
//! of it. Each spelling and each warning is found by asking that model, not by rules of its own.

mod parser;
mod spelling;
mod warnings;

pub use spelling::{assignment, pipeline_assignment, untyped};
pub use warnings::{misprinted, misread, unbalanced};
