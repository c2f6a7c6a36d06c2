//! This module holds the rewriter that walks and patterns share, and lends their closures to
//! `bridge/rewriting.cpp`.

use std::ffi::c_void;
use std::iter::successors;
use std::ops::Deref;
use std::panic::{self, AssertUnwindSafe};

use melior::RewriterBase;
use melior::ir::ValueLike;
use melior::ir::operation::{OperationLike, OperationRef, OperationRefMut, OperationResult};
use mlir_sys::{MlirOperation, MlirRewriterBase};

use crate::{Failure, ffi};

/// What a walk or a pattern changes IR with: melior's `RewriterBase`, and the two methods here. It
/// starts by inserting before the operation that it came with.
#[derive(Clone, Copy)]
pub struct Rewriter<'c, 'a> {
    base: RewriterBase<'c, 'a>,
    /// The operation that is walked, or that the patterns are applied to.
    root: MlirOperation,
}

impl<'c> Rewriter<'c, '_> {
    /// Changes `operation` in place, and tells the driver of patterns so.
    pub fn modify<T>(
        &self,
        operation: OperationRef<'c, '_>,
        change: impl FnOnce(OperationRefMut<'c, '_>) -> T,
    ) -> T {
        self.start_op_modification(operation);
        // SAFETY: the operation is valid, and a closure may change what its rewriter reaches.
        let result = change(unsafe { OperationRefMut::from_raw(operation.to_raw()) });
        self.finalize_op_modification(operation);
        result
    }

    /// Erases `operation` and all that it holds.
    ///
    /// # Errors
    ///
    /// If one of its results is in use, or if it is not inside the operation that the walk or the
    /// patterns were given. melior's `erase_op` checks neither.
    pub fn erase(&self, operation: OperationRef<'c, '_>) -> Result<(), Failure<'c>> {
        let mut parents = successors(operation.parent_operation(), OperationLike::parent_operation);
        let reason = if operation.results().any(is_used) {
            "a result of it is in use"
        } else if !parents.any(|parent| parent.to_raw().ptr == self.root.ptr) {
            "it is not inside the operation that is being rewritten"
        } else {
            self.erase_op(operation);
            return Ok(());
        };
        let name = operation.name();
        let message = format!("cannot erase `{}`: {reason}", name.as_string_ref().as_str()?);
        Err(Failure::at(operation.location(), message))
    }
}

impl<'c, 'a> Deref for Rewriter<'c, 'a> {
    type Target = RewriterBase<'c, 'a>;

    fn deref(&self) -> &Self::Target {
        &self.base
    }
}

fn is_used(value: OperationResult) -> bool {
    // SAFETY: the value is valid.
    unsafe { !mlir_sys::mlirOpOperandIsNull(mlir_sys::mlirValueGetFirstUse(value.to_raw())) }
}

/// Lets C++ call `closure` during `drive`. Its first argument tells patterns apart.
///
/// C++ cannot be unwound. So after a failure or a panic each call answers `when_stopped`, and the
/// failure is returned, or the panic resumed, once `drive` is done.
pub(crate) fn with_callback<'c: 'a, 'a, Answer: Copy, T>(
    root: MlirOperation,
    when_stopped: Answer,
    mut closure: impl FnMut(
        usize,
        OperationRef<'c, 'a>,
        Rewriter<'c, '_>,
    ) -> Result<Answer, Failure<'c>>,
    drive: impl FnOnce(ffi::Callback<Answer>) -> T,
) -> Result<T, Failure<'c>> {
    type Raw<'r, Answer> = &'r mut dyn FnMut(usize, MlirOperation, MlirRewriterBase) -> Answer;
    unsafe extern "C" fn call<Answer>(
        data: *mut c_void,
        index: usize,
        operation: MlirOperation,
        rewriter: MlirRewriterBase,
    ) -> Answer {
        // SAFETY: `data` is `raw` below, which outlives `drive` and is never called from itself.
        unsafe { (*data.cast::<Raw<Answer>>())(index, operation, rewriter) }
    }

    let mut stopped = None;
    let mut raw: Raw<Answer> = &mut |index, operation, rewriter| {
        if stopped.is_some() {
            return when_stopped;
        }
        // SAFETY: the bridge passes a live operation and rewriter.
        let (operation, base) =
            unsafe { (OperationRef::from_raw(operation), RewriterBase::from_raw(rewriter)) };
        let body = AssertUnwindSafe(|| closure(index, operation, Rewriter { base, root }));
        stopped = match panic::catch_unwind(body) {
            Ok(Ok(answer)) => return answer,
            Ok(Err(failure)) => Some(Ok(failure)),
            Err(payload) => Some(Err(payload)),
        };
        when_stopped
    };
    let result = drive(ffi::Callback { call, data: (&raw mut raw).cast() });
    match stopped {
        None => Ok(result),
        Some(Ok(failure)) => Err(failure),
        Some(Err(payload)) => panic::resume_unwind(payload),
    }
}
