//! MLIR's process-wide pass registry.

use std::collections::BTreeSet;
use std::ffi::c_void;
use std::io::{self, Write as _};
use std::sync::{Mutex, PoisonError, RwLock, RwLockReadGuard};

use mlir_sys::{MlirPass, MlirStringRef};

use crate::ffi::{self, OwnedPass, Sink, lend};
use crate::runtime::{Error, Registration, Removed, Warning};
use crate::{CreatedPass, Registry, existing};

/// MLIR's registry has no lock of its own.
static LOCK: RwLock<()> = RwLock::new(());

/// Keeps this crate from registering passes.
pub(crate) fn read() -> RwLockReadGuard<'static, ()> {
    LOCK.read().unwrap_or_else(PoisonError::into_inner)
}

fn write<T>(change: impl FnOnce() -> T) -> T {
    let _registry = LOCK.write().unwrap_or_else(PoisonError::into_inner);
    change()
}

/// The caller holds the lock.
fn is_taken(flag: &str) -> bool {
    // SAFETY: `flag` outlives the calls.
    unsafe { ffi::passgenIsPass(lend(flag)) || ffi::passgenIsPipeline(lend(flag)) }
}

fn register_upstream() {
    write(|| {
        // The host program may have done it, and with assertions on, a second time aborts.
        if !(is_taken("buffer-deallocation-pipeline") && is_taken("gpu-lower-to-nvvm-pipeline")) {
            melior::utility::register_all_passes();
        }
    });
}

/// Asks MLIR's registry, and registers MLIR's own passes only if the answer would be no.
fn ask(question: impl Fn() -> bool) -> bool {
    let answer = || {
        let _registry = read();
        question()
    };
    answer() || {
        register_upstream();
        answer()
    }
}

pub(crate) fn has_pass(flag: &str) -> bool {
    // SAFETY: `flag` outlives the call.
    ask(|| unsafe { ffi::passgenIsPass(lend(flag)) })
}

pub(crate) fn has_pass_or_pipeline(flag: &str) -> bool {
    ask(|| is_taken(flag))
}

/// Adds the passes of `registry` to MLIR's global registry, where MLIR's own pipeline parser and
/// C++ code find them.
///
/// Call it before other threads parse pipelines: MLIR's registry has no lock.
///
/// # Errors
///
/// If the flag of a Rust pass is taken, or MLIR lacks a pass that is declared to exist. The other
/// passes are still added.
pub fn publish(registry: &Registry) -> Result<(), Error> {
    // MLIR's own come first, because MLIR aborts if it later finds one of their flags taken.
    register_upstream();
    publish_with(registry, |_| {})
}

/// Publishes into a host that has already registered its own passes and read its command line.
pub(crate) fn publish_late(registry: &Registry) -> Result<(), Error> {
    // SAFETY: `flag` outlives the call, and has just been registered.
    publish_with(registry, |flag| unsafe { ffi::passgenExplainBareFlag(lend(flag)) })
}

fn publish_with(registry: &Registry, added: fn(&str)) -> Result<(), Error> {
    let errors: Vec<_> = registry.iter().filter_map(|it| publish_pass(it, added).err()).collect();
    for &removed in registry.removed() {
        write(|| Redirect::Removed(removed).register(removed.flag, "Removed."));
    }
    match errors.as_slice() {
        [] => Ok(()),
        [only] => Err(only.clone()),
        _ => Err(Error::new(errors.iter().map(Error::to_string).collect::<Vec<_>>().join("\n"))),
    }
}

fn publish_pass(registration: &Registration<CreatedPass>, added: fn(&str)) -> Result<(), Error> {
    let pass = registration.descriptor();
    let former_flags = pass.history.former_flags;
    // For a pass that exists, this shows that MLIR has it and all its options.
    let prototype = OwnedPass(registration.create("", &mut Vec::new())?);
    let is_rust = crate::statistics(&prototype.0).is_some();
    write(|| {
        if is_rust {
            if let Some(flag) = [pass.flag].iter().chain(former_flags).find(|it| is_taken(it)) {
                return Err(Error::new(format!("a pass called `{flag}` is already registered")));
            }
            // SAFETY: it is a Rust pass with a free flag, and the bridge takes it over.
            unsafe { ffi::passgenRustPassRegister(prototype.release().to_raw()) };
            added(pass.flag);
        }
        for flag in former_flags {
            let summary = format!("The former flag of {}.", pass.flag);
            Redirect::Renamed(flag, registration.clone()).register(flag, &summary);
        }
        Ok(())
    })
}

/// A flag that is no longer a pass's own.
enum Redirect {
    Renamed(&'static str, Registration<CreatedPass>),
    Removed(Removed),
}

impl Redirect {
    /// Does nothing if MLIR still uses the flag. The caller holds the lock.
    fn register(self, flag: &str, summary: &str) {
        if !is_taken(flag) {
            let data = Box::into_raw(Box::new(self)).cast();
            // SAFETY: the strings are copied, and `data` is never freed, like the entry itself.
            unsafe { ffi::passgenRegisterRedirect(lend(flag), lend(summary), redirect, data) }
        }
    }

    fn create(&self, options: &[u8]) -> Result<CreatedPass, Error> {
        let (flag, registration) = match self {
            Self::Removed(removed) => return Err(removed.error("pass")),
            Self::Renamed(flag, registration) => (flag, registration),
        };
        let pass = registration.descriptor();
        let options = ffi::option_text(flag, options)?;
        let mut warnings = Vec::from_iter(pass.history.warning("pass", pass.flag, flag));
        let created = ffi::contain(pass.flag, || registration.create(options, &mut warnings));
        warn_once(&warnings);
        existing::mark_given(created.flatten()?, pass, options)
    }
}

unsafe extern "C" fn redirect(data: *const c_void, options: MlirStringRef, sink: Sink) -> MlirPass {
    // SAFETY: `data` is from `Redirect::register`; `options` and `sink` are this call's.
    unsafe {
        let created = (*data.cast::<Redirect>()).create(ffi::bytes(options));
        let created = created.map_err(|error| sink.send(&error.to_string()));
        created.map_or(ffi::NULL_PASS, |pass| pass.to_raw())
    }
}

/// Reports what turns up while MLIR parses a pipeline, when there is no context to report to. A
/// tool may parse the same text for each of its inputs.
pub(crate) fn warn_once(warnings: &[Warning]) {
    static SEEN: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    for warning in warnings {
        if SEEN.lock().unwrap_or_else(PoisonError::into_inner).insert(warning.to_string()) {
            let _ = writeln!(io::stderr(), "warning: {warning}");
        }
    }
}
