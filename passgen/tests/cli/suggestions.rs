//! What is offered for a flag that no pass has.

use crate::project::{Project, assert_has};

fn help(project: &Project, flag: &str) -> String {
    let printed = project.passgen(1, &format!("pipeline builtin.module({flag}) --defs loops.toml"));
    printed.stderr.split_once("help: ").unwrap().1.trim_end().to_owned()
}

#[test]
fn a_likely_pass_is_found_by_its_letters_or_by_its_words() {
    let project = Project::new();
    for (written, meant) in [
        ("canonicalise", "`canonicalize`"),
        ("canon", "`canonicalize`"),
        ("cze", "`cse`"),
        ("inliner", "`inline`"),
        ("tlie", "`tile`"),
        ("conver-scf-to-cf", "`convert-scf-to-cf`"),
        ("convert-index-to-lvm", "`convert-index-to-llvm`"),
        ("createCSEPass", "`cse`"),
        ("oneshot-bufferize", "`one-shot-bufferize`"),
        ("bufferize", "`one-shot-bufferize`"),
        ("affine-loop-tiling", "`affine-loop-tile`"),
        ("convert-gpu-to-llvm", "`gpu-to-llvm`"),
        ("convert-cf-to-scf", "`lift-cf-to-scf`"),
        ("reconcile-casts", "`reconcile-unrealized-casts`"),
        ("attach-nvvm-target", "`nvvm-attach-target`"),
        ("loop-tiling", "`acc-loop-tiling` or `affine-loop-tile`"),
    ] {
        assert_eq!(help(&project, written), format!("did you mean {meant}?"), "{written}");
    }
}

#[test]
fn nothing_unlikely_is_offered() {
    let project = Project::new();
    let conversions = ["scf", "tensor", "hw", "tpu"].map(|from| format!("convert-{from}-to-llvm"));
    for written in
        conversions.iter().map(String::as_str).chain(["licm", "xyzzy", "lower-scf", "pass"])
    {
        assert!(help(&project, written).starts_with("`passgen list WORD` finds"), "{written}");
    }
}

#[test]
fn a_former_flag_of_mlir_gets_its_successor_and_a_test_pass_its_tool() {
    let project = Project::new();
    for (written, advice) in [
        ("convert-memref-to-llvm", "use `finalize-memref-to-llvm`"),
        ("sparse-compiler", "its successor is probably `sparsifier`"),
        ("linalg-tile", "no successor to it is known"),
        ("test-canonicalize", "so add `--opt TOOL`"),
    ] {
        assert_has(&help(&project, written), &[advice]);
    }
    project.edit("loops.toml", "flag = 'tile'", "flag = 'linalg-tile'");
    project.passgen(0, "pipeline builtin.module(linalg-tile) --defs loops.toml --deny-warnings");
}
