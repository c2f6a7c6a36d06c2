//! The table of suites in `tests/run`, held against what cargo knows of the workspace.

use std::process::Command;

use passgen_test_support::{Run, assert_contains, cargo, repository};
use serde_json::Value;

/// What `tests/run` says of a suite that it does not have.
fn listing() -> String {
    Command::new(repository().join("tests/run")).arg("absent").exits_with(2).stderr
}

/// The value of each `option` in a row of the table.
fn values<'a>(row: &'a str, option: &str) -> Vec<&'a str> {
    let words: Vec<_> = row.split_whitespace().collect();
    words.windows(2).filter(|pair| pair[0] == option).map(|pair| pair[1]).collect()
}

#[test]
fn every_test_target_is_in_exactly_one_suite() {
    let metadata = cargo().args(["metadata", "--no-deps", "--format-version=1"]).succeeds();
    let metadata: Value = serde_json::from_str(&metadata.stdout).unwrap();
    let default_members = metadata["workspace_default_members"].as_array().unwrap();
    let listing = listing();
    for package in metadata["packages"].as_array().unwrap() {
        let package_name = package["name"].as_str().unwrap();
        let targets = package["targets"].as_array().unwrap().iter();
        for target in targets.filter(|target| target["test"] == true || target["doctest"] == true) {
            let name = target["name"].as_str().unwrap();
            let selects = |row: &&str| {
                let (packages, tests) = (values(row, "-p"), values(row, "--test"));
                if packages.is_empty() {
                    return default_members.contains(&package["id"]);
                }
                packages.contains(&package_name)
                    && (tests.is_empty() || target["kind"][0] == "test" && tests.contains(&name))
            };
            let rows: Vec<_> =
                listing.lines().filter(|row| row.contains('|')).filter(selects).collect();
            assert_eq!(rows.len(), 1, "tests/run has `{name}` of {package_name} in {rows:#?}");
        }
    }
}

#[test]
fn contributors_are_told_of_every_suite() {
    let guide = include_str!("../../../CONTRIBUTING.md");
    for (suite, _) in listing().lines().filter_map(|row| row.split_once('|')) {
        assert_contains(guide, &format!("| `{}` |", suite.trim_end()));
    }
}
