//! This module applies rewrite patterns that are Rust closures. melior's own patterns get raw
//! handles, cannot borrow or fail, and abort the process if they panic.

use std::cell::RefCell;
use std::ops::Deref;
use std::panic::{self, AssertUnwindSafe};
use std::{fmt, ptr, thread};

use melior::ir::operation::{OperationLike, OperationRef, OperationRefMut};
use melior::{GreedyRewriteDriverConfig, RewriterBase, create_op_rewrite_pattern};
use mlir_sys::{MlirOperation, MlirPatternRewriter};

use crate::{Failure, context};

type Rewrite<'c, 'p> =
    dyn for<'a> FnMut(OperationRef<'c, 'a>, Rewriter<'c, 'a>) -> Result<bool, Failure<'c>> + 'p;

/// Rewrite patterns for MLIR's greedy driver. They may borrow for `'p`, as from their pass.
///
/// ```
/// # use passgen_mlir::melior::ir::operation::{OperationLike, OperationRefMut};
/// # use passgen_mlir::{Failure, Patterns};
/// fn drop_copies<'c>(function: OperationRefMut<'c, '_>) -> Result<(), Failure<'c>> {
///     Patterns::new()
///         .on("demo.copy", |copy, rewriter| {
///             rewriter.replace_op_with_values(copy, &[copy.operand(0)?]);
///             Ok(true)
///         })
///         .apply(&function)
/// }
/// ```
#[derive(Default)]
#[must_use = "nothing happens until `apply` is called"]
pub struct Patterns<'c, 'p>(Vec<(String, Box<Rewrite<'c, 'p>>)>);

impl<'c, 'p> Patterns<'c, 'p> {
    /// Starts with no patterns.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a pattern for the operations called `name`. Earlier patterns are tried first.
    ///
    /// `rewrite` makes every change through the rewriter, which inserts before the operation, and
    /// returns whether it made one.
    pub fn on(
        mut self,
        name: &str,
        rewrite: impl for<'a> FnMut(OperationRef<'c, 'a>, Rewriter<'c, 'a>) -> Result<bool, Failure<'c>>
        + 'p,
    ) -> Self {
        self.0.push((name.to_owned(), Box::new(rewrite)));
        self
    }

    /// Rewrites and folds what `operation` holds, and erases dead code, until nothing changes.
    /// `operation` must be isolated from above, as that of a pass is.
    ///
    /// # Errors
    ///
    /// The first failure of a pattern, after which no other is tried, or if the IR does not settle.
    ///
    /// # Panics
    ///
    /// If a pattern does, once MLIR's driver has returned. That fails the calling pass.
    pub fn apply<'a>(&mut self, operation: &impl OperationLike<'c, 'a>) -> Result<(), Failure<'c>>
    where
        'c: 'a,
    {
        self.apply_with(operation, &GreedyRewriteDriverConfig::new())
    }

