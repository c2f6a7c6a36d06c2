//! Runs passes defined with passgen in [pliron], in pure Rust. Each implements [`Pass`].
//!
//! Generated `create_…` functions return a [`CreatedPass`] for any of pliron's pass managers.
//! Generated `add_…` functions append a declared pipeline to a [`Manager`].
//! Generated `register_…` functions fill a [`Registry`], which [`add_pipeline`] looks flags up in.

mod created;
mod existing;
mod pass;
mod pipeline;
pub mod testing;

#[doc(hidden)]
#[cfg(feature = "macros")]
pub use passgen_macros::{__pliron_give_up as __give_up, __pliron_resume as __resume};
#[cfg(feature = "macros")]
pub use passgen_macros::{
    PlironOptionEnum as OptionEnum, PlironPassOptions as PassOptions, pliron_pass as pass,
    pliron_pass_group as pass_group, pliron_pipeline as pipeline,
};
pub use passgen_runtime as runtime;
pub use passgen_runtime::Statistic;
pub use pliron;

pub use created::{CreatedPass, rust_pass, statistics};
pub use existing::register_existing;
pub use pass::{Pass, changed, find_all};
pub use pipeline::{AddedPipeline, Manager, add_pipeline};

/// What a pipeline will add to a pass manager. A hook is given this to append to.
pub type Steps = runtime::Steps<CreatedPass>;

/// Passes and pipelines by flag.
pub type Registry = runtime::Registry<CreatedPass>;
