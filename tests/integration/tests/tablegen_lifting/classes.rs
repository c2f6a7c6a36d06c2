//! The built-in table of C++ classes, against MLIR's headers.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use passgen_test_support::{Run, assert_contains, mlir_include};

/// The words of each built-in dialect and anchor: its name, its class within `mlir`, its header, and
/// any facts.
pub fn rows() -> impl Iterator<Item = Vec<&'static str>> {
    let lines = include_str!("../../../../passgen/src/upstream/classes.rs").lines();
    let rows =
        lines.map(|line| line.trim_end_matches("\";").split_whitespace().collect::<Vec<_>>());
    rows.filter(|words| words.get(2).is_some_and(|header| header.rsplit('.').next() == Some("h")))
}

pub fn built_in() -> Vec<[&'static str; 3]> {
    rows().map(|words| [words[0], words[1], words[2]]).collect()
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
