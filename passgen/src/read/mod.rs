//! Turns inputs into one model. A macro reads only the tokens that it is given, with `rust`; the
//! other entry points read files, with `inputs`.

#[cfg(feature = "cli")]
pub mod command_line;
pub mod document;
#[cfg(feature = "build")]
mod inputs;
mod prose;
#[cfg(feature = "attributes")]
pub mod rust;
mod stack;
#[cfg(feature = "tablegen")]
pub mod tablegen;
#[cfg(feature = "tool")]
pub mod tool;

#[cfg(feature = "build")]
pub use inputs::{
    Input, OptScope, Request, Stamp, ToolRun, has_extension, is_toml_of_definitions, read,
    toml_files_in,
};
