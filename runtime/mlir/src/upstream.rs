//! Typed options and functions for every pass and pipeline of MLIR 22.
//!
//! ```
//! use passgen_mlir::melior::{Context, pass::PassManager};
//! use passgen_mlir::{add_nested, upstream};
//!
//! let context = Context::new();
//! let manager = PassManager::new(&context);
//! let options = upstream::CanonicalizeOptions::default().top_down(false);
//! add_nested(&manager, upstream::create_canonicalize_with(options)?)?;
//! upstream::add_buffer_deallocation_pipeline(&manager)?;
//! # Ok::<(), passgen_mlir::runtime::Error>(())
//! ```
//!
//! The names come from the flags. `mlir-opt --help` says what each pass and option does.

#![allow(missing_docs, reason = "the built-in table has none of MLIR's prose")]

include!(concat!(env!("OUT_DIR"), "/passgen/mod.rs"));
