//! Define a compiler pass once; generate its options, create functions, registration, C API and
//! docs.

// A build script or a macro uses only part of the model.
#![cfg_attr(not(feature = "cli"), allow(dead_code))]
#![cfg_attr(not(feature = "build"), allow(unused_imports))]

#[cfg(feature = "build")]
mod build_script;
mod check;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod cpp_text;
mod diagnostic;
#[cfg(feature = "cli")]
mod diff;
mod driver;
mod emit;
#[cfg(feature = "cli")]
mod examples;
#[cfg(feature = "attributes")]
#[doc(hidden)]
pub mod macros;
mod model;
mod names;
#[cfg(feature = "build")]
mod output;
#[cfg(feature = "cli")]
mod pipeline;
#[cfg(feature = "cli")]
mod process;
mod read;
mod source;

#[cfg(feature = "build")]
pub use build_script::Build;
pub use emit::Host;
