//! The other commands, with a tool as their input.

use std::fs;
use std::process::Command;

use passgen_test_support::{
    Run, assert_contains, assert_lacks, code_blocks, mlir_19_prefix, passgen, passgen_path,
    repository, scratch,
};

use crate::{all_tools, input, iree, mlir_19, mlir_22, of_iree, pipeline};

const FIXTURES: &str = "tests/fixtures/tools";

#[test]
fn a_dump_stands_in_for_its_tool() {
    let folder = scratch("tools-dump");
    for tool in all_tools() {
        let snapshot = passgen().args(["dump", &input(&tool)]).succeeds().stdout;
        assert_lacks(&snapshot, tool.parent().unwrap().to_str().unwrap());
        let file = folder.join("tool.json");
        fs::write(&file, &snapshot).unwrap();
        assert_eq!(passgen().arg("dump").arg(&file).succeeds().stdout, snapshot);
        passgen().args(["check", "--deny-warnings"]).arg(&file).succeeds();
        let unchanged = passgen().arg("diff").arg(&file).arg(input(&tool)).succeeds().stdout;
        assert_eq!(unchanged, "The interface is unchanged.\n");
        let [from_file, from_tool] = [file.display().to_string(), input(&tool)]
            .map(|known| passgen().args(["list", "--known", &known]).succeeds().stdout);
        assert_eq!(from_file, from_tool);
    }
    let named = passgen().args(["dump", &format!("Old={}", input(&mlir_19()))]).succeeds();
    assert_contains(&named.stdout, "\"name\": \"Old\"");
}

#[test]
fn a_diff_of_two_releases_says_what_breaks_in_text_and_in_python() {
    let report = passgen().args(["diff", &input(&mlir_19()), &input(&mlir_22())]).fails().stdout;
    let (breaking, harmless) = report.split_once("## Compatible changes").unwrap();
    for change in [
        "Pass `func-bufferize` was removed.",
        "Use `one-shot-bufferize{bufferize-function-boundaries}`",
        "Option `unroll-full` of `affine-loop-unroll` was removed.",
        "`AffineLoopFusion(fusion_maximal=)` is now `AffineLoopFusion(maximal=)`",
        "The default of option `chipset` of `convert-gpu-to-rocdl` changed from `gfx900` to `gfx000`.",
        "The anchor of pass `convert-memref-to-emitc` changed from any operation to `builtin.module`.",
    ] {
        assert_contains(breaking, change);
    }
    assert_contains(harmless, "The steps of pipeline `sparsifier` changed.");
    assert_contains(harmless, "Pass `xegpu-blocking` was added");
    for untold in ["C++ callers", "Rust callers", "The order of", "To keep them working", "`?`"] {
        assert_lacks(&report, untold);
    }
}

#[test]
fn definitions_that_describe_a_tool_differ_from_it_only_by_additions() {
    let report = passgen().args(["diff", "defs", &input(&mlir_22())]).succeeds().stdout;
    assert!(report.starts_with("## Additions"), "{report}");
    assert_lacks(&report, "- Option");

    let file = scratch("tools-diff").join("cse.toml");
    let untold =
        "former-flags = ['common']\noption = [{ flag = 'log', type = 'bool', code-only = true }]";
    fs::write(&file, format!("group.name = 'G'\n[[pass]]\nflag = 'cse'\n{untold}")).unwrap();
    let report = passgen().arg("diff").arg(&file).arg(input(&mlir_22())).succeeds().stdout;
    assert!(report.starts_with("## Additions"), "{report}");
}

#[test]
fn the_site_shows_what_is_told_and_no_name_in_cpp() {
    let out = scratch("tools-site");
    passgen().args(["site", &input(&iree()), "--out"]).arg(&out).succeeds();
    let page = |flag: &str| fs::read_to_string(out.join(format!("passes/{flag}.html"))).unwrap();
    let canonicalize = page("canonicalize");
    for part in ["cse-between-iterations", "Default: not known", "Canonicalize("] {
        assert_contains(&canonicalize, part);
    }
    assert_lacks(&canonicalize, "C++");
    assert_contains(&page("iree-flow-transformation-pipeline"), "flow.executable(");
}

#[test]
fn python_from_iree_is_typed_and_runs_in_its_bindings() {
    let folder = scratch("tools-python");
    let mut generate = passgen();
    generate.args([
        "generate",
        &input(&iree()),
        &format!("{FIXTURES}/for_iree.toml"),
        "--emit=python",
    ]);
    generate.arg("--out").arg(folder.join("iree_passes")).succeeds();
    let python = |arguments: &[&str]| {
        let mut python = Command::new(of_iree("python"));
        python.current_dir(&folder).env("PYTHONDONTWRITEBYTECODE", "1");
        python.env("PYTHONPATH", repository().join(FIXTURES)).args(arguments).succeeds()
    };
    assert_lacks(
        &python(&["-W", "error::RuntimeWarning", "-m", "unittest", "test_iree"]).stderr,
        "Ran 0",
    );
    python(&["-m", "mypy", "--strict", "iree_passes"]);
    python(&["-m", "ruff", "check", "--no-cache", "--target-version=py310", "iree_passes"]);

    let readme = fs::read_to_string(repository().join("README.md")).unwrap();
    let printed = python(&["-c", code_blocks(&readme, "python")[0]]).stdout;
    assert_contains(&printed, "func.func @main");
    assert_lacks(&printed, "@unused");
}

