//! Define a compiler pass once; generate its options, create functions, registration, C API and
//! docs.

#![forbid(unsafe_code)]
// A build script or a macro uses only part of the crate.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// The modules stand in layers, and each uses only those before it. `tests/layers.rs` holds them to
// that.

mod diagnostic;
mod limits;
mod source;

mod model;

mod cpp_text;
mod schema;
mod upstream;

#[cfg(feature = "tool")]
mod programs;

mod read;

mod check;

#[cfg(feature = "cli")]
mod registered;

#[cfg(feature = "cli")]
mod lowering;

mod targets;

#[cfg(feature = "cli")]
mod views;

#[cfg(feature = "build")]
mod output;

mod session;

#[cfg(feature = "build")]
mod generate;

#[cfg(feature = "cli")]
mod commands;

#[cfg(feature = "build")]
mod build_script;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "attributes")]
#[doc(hidden)]
pub mod macros;

#[cfg(feature = "build")]
pub use build_script::{Build, BuildError};
pub use model::Host;