    /// Does what [`apply`](Self::apply) does, with other settings for the driver.
    ///
    /// # Errors
    ///
    /// Those of [`apply`](Self::apply).
    pub fn apply_with<'a>(
        &mut self,
        operation: &impl OperationLike<'c, 'a>,
        config: &GreedyRewriteDriverConfig,
    ) -> Result<(), Failure<'c>>
    where
        'c: 'a,
    {
        let context = context(operation);
        let (names, rewrites): (Vec<_>, _) =
            self.0.iter_mut().map(|(name, rewrite)| (name.as_str(), &mut **rewrite)).unzip();
        let run = RefCell::new(Run { rewrites, stopped: None });
        // melior takes only closures that borrow nothing, so they get `run` as an address.
        let address = ptr::from_ref(&run).cast::<()>();
        let patterns = names.iter().enumerate().map(|(index, name)| {
            let attempt = move |_, operation, rewriter| {
                // SAFETY: the pattern is destroyed below, before `run` is. MLIR calls it on this
                // thread, with a live operation and rewriter.
                unsafe {
                    let run = &*address.cast::<RefCell<Run>>();
                    run.borrow_mut().attempt(index, operation, rewriter)
                }
            };
            create_op_rewrite_pattern(name, 1, context, attempt, &[])
        });

        // melior's functions for these steps never free the patterns.
        // SAFETY: the set takes each pattern over, and gives them all to the frozen set. Both sets
        // are destroyed once, after their last use.
        let has_settled = unsafe {
            let set = mlir_sys::mlirRewritePatternSetCreate(context.to_raw());
            patterns
                .for_each(|pattern| mlir_sys::mlirRewritePatternSetAdd(set, pattern.into_raw()));
            let frozen = mlir_sys::mlirFreezeRewritePattern(set);
            mlir_sys::mlirRewritePatternSetDestroy(set);
            let (root, config) = (operation.to_raw(), config.to_raw());
            let result = mlir_sys::mlirApplyPatternsAndFoldGreedilyWithOp(root, frozen, config);
            mlir_sys::mlirFrozenRewritePatternSetDestroy(frozen);
            result.value != 0
        };
        match run.into_inner().stopped {
            Some(Ok(failure)) => Err(failure),
            Some(Err(payload)) => panic::resume_unwind(payload),
            None if has_settled => Ok(()),
            None => Err(Failure::at(operation.location(), "its patterns did not converge")),
        }
    }
}

impl fmt::Debug for Patterns<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.0.iter().map(|(name, _)| name)).finish()
    }
}

/// One application of some patterns.
struct Run<'r, 'c, 'p> {
    rewrites: Vec<&'r mut Rewrite<'c, 'p>>,
    /// The failure or panic that ended it. MLIR's driver cannot be stopped, so it runs dry instead.
    stopped: Option<thread::Result<Failure<'c>>>,
}

impl Run<'_, '_, '_> {
    /// Tries one pattern, and returns whether the IR may have changed.
    ///
    /// # Safety
    ///
    /// `operation` and `rewriter` are those that MLIR gave the pattern.
    unsafe fn attempt(
        &mut self,
        index: usize,
        operation: MlirOperation,
        rewriter: MlirPatternRewriter,
    ) -> bool {
        if self.stopped.is_some() {
            return false;
        }
        // SAFETY: the caller vouches for both, and the pattern cannot keep them.
        let (operation, rewriter) = unsafe {
            let rewriter = RewriterBase::from_raw(mlir_sys::mlirPatternRewriterAsBase(rewriter));
            (OperationRef::from_raw(operation), Rewriter(rewriter))
        };
        let rewrite = AssertUnwindSafe(|| self.rewrites[index](operation, rewriter));
        self.stopped = match panic::catch_unwind(rewrite) {
            Ok(Ok(has_changed)) => return has_changed,
            Ok(Err(failure)) => Some(Ok(failure)),
            Err(payload) => Some(Err(payload)),
        };
        // The pattern may have erased the operation, so MLIR must not offer it to the next.
        true
    }
}

/// What a pattern changes IR with: melior's `RewriterBase`, and [`modify`](Self::modify).
#[derive(Clone, Copy)]
pub struct Rewriter<'c, 'a>(RewriterBase<'c, 'a>);

impl<'c> Rewriter<'c, '_> {
    /// Changes `operation` in place, and tells the driver so.
    pub fn modify<T>(
        &self,
        operation: OperationRef<'c, '_>,
        change: impl FnOnce(OperationRefMut<'c, '_>) -> T,
    ) -> T {
        self.start_op_modification(operation);
        // SAFETY: the operation is valid, and a pattern may change what its rewriter reaches.
        let result = change(unsafe { OperationRefMut::from_raw(operation.to_raw()) });
        self.finalize_op_modification(operation);
        result
    }
}

impl<'c, 'a> Deref for Rewriter<'c, 'a> {
    type Target = RewriterBase<'c, 'a>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}
