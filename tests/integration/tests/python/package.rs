//! What the package does, and what type checkers and linters make of it.

use std::fs;
use std::path::Path;

use passgen_test_support::{Run, assert_contains, mlir_include, passgen, upstream_pass_files};

use crate::{TOOLS, fixture, generated, python, run_cases};

const SHRINK: &str = "tests/fixtures/pipeline/shrink.toml";
const ALL: [&str; 3] = [TOOLS, SHRINK, "tests/fixtures/python/code.toml"];

#[test]
fn values_arrive_unchanged_or_are_refused() {
    run_cases(&generated("cases", &ALL), "test_package");
}

#[test]
fn real_bindings_run_a_declared_pipeline() {
    run_cases(&generated("bindings", &[SHRINK]), "test_bindings");
}

/// Holds the expansion of each Python expression, and of its text, against that of the program.
fn assert_expansions(folder: &Path, definitions: &[&str], steps: &[&str]) {
    for step in steps {
        let script = format!(
            "from passes import *\nwhole = pipeline({step})\nprint(whole)\n\
             print(pipeline({step}, expand=True))\nprint(pipeline(str(whole), expand=True))"
        );
        let printed = python(folder).args(["-c", &script]).succeeds().stdout;
        let (text, expansions) = printed.split_once('\n').unwrap();
        let expand = ["pipeline", text, "--expand", "--defs"];
        let expected = passgen().args(expand).args(definitions).succeeds().stdout;
        assert_eq!(expansions, expected.repeat(2), "{step}");
    }
}

#[test]
fn expansion_is_that_of_the_program() {
    let steps = [
        "Shrink()",
        "Shrink(effort=Effort.HIGH, keep=['f', 'a b', 'c,d'], rounds=2)",
        "Prepare()",
        "Prepare(chip='gfx942', width=64, steps=[3], limit=0)",
        "Prepare(chip='none', level=Level.SOME)",
        "Prepare(chip='x', width=1)",
        "TileLoops(then=Tidy(top_down=False))",
        "'inline{default-pipeline=polish}'",
    ];
    assert_expansions(&generated("expansion", &ALL), &ALL, &steps);
}

#[test]
fn expansion_follows_known_pipelines() {
    let definitions = ["tests/fixtures/python/outer.toml", "--known", TOOLS];
    let steps = ["Outer()", "Outer(chip='gfx90a')"];
    assert_expansions(&generated("known", &definitions), &definitions, &steps);
}

#[test]
fn expansion_stops_at_the_limit_of_the_program() {
    let definitions = "tests/fixtures/python/tenfold.toml";
    let folder = generated("limit", &[definitions]);
    let script = "import sys, passes\nprint(passes.pipeline(sys.argv[1], expand=True))";
    let in_both = |passes: usize| {
        let text =
            format!("builtin.module({}{})", "myriad,".repeat(9), vec!["cse"; passes].join(","));
        let (mut package, mut program) = (python(&folder), passgen());
        package.args(["-c", script, &text]);
        program.args(["pipeline", &text, "--expand", "--defs", definitions]);
        [package, program]
    };
    // Nine of `myriad` are 99,999 steps, and the first step is not counted.
    for mut at_limit in in_both(2) {
        assert_eq!(at_limit.succeeds().stdout.matches("cse").count(), 90_002);
    }
    for mut beyond in in_both(3) {
        assert_contains(&beyond.fails().stderr, "expansion of a pipeline, which is 100000 steps");
    }
}

#[test]
fn packages_are_clean_and_a_wrong_caller_is_not() {
    let folder = generated("types", &ALL);
    let transforms = upstream_pass_files().into_iter().filter(|file| {
        file.ends_with("mlir/Transforms/Passes.td") || file.ends_with("mlir/Conversion/Passes.td")
    });
    let others = [
        ("gpu", vec!["defs".into()]),
        ("features", vec!["tests/crates/every-feature/defs".into()]),
        ("hostile", vec!["tests/fixtures/site/hostile.toml".into()]),
        ("upstream", transforms.collect()),
    ];
    for (name, inputs) in others {
        let mut generate = passgen();
        generate.args(["generate", "--emit", "python", "-I"]).arg(mlir_include()).args(inputs);
        generate.arg("--out").arg(folder.join(name)).succeeds();
        python(&folder).args(["-W", "error", "-c", &format!("import {name}")]).succeeds();
    }
    fs::copy(fixture("test_package.py"), folder.join("caller.py")).unwrap();
    let ruff = ["-m", "ruff", "check", "--isolated", "--target-version", "py310", "."];
    python(&folder)
        .args(ruff)
        .args(["--no-respect-gitignore", "--exclude", "caller.py"])
        .succeeds();
    let mypy = ["-m", "mypy", "--strict", "--python-version", "3.10"];
    python(&folder).args(mypy).arg(".").succeeds();

    let mistakes = [
        "p.TileLoops(size='8')",
        "p.TileLoops(l='ab')",
        "p.TileLoops(level='some')",
        "p.TileLoops(sise=8)",
        "p.TileLoops(8)",
        "p.SetChip()",
        "p.TileLopos()",
        "p.pipeline(8)",
        "p.TileLoops().size = 8",
    ];
    fs::write(folder.join("wrong.py"), format!("import passes as p\n{}\n", mistakes.join("\n")))
        .unwrap();
    let found = python(&folder).args(mypy).arg("wrong.py").fails().stdout;
    for line in 2..2 + mistakes.len() {
        assert_contains(&found, &format!("wrong.py:{line}: error"));
    }
}
