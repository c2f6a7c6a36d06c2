//! The program and the build script API, as a user runs them.

mod build_script;
mod commands;
mod markdown;
mod output;
mod project;
