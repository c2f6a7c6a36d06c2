//! This module lets MLIR run a pass written in Rust. MLIR sees the C++ class `RustPass` of
//! `bridge/rust_pass.cpp`, which calls the hooks here to clone, configure, print and run the pass.

use std::ffi::c_void;
use std::io::{self, Write as _};
use std::ptr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use melior::ir::operation::{OperationLike, OperationRefMut};
use mlir_sys::{MlirDialectRegistry, MlirOperation, MlirPass, MlirStringRef};

use crate::ffi::{self, Sink, contain, lend};
use crate::pipeline::check_pipeline_options;
use crate::runtime::{
    Error, OptionDescriptor, Options, PassDescriptor, Scalar, Settings, Shape, Statistics,
};
use crate::{CreatedPass, Failure, Pass, Registry, dialects, global, running};

/// Creates a pass that is written in Rust.
#[doc(hidden)]
pub fn rust_pass<P: Pass>(options: P::Options) -> Result<CreatedPass, Error> {
    let pass = P::Options::descriptor();
    let state =
        State::boxed(Configured::<P>::checked(options)?, Counters::new(pass), Registry::new());

    let dialects: Vec<_> = pass.dialects.iter().map(|name| lend(name)).collect();
    let is_computed = pass.options.iter().any(|option| option.has_computed_default);
    let defaults = is_computed.then(P::Options::try_default).transpose()?.map(|all| all.settings());
    let help = OptionsHelp::new(pass, defaults.as_ref());
    let options = help.lend();
    // The descriptor's address is the pass's `TypeID`, whose low bits MLIR asserts to be free.
    const { assert!(align_of::<PassDescriptor>() >= 8) };
    let class = ffi::Class {
        id: ptr::from_ref(pass).cast(),
        flag: lend(pass.flag),
        name: lend(pass.name),
        summary: lend(pass.summary),
        anchor: lend(pass.anchor.unwrap_or_default()),
        interface: lend(pass.interface.unwrap_or_default()),
        dialects: dialects.as_ptr(),
        dialect_count: dialects.len(),
        options: options.as_ptr(),
        option_count: options.len(),
        hooks: ffi::Hooks { clone, drop: destroy, configure, print, add_dialects, run },
    };
    // SAFETY: the bridge copies `class` during the call, and passes `state` only to its hooks.
    Ok(unsafe { CreatedPass::from_raw(ffi::passgenRustPassCreate(&class, state)) })
}

/// The counters of a pass written in Rust, summed over all its threads; `None` for other passes.
///
/// Take them before the pass goes into a pass manager, and read them after it has run.
#[must_use]
pub fn statistics(pass: &CreatedPass) -> Option<Statistics> {
    // SAFETY: the pass is valid, and the bridge returns null or the state made in `rust_pass`.
    let state = unsafe { ffi::passgenRustPassState(pass.to_raw()).cast::<State>().as_ref() };
    state.map(|state| state.counters.statistics.clone())
}

/// Tells a Rust pass its `registry`, in which it finds the passes that it runs.
pub(crate) fn share_registry(pass: &CreatedPass, registry: &Registry) {
    // SAFETY: the pass is valid and in no pass manager yet, so nothing else is using its state.
    let state =
        unsafe { ffi::passgenRustPassState(pass.to_raw()).cast::<State>().cast_mut().as_mut() };
    if let Some(state) = state {
        state.registry = registry.clone();
    }
}

