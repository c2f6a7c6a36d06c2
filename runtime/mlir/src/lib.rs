//! Runs passes defined with passgen in MLIR: those that MLIR already has, and those written in
//! Rust, which implement [`Pass`].
//!
//! Generated `create_…` functions return a [`CreatedPass`] for a melior pass manager, and
//! generated `add_…` functions append a declared pipeline to such a [`Manager`]. Generated
//! `register_…` functions fill a [`Registry`], which [`add_pipeline`] looks flags up in, and which
//! [`publish`], [`plugin!`] or [`opt_main!`] hands to MLIR itself.
//!
//! A program or plugin needs one line in its `build.rs` to find MLIR when it starts:
//!
//! ```no_run
//! println!("cargo::rustc-link-arg={}", std::env::var("DEP_PASSGEN_MLIR_RPATH").unwrap());
//! ```

#[doc(hidden)]
pub mod c;
mod declared;
mod dialects;
mod existing;
mod ffi;
mod global;
mod hosted;
mod inner;
mod nesting;
mod opt_main;
mod owned;
mod pass;
mod patterns;
mod pipeline;
mod rewriter;
mod running;
pub mod testing;
#[cfg(feature = "upstream")]
pub mod upstream;
mod walk;
mod wrapper;

// The generated code in `upstream` names this crate as any user's does.
#[cfg(feature = "upstream")]
extern crate self as passgen_mlir;

pub use melior;
pub use melior::ir::operation::{WalkOrder, WalkResult};
#[doc(hidden)]
#[cfg(feature = "macros")]
pub use passgen_macros::{__give_up, __resume};
#[cfg(feature = "macros")]
pub use passgen_macros::{OptionEnum, PassOptions, pass, pass_group, pipeline};
pub use passgen_runtime as runtime;
pub use passgen_runtime::Statistic;

pub use declared::Manager;
pub use existing::existing_pass;
pub use global::{publish, with_registry_locked};
pub use hosted::{rust_pass, statistics};
pub use nesting::add_nested;
pub use opt_main::{run_opt, run_opt_with};
pub use owned::OwnedPass;
pub use pass::{Failure, Pass, context, error, is_a, warn};
pub use patterns::Patterns;
pub use pipeline::{AddedPipeline, add_pipeline};
pub use rewriter::Rewriter;
pub use running::{preserve_analyses, registry, run_passes, run_pipeline};
pub use walk::walk;

/// A pass that is ready for a pass manager, which then owns it. Dropping one instead leaks it:
/// hold a pass that may not be used as an [`OwnedPass`].
pub type CreatedPass = melior::pass::Pass;

/// What a pipeline will add to a pass manager. A hook is given this to append to.
pub type Steps = runtime::Steps<CreatedPass>;

/// Passes and pipelines by flag.
pub type Registry = runtime::Registry<CreatedPass>;

/// Makes a `cdylib` crate a plugin for `mlir-opt --load-pass-plugin`, given its `register_…`
/// functions.
///
/// ```
/// # fn register_demo_passes(_: &mut passgen_mlir::Registry)
/// #     -> Result<(), passgen_mlir::runtime::Error> { Ok(()) }
/// passgen_mlir::plugin!(register_demo_passes);
/// # fn main() {}
/// ```
#[macro_export]
macro_rules! plugin {
    ($($register:expr),+ $(,)?) => {
        const _: () = {
            extern "C" fn passgen_load_plugin() {
                $crate::c::load_plugin(::core::env!("CARGO_PKG_NAME"), &[$($register),+]);
            }

            #[unsafe(export_name = "mlirGetPassPluginInfo")]
            extern "C" fn passgen_plugin_info() -> $crate::c::PluginInfo {
                $crate::c::PluginInfo::new(
                    ::core::concat!(::core::env!("CARGO_PKG_NAME"), "\0"),
                    ::core::concat!(::core::env!("CARGO_PKG_VERSION"), "\0"),
                    passgen_load_plugin,
                )
            }
        };
    };
}
