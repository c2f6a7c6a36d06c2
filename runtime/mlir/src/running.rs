//! This module gives the body of a Rust pass what a C++ pass has through `this`: a way to fail, to
//! keep MLIR's analyses, and to run other passes.

use std::cell::RefCell;

use melior::ir::operation::OperationLike;
use melior::pass::OperationPassManager;
use mlir_sys::MlirPass;

use crate::ffi::{self, Sink};
use crate::pipeline::{Scratch, add_text, anchor_of};
use crate::runtime::Error;
use crate::{AddedPipeline, Failure, Registry, context};

thread_local! {
    /// The innermost Rust pass that this thread is running.
    static RUNNING: RefCell<Option<Running>> = const { RefCell::new(None) };
}

struct Running {
    pass: MlirPass,
    registry: Registry,
    has_errors: bool,
}

/// Calls `body` as the work of `pass`, which came from `registry`. Also returns whether `body`
/// emitted an [`error`](crate::error).
///
/// # Safety
///
/// MLIR is running `pass` on this thread.
pub(crate) unsafe fn as_pass<T>(
    pass: MlirPass,
    registry: Registry,
    body: impl FnOnce() -> T,
) -> (T, bool) {
    struct Restore(Option<Running>);
    impl Drop for Restore {
        fn drop(&mut self) {
            RUNNING.set(self.0.take());
        }
    }
    let _restore = Restore(RUNNING.replace(Some(Running { pass, registry, has_errors: false })));
    (body(), with_running(|running| running.has_errors) == Some(true))
}

fn with_running<T>(access: impl FnOnce(&mut Running) -> T) -> Option<T> {
    RUNNING.with_borrow_mut(|running| running.as_mut().map(access))
}

/// Makes the calling pass fail, whatever it returns.
pub(crate) fn note_error() {
    with_running(|running| running.has_errors = true);
}

/// The registry that the calling pass came from, with its provided values.
///
/// It is empty for a pass that came from a create function, and outside
/// [`Pass::run`](crate::Pass::run).
#[must_use]
pub fn registry() -> Registry {
    with_running(|running| running.registry.clone()).unwrap_or_default()
}

/// Says that this run of the calling pass changes no IR. MLIR then keeps its analyses, and does not
/// verify the operation afterwards.
///
/// It does nothing outside [`Pass::run`](crate::Pass::run), or on a thread that the pass started.
pub fn preserve_analyses() {
    if let Some(pass) = with_running(|running| running.pass) {
        // SAFETY: MLIR is running the pass on this thread.
        unsafe { ffi::passgenPassPreserveAnalyses(pass) }
    }
}

/// Runs pipeline text on `operation`, as [`run_passes`] does. Flags are looked up in `registry`,
/// then in [the pass's own](registry), then in MLIR's.
///
/// # Errors
///
/// If the text has a mistake, and those of [`run_passes`].
pub fn run_pipeline<'c: 'a, 'a>(
    operation: &impl OperationLike<'c, 'a>,
    registry: &Registry,
    text: &str,
) -> Result<AddedPipeline, Failure<'c>> {
    let registry = registry.or(self::registry());
    run_passes(operation, |manager| add_text(manager, &anchor_of(manager), &registry, text))
}

/// Runs, from inside a pass, the passes that `add` puts into a manager for `operation`.
///
/// `operation` is the calling pass's own, or one inside it that is isolated from above. The passes
/// are part of the outer run, so they are verified, timed and printed as its own passes are.
///
/// # Errors
///
/// If `add` or one of the passes fails, if a pass needs a dialect that is not loaded, or if the
/// caller is not a running pass. Also inside a pattern, and inside a walk that has entered
/// `operation`, since neither would learn what the passes erase.
pub fn run_passes<'c: 'a, 'a, T>(
    operation: &impl OperationLike<'c, 'a>,
    add: impl FnOnce(OperationPassManager) -> Result<T, Error>,
) -> Result<T, Failure<'c>> {
    let pass = with_running(|running| running.pass);
    let pass = pass.ok_or("only a running pass can run a nested pipeline")?;
    // SAFETY: the operation is valid.
    if unsafe { ffi::passgenHoldsTrackedOperations(operation.to_raw()) } {
        return Err("a nested pipeline cannot run on what a walk or a pattern is inside of".into());
    }
    let scratch = Scratch::new(operation.name().as_string_ref().as_str()?);
    let added = add(scratch.manager())?;
    let (manager, context) = (scratch.manager().to_raw(), context(operation).to_raw());

    // Other threads may be using the context, so no dialect can be loaded now.
    // SAFETY: the manager and the context are valid.
    let ((), unloaded) =
        Sink::collect(|sink| unsafe { ffi::passgenManagerFindUnloaded(manager, context, sink) });
    if !unloaded.is_empty() {
        let names = unloaded.trim_end().replace(' ', "`, `");
        return Err(
            format!("its nested pipeline needs `{names}` among the pass's `dialects`").into()
        );
    }

    // SAFETY: MLIR is running the pass on this thread, and checks that the operation is the pass's
    // to change.
    if unsafe { ffi::passgenPassRunPipeline(pass, manager, operation.to_raw()) } {
        Ok(added)
    } else {
        Err(Failure::at(operation.location(), "its nested pipeline failed"))
    }
}
