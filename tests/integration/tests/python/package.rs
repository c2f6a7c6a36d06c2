//! What the package does, and what type checkers and linters make of it.

use std::fs;
use std::path::PathBuf;

use passgen_test_support::{
    Run, assert_contains, mlir_include, passgen, repository, scratch, upstream_pass_files,
};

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

#[test]
fn pipelines_are_edited_and_packages_mix() {
    let folder = generated("editing", &ALL);
    let other = ["generate", "tests/fixtures/python/other.toml", "--emit", "python", "--out"];
    passgen().args(other).arg(folder.join("other")).succeeds();
    let kernel = repository().join("generated-example/examples/python-gpu/saxpy.mlir");
    fs::copy(kernel, folder.join("saxpy.mlir")).unwrap();
    run_cases(&folder, "test_editing");

    let caller = "import other, passes as p\n\
        steps: list[p.StepLike] = [other.Widen(), 'cse', other.pipeline(p.Tidy())]\n\
        edited: p.Pipeline = p.pipeline(*steps).insert_after(other.Widen, p.Tidy())[1:]\n\
        first: p.PlacedPass = edited[0]\n";
    python(&folder).args(["-m", "mypy", "--strict", "-c", caller]).succeeds();
}

#[test]
fn groups_of_one_name_stop_only_output_that_is_named_after_them() {
    let inputs = scratch("python-twins-input");
    let files = ["tile", "fuse"].map(|flag| {
        let file = inputs.join(format!("{flag}.toml"));
        fs::write(&file, format!("group.name = 'Same'\n[[pass]]\nflag = '{flag}'")).unwrap();
        file.display().to_string()
    });
    let folder = generated("twins", &[&files[0], &files[1]]);
    let script = "from passes import *\nprint(pipeline(Tile(), Fuse()))";
    let printed = python(&folder).args(["-c", script]).succeeds().stdout;
    assert_eq!(printed, "builtin.module(tile,fuse)\n");

    let mut both = passgen();
    both.args(["generate", "--emit", "python,markdown", "--out"]).arg(folder.join("both"));
    assert_contains(&both.args(files).fails().stderr, "duplicate group `Same`");
}

#[test]
fn expansion_follows_known_pipelines() {
    let definitions = ["tests/fixtures/python/outer.toml", "--known", TOOLS];
    let folder = generated("known", &definitions);
    for options in ["", "chip='gfx90a'"] {
        let script =
            format!("from passes import *\nprint(pipeline(Outer({options}), expand=True))");
        let text = format!("builtin.module(outer{{{options}}})");
        let expand = ["pipeline", &text, "--expand", "--defs"];
        let expected = passgen().args(expand).args(definitions).succeeds().stdout;
        assert_eq!(python(&folder).args(["-c", &script]).succeeds().stdout, expected);
    }
}

/// A new folder that holds the package of one file with this `text`.
fn generated_from(file: &str, text: &str) -> PathBuf {
    let input = scratch(&format!("python-{file}-input")).join(file);
    fs::write(&input, text).unwrap();
    generated(file, &[input.to_str().unwrap(), "-I", mlir_include().to_str().unwrap()])
}

#[test]
fn steps_as_deep_as_the_limit_allows_import() {
    let branches =
        (0..120).map(|n| format!("if (n == {n}) {{ canonicalize{{max-iterations={n}}} }}"));
    let chain = branches.collect::<Vec<_>>().join(" else ");
    let nests = format!("cse, {}cse{}", "if (n > 0) { a.module(".repeat(60), ") }".repeat(60));
    let condition = format!("if ({}n > 0{}) {{ cse }}", "!(n < 0 || ".repeat(40), ")".repeat(40));
    let pipelines = [("chain", chain), ("nests", nests), ("condition", condition)].map(|(flag, steps)| {
        format!("[[pipeline]]\nflag = '{flag}'\noption = [{{ flag = 'n', type = 'i32' }}]\nsteps = '{steps}'\n")
    });
    let folder =
        generated_from("deep.toml", &format!("group.name = 'Deep'\n{}", pipelines.concat()));
    let script = "from passes import *\nprint(pipeline(Chain(n=119), Condition(n=1), Nests(n=1), expand=True))";
    let printed = python(&folder).args(["-c", script]).succeeds().stdout;
    let nests = format!("{}cse{}", "a.module(".repeat(60), ")".repeat(60));
    assert_eq!(
        printed,
        format!("builtin.module(canonicalize{{max-iterations=119}},cse,cse,{nests})\n")
    );
}

#[test]
fn the_caller_says_where_a_pass_with_an_unknown_anchor_runs() {
    let pass = "include \"mlir/Pass/PassBase.td\"\ndef Widen : Pass<\"widen\", \"toy::KernelOp\">;";
    let folder = generated_from("Toy.td", pass);
    let printing = |step: &str| {
        let mut python = python(&folder);
        python.args([
            "-W",
            "error",
            "-c",
            &format!("from passes import *\nprint(pipeline({step}))"),
        ]);
        python
    };
    assert_contains(&printing("Widen()").fails().stderr, "say where it stands");
    let nested = printing("nest('toy.device', nest('toy.kernel', Widen()))").succeeds().stdout;
    assert_eq!(nested, "builtin.module(toy.device(toy.kernel(widen)))\n");
}

#[test]
fn expansion_stops_at_the_size_that_the_program_allows() {
    let definitions = "group.name = 'Wide'\n[[pipeline]]\nflag = 'wide'\n\
        option = [{ flag = 'names', type = 'list<string>' }]\n";
    let steps = "symbol-privatize{exclude=$names},".repeat(300);
    let folder = generated_from("wide.toml", &format!("{definitions}steps = '{steps}'"));
    let script = "from passes import *\npipeline(Wide(names=['x' * 60_000]), expand=True)";
    assert_contains(&python(&folder).args(["-c", script]).fails().stderr, "16777216 bytes");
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
        "p.pipeline(p.TileLoops)",
        "p.pipeline().drop(8)",
        "p.TileLoops().size = 8",
    ];
    fs::write(folder.join("wrong.py"), format!("import passes as p\n{}\n", mistakes.join("\n")))
        .unwrap();
    let found = python(&folder).args(mypy).arg("wrong.py").fails().stdout;
    for line in 2..2 + mistakes.len() {
        assert_contains(&found, &format!("wrong.py:{line}: error"));
    }
}
