//! Every field of every record of real ODS.
//!
//! llvm-tblgen's values become `assert` statements, which passgen then evaluates.

use std::collections::HashSet;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use passgen_test_support::{Run, assert_contains, mlir_include, passgen, scratch};
use serde_json::Value;

use crate::{oracle, reading};

const FILES: [&str; 5] = [
    "mlir/Dialect/Arith/IR/ArithOps.td",
    "mlir/Dialect/GPU/IR/GPUOps.td",
    "mlir/Dialect/LLVMIR/ROCDLOps.td",
    "mlir/Dialect/OpenMP/OpenMPOps.td",
    "mlir/IR/BuiltinDialectBytecode.td",
];

struct Assertions<'a> {
    records: &'a Value,
    seen: HashSet<&'a str>,
    text: String,
    variables: usize,
}

impl<'a> Assertions<'a> {
    fn record(&mut self, expr: &str, name: &'a str) {
        if !self.seen.insert(name) {
            return;
        }
        let variable = format!("_{}", self.variables);
        self.variables += 1;
        writeln!(self.text, "defvar {variable} = {expr};").unwrap();
        for (field, value) in self.records[name].as_object().unwrap() {
            if !field.starts_with('!') {
                self.value(&format!("{variable}.{field}"), value);
            }
        }
    }

    fn value(&mut self, expr: &str, value: &'a Value) {
        match value {
            Value::Null => self.equal(&format!("!initialized({expr})"), "0"),
            // Anonymous records are numbered in another order.
            Value::String(text) if text.contains("anonymous_") => {}
            Value::String(text) => self.equal(expr, &literal(text)),
            // The oracle shows bits as a list, the least significant first.
            Value::Array(items) if !items.is_empty() && items.iter().all(Value::is_number) => {
                let mut numbers: Vec<_> = items.iter().map(Value::to_string).collect();
                let list = format!("!eq(!repr({expr}), \"[{}]\")", numbers.join(", "));
                numbers.reverse();
                let bits = format!("!eq(!repr({expr}), \"{{ {} }}\")", numbers.join(", "));
                writeln!(self.text, "assert !or({list}, {bits}), {expr};").unwrap();
            }
            Value::Array(items) => {
                self.equal(&format!("!size({expr})"), &items.len().to_string());
                for (index, item) in items.iter().enumerate() {
                    self.value(&format!("{expr}[{index}]"), item);
                }
            }
            _ if value["kind"] == "dag" => self.dag(expr, value),
            _ if let Some(name) = value["def"].as_str() => {
                if self.records[name]["!anonymous"] == true {
                    self.record(expr, name);
                } else {
                    self.equal(&format!("!cast<string>({expr})"), &literal(name));
                }
            }
            Value::Number(number) => self.equal(expr, &number.to_string()),
            _ => panic!("{expr} is {value}"),
        }
    }

    fn dag(&mut self, expr: &str, dag: &'a Value) {
        let arguments = dag["args"].as_array().unwrap();
        self.value(&format!("!getdagop({expr})"), &dag["operator"]);
        self.equal(&format!("!size({expr})"), &arguments.len().to_string());
        for (index, argument) in arguments.iter().enumerate() {
            self.value(&format!("!getdagname({expr}, {index})"), &argument[1]);
            let ty = match &argument[0] {
                Value::String(_) => "string",
                Value::Null | Value::Number(_) => "int",
                record if let Some(name) = record["def"].as_str() => {
                    let Some(class) = self.records[name]["!superclasses"][0].as_str() else {
                        continue;
                    };
                    class
                }
                Value::Object(_) => "dag",
                _ => continue,
            };
            self.value(&format!("!getdagarg<{ty}>({expr}, {index})"), &argument[0]);
        }
    }

    fn equal(&mut self, expr: &str, expected: &str) {
        writeln!(self.text, "assert !eq({expr}, {expected}), {expr};").unwrap();
    }
}

fn literal(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n"))
}

fn assertions(file: &Path) -> String {
    let records = &oracle(file);
    let text = format!("include \"{}\"\n", file.display());
    let mut assertions = Assertions { records, seen: HashSet::new(), text, variables: 0 };
    for (name, record) in records.as_object().unwrap() {
        if record["!anonymous"] == false {
            let expr = match record["!superclasses"][0].as_str() {
                Some(class) => format!("!cast<{class}>({})", literal(name)),
                None => name.clone(),
            };
            assertions.record(&expr, name);
        }
    }
    assertions.text
}

/// `TABLEGEN_FILES` names other files to compare, with spaces between them.
#[test]
fn all_fields_of_dialects() {
    let written = scratch("language-fields").join("assertions.td");
    let files = env::var("TABLEGEN_FILES").unwrap_or_else(|_| FILES.join(" "));
    for file in files.split_whitespace() {
        let text = assertions(&mlir_include().join(file));
        fs::write(&written, text).unwrap();
        reading(passgen().arg("check"), &written).succeeds();
    }
}

#[test]
fn a_wrong_field_is_noticed() {
    let written = scratch("language-wrong-field").join("assertions.td");
    let text = assertions(&mlir_include().join(FILES[0]));
    assert!(text.lines().count() > 5000);
    fs::write(&written, text.replace("\"::mlir::arith\"", "\"::mlir::other\"")).unwrap();
    let printed = reading(passgen().arg("check"), &written).fails();
    assert_contains(&printed.stderr, "assertion failed: ::mlir::arith");
}
