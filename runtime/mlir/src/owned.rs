//! This module wraps a pass so that dropping it frees it, which melior's pass type does not do.

use std::fmt;
use std::mem::ManuallyDrop;
use std::ops::Deref;

use melior::pass::OperationPassManager;

use crate::CreatedPass;
use crate::ffi::{self, Sink};
use crate::runtime::Error;

/// A pass that is freed when it is dropped, where a [`CreatedPass`] would leak.
///
/// Make one from the result of any create function: `create_cse().map(OwnedPass::from)`.
#[must_use = "a pass does nothing until it is added to a pass manager"]
pub struct OwnedPass(CreatedPass);

impl OwnedPass {
    /// Gives the pass to `manager`.
    ///
    /// # Errors
    ///
    /// If the pass runs on another operation than `manager` does, where melior's `add_pass` would
    /// abort the process. The pass is then freed.
    pub fn add_to(self, manager: OperationPassManager) -> Result<(), Error> {
        // SAFETY: the manager and the pass are valid, and the bridge takes the pass over.
        let (added, reason) = Sink::collect(|sink| unsafe {
            ffi::passgenManagerAdd(manager.to_raw(), self.release().to_raw(), sink)
        });
        added.then_some(()).ok_or_else(|| Error::new(reason))
    }

    /// Gives up ownership, for a call that takes melior's pass.
    #[must_use = "a pass that is not added to a pass manager leaks"]
    pub fn release(self) -> CreatedPass {
        // SAFETY: the pass is valid, and its old owner is never dropped.
        unsafe { CreatedPass::from_raw(ManuallyDrop::new(self).0.to_raw()) }
    }
}

impl From<CreatedPass> for OwnedPass {
    fn from(pass: CreatedPass) -> Self {
        Self(pass)
    }
}

impl Deref for OwnedPass {
    type Target = CreatedPass;

    fn deref(&self) -> &CreatedPass {
        &self.0
    }
}

impl fmt::Debug for OwnedPass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("OwnedPass").field(&self.to_raw().ptr).finish()
    }
}

impl Drop for OwnedPass {
    fn drop(&mut self) {
        // SAFETY: the pass is valid, and no pass manager owns it, since adding one consumes it.
        unsafe { ffi::passgenPassDestroy(self.to_raw()) }
    }
}
