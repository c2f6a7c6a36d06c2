//! This module guards MLIR's process-wide pass registry with a lock, and publishes passes to it.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::ffi::c_void;
use std::io::{self, Write as _};
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, Once, PoisonError, RwLock};

use melior::pass::OperationPassManager;
use mlir_sys::{MlirOpPassManager, MlirStringRef};

use crate::ffi::{self, Sink, lend};
use crate::hosted::{self, OptionsHelp};
use crate::runtime::{Error, PassDescriptor, Registration, Removed, Warning};
use crate::{CreatedPass, OwnedPass, Registry, declared, existing, nesting};

/// Guards MLIR's registry, which has no lock of its own.
static LOCK: RwLock<()> = RwLock::new(());

/// The flags of the pipelines that this crate has put into MLIR's registry.
static PUBLISHED: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());

thread_local! {
    /// Whether this thread is reading the registry already, so that it must not wait for [`LOCK`].
    static IS_READING: Cell<bool> = const { Cell::new(false) };
}

/// The pipelines that MLIR registers along with its passes.
const UPSTREAM_PIPELINES: [&str; 5] = [
    "buffer-deallocation-pipeline",
    "gpu-lower-to-nvvm-pipeline",
    "gpu-lower-to-xevm-pipeline",
    "sparsifier",
    "tosa-to-linalg-pipeline",
];

/// Runs `body` while no thread can change MLIR's registry through this crate.
///
/// Put it around MLIR's own pipeline parser, such as melior's `parse_pass_pipeline`, if another
/// thread may meanwhile [`publish`] or create the process's first pass. MLIR's passes are
/// registered first. `body` may call this crate, but must not wait for another thread that does.
pub fn with_registry_locked<T>(body: impl FnOnce() -> T) -> T {
    register_upstream();
    read(body)
}

/// Keeps this crate from registering passes during `body`.
pub(crate) fn read<T>(body: impl FnOnce() -> T) -> T {
    // Taking the lock twice would deadlock with a writer that came in between.
    let _registry =
        (!IS_READING.get()).then(|| LOCK.read().unwrap_or_else(PoisonError::into_inner));
    as_reader(body)
}

