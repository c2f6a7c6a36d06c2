//! What tests that need MLIR, C or C++ share: where things are, and how to run and compile them.
//!
//! Nothing here links MLIR. A missing tool fails the test; `tests/run` installs them all.

#![expect(clippy::missing_panics_doc, reason = "a panic is how a test fails")]

mod compile;
mod markdown;
mod paths;
mod random;
mod run;
mod site;
mod tablegen;

pub use compile::{Language, build_program, compiler, mlir_libraries, valgrind};
pub use markdown::code_blocks;
pub use paths::{
    cargo, kernel, mlir_19_prefix, mlir_include, mlir_prefix, passgen, passgen_path, repository,
    scratch, shared_library, side_target, test_tools, tool, tool_path,
};
pub use random::Random;
pub use run::{Printed, Run, assert_contains, assert_lacks};
pub use site::{site_calls, site_rust, site_settings};
pub use tablegen::{tablegen_case, upstream_pass_files};
