//! This module holds the trait that the author of a pass implements, and helpers for its body.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::{self, Display};
use std::iter::successors;
use std::sync::{Mutex, PoisonError};

use melior::Context;
use melior::ir::Location;
use melior::ir::operation::{OperationLike, OperationRefMut};
use mlir_sys::MlirContext;

use crate::runtime::Definition;
use crate::{ffi, running};

/// The work of a pass written in Rust.
///
/// MLIR may run several instances at once on different operations, each built from the same
/// options. An instance must leave alone everything outside its operation.
#[diagnostic::on_unimplemented(
    message = "the pass `{Self}` is declared, but not implemented",
    label = "needs `impl passgen_mlir::Pass for {Self}`",
    note = "write `fn run<'c>(&mut self, operation: OperationRefMut<'c, '_>) -> Result<(), Failure<'c>>`"
)]
pub trait Pass: Definition + Send + 'static {
    /// Transforms one operation of the pass's anchor.
    ///
    /// # Errors
    ///
    /// A failure, like a panic, becomes an error diagnostic and stops the pipeline.
    fn run<'c>(&mut self, operation: OperationRefMut<'c, '_>) -> Result<(), Failure<'c>>;
}

/// Why a pass failed. Any string or error converts to one, so `?` works.
#[derive(Debug)]
pub struct Failure<'c> {
    pub(crate) message: String,
    /// Where to report the failure. `None` means the operation that the pass runs on.
    pub(crate) location: Option<Location<'c>>,
}

impl<'c> Failure<'c> {
    /// A failure that is reported at `location` rather than at the pass's own operation.
    pub fn at(location: Location<'c>, message: impl Display) -> Self {
        Self { message: message.to_string(), location: Some(location) }
    }
}

impl<E: Into<Box<dyn Error>>> From<E> for Failure<'_> {
    fn from(error: E) -> Self {
        let error = error.into();
        let causes = successors(Some(&*error), |&cause| cause.source()).map(ToString::to_string);
        Self { message: causes.collect::<Vec<_>>().join(": "), location: None }
    }
}

impl Display for Failure<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// Emits a warning, which goes to the context's diagnostic handlers. The pass goes on.
pub fn warn(location: Location<'_>, message: impl Display) {
    let message = message.to_string();
    // SAFETY: the location is valid, and the message outlives the call.
    unsafe { ffi::passgenEmitWarning(location.to_raw(), ffi::lend(&message)) }
}

/// Emits an error, so that a pass can report several. The pass goes on, and fails when it returns.
pub fn error(location: Location<'_>, message: impl Display) {
    running::note_error();
    let message = message.to_string();
    // SAFETY: the location is valid, and the message outlives the call.
    unsafe { ffi::passgenEmitError(location.to_raw(), ffi::lend(&message)) }
}

/// Whether `operation` is called `name`, such as `llvm.func`.
pub fn is_a<'c: 'a, 'a>(operation: &impl OperationLike<'c, 'a>, name: &str) -> bool {
    operation.name().as_string_ref().as_str() == Ok(name)
}

/// The context of `operation`, as the `&Context` that melior needs to build types and attributes.
pub fn context<'c: 'a, 'a>(operation: &impl OperationLike<'c, 'a>) -> &'c Context {
    // A `&Context` must point to a handle that outlives this call, so one handle is leaked for each
    // context address.
    static HANDLES: Mutex<BTreeMap<usize, &'static usize>> = Mutex::new(BTreeMap::new());
    const { assert!(size_of::<Context>() == size_of::<MlirContext>()) };

    // SAFETY: the operation is valid.
    let raw = unsafe { mlir_sys::mlirOperationGetContext(operation.to_raw()) };
    let address = raw.ptr.expose_provenance();
    let mut handles = HANDLES.lock().unwrap_or_else(PoisonError::into_inner);
    let handle = *handles.entry(address).or_insert_with(|| Box::leak(Box::new(address)));
    // SAFETY: a `Context` is exactly such a handle, as melior's own `ContextRef::to_ref` relies on.
    // The handle is never freed, and the context lives for `'c`.
    unsafe { &*std::ptr::from_ref(handle).cast::<Context>() }
}
