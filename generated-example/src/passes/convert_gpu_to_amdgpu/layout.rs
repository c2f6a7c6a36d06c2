//! This module says which lane holds which element of a matrix, in gfx11's 16x16x16 WMMA
//! instructions.
//!
//! With `W` lanes, the `i`th element of lane `L` is:
//!
//! | Matrix | Elements | Row | Column |
//! |---|---|---|---|
//! | A | 16 | `L % 16` | `i` |
//! | B | 16 | `i` | `L % 16` |
//! | Accumulator | `256 / W` | `i * (W / 16) + L / 16` | `L % 16` |
//!
//! An `f16` accumulator takes a 32-bit register for each element, and leaves half of it unused.

use passgen_mlir::melior::Context;
use passgen_mlir::melior::ir::Type;

/// The number of rows, and of columns, in every matrix.
pub const SIDE: i64 = 16;

/// A type of matrix that the instructions take.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Matrix {
    A,
    B,
    AccumulatorF16,
    AccumulatorF32,
}

impl Matrix {
    pub const ALL: [Self; 4] = [Self::A, Self::B, Self::AccumulatorF16, Self::AccumulatorF32];

    /// MLIR's C API cannot build or inspect `!gpu.mma_matrix`, so a matrix type is recognised by
    /// its text.
    pub fn gpu_type(self, context: &Context) -> Type<'_> {
        let spelling = match self {
            Self::A => r#"!gpu.mma_matrix<16x16xf16, "AOp">"#,
            Self::B => r#"!gpu.mma_matrix<16x16xf16, "BOp">"#,
            Self::AccumulatorF16 => r#"!gpu.mma_matrix<16x16xf16, "COp">"#,
            Self::AccumulatorF32 => r#"!gpu.mma_matrix<16x16xf32, "COp">"#,
        };
        Type::parse(context, spelling).expect("a gpu.module's context has the gpu dialect")
    }

    pub fn element_type(self, context: &Context) -> Type<'_> {
        if self == Self::AccumulatorF32 { Type::float32(context) } else { Type::float16(context) }
    }
}

/// How far apart in memory the rows, and the columns, of a matrix are.
#[derive(Clone, Copy)]
pub struct Strides {
    pub row: i64,
    pub column: i64,
}

/// The `i`th element of lane `L` is `L % 16 * lane + L / 16 * group + i * element` from the
/// matrix's first.
pub struct Spacing {
    pub lane: i64,
    pub group: i64,
    pub element: i64,
}

/// The choices that the layout depends on.
#[derive(Clone, Copy)]
pub struct Layout {
    pub lanes: u32,
    pub opselect: bool,
}

impl Layout {
    /// The type of one lane's share of `matrix`.
    pub fn vector_type(self, context: &Context, matrix: Matrix) -> Type<'_> {
        Type::vector(&[self.vector_length(matrix).unsigned_abs()], matrix.element_type(context))
    }

    fn vector_length(self, matrix: Matrix) -> i64 {
        self.element_count(matrix) * if matrix == Matrix::AccumulatorF16 { 2 } else { 1 }
    }

    /// The position in a lane's vector of each element that it holds.
    pub fn positions(self, matrix: Matrix) -> impl Iterator<Item = i64> {
        (0..self.element_count(matrix)).map(move |element| match matrix {
            Matrix::AccumulatorF16 => 2 * element + i64::from(self.opselect),
            _ => element,
        })
    }

    pub fn element_count(self, matrix: Matrix) -> i64 {
        match matrix {
            Matrix::A | Matrix::B => SIDE,
            Matrix::AccumulatorF16 | Matrix::AccumulatorF32 => SIDE / self.groups(),
        }
    }

    pub fn spacing(self, matrix: Matrix, Strides { row, column }: Strides) -> Spacing {
        match matrix {
            Matrix::A => Spacing { lane: row, group: 0, element: column },
            Matrix::B => Spacing { lane: column, group: 0, element: row },
            Matrix::AccumulatorF16 | Matrix::AccumulatorF32 => {
                Spacing { lane: column, group: row, element: self.groups() * row }
            }
        }
    }

    /// Groups of 16 lanes. Each holds a copy of A and of B, and its own rows of an accumulator.
    fn groups(self) -> i64 {
        i64::from(self.lanes) / SIDE
    }
}
