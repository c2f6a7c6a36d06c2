//! The JSON Schema in a real validator, and completions in a real shell.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use passgen_test_support::{Run, assert_contains, passgen, repository, scratch};
use serde_json::{Value, json};
use toml::de::{DeTable, DeValue};

use crate::{files, read};

const SCHEMA: &str = "docs/passgen.schema.json";

/// How the reader words a file of the wrong shape. Its other errors are beyond a schema.
const SHAPE_ERRORS: [&str; 5] =
    ["unknown key", "needs the key", "error: expected", "is not a value of", "is not one that"];

fn to_json(value: &DeValue) -> Value {
    match value {
        DeValue::String(text) => json!(text),
        DeValue::Boolean(value) => json!(value),
        DeValue::Integer(integer) => {
            json!(i128::from_str_radix(integer.as_str(), integer.radix()).unwrap())
        }
        DeValue::Float(float) => json!(float.as_str().parse::<f64>().unwrap()),
        DeValue::Datetime(time) => json!(time.to_string()),
        DeValue::Array(items) => items.iter().map(|item| to_json(item.get_ref())).collect(),
        DeValue::Table(table) => table
            .iter()
            .map(|(key, item)| (key.get_ref().to_string(), to_json(item.get_ref())))
            .collect(),
    }
}

fn parsed(file: &Path) -> Value {
    to_json(&DeValue::Table(DeTable::parse(&read(file)).unwrap().into_inner()))
}

fn to_toml(value: &Value) -> String {
    match value {
        Value::Array(items) => {
            format!("[{}]", items.iter().map(to_toml).collect::<Vec<_>>().join(", "))
        }
        Value::Object(_) => format!("{{ {} }}", entries(value).join(", ")),
        scalar => scalar.to_string(),
    }
}

fn entries(table: &Value) -> Vec<String> {
    let entries = table.as_object().unwrap().iter();
    entries.map(|(key, value)| format!("{} = {}", json!(key), to_toml(value))).collect()
}

/// Whether the validator accepts each of `documents`.
fn verdicts(folder: &Path, documents: &[Value]) -> Vec<bool> {
    let mut validator = Command::new("jsonschema");
    validator.current_dir(folder).args(["--output", "pretty"]);
    for (number, document) in documents.iter().enumerate() {
        fs::write(folder.join(format!("{number}.json")), document.to_string()).unwrap();
        validator.arg(format!("--instance={number}.json"));
    }
    let output = validator.arg(repository().join(SCHEMA)).output().unwrap();
    let [passed, failed] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    let verdict = |number| {
        let accepted = passed.contains(&format!("[SUCCESS]===({number}.json)"));
        let rejected = failed.contains(&format!("[ValidationError]===({number}.json)"));
        assert_ne!(accepted, rejected, "{failed}");
        accepted
    };
    (0..documents.len()).map(verdict).collect()
}

/// Every document that differs from `value` by one key more or less, or one value of another type.
fn mutants(value: &Value) -> Vec<Value> {
    let mut found = vec![json!("text"), json!(7), json!(true), json!([{}]), json!({})];
    let with = |change: &dyn Fn(&mut Value)| {
        let mut copy = value.clone();
        change(&mut copy);
        copy
    };
    for (index, item) in value.as_array().into_iter().flatten().enumerate() {
        found.extend(mutants(item).iter().map(|new| with(&|copy| copy[index] = new.clone())));
    }
    if let Some(table) = value.as_object() {
        found.push(with(&|copy| copy["surplus"] = json!(1)));
        for (key, item) in table {
            found.push(with(&|copy| drop(copy.as_object_mut().unwrap().remove(key))));
            found.extend(mutants(item).iter().map(|new| with(&|copy| copy[key] = new.clone())));
        }
    }
    found
}

#[test]
fn the_validator_and_the_reader_agree_on_every_mutant() {
    let folder = scratch("schema-mutants");
    let original = parsed(&repository().join("passgen/tests/definitions/valid/every-key.toml"));
    // With every type unknown, the reader holds no default against one, as no schema can.
    let original = original.to_string().replace(r#""type":""#, r#""type":"Unknown"#);
    let original: Value = serde_json::from_str(&original).unwrap();
    // One top-level key at a time keeps the documents small.
    let parts = original.as_object().unwrap().iter().map(|(key, value)| json!({ key: value }));
    let documents: Vec<_> =
        parts.flat_map(|part| mutants(&part)).filter(Value::is_object).collect();
    let verdicts = verdicts(&folder, &documents);
    assert!(
        [true, false].iter().all(|outcome| verdicts.iter().filter(|v| *v == outcome).count() > 100)
    );

    for (document, is_valid) in documents.iter().zip(verdicts) {
        let file = folder.join("mutant.toml");
        fs::write(&file, entries(document).join("\n")).unwrap();
        let said = passgen().arg("check").arg(&file).output().unwrap().stderr;
        // Whether an option needs `flag` and `type` depends on `use` and on what it extends.
        let said = String::from_utf8(said).unwrap().replace("an option needs the key", "");
        let is_misshapen = SHAPE_ERRORS.iter().any(|phrase| said.contains(phrase));
        assert_eq!(is_valid, !is_misshapen, "{}\n{said}", read(&file));
    }
}

#[test]
fn every_file_of_defs_names_the_schema_and_fits_it() {
    let defs: Vec<PathBuf> = files(&repository().join("defs"), "toml");
    for file in &defs {
        let text = read(file);
        let named = text.lines().next().unwrap().strip_prefix("#:schema ").unwrap();
        assert_eq!(read(file.with_file_name(named)), read(repository().join(SCHEMA)));
    }
    let documents: Vec<_> = defs.iter().map(|file| parsed(file)).collect();
    assert!(documents.len() > 5);
    assert_eq!(verdicts(&scratch("schema-defs"), &documents), vec![true; documents.len()]);
}

#[test]
fn bash_completes_commands_and_flags() {
    let script = scratch("completions").join("passgen.bash");
    fs::write(&script, passgen().args(["completions", "bash"]).succeeds().stdout).unwrap();
    let complete = r#"source "$0"; COMP_WORDS=(passgen "$@"); COMP_CWORD=$#
        _passgen passgen "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}""#;
    for (typed, offered) in [(&["si"][..], "site"), (&["site", "--opt-t"], "--opt-timeout")] {
        let printed =
            Command::new("bash").args(["-c", complete]).arg(&script).args(typed).succeeds();
        assert_contains(&printed.stdout, offered);
    }
}
