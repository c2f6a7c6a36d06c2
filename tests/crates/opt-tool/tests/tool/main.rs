//! A compiler whose author writes only the passes.

mod command_line;
mod nesting;
mod passes;
mod upstream;

use std::io::{Seek, Write};
use std::process::Command;

const FUNCTIONS: &str = "func.func @f() { return }\nfunc.func @g() { return }";

/// The tool, with `source` on its standard input.
fn opt(source: &str, arguments: &[&str]) -> Command {
    let mut input = tempfile::tempfile().unwrap();
    input.write_all(source.as_bytes()).unwrap();
    input.rewind().unwrap();
    let mut tool = Command::new(env!("CARGO_BIN_EXE_toy-opt"));
    tool.args(arguments).stdin(input);
    tool
}
