//! `passgen check` on TableGen. `SNAPSHOTS=overwrite` updates the expected files.

use std::fs;

use passgen_test_support::{Run, assert_contains, repository, upstream_pass_files};
use snapbox::data::DataFormat;
use snapbox::{Data, assert_data_eq};

use crate::command;

#[test]
fn each_mistake_is_reported_at_its_place() {
    let folder = repository().join("tests/fixtures/tablegen/mistakes");
    let paths = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
    let inputs: Vec<_> = paths.filter(|path| path.extension().unwrap() != "stderr").collect();
    assert!(inputs.len() > 14);
    for input in inputs {
        let name = input.file_name().unwrap().to_str().unwrap();
        let reported = command("check")
            .current_dir(&folder)
            .args([name, "--deny-warnings", "--warn=constructor-hides-options"])
            .fails();
        assert_contains(&reported.stderr, &format!("--> {name}:"));
        let expected =
            Data::read_from(&input.with_added_extension("stderr"), Some(DataFormat::Text));
        assert_data_eq!(reported.stderr, expected.raw());
    }
}

#[test]
fn upstream_has_one_default_outside_its_values() {
    let reported = command("check").args(upstream_pass_files()).succeeds().stderr;
    let warnings = reported.lines().filter(|line| line.starts_with("warning"));
    assert_eq!(
        warnings.collect::<Vec<_>>(),
        [
            "warning[default-not-in-enum]: `::mlir::LLVM::Visibility::Default` is not a value of `Visibility`"
        ]
    );
}
