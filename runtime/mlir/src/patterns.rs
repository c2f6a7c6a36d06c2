//! This module applies rewrite patterns that are Rust closures. melior's own patterns get raw
//! handles, cannot borrow or fail, and abort the process if they panic.

use std::fmt;

use melior::ir::operation::{OperationLike, OperationRef};
use melior::{Context, GreedyRewriteDriverConfig};

use crate::ffi::{self, Sink, lend};
use crate::rewriter::with_callback;
use crate::runtime::suggest;
use crate::{Failure, Rewriter, context};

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
    /// returns whether it made one. Erasing the operation is a change, whatever it returns.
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
    /// The first failure of a pattern, after which no other is tried. Also if a pattern is for an
    /// operation that its loaded dialect lacks, or if the IR does not settle.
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
        self.0.iter().try_for_each(|(name, _)| check_name(context(operation), name))?;
        let (names, mut rewrites): (Vec<_>, Vec<_>) =
            self.0.iter_mut().map(|(name, rewrite)| (lend(name), rewrite)).unzip();
        let (root, config) = (operation.to_raw(), config.to_raw().ptr);
        let has_settled = with_callback(
            root,
            // MLIR's driver cannot be stopped, so after a failure it runs dry.
            false,
            |index, operation, rewriter| rewrites[index](operation, rewriter),
            // SAFETY: the operation, the names and the settings outlive the call, and the bridge
            // keeps none of its arguments.
            |patterns| unsafe {
                ffi::passgenApplyPatterns(root, names.as_ptr(), names.len(), config, patterns)
            },
        )?;
        has_settled
            .then_some(())
            .ok_or_else(|| Failure::at(operation.location(), "its patterns did not converge"))
    }
}

impl fmt::Debug for Patterns<'_, '_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.0.iter().map(|(name, _)| name)).finish()
    }
}

/// Refuses the name of an operation that cannot exist, whose pattern would silently never run. A
/// dialect that is not loaded may only be absent from this input.
fn check_name<'c>(context: &Context, name: &str) -> Result<(), Failure<'c>> {
    // SAFETY: the context is valid, and the name outlives the call.
    let lacks = |sink| unsafe { ffi::passgenDialectLacks(context.to_raw(), lend(name), sink) };
    let (is_lacking, others) = Sink::collect(lacks);
    let reason = match name.split_once('.') {
        None if !context.allow_unregistered_dialects() => "which names no dialect".to_owned(),
        Some((dialect, _)) if is_lacking => format!("which `{dialect}` does not have"),
        _ => return Ok(()),
    };
    let nearest = suggest::nearest(name, others.split_whitespace());
    let advice = nearest.map(|nearest| format!("; did you mean `{nearest}`?")).unwrap_or_default();
    Err(format!("it has a pattern for `{name}`, {reason}{advice}").into())
}
