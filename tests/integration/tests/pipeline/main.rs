//! `passgen pipeline` against `mlir-opt`.

mod gpu;
mod passes;
mod spelling;
