//! Generated C functions and a plugin's entry points call this module to do their work.

use std::ffi::c_char;
use std::io::{self, Write as _};

use melior::pass::OperationPassManager;
pub use mlir_sys::{MlirOpPassManager, MlirPass};

use crate::runtime::{Error, c::guard};
use crate::{CreatedPass, Registry, ffi, global};

/// A generated `register_…` function.
pub type Register = fn(&mut Registry) -> Result<(), Error>;

/// The pass, or null with the reason as the thread's last error.
pub fn create(pass: impl FnOnce() -> Result<CreatedPass, Error>) -> MlirPass {
    guard(pass).map_or(ffi::NULL_PASS, |pass| pass.to_raw())
}

/// Whether `pipeline` was added to `manager`. If not, the reason is the thread's last error.
///
/// # Safety
///
/// `manager` is null or a live pass manager.
pub unsafe fn add(
    manager: MlirOpPassManager,
    pipeline: impl FnOnce(OperationPassManager<'static, 'static>) -> Result<(), Error>,
) -> bool {
    let added = guard(|| {
        if manager.ptr.is_null() {
            return Err(Error::new("the pass manager is null"));
        }
        // SAFETY: the caller vouches for the manager, and generated code does not keep it.
        pipeline(unsafe { OperationPassManager::from_raw(manager) })
    });
    added.is_some()
}

/// Publishes passes to MLIR's registry. A failure becomes the thread's last error.
pub fn register(passes: Register) {
    guard(|| crate::publish(&collect(&[passes])?));
}

/// Publishes a plugin's passes. Like a plugin that does not load, a failure is only reported.
pub fn load_plugin(name: &str, groups: &[Register]) {
    let published = ffi::contain(name, || global::publish_late(&collect(groups)?));
    if let Err(error) = published.flatten() {
        let _ = writeln!(io::stderr(), "error: plugin `{name}`: {error}");
    }
}

fn collect(groups: &[Register]) -> Result<Registry, Error> {
    let mut registry = Registry::new();
    groups.iter().try_for_each(|register| register(&mut registry))?;
    Ok(registry)
}

/// MLIR's `PassPluginLibraryInfo`.
#[repr(C)]
pub struct PluginInfo {
    api_version: u32,
    name: *const c_char,
    version: *const c_char,
    load: extern "C" fn(),
}

impl PluginInfo {
    /// `name` and `version` end in a zero byte.
    #[must_use]
    pub const fn new(name: &'static str, version: &'static str, load: extern "C" fn()) -> Self {
        Self { api_version: 1, name: name.as_ptr().cast(), version: version.as_ptr().cast(), load }
    }
}
