//! Define a compiler pass once; generate its options, create functions, registration, C API and
//! docs.

// A build script uses only part of the model.
#![cfg_attr(not(feature = "cli"), allow(dead_code))]

mod check;
mod diagnostic;
mod emit;
mod model;
mod names;
mod read;
mod source;
