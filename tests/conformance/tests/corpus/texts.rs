//! Gives each text of `corpus/texts.toml` to the program, to Python and to Rust.

use passgen_mlir::melior::{Context, pass::PassManager};
use passgen_mlir::{Registry, add_pipeline};
use passgen_test_support::{Run, assert_contains, passgen};
use serde_json::json;
use toml_edit::{DocumentMut, InlineTable};

use crate::python;

fn rows(key: &str) -> Vec<InlineTable> {
    let texts: DocumentMut = include_str!("../../corpus/texts.toml").parse().unwrap();
    let rows = texts[key].as_array().unwrap().iter();
    rows.map(|row| row.as_inline_table().unwrap().clone()).collect()
}

fn field<'a>(row: &'a InlineTable, key: &str) -> Option<&'a str> {
    row.get(key).map(|text| text.as_str().unwrap())
}

/// The passes that `text` adds, or the error.
fn in_rust(text: &str) -> Result<String, String> {
    let context = Context::new();
    let manager = PassManager::new(&context);
    add_pipeline(&manager, &Registry::new(), text).map_err(|error| error.to_string())?;
    Ok(manager.as_operation_pass_manager().to_string())
}

#[test]
fn each_language_finds_the_same_mistakes() {
    let rows = rows("text");
    let whole = |row| format!("builtin.module({})", field(row, "steps").unwrap());
    let jobs: Vec<_> = rows.iter().map(|row| json!(whole(row))).collect();
    for (row, in_python) in rows.iter().zip(python::run("conformance-texts", &jobs)) {
        let text = whole(row);
        let mut program = passgen();
        program.args(["pipeline", &text]);
        if let Some(error) = field(row, "error") {
            assert_contains(&in_python.expect_err(&text), error);
            assert_contains(&in_rust(&text).expect_err(&text), error);
            match field(row, "joined") {
                Some(steps) => {
                    assert_eq!(program.succeeds().stdout, format!("builtin.module({steps})\n"));
                }
                None => assert_contains(program.fails().stderr.lines().next().unwrap(), error),
            }
            continue;
        }
        in_rust(&text).expect(&text);
        for warnings in [program.succeeds().stderr, in_python.expect(&text).1] {
            match field(row, "warning") {
                Some(warning) => {
                    assert_contains(warnings.lines().next().unwrap_or_default(), warning);
                }
                None => assert_eq!(warnings, "", "{text}"),
            }
        }
    }
}

#[test]
fn python_and_rust_tell_a_wrapper_from_a_nest_alike() {
    let rows = rows("whole");
    let jobs: Vec<_> = rows.iter().map(|row| json!(field(row, "text"))).collect();
    for (row, in_python) in rows.iter().zip(python::run("conformance-wrappers", &jobs)) {
        let text = field(row, "text").unwrap();
        if let Some(runs) = field(row, "runs") {
            let runs = format!("builtin.module({runs})");
            assert_eq!(in_rust(text).expect(text), in_rust(&runs).unwrap());
            assert_eq!(in_python, Ok((runs, String::new())));
        } else {
            for reason in [in_python.expect_err(text), in_rust(text).expect_err(text)] {
                assert_contains(&reason, field(row, "error").unwrap());
            }
        }
    }
}
