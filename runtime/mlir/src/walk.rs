//! This module walks over operations with a visitor that may fail, panic, and change the IR.

use melior::ir::operation::{OperationLike, OperationRef, WalkOrder, WalkResult};

use crate::rewriter::with_callback;
use crate::{Failure, Rewriter, ffi};

/// Visits `operation` and all that it holds, in time that is linear in their number.
///
/// `visit` answers how to go on: `Skip` leaves out what a pre-order walk would find inside the
/// visited operation, and `Interrupt` ends the walk. Through the rewriter it may erase or move any
/// operation or block inside `operation`. What it erases is not visited; what it creates or moves
/// may or may not be.
///
/// ```
/// # use passgen_mlir::melior::ir::operation::OperationRefMut;
/// # use passgen_mlir::{Failure, WalkOrder, WalkResult, is_a, walk};
/// fn drop_prints<'c>(function: OperationRefMut<'c, '_>) -> Result<(), Failure<'c>> {
///     walk(&function, WalkOrder::PostOrder, |operation, rewriter| {
///         if is_a(&operation, "vector.print") {
///             rewriter.erase(operation)?;
///         }
///         Ok(WalkResult::Advance)
///     })
/// }
/// ```
///
/// # Errors
///
/// The first failure of `visit`, which ends the walk.
///
/// # Panics
///
/// If `visit` does. That fails the calling pass, whereas melior's own walks abort the process.
pub fn walk<'c: 'a, 'a>(
    operation: &impl OperationLike<'c, 'a>,
    order: WalkOrder,
    mut visit: impl FnMut(OperationRef<'c, 'a>, Rewriter<'c, '_>) -> Result<WalkResult, Failure<'c>>,
) -> Result<(), Failure<'c>> {
    let root = operation.to_raw();
    with_callback(
        root,
        WalkResult::Interrupt,
        |_, operation, rewriter| visit(operation, rewriter),
        // SAFETY: the operation is valid, and the bridge uses the visitor only during the call.
        |visitor| unsafe { ffi::passgenWalk(root, order == WalkOrder::PreOrder, visitor) },
    )
}
