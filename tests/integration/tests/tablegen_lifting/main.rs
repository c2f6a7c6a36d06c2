//! TableGen inputs: what is lifted from them, what is wrong in them, and their import as TOML.

mod classes;
mod import;
mod inputs;
mod known;
mod mistakes;
mod operations;
mod oracle;

use std::ffi::OsStr;
use std::process::Command;

use passgen_test_support::{Run, mlir_include, passgen};
use serde_json::Value;

/// `passgen VERB`, which finds MLIR's `.td` files.
fn command(verb: &str) -> Command {
    let mut command = passgen();
    command.arg(verb).arg("-I").arg(mlir_include());
    command
}

fn dump(arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Value {
    serde_json::from_str(&command("dump").args(arguments).succeeds().stdout).unwrap()
}

/// A list, which a snapshot leaves out when it is empty.
fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

/// A text, which a snapshot leaves out when it is empty.
fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}
