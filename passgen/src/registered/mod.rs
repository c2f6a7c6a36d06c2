//! The pipelines that a tool has registered in C++, as far as it prints them.
//!
//! [`dump`] asks the tool for the passes of a pipeline. With that, [`hooks`] tells what a hook adds,
//! [`compare`] holds a declared pipeline against the tool's, and [`infer`] finds a declaration.

pub mod compare;
pub mod dump;
pub mod hooks;
pub mod infer;
