//! This module makes a crate a tool with the command line of `mlir-opt`.

use std::ffi::{CString, c_int};
use std::os::unix::ffi::OsStringExt;
use std::process::ExitCode;
use std::{env, ptr};

use melior::dialect::DialectRegistry;

use crate::Registry;
use crate::c::Register;
use crate::ffi::{self, lend};
use crate::runtime::Error;

/// Defines `main` as a tool with the command line of `mlir-opt`, given `register_…` functions.
///
/// The tool has all of MLIR's dialects and passes. Each of the given passes and pipelines is a flag
/// of its own, is in `--help`, and can be named in `--pass-pipeline`.
///
/// ```no_run
/// # fn register_demo_passes(_: &mut passgen_mlir::Registry)
/// #     -> Result<(), passgen_mlir::runtime::Error> { Ok(()) }
/// passgen_mlir::opt_main!(register_demo_passes);
/// ```
///
/// A function after `; dialects =` adds the project's own dialects:
///
/// ```no_run
/// # use passgen_mlir::melior::dialect::{DialectHandle, DialectRegistry};
/// # fn register_demo_passes(_: &mut passgen_mlir::Registry)
/// #     -> Result<(), passgen_mlir::runtime::Error> { Ok(()) }
/// # fn demo_dialect() -> DialectHandle { DialectHandle::func() }
/// fn add_dialects(registry: &DialectRegistry) {
///     demo_dialect().insert_dialect(registry);
/// }
///
/// passgen_mlir::opt_main!(register_demo_passes; dialects = add_dialects);
/// ```
#[macro_export]
macro_rules! opt_main {
    ($($register:expr),* $(,)?) => {
        $crate::opt_main!($($register),*; dialects = |_| {});
    };
    ($($register:expr),* $(,)?; dialects = $dialects:expr $(,)?) => {
        fn main() -> ::std::process::ExitCode {
            let title = ::core::option_env!("CARGO_BIN_NAME").unwrap_or("opt");
            $crate::run_opt(title, &[$($register),*], $dialects)
        }
    };
}

/// Does the work of [`opt_main!`], for a `main` that has more to do. `title` heads `--help`.
///
/// Call it once, before other threads use MLIR. MLIR ends the process itself after `--help` or a
/// mistake on the command line. Otherwise it shuts LLVM down before this function returns, which
/// drops every pass and each value that was [provided](Registry::provide).
pub fn run_opt(
    title: &str,
    groups: &[Register],
    add_dialects: impl FnOnce(&DialectRegistry),
) -> ExitCode {
    let register = |registry: &mut _| groups.iter().try_for_each(|register| register(registry));
    run_opt_with(title, register, add_dialects)
}

/// Does what [`run_opt`] does, with a closure that fills the registry. It can provide a value that
/// `main` keeps a handle on, to finish its work after the run.
pub fn run_opt_with(
    title: &str,
    register: impl FnOnce(&mut Registry) -> Result<(), Error>,
    add_dialects: impl FnOnce(&DialectRegistry),
) -> ExitCode {
    if let Err(error) = publish_as_flags(register) {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    let dialects = DialectRegistry::new();
    add_dialects(&dialects);

    // LLVM keeps pointers to the arguments, so they are never freed. None has a zero byte in it.
    let arguments = env::args_os().flat_map(|argument| CString::new(argument.into_vec()));
    let argv = arguments.map(CString::into_raw).chain([ptr::null_mut()]).collect::<Vec<_>>().leak();
    let count = c_int::try_from(argv.len() - 1).unwrap_or(c_int::MAX);
    // SAFETY: `argv` holds `count` C strings, and the title and the registry outlive the call.
    let succeeded =
        unsafe { ffi::passgenOptMain(count, argv.as_mut_ptr(), lend(title), dialects.to_raw()) };
    if succeeded { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn publish_as_flags(
    register: impl FnOnce(&mut Registry) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut registry = Registry::new();
    register(&mut registry)?;
    // LLVM aborts when two options have one name.
    // SAFETY: the flag is static.
    let is_taken = |flag: &&str| unsafe { ffi::passgenIsToolOption(lend(flag)) };
    if let Some(flag) = registry.iter().map(|entry| entry.descriptor().flag).find(is_taken) {
        return Err(Error::new(format!("`--{flag}` is already an option of LLVM"))
            .with_help("give the pass another flag"));
    }
    crate::publish(&registry)
}