pub(crate) fn as_reader<T>(body: impl FnOnce() -> T) -> T {
    struct Restore(bool);
    impl Drop for Restore {
        fn drop(&mut self) {
            IS_READING.set(self.0);
        }
    }
    let _restore = Restore(IS_READING.replace(true));
    body()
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

/// Registers MLIR's own passes once. Does nothing while this thread is reading the registry.
fn register_upstream() {
    static ONCE: Once = Once::new();
    let register = || {
        let taken = UPSTREAM_PIPELINES.into_iter().filter(|flag| is_taken(flag)).count();
        // With assertions on, MLIR aborts at any pipeline that the host has registered already.
        if taken == 0 || (taken < UPSTREAM_PIPELINES.len() && !ffi::passgenHasAssertions()) {
            melior::utility::register_all_passes();
        }
    };
    if !IS_READING.get() {
        ONCE.call_once(|| write(register));
    }
}

/// Puts `question` to MLIR's registry. If the answer is no, registers MLIR's passes and asks again.
fn ask(question: impl Fn() -> bool) -> bool {
    read(&question) || {
        register_upstream();
        read(&question)
    }
}

pub(crate) fn has_pass(flag: &str) -> bool {
    // SAFETY: `flag` outlives the call.
    ask(|| unsafe { ffi::passgenIsPass(lend(flag)) })
}

pub(crate) fn has_pass_or_pipeline(flag: &str) -> bool {
    ask(|| is_taken(flag))
}

/// The flags of MLIR's registry, with spaces between them.
pub(crate) fn flags() -> String {
    // SAFETY: the sink outlives the call.
    read(|| Sink::collect(|sink| unsafe { ffi::passgenListFlags(sink) })).1
}

/// The options of the pass or pipeline `flag` in MLIR's registry, with spaces between them.
pub(crate) fn options(flag: &str) -> String {
    // SAFETY: `flag` and the sink outlive the call.
    read(|| Sink::collect(|sink| unsafe { ffi::passgenListOptions(lend(flag), sink) })).1
}

/// Whether MLIR's registry has a pipeline called `flag` that this crate did not put there.
pub(crate) fn has_foreign_pipeline(flag: &str) -> bool {
    // SAFETY: `flag` outlives the call.
    ask(|| unsafe { ffi::passgenIsPipeline(lend(flag)) })
        && !PUBLISHED.lock().unwrap_or_else(PoisonError::into_inner).contains(flag)
}

/// Adds the passes and pipelines of `registry` to MLIR's global registry, where MLIR's own pipeline parser and
/// C++ code find them.
///
/// # Threads
///
/// MLIR's registry has no lock. This crate's own functions share one, so they can run on any thread
/// while this one does. What reads the registry without them can race with it, and crash:
///
/// - MLIR's own pipeline parser, from melior, C or C++;
/// - a running `inline` pass, which parses its `default-pipeline` only then;
/// - another copy of this crate in the process, such as a plugin's.
///
/// So publish before such threads start, or do their parsing in [`with_registry_locked`]. The same
/// holds for the first use of one of MLIR's passes through this crate, which registers them all.
///
/// # Errors
///
/// If the flag of a Rust pass is taken, or MLIR lacks a pass that is declared to exist; the other
/// passes are still added. Inside [`with_registry_locked`] it fails and adds nothing.
pub fn publish(registry: &Registry) -> Result<(), Error> {
    // Register MLIR's own passes first, because MLIR aborts if it later finds one of their flags
    // taken.
    register_upstream();
    publish_with(registry, |_| {})
}

/// Publishes into a host that has already registered its own passes and read its command line.
pub(crate) fn publish_late(registry: &Registry) -> Result<(), Error> {
    // SAFETY: `flag` outlives the call, and has just been registered.
    publish_with(registry, |flag| unsafe { ffi::passgenExplainBareFlag(lend(flag)) })
}

fn publish_with(registry: &Registry, added: fn(&str)) -> Result<(), Error> {
    if IS_READING.get() {
        return Err(Error::new("passes cannot be published while this thread reads the registry")
            .with_help("publish before `with_registry_locked`"));
    }
    let published = registry.iter().map(|entry| {
        if entry.is_pipeline() {
            publish_pipeline(registry, entry, added)
        } else {
            publish_pass(registry, entry, added)
        }
    });
    let errors: Vec<_> = published.filter_map(Result::err).collect();
    for &removed in registry.removed() {
        write(|| Entry::Removed(removed).register(removed.flag, "Removed.", &[]));
    }
    match errors.as_slice() {
        [] => Ok(()),
        [only] => Err(only.clone()),
        _ => Err(Error::new(errors.iter().map(Error::to_string).collect::<Vec<_>>().join("\n"))),
    }
}

fn publish_pass(
    registry: &Registry,
    registration: &Registration<CreatedPass>,
    added: fn(&str),
) -> Result<(), Error> {
    let pass = registration.descriptor();
    let former_flags = pass.history.former_flags;
    // Creating one of MLIR's own passes checks that MLIR has the pass and all its options.
    // One that has a required option cannot be created without it.
    let prototype = if !pass.in_rust && pass.options.iter().any(|option| option.required) {
        existing::check_exists(pass.flag)?;
        None
    } else {
        Some(OwnedPass::from(registration.prototype()?))
    };
    let rust_prototype = prototype.filter(|prototype| crate::statistics(prototype).is_some());
    write(|| {
        if let Some(prototype) = rust_prototype {
            if let Some(flag) = [pass.flag].iter().chain(former_flags).find(|flag| is_taken(flag)) {
                return Err(Error::new(format!("a pass called `{flag}` is already registered")));
            }
            hosted::share_registry(&prototype, registry);
            // SAFETY: the pass is a Rust pass with a free flag, and the bridge takes it over.
            unsafe { ffi::passgenRustPassRegister(prototype.release().to_raw()) };
            added(pass.flag);
        }
        publish_former_flags(registry, pass);
        Ok(())
    })
}

fn publish_pipeline(
    registry: &Registry,
    registration: &Registration<CreatedPass>,
    added: fn(&str),
) -> Result<(), Error> {
    let pipeline = registration.descriptor();
    let flag = pipeline.flag;
    write(|| {
        let mut flags = [&flag].into_iter().chain(pipeline.history.former_flags);
        if let Some(flag) = flags.find(|flag| pipeline.in_rust && is_taken(flag)) {
            return Err(Error::new(format!("a pass called `{flag}` is already registered")));
        }
        if !is_taken(flag) {
            if !pipeline.has_steps {
                return Err(Error::new(format!("this MLIR has no pipeline called `{flag}`"))
                    .with_help("a C++ pipeline of your own must be registered first"));
            }
            let options = OptionsHelp::new(pipeline, None);
            let entry = Entry::Registered(flag, registry.clone());
            entry.register(flag, pipeline.summary, &options.lend());
            PUBLISHED.lock().unwrap_or_else(PoisonError::into_inner).insert(flag);
            added(flag);
        }
        publish_former_flags(registry, pipeline);
        Ok(())
    })
}

/// The caller holds the lock.
fn publish_former_flags(registry: &Registry, descriptor: &PassDescriptor) {
    for flag in descriptor.history.former_flags {
        let summary = format!("The former flag of {}.", descriptor.flag);
        Entry::Registered(flag, registry.clone()).register(flag, &summary, &[]);
    }
}

/// What MLIR's registry holds as a pipeline: a declared pipeline, or an old flag of any kind.
enum Entry {
    /// A pass or a pipeline of the registry, under its current or a former flag.
    Registered(&'static str, Registry),
    Removed(Removed),
}

impl Entry {
    /// Does nothing if MLIR still uses the flag. The caller holds the lock.
    fn register(self, flag: &str, summary: &str, options: &[ffi::OptionInfo]) {
        if !is_taken(flag) {
            let data = Box::into_raw(Box::new(self)).cast();
            let (flag, summary, count) = (lend(flag), lend(summary), options.len());
            let options = options.as_ptr();
            // SAFETY: the strings are copied, and the bridge gives `data` only to the two hooks.
            unsafe {
                ffi::passgenRegisterPipeline(flag, summary, options, count, build, data, destroy);
            }
        }
    }

    fn add_to(&self, manager: OperationPassManager, options: &[u8]) -> Result<(), Error> {
        let (flag, registry) = match self {
            Self::Removed(removed) => return Err(removed.error("pass")),
            Self::Registered(flag, registry) => (flag, registry),
        };
        let registration = registry.find(flag)?;
        let options = ffi::option_text(flag, options)?;
        let mut warnings = Vec::from_iter(registration.warning(flag));
        let added = ffi::contain(registration.descriptor().flag, || {
            if registration.is_pipeline() {
                let steps = registration.steps(options, &mut warnings)?;
                let manager = nesting::implicitly(manager, registration.descriptor().anchor);
                declared::append(&manager, registry, steps)
            } else {
                let pass = OwnedPass::from(registration.create(options, &mut warnings)?);
                hosted::share_registry(&pass, registry);
                pass.add_to(manager)
            }
        });
        warn_once(&warnings);
        added.flatten()
    }
}

unsafe extern "C" fn build(
    data: *const c_void,
    manager: MlirOpPassManager,
    options: MlirStringRef,
    sink: Sink,
) -> bool {
    // SAFETY: `data` is from `Entry::register`; the other arguments are this call's.
    unsafe {
        let (entry, manager) = (&*data.cast::<Entry>(), OperationPassManager::from_raw(manager));
        // MLIR's parser is in the middle of reading the registry.
        let added = as_reader(|| entry.add_to(manager, ffi::bytes(options)));
        added.map_err(|error| sink.send(&error.to_string())).is_ok()
    }
}

/// MLIR drops its registry when LLVM shuts down. The values that were provided go with it.
unsafe extern "C" fn destroy(data: *mut c_void) {
    // SAFETY: `data` is from `Entry::register`, and the bridge never uses it again.
    let entry = unsafe { Box::from_raw(data.cast::<Entry>()) };
    // Ignore a panic in the user's `Drop`, which the panic hook has reported.
    let _ = panic::catch_unwind(AssertUnwindSafe(|| drop(entry)));
}

/// Prints each warning once on standard error. There is no context to report to while MLIR parses a
/// pipeline, and a tool may parse the same text for each of its inputs.
pub(crate) fn warn_once(warnings: &[Warning]) {
    static SEEN: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    for warning in warnings {
        if SEEN.lock().unwrap_or_else(PoisonError::into_inner).insert(warning.to_string()) {
            let _ = writeln!(io::stderr(), "warning: {warning}");
        }
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;
    use std::process::Command;

    #[test]
    fn the_list_of_pipelines_is_that_of_mlir() {
        let tool = Path::new(env!("MLIR_SYS_220_PREFIX")).join("bin/mlir-opt");
        let help = Command::new(tool).arg("--help").output().unwrap().stdout;
        let help = String::from_utf8(help).unwrap();
        let section = help.split_once("Pass Pipelines:").unwrap().1.lines();
        let flags = section.filter_map(|line| line.strip_prefix("      --")?.split(' ').next());
        // The tool adds pipelines of its own for MLIR's tests.
        let flags: Vec<_> = flags.filter(|flag| !flag.starts_with("test-")).collect();
        assert_eq!(flags, super::UPSTREAM_PIPELINES);
    }
}
