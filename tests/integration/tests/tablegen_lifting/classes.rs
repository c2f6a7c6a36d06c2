//! The built-in table of C++ classes, against MLIR's headers.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use passgen_test_support::{Run, assert_contains, mlir_include};

/// The name, the class within `mlir` and the header of each built-in dialect and anchor.
pub fn built_in() -> Vec<[&'static str; 3]> {
    let lines = include_str!("../../../../passgen/src/upstream/classes.rs").lines();
    let rows =
        lines.map(|line| line.trim_end_matches("\";").split_whitespace().collect::<Vec<_>>());
    let rows = rows.filter_map(|words| <[&str; 3]>::try_from(words).ok());
    rows.filter(|[.., header]| header.rsplit('.').next() == Some("h")).collect()
}

#[test]
fn each_class_has_its_name_and_is_in_its_header() {
    let read = |path: &str| fs::read_to_string(mlir_include().join(path)).unwrap();
    for [name, class, header] in built_in() {
        let header = read(&format!("mlir/{header}"));
        let included = header.lines().filter_map(|line| line.strip_prefix("#include "));
        let generated = included.filter(|path| path.contains(".h.inc"));
        let code: String =
            generated.map(|path| read(path.split(['"', '<', '>']).nth(1).unwrap())).collect();

        let declaration = format!("class {} :", class.rsplit("::").next().unwrap());
        let (_, body) = code.split_once(&declaration).unwrap_or_else(|| panic!("no {class}"));
        if name != class {
            let getter =
                if name.contains('.') { "getOperationName()" } else { "getDialectNamespace()" };
            assert_eq!(body.split_once(getter).unwrap().1.split('"').nth(1), Some(name));
            assert_contains(&code, &format!("mlir::{class})"));
        }
    }
}

#[test]
fn every_installed_dialect_is_built_in() {
    let mut grep = Command::new("grep");
    grep.args(["-rh", "-A1", "--include=*.h.inc", "StringLiteral getDialectNamespace()"]);
    let found = grep.arg(mlir_include().join("mlir")).succeeds().stdout;
    let installed: BTreeSet<_> = found.lines().filter_map(|line| line.split('"').nth(1)).collect();
    let dialects = built_in().into_iter().filter(|[_, class, _]| class.ends_with("Dialect"));
    assert_eq!(dialects.map(|[name, ..]| name).collect::<BTreeSet<_>>(), installed);
}
