//! Real compilers as inputs: `mlir-opt` of MLIR 19 and 22, and IREE's `iree-opt`. The tests of
//! `generated-example` add `gpu-opt` and a plugin.

mod cases;
mod commands;
mod contracts;
mod explain;
mod moving;
mod pipelines;
mod reading;
mod repair;
mod running;

use std::fs;
use std::os::unix::fs::PermissionsExt as _;
use std::path::{Path, PathBuf};
use std::process::Command;

use passgen_test_support::{Run, mlir_19_prefix, passgen, test_tools, tool_path};
use serde_json::Value;

fn mlir_22() -> PathBuf {
    tool_path("mlir-opt")
}

fn mlir_19() -> PathBuf {
    mlir_19_prefix().join("bin/mlir-opt")
}

/// A program of the Python environment that has IREE's wheel.
fn of_iree(name: &str) -> PathBuf {
    test_tools().join("iree/bin").join(name)
}

fn iree() -> PathBuf {
    of_iree("iree-opt")
}

fn all_tools() -> [PathBuf; 3] {
    [mlir_19(), mlir_22(), iree()]
}

fn input(tool: &Path) -> String {
    format!("tool:{}", tool.display())
}

fn dump(tool: &Path) -> Value {
    passgen().args(["dump", &input(tool)]).succeeds().stdout.parse().unwrap()
}

fn items<'a>(owner: &'a Value, key: &str) -> &'a [Value] {
    owner[key].as_array().map_or(&[], Vec::as_slice)
}

/// The passes and then the pipelines of each group in `snapshot`.
fn entries(snapshot: &Value) -> impl Iterator<Item = &Value> {
    let groups = items(snapshot, "groups").iter();
    groups.flat_map(|group| items(group, "passes").iter().chain(items(group, "pipelines")))
}

fn flag(item: &Value) -> &str {
    item["flag"].as_str().unwrap()
}

#[track_caller]
fn entry<'a>(snapshot: &'a Value, wanted: &str) -> &'a Value {
    entries(snapshot).find(|entry| flag(entry) == wanted).expect(wanted)
}

#[track_caller]
fn option<'a>(entry: &'a Value, wanted: &str) -> &'a Value {
    items(entry, "options").iter().find(|option| flag(option) == wanted).expect(wanted)
}

/// `passgen pipeline` for `steps` in a module, with `tool` as `--opt`.
fn pipeline(tool: &Path, steps: &str) -> Command {
    let mut command = passgen();
    command.args(["pipeline", &format!("builtin.module({steps})"), "--opt"]).arg(tool);
    command
}

/// A shell script at `path`, such as users put around their tools.
fn script(path: PathBuf, body: &str) -> PathBuf {
    // A file that this process had open while another thread forked could not be run.
    let draft = path.with_extension("draft");
    fs::write(&draft, format!("#!/bin/sh\n{body}\n")).unwrap();
    Command::new("cp").arg(&draft).arg(&path).succeeds();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
    path
}
