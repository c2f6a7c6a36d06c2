//! The TableGen language, against llvm-tblgen.

mod fields;
mod patterns;
mod scopes;

use std::path::{Path, PathBuf};
use std::process::Command;

use passgen_test_support::{Run, mlir_include, passgen, repository, tool};
use serde_json::Value;

/// The folder that the samples include from.
fn samples() -> PathBuf {
    repository().join("passgen/tests/tablegen")
}

fn reading<'a>(command: &'a mut Command, file: &Path) -> &'a mut Command {
    command.arg(file).arg("-DMLIR").arg("-I").arg(mlir_include()).arg("-I").arg(samples())
}

fn json(command: &mut Command) -> Value {
    serde_json::from_str(&command.succeeds().stdout).unwrap()
}

/// Every record, as llvm-tblgen evaluates it.
fn oracle(file: &Path) -> Value {
    json(reading(tool("llvm-tblgen").arg("--dump-json"), file))
}

/// The summary of the one pass in `file` according to llvm-tblgen, if it takes the file.
fn expected_summary(file: &Path) -> Option<String> {
    let output = tool("llvm-tblgen").arg("--dump-json").arg(file).arg("-I").arg(samples()).output();
    let output = output.unwrap();
    let records: Value =
        output.status.success().then(|| serde_json::from_slice(&output.stdout))?.unwrap();
    let pass = records["!instanceof"]["PassBase"][0].as_str().unwrap();
    Some(records[pass]["summary"].as_str().unwrap().to_owned())
}

/// The same according to passgen, or what it reports.
fn summary(file: &Path) -> Result<String, String> {
    let output = passgen().arg("dump").arg(file).arg("-I").arg(samples()).output().unwrap();
    let reported = String::from_utf8(output.stderr).unwrap();
    let dump: Value = serde_json::from_slice(&output.stdout).map_err(|_| reported)?;
    Ok(dump["groups"][0]["passes"][0]["summary"].as_str().unwrap().to_owned())
}

/// Each sample puts the values under test into the summaries of passes.
fn same_passes(sample: &str) {
    let file = samples().join("language").join(sample);
    let (records, dump) = (oracle(&file), json(reading(passgen().arg("dump"), &file)));
    let registration = reading(tool("mlir-tblgen").arg("-gen-pass-capi-header"), &file).succeeds();
    let names = registration.stdout.lines().filter_map(|line| line.split_once("mlirRegister"));
    let names = names.filter_map(|(_, rest)| rest.split_once('(')).map(|(name, _)| name);
    let expected = names.skip(1).map(|name| {
        [
            name,
            records[name]["argument"].as_str().unwrap(),
            records[name]["summary"].as_str().unwrap(),
        ]
    });
    let expected: Vec<_> = expected.collect();
    let passes = dump["groups"][0]["passes"].as_array().unwrap();
    let passes = passes.iter().map(|pass| ["name", "flag", "summary"].map(|key| &pass[key]));
    let passes: Vec<_> =
        passes.map(|texts| texts.map(|text| text.as_str().unwrap_or(""))).collect();
    assert!(expected.len() > 3);
    for (pass, expected) in passes.iter().zip(&expected) {
        assert_eq!(pass, expected);
    }
    assert_eq!(passes.len(), expected.len());
}

#[test]
fn tokens_and_directives() {
    same_passes("lexical.td");
}

#[test]
fn classes() {
    same_passes("classes.td");
}

#[test]
fn statements() {
    same_passes("statements.td");
}

#[test]
fn anonymous_records() {
    same_passes("anonymous.td");
}

#[test]
fn operators() {
    same_passes("operators.td");
}