/// What `--help` shows of each option of a pass or a pipeline: its flag, type and help.
pub(crate) struct OptionsHelp(Vec<(&'static str, String, String)>);

impl OptionsHelp {
    pub(crate) fn new(owner: &PassDescriptor, defaults: Option<&Settings>) -> Self {
        let options = owner.option_list().in_text();
        Self(
            options
                .map(|option| (option.flag, type_name(option), help(option, defaults)))
                .collect(),
        )
    }

    /// The result must not outlive `self`.
    pub(crate) fn lend(&self) -> Vec<ffi::OptionInfo> {
        let options = self.0.iter().map(|(flag, type_name, help)| ffi::OptionInfo {
            flag: lend(flag),
            type_name: lend(type_name),
            help: lend(help),
        });
        options.collect()
    }
}

fn type_name(option: &OptionDescriptor) -> String {
    let more = if option.shape == Shape::List { ",..." } else { "" };
    let key = option.key.map(|key| format!("{}=", key.name())).unwrap_or_default();
    format!("{key}{}{more}", option.scalar.name())
}

/// `defaults` has the defaults that are Rust expressions.
fn help(option: &OptionDescriptor, defaults: Option<&Settings>) -> String {
    let mut notes =
        Vec::from_iter(Some(option.constraint.to_string()).filter(|note| !note.is_empty()));
    if let (Scalar::Enum(descriptor), true) = (option.scalar, notes.is_empty()) {
        let flags: Vec<_> = descriptor.values.iter().map(|value| value.flag).collect();
        notes.push(crate::runtime::suggest::quoted_list(&flags, "or"));
    }
    let computed =
        defaults.filter(|_| option.has_computed_default).and_then(|all| all.get(option.flag));
    let default = computed.map(|value| option.text_of(value)).or(option.default.map(str::to_owned));
    notes.extend(default.map(|default| format!("default: {default}")));
    notes.extend(option.required.then(|| "required".to_owned()));
    notes.extend(option.history.deprecated.map(|note| format!("deprecated: {note}")));
    match notes.join("; ") {
        notes if notes.is_empty() => option.help.to_owned(),
        notes => format!("{} ({notes})", option.help),
    }
}

type Instance = Box<dyn for<'c> FnMut(OperationRefMut<'c, '_>) -> Result<(), Failure<'c>> + Send>;

/// The Rust state behind one C++ `RustPass` object.
struct State {
    configuration: Arc<dyn Configuration>,
    counters: Arc<Counters>,
    /// The registry that the pass was found in, or an empty one.
    registry: Registry,
    /// The user's pass. It is built on first use, because MLIR creates passes just to list them,
    /// and sets options only after creating a pass.
    instance: Option<Instance>,
}

impl State {
    fn boxed(
        configuration: Arc<dyn Configuration>,
        counters: Arc<Counters>,
        registry: Registry,
    ) -> *mut c_void {
        Box::into_raw(Box::new(Self { configuration, counters, registry, instance: None })).cast()
    }

    fn pass(&self) -> &'static PassDescriptor {
        self.counters.statistics.pass()
    }
}

/// Checked options, with the pass's type erased.
trait Configuration: Send + Sync {
    fn with(&self, settings: &Settings) -> Result<Arc<dyn Configuration>, Error>;
    fn printed(&self, option: usize) -> Option<&str>;
    fn pipelines(&self) -> &[String];
    fn build(&self, statistics: &Statistics) -> Instance;
}

struct Configured<P: Pass> {
    options: P::Options,
    /// The text of each option that text can set, printed in advance so that a panic in a user's `Display` can still
    /// be returned as an error.
    printed: Vec<Option<String>>,
    /// The text of each pipeline in the options.
    pipelines: Vec<String>,
}

impl<P: Pass> Configured<P> {
    fn checked(options: P::Options) -> Result<Arc<dyn Configuration>, Error> {
        options.check()?;
        let settings = options.settings();
        let printed = (P::Options::option_list().in_text())
            .map(|option| {
                let value = settings.get(option.flag)?;
                option.assignment(value).map(|_| option.text_of(value))
            })
            .collect();
        let pipelines = settings.pipelines().map(|(_, text)| text.to_owned()).collect();
        Ok(Arc::new(Self { options, printed, pipelines }))
    }
}

impl<P: Pass> Configuration for Configured<P> {
    fn with(&self, settings: &Settings) -> Result<Arc<dyn Configuration>, Error> {
        let mut options = self.options.clone();
        options.apply_settings(settings)?;
        Self::checked(options)
    }

    fn printed(&self, option: usize) -> Option<&str> {
        self.printed.get(option)?.as_deref()
    }

    fn pipelines(&self) -> &[String] {
        &self.pipelines
    }

    fn build(&self, statistics: &Statistics) -> Instance {
        let mut pass = P::build(self.options.clone(), statistics);
        Box::new(move |operation| pass.run(operation))
    }
}

/// The statistics that a pass shares with its clones on other threads. They are reported when the
/// last clone is dropped.
struct Counters {
    statistics: Statistics,
    ran: AtomicBool,
}

impl Counters {
    fn new(pass: &'static PassDescriptor) -> Arc<Self> {
        Arc::new(Self { statistics: Statistics::new(pass), ran: AtomicBool::new(false) })
    }
}

impl Drop for Counters {
    fn drop(&mut self) {
        // Release builds of MLIR print only the report's heading.
        let counts = *self.ran.get_mut() && !self.statistics.pass().statistics.is_empty();
        if counts && ffi::passgenStatisticsRequested() {
            let _ = write!(io::stderr(), "{}", self.statistics);
        }
    }
}

// The bridge calls each hook with the live state of one pass object, which MLIR never runs or
// configures while anything else uses it.

unsafe extern "C" fn clone(state: *const c_void, sibling: bool) -> *mut c_void {
    // SAFETY: the bridge passes a live state.
    let state = unsafe { &*state.cast::<State>() };
    let counters = if sibling { Arc::clone(&state.counters) } else { Counters::new(state.pass()) };
    State::boxed(Arc::clone(&state.configuration), counters, state.registry.clone())
}

unsafe extern "C" fn destroy(state: *mut c_void) {
    // SAFETY: the bridge passes a live state, and never uses it again.
    let state = unsafe { Box::from_raw(state.cast::<State>()) };
    // Ignore a panic in the user's `Drop`: the panic hook has reported it, and there is no pipeline
    // left to fail.
    let _ = contain(state.pass().flag, || drop(state));
}

unsafe extern "C" fn configure(state: *mut c_void, text: MlirStringRef, error: Sink) -> bool {
    // SAFETY: the bridge passes a live state that nothing else is using, and keeps `text` alive.
    let (state, text) = unsafe { (&mut *state.cast::<State>(), ffi::bytes(text)) };
    let pass = state.pass();
    let mut warnings = Vec::from_iter(pass.history.warning("pass", pass.flag, pass.flag));
    let configured = contain(pass.flag, || {
        let settings = Settings::parse(pass, ffi::option_text(pass.flag, text)?, &mut warnings)?;
        // MLIR's parser is in the middle of reading the registry.
        global::as_reader(|| check_pipeline_options(&state.registry, &settings))?;
        state.configuration = state.configuration.with(&settings)?;
        state.instance = None;
        Ok(())
    });
    global::warn_once(&warnings);
    // SAFETY: the sink `error` is valid until this call returns.
    configured.flatten().map_err(|reason| unsafe { error.send(&reason.to_string()) }).is_ok()
}

unsafe extern "C" fn print(state: *const c_void, option: usize, text: Sink) -> bool {
    // SAFETY: the bridge passes a live state, and the sink is valid until this call returns.
    unsafe {
        let printed = (*state.cast::<State>()).configuration.printed(option);
        printed.map(|value| text.send(value)).is_some()
    }
}

unsafe extern "C" fn add_dialects(state: *const c_void, needed: MlirDialectRegistry) {
    // SAFETY: the bridge passes a live state.
    let state = unsafe { &*state.cast::<State>() };
    for text in state.configuration.pipelines() {
        // SAFETY: the bridge passes a live registry of dialects.
        let add = || unsafe { dialects::add_those_of(text, &state.registry, needed) };
        // A panic in a hook of an inner pipeline comes again, as an error, when the pass runs it.
        let _ = contain(state.pass().flag, add);
    }
}

unsafe extern "C" fn run(state: *mut c_void, pass: MlirPass, operation: MlirOperation) -> bool {
    // SAFETY: the bridge passes a live state that nothing else is using, and MLIR gives the pass
    // sole access to the operation.
    let (state, operation) =
        unsafe { (&mut *state.cast::<State>(), OperationRefMut::from_raw(operation)) };
    state.counters.ran.store(true, Ordering::Relaxed);
    let flag = state.pass().flag;
    let outcome = contain(flag, || {
        // Take the instance out of the state, so that it is not used again if it panics.
        let built = state.instance.take();
        let mut run =
            built.unwrap_or_else(|| state.configuration.build(&state.counters.statistics));
        // SAFETY: the bridge passes the pass that MLIR is running.
        let result = unsafe { running::as_pass(pass, state.registry.clone(), || run(operation)) };
        state.instance = Some(run);
        result
    });
    let (location, message) = match outcome {
        Ok((Ok(()), has_errors)) => return !has_errors,
        Ok((Err(failure), _)) => (failure.location, format!("pass `{flag}` failed: {failure}")),
        Err(panic) => (None, panic.to_string()),
    };
    let location = location.unwrap_or_else(|| operation.location());
    // SAFETY: the location is valid, and the message outlives the call.
    unsafe { ffi::passgenEmitError(location.to_raw(), lend(&message)) };
    false
}
