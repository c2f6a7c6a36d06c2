//! `passgen pipeline` against `mlir-opt`.

mod passes;
mod spelling;
