//! This module replaces a matrix operation with the vector operations that one lane performs for
//! it.

use passgen_mlir::melior::ir::attribute::{DenseI64ArrayAttribute, IntegerAttribute};
use passgen_mlir::melior::ir::operation::OperationLike;
use passgen_mlir::melior::ir::r#type::IntegerType;
use passgen_mlir::melior::ir::{OperationRef, Type, Value};

use super::builder::Builder;
use super::layout::{Layout, Matrix, SIDE};
use super::memory;
use super::plan::Step;

pub fn replace<'c: 'a, 'a>(operation: OperationRef<'c, 'a>, step: &Step<'c, 'a>, layout: Layout) {
    let builder = Builder::replacing(operation);
    let operands: Vec<_> = operation.operands().collect();
    let on_vectors = |name, matrix| {
        builder.value(name, &operands, &[], layout.vector_type(builder.context, matrix))
    };
    let result = match *step {
        Step::Load(ref access) => memory::load(&builder, layout, access),
        Step::Store(ref access) => {
            memory::store(&builder, layout, access, operands[0]);
            return builder.finish(&[]);
        }
        Step::Constant(matrix) => on_vectors("vector.broadcast", matrix),
        // The unused halves of an f16 accumulator are computed too, and never read.
        Step::Arithmetic(name, matrix) => on_vectors(name, matrix),
        Step::Compute { accumulator } => wmma(&builder, layout, &operands, accumulator),
        Step::Extend => extend(&builder, layout, operands[0]),
    };
    builder.finish(&[result]);
}

fn wmma<'c: 'a, 'a>(
    builder: &Builder<'c, 'a>,
    layout: Layout,
    operands: &[Value<'c, 'a>],
    accumulator: Matrix,
) -> Value<'c, 'a> {
    let integer =
        |value| IntegerAttribute::new(IntegerType::new(builder.context, 32).into(), value).into();
    let upper_half = layout.opselect && accumulator == Matrix::AccumulatorF16;
    let attributes = [
        ("m", integer(SIDE)),
        ("n", integer(SIDE)),
        ("k", integer(SIDE)),
        ("subwordOffset", integer(upper_half.into())),
    ];
    let result = layout.vector_type(builder.context, accumulator);
    builder.value("amdgpu.wmma", operands, &attributes, result)
}

/// Both accumulators give a lane the same elements, so dropping the unused halves aligns them.
fn extend<'c: 'a, 'a>(
    builder: &Builder<'c, 'a>,
    layout: Layout,
    halves: Value<'c, 'a>,
) -> Value<'c, 'a> {
    let context = builder.context;
    let used: Vec<_> = layout.positions(Matrix::AccumulatorF16).collect();
    let mask = [("mask", DenseI64ArrayAttribute::new(context, &used).into())];
    let packed = Type::vector(&[used.len() as u64], Type::float16(context));
    let packed = builder.value("vector.shuffle", &[halves, halves], &mask, packed);
    builder.value("arith.extf", &[packed], &[], layout.vector_type(context, Matrix::AccumulatorF32))
}
