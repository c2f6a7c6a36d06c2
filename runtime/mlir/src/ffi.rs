//! This module declares the functions of the C++ bridge, mirroring `bridge/bridge.h`, and has small
//! safe helpers for passing text across.

use std::ffi::{c_char, c_int, c_void};
use std::panic::{self, AssertUnwindSafe};
use std::{ptr, slice};

use melior::StringRef;
use melior::ir::operation::WalkResult;
use mlir_sys::{
    MlirContext, MlirDialectRegistry, MlirLocation, MlirOpPassManager, MlirOperation, MlirPass,
    MlirRewriterBase, MlirStringRef,
};

use crate::runtime::{Error, c::panic_message};

pub const NULL_PASS: MlirPass = MlirPass { ptr: ptr::null_mut() };

/// A callback through which the other language sends text, possibly in several pieces.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Sink {
    pub write: unsafe extern "C" fn(MlirStringRef, *mut c_void),
    pub data: *mut c_void,
}

/// The closure of a walk, or those of some patterns, which the index tells apart.
#[repr(C)]
pub struct Callback<Answer> {
    pub call: unsafe extern "C" fn(*mut c_void, usize, MlirOperation, MlirRewriterBase) -> Answer,
    pub data: *mut c_void,
}

#[repr(C)]
pub struct OptionInfo {
    pub flag: MlirStringRef,
    pub type_name: MlirStringRef,
    pub help: MlirStringRef,
}

#[repr(C)]
pub struct Hooks {
    pub clone: unsafe extern "C" fn(*const c_void, bool) -> *mut c_void,
    pub drop: unsafe extern "C" fn(*mut c_void),
    pub configure: unsafe extern "C" fn(*mut c_void, MlirStringRef, Sink) -> bool,
    pub print: unsafe extern "C" fn(*const c_void, usize, Sink) -> bool,
    pub add_dialects: unsafe extern "C" fn(*const c_void, MlirDialectRegistry),
    pub run: unsafe extern "C" fn(*mut c_void, MlirPass, MlirOperation) -> bool,
}

#[repr(C)]
pub struct Class {
    pub id: *const c_void,
    pub flag: MlirStringRef,
    pub name: MlirStringRef,
    pub summary: MlirStringRef,
    pub anchor: MlirStringRef,
    pub interface: MlirStringRef,
    pub dialects: *const MlirStringRef,
    pub dialect_count: usize,
    pub options: *const OptionInfo,
    pub option_count: usize,
    pub hooks: Hooks,
}

type Build = unsafe extern "C" fn(*const c_void, MlirOpPassManager, MlirStringRef, Sink) -> bool;

