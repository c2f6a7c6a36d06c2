//! This module adds a pass to a pass manager under the operations that the pass runs on.

use melior::pass::OperationPassManager;

use crate::ffi::{self, lend};
use crate::inner::ANY;
use crate::runtime::Error;
use crate::{Manager, OwnedPass};

pub(crate) const MODULE: &str = "builtin.module";

/// The anchors that never stand directly in a module, each with the operation that holds it.
const HOLDERS: [(&str, &str); 3] = [
    ("gpu.func", "gpu.module"),
    ("spirv.ARM.Graph", "spirv.module"),
    ("spirv.func", "spirv.module"),
];

/// Appends `pass` to `manager`, nested under its anchor if that is not the manager's own.
///
/// In a module's manager, a pass on `func.func` becomes `func.func(pass)`, one on `gpu.func` becomes
/// `gpu.module(gpu.func(pass))`, and one on an interface that a module lacks becomes `any(pass)`.
///
/// # Errors
///
/// If the manager's operation does not hold the pass's, as a function holds no module and the
/// kernels of a `gpu.module` are no `func.func`. melior's `add_pass` aborts there. The pass is then
/// freed, and the manager is unchanged.
#[expect(clippy::needless_pass_by_value, reason = "a `Manager` is a reference or a handle")]
pub fn add_nested(manager: impl Manager, pass: impl Into<OwnedPass>) -> Result<(), Error> {
    let (pass, (manager, here)) = (pass.into(), manager.with_anchor());
    let nested = path(&pass, &here)?.iter().fold(manager, |outer, name| outer.nested_under(name));
    pass.add_to(nested)
}

/// The anchors from the operation `here` down to those that `pass` runs on.
fn path(pass: &OwnedPass, here: &str) -> Result<Vec<String>, Error> {
    // SAFETY: the pass is valid, and owns the name.
    let anchor = unsafe { ffi::bytes(ffi::passgenPassAnchor(pass.to_raw())) };
    let anchor = &*String::from_utf8_lossy(anchor);
    // SAFETY: the pass is valid, and `here` outlives the call.
    let is_refused = || unsafe { ffi::passgenPassRefuses(pass.to_raw(), lend(here)) };
    if here == ANY || anchor == here || (anchor.is_empty() && !is_refused()) {
        return Ok(Vec::new());
    }

    let holder = HOLDERS.iter().find(|(held, _)| *held == anchor).map(|&(_, holder)| holder);
    let holder = holder.filter(|holder| *holder != here);
    // A `func.func` may stand in a `gpu.module`, but no kernel is one.
    let misses_kernels = || {
        HOLDERS.iter().any(|&(_, holder)| holder == here)
            && !HOLDERS.contains(&(anchor, here))
            && is_function(anchor)
    };
    if here != MODULE
        && (anchor == MODULE || holder.is_some() || is_function(here) || misses_kernels())
    {
        let needed =
            if anchor.is_empty() { "an interface".to_owned() } else { format!("`{anchor}`") };
        return Err(Error::new(format!("a pass on {needed} cannot be nested in `{here}`"))
            .with_help(format!("add it to the manager of `{MODULE}`")));
    }
    let innermost = if anchor.is_empty() { ANY } else { anchor };
    Ok(holder.into_iter().chain([innermost]).map(str::to_owned).collect())
}

/// Whether `operation` is one of MLIR's functions.
pub(crate) fn is_function(operation: &str) -> bool {
    // SAFETY: `operation` outlives the call.
    unsafe { ffi::passgenIsFunction(lend(operation)) }
}

/// The manager for a pipeline on `anchor`. It is a nested one if `manager` nests by itself, as that
/// of a tool's bare flags does.
pub(crate) fn implicitly<'c, 'a>(
    manager: OperationPassManager<'c, 'a>,
    anchor: Option<&str>,
) -> OperationPassManager<'c, 'a> {
    // SAFETY: the manager is valid.
    let nests = unsafe { ffi::passgenManagerNestsImplicitly(manager.to_raw()) };
    let here = crate::pipeline::anchor_of(manager);
    let anchor = anchor.filter(|anchor| nests && here != ANY && *anchor != here);
    anchor.map_or(manager, |anchor| manager.nested_under(anchor))
}
