//! The jobs that passgen does, which the command line, `Build` and the macros share.
//!
//! Each job is a function that parses no argument and prints nothing. It returns its result, and
//! leaves what went wrong in the [`Session`].

#[cfg(feature = "cli")]
pub mod check;
#[cfg(feature = "cli")]
pub mod diff;
#[cfg(feature = "cli")]
pub mod drop_in;
#[cfg(feature = "cli")]
pub mod examples;
#[cfg(feature = "build")]
pub mod generate;
#[cfg(feature = "cli")]
pub mod import;
#[cfg(feature = "cli")]
pub mod pipeline;
#[cfg(feature = "cli")]
mod process;
mod session;
#[cfg(feature = "cli")]
pub mod site;

pub use session::Session;
