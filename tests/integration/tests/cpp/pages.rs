//! `-gen-pass-doc`, against the real mlir-tblgen.

use std::path::Path;
use std::process::Command;

use passgen_test_support::{
    Run, assert_contains, mlir_19_prefix, mlir_include, passgen, repository, tablegen_case, tool,
    upstream_pass_files,
};

use crate::fixture;

/// The page after its first line, which names the program.
fn page(program: &mut Command, input: &Path, include: &Path) -> String {
    let printed = program.arg("-gen-pass-doc").arg(input).arg("-I").arg(include).succeeds();
    assert_eq!(printed.stderr, "");
    printed.stdout.split_once('\n').unwrap().1.to_owned()
}

#[test]
fn every_page_is_that_of_mlir_tblgen_22_or_19() {
    let mut inputs = upstream_pass_files();
    inputs.extend(["must-compile.td", "subclasses.td", "computed-options.td"].map(tablegen_case));
    inputs.push(repository().join("tests/fixtures/tablegen/spacing.td"));
    inputs.push(fixture("switch/Kernels.td"));
    let old = mlir_19_prefix();
    let mut compared_with_19 = 0;
    for input in &inputs {
        let [theirs, ours] = [tool("mlir-tblgen"), passgen()]
            .map(|mut program| page(&mut program, input, &mlir_include()));
        assert_eq!(ours, theirs, "{}", input.display());

        // An installed file has a namesake in MLIR 19, unless its dialect is newer.
        let include = old.join("include");
        let input = include.join(input.strip_prefix(mlir_include()).unwrap_or(input));
        if input.exists() {
            let theirs = page(&mut Command::new(old.join("bin/mlir-tblgen")), &input, &include);
            let ours = page(passgen().arg("-mlir-version=19"), &input, &include);
            assert_eq!(ours, theirs, "{}", input.display());
            compared_with_19 += 1;
        }
    }
    assert!(compared_with_19 > 30, "{compared_with_19}");
}

#[test]
fn the_richer_page_keeps_the_headings_and_the_code_of_summaries() {
    let rich = page(passgen().arg("-rich-doc"), &fixture("switch/Kernels.td"), &mlir_include());
    let summary = "### `-fuse`\n\nFuses the loops of a `kernel`, as in \\$a_i \\* b_i\\$.\n";
    for part in [summary, "- Default: `1`", "### `-schedule`"] {
        assert_contains(&rich, part);
    }
}
