//! This module moves one lane's share of a matrix between memory and the lane's vector.

use passgen_mlir::melior::ir::attribute::{
    DenseI32ArrayAttribute, DenseI64ArrayAttribute, FloatAttribute, IntegerAttribute,
    StridedLayoutAttribute,
};
use passgen_mlir::melior::ir::r#type::MemRefType;
use passgen_mlir::melior::ir::{ShapedTypeLike, Type, Value};

use super::builder::Builder;
use super::layout::{Layout, Matrix, SIDE, Spacing};
use super::plan::Access;

pub fn load<'c: 'a, 'a>(
    builder: &Builder<'c, 'a>,
    layout: Layout,
    access: &Access<'c, 'a>,
) -> Value<'c, 'a> {
    let (context, matrix) = (builder.context, access.matrix);
    let (vector, scalar) = (layout.vector_type(context, matrix), matrix.element_type(context));
    let (view, step) = lane_view(builder, layout, access);
    if step == 1 && matrix != Matrix::AccumulatorF16 {
        return builder.value("vector.load", &[view, builder.index(0)], &[], vector);
    }

    let zero = [("value", FloatAttribute::new(context, scalar, 0.0).into())];
    let zero = builder.value("arith.constant", &[], &zero, scalar);
    let mut loaded = builder.value("vector.broadcast", &[zero], &[], vector);
    for (element, position) in (0..).zip(layout.positions(matrix)) {
        let value =
            builder.value("memref.load", &[view, builder.index(element * step)], &[], scalar);
        let position =
            [("static_position", DenseI64ArrayAttribute::new(context, &[position]).into())];
        loaded = builder.value("vector.insert", &[value, loaded], &position, vector);
    }
    loaded
}

pub fn store<'c: 'a, 'a>(
    builder: &Builder<'c, 'a>,
    layout: Layout,
    access: &Access<'c, 'a>,
    vector: Value<'c, 'a>,
) {
    let (context, matrix) = (builder.context, access.matrix);
    let (view, step) = lane_view(builder, layout, access);
    for (element, position) in (0..).zip(layout.positions(matrix)) {
        let position =
            [("static_position", DenseI64ArrayAttribute::new(context, &[position]).into())];
        let value =
            builder.value("vector.extract", &[vector], &position, matrix.element_type(context));
        builder.insert("memref.store", &[value, view, builder.index(element * step)], &[], &[]);
    }
}

/// A flat memref from this lane's first element to its last, and the distance between two of them.
///
/// `leadDimension` counts elements of the underlying buffer, so a matrix can run across the rows of
/// its memref, where no indices of that memref would be in bounds.
fn lane_view<'c: 'a, 'a>(
    builder: &Builder<'c, 'a>,
    layout: Layout,
    access: &Access<'c, 'a>,
) -> (Value<'c, 'a>, i64) {
    let context = builder.context;
    let spacing = layout.spacing(access.matrix, access.strides);
    let (buffer, corner) = first_element(builder, access);
    let start = lane_start(builder, layout, &spacing, corner);
    let length = (layout.element_count(access.matrix) - 1) * spacing.element + 1;

    let dynamic = MemRefType::dynamic_stride_or_offset();
    let strided = StridedLayoutAttribute::new(context, dynamic, &[1]).into();
    let source = access.memref_type;
    let view = MemRefType::new(source.element(), &[length], Some(strided), source.memory_space());
    let list = |value| DenseI64ArrayAttribute::new(context, &[value]).into();
    let attributes = [
        ("operandSegmentSizes", DenseI32ArrayAttribute::new(context, &[1, 1, 0, 0]).into()),
        ("static_offsets", list(dynamic)),
        ("static_sizes", list(length)),
        ("static_strides", list(1)),
    ];
    let view = builder.value("memref.reinterpret_cast", &[buffer, start], &attributes, view.into());
    (view, spacing.element)
}

/// The memref's underlying buffer, and the offset in it of the element that is indexed.
fn first_element<'c: 'a, 'a>(
    builder: &Builder<'c, 'a>,
    access: &Access<'c, 'a>,
) -> (Value<'c, 'a>, Value<'c, 'a>) {
    let (source, rank) = (access.memref_type, access.indices.len());
    // The results are the buffer, an offset, the sizes and the strides.
    let mut types =
        vec![MemRefType::new(source.element(), &[], None, source.memory_space()).into()];
    types.resize(2 + 2 * rank, Type::index(builder.context));
    let results = builder.insert("memref.extract_strided_metadata", &[access.memref], &[], &types);

    let terms = access.indices.iter().zip(&results[2 + rank..]);
    (
        results[0],
        terms.fold(results[1], |sum, (&index, &stride)| builder.advance(sum, index, stride)),
    )
}

/// The offset of this lane's first element, given that of the matrix.
fn lane_start<'c: 'a, 'a>(
    builder: &Builder<'c, 'a>,
    layout: Layout,
    spacing: &Spacing,
    corner: Value<'c, 'a>,
) -> Value<'c, 'a> {
    // Unlike a thread ID, the lane ID is right for every shape of workgroup.
    let index = Type::index(builder.context);
    let bound = [("upper_bound", IntegerAttribute::new(index, layout.lanes.into()).into())];
    let lane = builder.value("gpu.lane_id", &[], &bound, index);
    let side = builder.index(SIDE);

    let in_group = builder.on_indices("arith.remui", [lane, side]);
    let start = builder.advance(corner, in_group, builder.index(spacing.lane));
    if spacing.group == 0 {
        return start;
    }
    let group = builder.on_indices("arith.divui", [lane, side]);
    builder.advance(start, group, builder.index(spacing.group))
}
