//! Runs jobs through the generated Python package.

use std::fs::{self, File};
use std::process::Command;

use passgen_test_support::{Run, scratch};
use serde_json::{Map, Value as Json, json};
use toml_edit::Value;

use crate::cases::{Case, Given, plain};
use crate::{here, with_corpus};

/// The text of a pipeline with the warnings that came, or the message of the exception.
pub type Answer = Result<(String, String), String>;

/// Runs `jobs` in a new folder called `name`.
pub fn run(name: &str, jobs: &[Json]) -> Vec<Answer> {
    let folder = scratch(name);
    with_corpus(&["generate", "--emit", "python", "--out"], &folder.join("passes")).succeeds();
    fs::write(folder.join("jobs.json"), serde_json::to_string(jobs).unwrap()).unwrap();
    let mut python = Command::new("python3");
    python.env("PYTHONPATH", &folder).args(["-B", "-Xutf8"]).arg(here("driver/expand.py"));
    let printed = python.stdin(File::open(folder.join("jobs.json")).unwrap()).succeeds();
    let answers: Vec<Json> = serde_json::from_str(&printed.stdout).unwrap();
    let answer = |answer: &Json| {
        let field = |key: &str| answer[key].as_str().map(str::to_owned);
        field("text").zip(field("warnings")).ok_or_else(|| field("error").unwrap())
    };
    answers.iter().map(answer).collect()
}

/// The job that calls the class of `case`.
pub fn call(case: &Case) -> Json {
    let keywords = case.with.iter().map(|given| (given.flag.replace('-', "_"), argument(given)));
    json!([case.name(), keywords.collect::<Map<_, _>>()])
}

fn argument(given: &Given) -> Json {
    let mut items = given.items().into_iter().map(|item| match item {
        Value::Boolean(value) => json!(value.value()),
        Value::Integer(number) => json!(number.value()),
        Value::Float(_) => json!(["class float", plain(item)]),
        _ if given.is_enum() => json!([format!("class {}", given.item), plain(item)]),
        _ => json!(plain(item)),
    });
    match &given.value {
        Value::InlineTable(_) => given.keys().into_iter().zip(items).collect(),
        Value::Array(_) => items.collect(),
        _ => items.next().unwrap(),
    }
}
