//! This module walks over operations in a way that stays safe whatever the visitor erases.
//!
//! MLIR gives no notice when an operation is erased. So the walk records addresses, and finds each
//! address again in the live IR, from the root down, before dereferencing it.

use std::collections::{HashSet, VecDeque};
use std::iter::successors;

use melior::ir::operation::{OperationLike, OperationRefMut};
use melior::ir::{BlockLike, RegionLike};
use mlir_sys::{MlirBlock, MlirOperation};

use crate::{Failure, ffi};

/// Visits `operation` and all that it holds, innermost first, until `visit` fails.
///
/// `visit` may erase any operation or block inside `operation`, and `operation` itself once it is
/// given that. What was erased, or moved out of the operation that held it, is passed over. An
/// operation that `visit` creates may or may not be visited. Unlike with melior's own walks, a
/// panic fails the pass instead of aborting the process.
///
/// Each step looks for its operation in the enclosing blocks, so the time grows with the square of
/// a block's length. That shows from some ten thousand operations in one block.
///
/// # Errors
///
/// The first failure of `visit`.
pub fn walk<'c: 'a, 'a>(
    operation: OperationRefMut<'c, 'a>,
    mut visit: impl FnMut(OperationRefMut<'c, 'a>) -> Result<(), Failure<'c>>,
) -> Result<(), Failure<'c>> {
    Walk { root: operation.to_raw(), path: Vec::new(), visit: &mut visit }.enter(operation)
}

/// The addresses of an operation and its block when last seen. Either may since have been freed.
#[derive(Clone, Copy)]
struct Place {
    block: MlirBlock,
    operation: MlirOperation,
}

struct Walk<'v, 'c, 'a> {
    root: MlirOperation,
    /// The path from a child of the root down to the current operation.
    path: Vec<Place>,
    visit: &'v mut dyn FnMut(OperationRefMut<'c, 'a>) -> Result<(), Failure<'c>>,
}

impl<'c: 'a, 'a> Walk<'_, 'c, 'a> {
    /// Walks `operation`, which is alive and at the end of the path.
    fn enter(&mut self, operation: OperationRefMut<'c, 'a>) -> Result<(), Failure<'c>> {
        let mut pending = children(operation);
        if pending.is_empty() {
            return (self.visit)(operation);
        }
        let mut noted: HashSet<_> = pending.iter().map(|place| place.operation.ptr).collect();
        while let Some(place) = pending.pop_front() {
            self.path.push(place);
            if let Some(child) = self.current() {
                // An earlier visit may have put new operations ahead of the walk.
                let next = child.next_in_block_mut().map(OperationRefMut::to_raw);
                if let Some(operation) = next.filter(|next| noted.insert(next.ptr)) {
                    pending.push_front(Place { operation, ..place });
                }
                self.enter(child)?;
            }
            self.path.pop();
        }
        self.current().map_or(Ok(()), &mut self.visit)
    }

    /// The operation at the end of the path, if it and all its ancestors are still in their places.
    fn current(&self) -> Option<OperationRefMut<'c, 'a>> {
        let found = self.path.iter().try_fold(self.root, |parent, place| {
            // SAFETY: `parent` is the root or has just been found. The other addresses are only
            // compared.
            unsafe { ffi::passgenHolds(parent, place.block, place.operation) }
                .then_some(place.operation)
        });
        // SAFETY: the operation is the root, or was found inside it.
        found.map(|operation| unsafe { OperationRefMut::from_raw(operation) })
    }
}

fn children(operation: OperationRefMut) -> VecDeque<Place> {
    let mut places = VecDeque::new();
    for region in operation.regions() {
        for block in successors(region.first_block(), BlockLike::next_in_region) {
            let held = successors(block.first_operation_mut(), OperationLike::next_in_block_mut);
            places.extend(
                held.map(|child| Place { block: block.to_raw(), operation: child.to_raw() }),
            );
        }
    }
    places
}
