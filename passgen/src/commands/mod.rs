//! The jobs that only the program does. A build script shares [`generate`](crate::generate) with it.
//!
//! Each job is a function that parses no argument and prints nothing. It returns its result, and
//! leaves what went wrong in the [`Session`].

pub mod browse;
pub mod check;
pub mod diff;
pub mod drop_in;
pub mod editor;
pub mod examples;
pub mod explain;
pub mod files;
pub mod import;
pub mod import_pipeline;
pub mod pipeline;
pub mod same_as;
pub mod site;

pub use crate::session::Session;