unsafe extern "C" {
    pub fn passgenRustPassCreate(info: &Class, state: *mut c_void) -> MlirPass;
    pub fn passgenRustPassState(pass: MlirPass) -> *const c_void;
    pub fn passgenRustPassRegister(prototype: MlirPass);

    pub safe fn passgenHasAssertions() -> bool;
    pub fn passgenIsPass(flag: MlirStringRef) -> bool;
    pub fn passgenIsPipeline(flag: MlirStringRef) -> bool;
    pub fn passgenRegisterPipeline(
        flag: MlirStringRef,
        summary: MlirStringRef,
        options: *const OptionInfo,
        option_count: usize,
        build: Build,
        data: *mut c_void,
        drop: unsafe extern "C" fn(*mut c_void),
    );
    pub fn passgenListFlags(flags: Sink);
    pub fn passgenListOptions(flag: MlirStringRef, options: Sink);
    pub fn passgenExplainBareFlag(flag: MlirStringRef);
    pub safe fn passgenStatisticsRequested() -> bool;
    pub fn passgenPassCreate(flag: MlirStringRef, options: MlirStringRef, error: Sink) -> MlirPass;
    pub fn passgenPassMarkGiven(pass: MlirPass, option: MlirStringRef);
    pub fn passgenPassMarkUntouched(
        pass: MlirPass,
        option: MlirStringRef,
        untouched: MlirPass,
        compares: bool,
    );
    pub fn passgenPassDestroy(pass: MlirPass);
    pub fn passgenManagerCreate(anchor: MlirStringRef) -> MlirOpPassManager;
    pub fn passgenManagerDestroy(manager: MlirOpPassManager);
    pub fn passgenManagerAnchor(manager: MlirOpPassManager) -> MlirStringRef;
    pub fn passgenManagerAdd(manager: MlirOpPassManager, pass: MlirPass, error: Sink) -> bool;
    pub fn passgenManagerAddFlag(
        manager: MlirOpPassManager,
        flag: MlirStringRef,
        options: MlirStringRef,
        error: Sink,
    ) -> bool;
    pub fn passgenManagerAddDialects(manager: MlirOpPassManager, dialects: MlirDialectRegistry);
    pub fn passgenManagerMoveAll(
        from: MlirOpPassManager,
        to: MlirOpPassManager,
        error: Sink,
    ) -> bool;
    pub fn passgenEmitWarning(location: MlirLocation, message: MlirStringRef);
    pub fn passgenEmitError(location: MlirLocation, message: MlirStringRef);

    pub fn passgenPassAnchor(pass: MlirPass) -> MlirStringRef;
    pub fn passgenPassRefuses(pass: MlirPass, operation: MlirStringRef) -> bool;
    pub fn passgenIsFunction(operation: MlirStringRef) -> bool;
    pub fn passgenManagerNestsImplicitly(manager: MlirOpPassManager) -> bool;
    pub fn passgenManagerFindUnloaded(
        manager: MlirOpPassManager,
        context: MlirContext,
        names: Sink,
    );
    pub fn passgenPassPreserveAnalyses(running: MlirPass);
    pub fn passgenPassRunPipeline(
        running: MlirPass,
        pipeline: MlirOpPassManager,
        operation: MlirOperation,
    ) -> bool;

    pub fn passgenIsToolOption(flag: MlirStringRef) -> bool;
    pub fn passgenOptMain(
        argc: c_int,
        argv: *mut *mut c_char,
        title: MlirStringRef,
        dialects: MlirDialectRegistry,
    ) -> bool;

    pub fn passgenWalk(root: MlirOperation, is_pre_order: bool, visitor: Callback<WalkResult>);
    pub fn passgenApplyPatterns(
        root: MlirOperation,
        names: *const MlirStringRef,
        count: usize,
        config: *const c_void,
        patterns: Callback<bool>,
    ) -> bool;
    pub fn passgenHoldsTrackedOperations(operation: MlirOperation) -> bool;
    pub fn passgenDialectLacks(
        context: MlirContext,
        operation: MlirStringRef,
        others: Sink,
    ) -> bool;
}

/// Lends `text` to C++. The result must not outlive `text`.
pub fn lend(text: &str) -> MlirStringRef {
    StringRef::new(text).to_raw()
}

/// # Safety
///
/// `text` is empty, or valid for `'a`.
pub unsafe fn bytes<'a>(text: MlirStringRef) -> &'a [u8] {
    match text.length {
        0 => &[],
        // SAFETY: `text` is not empty, so the caller vouches that it is valid.
        length => unsafe { slice::from_raw_parts(text.data.cast(), length) },
    }
}

/// Decodes option text from MLIR, which need not be UTF-8.
pub fn option_text<'a>(pass: &str, text: &'a [u8]) -> Result<&'a str, Error> {
    str::from_utf8(text)
        .map_err(|error| Error::new(format!("the options of `{pass}` are not UTF-8: {error}")))
}

impl Sink {
    /// Gives `call` a sink, and returns its result with the text that the sink received.
    pub fn collect<T>(call: impl FnOnce(Self) -> T) -> (T, String) {
        unsafe extern "C" fn append(piece: MlirStringRef, data: *mut c_void) {
            // SAFETY: `data` is the vector below, and the writer keeps `piece` alive.
            unsafe { (*data.cast::<Vec<u8>>()).extend(bytes(piece)) }
        }
        let mut text = Vec::<u8>::new();
        let result = call(Self { write: append, data: (&raw mut text).cast() });
        (result, String::from_utf8_lossy(&text).into_owned())
    }

    /// # Safety
    ///
    /// The call that received this sink has not returned.
    pub unsafe fn send(self, text: &str) {
        // SAFETY: the caller vouches that `data` is alive.
        unsafe { (self.write)(lend(text), self.data) }
    }
}

/// Runs a user's code where a panic would otherwise unwind into C++.
pub fn contain<T>(pass: &str, body: impl FnOnce() -> T) -> Result<T, Error> {
    panic::catch_unwind(AssertUnwindSafe(body)).map_err(|payload| {
        Error::new(format!("pass `{pass}` panicked: {}", panic_message(&*payload)))
    })
}
