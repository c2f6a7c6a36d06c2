//! Runs a pipeline on real IR in a real tool, and finds out why it did not lower.
//!
//! A [`plan`] is run by the [`runner`], which reads the [`trace`] of its steps and the [`outline`] of
//! its output. Held against a [`goal`], that is an [`attempt`], which has [`causes`] and may get a
//! [`repair`].

pub mod attempt;
pub mod causes;
pub mod changes;
mod device;
pub mod goal;
mod hints;
pub mod messages;
pub mod outline;
pub mod plan;
pub mod repair;
pub mod runner;
pub mod story;
pub mod trace;
