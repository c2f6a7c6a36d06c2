//! This module defines the plan that the check hands to the rewrite. A plan lists all that must
//! change, and carrying it out cannot be refused.

use passgen_mlir::melior::ir::r#type::MemRefType;
use passgen_mlir::melior::ir::{OperationRef, Value};

use super::layout::{Matrix, Strides};

#[derive(Default)]
pub struct Plan<'c, 'a> {
    /// Every result and block argument that is a matrix.
    pub values: Vec<(Value<'c, 'a>, Matrix)>,
    /// Every operation to replace.
    pub steps: Vec<(OperationRef<'c, 'a>, Step<'c, 'a>)>,
}

/// What a matrix operation does.
pub enum Step<'c, 'a> {
    Load(Access<'c, 'a>),
    Store(Access<'c, 'a>),
    Constant(Matrix),
    Compute {
        accumulator: Matrix,
    },
    /// The `arith` operation of this name, on each element.
    Arithmetic(&'static str, Matrix),
    /// From an `f16` accumulator to an `f32` one.
    Extend,
}

/// A matrix in memory.
pub struct Access<'c, 'a> {
    pub matrix: Matrix,
    pub memref: Value<'c, 'a>,
    pub memref_type: MemRefType<'c>,
    /// Where its first element is. The rest follow by `strides`, whatever the memref's shape.
    pub indices: Vec<Value<'c, 'a>>,
    pub strides: Strides,
}