#[test]
fn a_pipeline_for_an_older_tool_has_its_values_in_every_language() {
    let out = scratch("tools-older");
    let (definitions, tool) = (format!("{FIXTURES}/empty.toml"), input(&mlir_19()));
    let generate = |inputs: &[&str]| {
        let mut generate = passgen();
        generate
            .args(["generate", "--emit=cpp,python", "--out"])
            .arg(out.join("empty"))
            .args(inputs);
        generate
    };
    assert_contains(&generate(&[&tool]).fails().stderr, "does not tell the C++ names");
    let watched = generate(&[&definitions, "--known", &tool, "--print-inputs"]).succeeds().stdout;
    assert_contains(&watched, "/libLLVM.so");

    let libraries = mlir_19_prefix().join("lib");
    let mut build = Command::new("c++");
    build.current_dir(&out).args(["-std=c++17", "-DNDEBUG", "-Iempty", "-isystem"]);
    build
        .arg(mlir_19_prefix().join("include"))
        .arg(repository().join(FIXTURES).join("by_flag.cpp"));
    build.arg("-L").arg(&libraries).args(["-lMLIR", "-lLLVM"]).succeeds();
    let from_cpp = Command::new(out.join("a.out")).env("LD_LIBRARY_PATH", libraries).succeeds();
    assert_eq!(from_cpp.stdout.matches("inline{default-pipeline= ").count(), 2, "{from_cpp:?}");

    let script = "from empty import *; print(pipeline(Empty(), expand=True))";
    let from_python =
        Command::new(of_iree("python")).current_dir(&out).args(["-c", script]).succeeds();
    let expanded =
        pipeline(&mlir_19(), "empty").args(["--expand", "--defs", &definitions]).succeeds();
    for text in [from_python.stdout, expanded.stdout] {
        let mut dump = Command::new(mlir_19());
        let dumped =
            dump.arg(format!("--pass-pipeline={text}")).arg("--dump-pass-pipeline").succeeds();
        assert_contains(&dumped.stderr, &from_cpp.stdout);
    }
}

#[test]
fn a_build_script_can_know_a_tool() {
    let out = scratch("tools-build");
    let definitions = repository().join(FIXTURES).join("for_iree.toml");
    let build = || passgen::Build::new().input(&definitions).out_dir(&out);
    build().try_generate().unwrap_err();
    let refused = build().known(input(&iree())).tool_arg("--no-such-flag").try_generate();
    assert_contains(&refused.unwrap_err().to_string(), "Unknown command line argument");
    build().known(input(&iree())).try_generate().unwrap();
    assert_contains(&fs::read_to_string(out.join("tidy_passes.rs")).unwrap(), "\"iree-util-ipo\"");
}

/// Each `$ ` line of the page runs in a shell that has the tools, and prints what follows it.
#[test]
fn the_transcripts_with_tools_are_true() {
    let folder = scratch("tools-manual");
    let links =
        [("passgen", passgen_path().to_owned()), ("iree-opt", iree()), ("mlir-opt", mlir_22())];
    for (name, target) in links {
        std::os::unix::fs::symlink(target, folder.join(name)).unwrap();
    }
    let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
    for page in [
        "README.md",
        "docs/tools.md",
        "docs/pipeline-text.md",
        "docs/explain.md",
        "docs/gpu-kernel.md",
        "docs/moving-a-pipeline.md",
    ] {
        let text = fs::read_to_string(repository().join(page)).unwrap();
        // A block is saved under the name of a file that ends the sentence before it.
        for (before, block) in text.split("`:\n\n```").zip(text.split("`:\n\n```").skip(1)) {
            let content = block.split_once('\n').unwrap().1.split_once("```").unwrap().0;
            fs::write(folder.join(before.rsplit_once('`').unwrap().1), content).unwrap();
        }
        let transcript = format!("\n{}", code_blocks(&text, "console").concat());
        let steps: Vec<_> = transcript.split("\n$ ").skip(1).collect();
        assert!(!steps.is_empty());
        for (line, expected) in steps.into_iter().map(|it| it.split_once('\n').unwrap_or((it, "")))
        {
            let mut shell = Command::new("sh");
            shell.current_dir(&folder).env("PATH", &path).env("XDG_CACHE_HOME", &folder);
            let printed = shell
                .args(["-c", &format!("({line}) 2>&1")])
                .exits_with(expected.contains("error").into());
            assert_eq!(printed.stdout.trim_end(), expected.trim_end(), "{line}");
        }
    }
}
