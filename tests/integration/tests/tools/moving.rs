//! `import --pipeline`, `check --same-as`, and hooks that a tool fills in.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use passgen_test_support::{Run, assert_contains, assert_lacks, passgen, repository, scratch};

use crate::{dump, flag, input, iree, items, mlir_19, mlir_22, pipeline};

const XEVM: &str = "gpu-lower-to-xevm-pipeline";
const DEALLOCATION: &str = "buffer-deallocation-pipeline";

fn import(tool: &Path, flag: &str, folder: &Path) -> Command {
    let mut command = passgen();
    command.args(["import", &input(tool), "--pipeline", flag, "--out"]).arg(folder);
    command
}

/// The TOML of MLIR's pipeline `flag`, and a path for a changed copy.
fn imported(flag: &str, test: &str) -> (String, PathBuf) {
    let folder = scratch(test);
    let path = import(&mlir_22(), flag, &folder).succeeds().stdout;
    (fs::read_to_string(path.trim_end()).unwrap(), folder.join("changed.toml"))
}

fn same_as(tool: &Path, definitions: &Path) -> Command {
    let mut command = passgen();
    command.arg("check").arg(definitions).arg("--same-as").arg(tool);
    command
}

#[track_caller]
fn write_changed(path: &Path, text: &str, old: &str, new: &str) {
    assert_contains(text, old);
    fs::write(path, text.replacen(old, new, 1)).unwrap();
}

#[test]
fn the_manual_has_the_share_of_pipelines_that_come_out_the_same() {
    let page = fs::read_to_string(repository().join("docs/moving-a-pipeline.md")).unwrap();
    for (name, tool) in [("mlir-opt", mlir_22()), ("iree-opt", iree())] {
        let (folder, snapshot) = (scratch(&format!("tools-import-{name}")), dump(&tool));
        let flags: Vec<_> = items(&snapshot["groups"][0], "pipelines").iter().map(flag).collect();
        let [mut same, mut warned, mut differing, mut unregistered] = [0; 4];
        for flag in &flags {
            let output = import(&tool, flag, &folder).output().unwrap();
            let (said, file) = (String::from_utf8(output.stderr).unwrap(), format!("{flag}.toml"));
            if output.status.success() {
                let verdict = same_as(&tool, &folder.join(file)).succeeds().stdout;
                assert_contains(&verdict, &format!("`{flag}` is the same in"));
                assert_eq!(verdict.starts_with("Apart from"), !said.is_empty(), "{verdict}");
                *if said.is_empty() { &mut same } else { &mut warned } += 1;
            } else if said.contains("adds passes that it has not registered: `") {
                assert!(!folder.join(file).exists());
                unregistered += 1;
            } else {
                same_as(&tool, &folder.join(file)).fails();
                differing += 1;
            }
        }
        let all = flags.len();
        let row =
            format!("| `{name}` | {all} | {same} | {warned} | {differing} | {unregistered} |");
        assert_contains(&page, &row);
    }
}

#[test]
fn an_import_has_the_conditions_and_forwards_of_the_cpp() {
    let (xevm, _) = imported(XEVM, "tools-import-xevm");
    for part in [
        "gpu.module(\n  if (xegpu-op-level == \"workgroup\") {\n    xegpu-wg-to-sg-distribute,\n",
        "gpu-module-to-binary{format=$binary-format opts=$igc-cmd-options}",
        "gpu.module(canonicalize, cse),",
        "flag = \"opt-level\"\ntype = \"u32\"\ndefault = 2\n",
    ] {
        assert_contains(&xevm, part);
    }
    // The C++ asks whether `gpu-triple` was given.
    let (sparsifier, _) = imported("sparsifier", "tools-import-sparsifier");
    for part in [
        "# In this file, nothing that the tool prints depends on `create-sparse-deallocs`,",
        "if (!test-bufferization-analysis-only) {\n",
        "\n  if (gpu-triple) {\n",
        "flag = \"gpu-triple\"\ntype = \"optional<string>\"",
    ] {
        assert_contains(&sparsifier, part);
    }
}

#[test]
fn an_import_works_with_mlir_19_and_replaces_no_edited_file() {
    let folder = scratch("tools-import-twice");
    let path = folder.join(format!("{DEALLOCATION}.toml"));
    import(&mlir_19(), DEALLOCATION, &folder).succeeds();
    import(&mlir_19(), DEALLOCATION, &folder).succeeds();
    same_as(&mlir_19(), &path).succeeds();
    fs::write(&path, "# Mine.").unwrap();
    assert_contains(
        &import(&mlir_19(), DEALLOCATION, &folder).fails().stderr,
        "exists and differs",
    );
    assert_eq!(fs::read_to_string(&path).unwrap(), "# Mine.");
    let misspelt = import(&mlir_19(), "sparsifer", &folder).fails().stderr;
    assert_contains(&misspelt, "did you mean `sparsifier`?");
}

#[test]
fn each_kind_of_difference_is_shown_with_its_options() {
    let (text, path) = imported(XEVM, "tools-same-as");
    for (old, new, options, what) in [
        ("cse,\n", "", "", "pass 1 is `convert-vector-to-scf`, but `cse` in"),
        (
            "func.func(gpu-async-region)",
            "func.func(gpu-async-region, cse)",
            "",
            "pass 6 is `func.func(cse)`",
        ),
        (
            "gpu.module(canonicalize, cse)",
            "gpu.module(canonicalize), cse",
            "",
            "but `gpu.module(cse)` in",
        ),
        (
            ",\ngpu-module-to-binary{format=$binary-format opts=$igc-cmd-options}",
            "",
            "",
            "goes on with pass",
        ),
        (
            "layout-kind=inst",
            "layout-kind=lane",
            "",
            "gets `layout-kind=lane`, but `layout-kind=inst` in",
        ),
        ("default = 2\n", "default = 3\n", "", "gets `O=3`, but `O=2` in"),
        ("O=$opt-level", "O=2", "{opt-level=", "gets `O=2`, but `O="),
        ("module=$xevm-module-matcher", "module=$igc-cmd-options", "=", "gets `module="),
        (
            " || xegpu-op-level == \"subgroup\"",
            "",
            "{xegpu-op-level=subgroup}",
            "xegpu-propagate-layout",
        ),
        (
            "expand-strided-metadata",
            "if (opt-level < 99) { expand-strided-metadata }",
            "{opt-level=",
            "but `expand-strided-metadata` in",
        ),
    ] {
        write_changed(&path, &text, old, new);
        let said = same_as(&mlir_22(), &path).fails().stderr;
        let error = said.lines().find(|line| line.contains("is not the same in")).expect(&said);
        assert_contains(error, options);
        assert_eq!(error.contains('{'), !options.is_empty(), "{said}");
        assert_contains(&said, what);
    }
}

#[test]
fn a_pipeline_must_be_in_the_tool_unless_it_is_a_step() {
    let (text, path) = imported(DEALLOCATION, "tools-same-as-steps");
    let helper = "\n[[pipeline]]\nflag = 'tidy'\nsteps = 'cse, canonicalize'\n";
    write_changed(&path, &(text.clone() + helper), "cse,\ncanonicalize", "tidy");
    same_as(&mlir_22(), &path).succeeds();
    fs::write(&path, text + helper).unwrap();
    assert_contains(&same_as(&mlir_22(), &path).fails().stderr, "has no pipeline `tidy`");
    fs::write(&path, "group.name = 'G'\npass = [{ flag = 'p' }]").unwrap();
    assert_contains(&same_as(&mlir_22(), &path).fails().stderr, "the inputs have none");
}

#[test]
fn a_tool_tells_what_a_hook_adds() {
    let (text, path) = imported(DEALLOCATION, "tools-hooks");
    let expand = |options: &[&str]| {
        let mut command = passgen();
        command.args(["pipeline", &format!("builtin.module({DEALLOCATION},sccp)"), "--expand"]);
        command.args(options).arg("--defs").arg(&path).succeeds().stdout
    };
    fs::write(&path, &text).unwrap();
    let whole = expand(&[]);
    let middle = "buffer-deallocation-simplification,\nbufferization-lower-deallocations";
    write_changed(&path, &text, middle, "@simplify");
    assert_eq!(expand(&["--keep-hooks"]), whole.replace(&middle.replace('\n', ""), "@simplify"));
    assert_eq!(expand(&["--opt", mlir_22().to_str().unwrap()]), whole);

    let outer = "\n[[pipeline]]\nflag = 'outer'\noption = [{ flag = 'own', type = 'bool' }]\n\
        steps = 'buffer-deallocation-pipeline, if (own) { @last } else { sccp }'";
    let around = path.with_file_name("around.toml");
    fs::write(&around, fs::read_to_string(&path).unwrap() + outer).unwrap();
    let with_tool = |steps| {
        let mut command = pipeline(&mlir_22(), steps);
        command.args(["--expand", "--defs"]).arg(&around);
        command
    };
    assert_eq!(with_tool("outer").succeeds().stdout, whole);
    assert_contains(&with_tool("outer{own}").fails().stderr, "`outer` reaches the hook `@last`");

    let compared = same_as(&mlir_22(), &path).succeeds();
    assert_contains(&compared.stdout, "Apart from `@simplify`,");
    assert_contains(&compared.stderr, "warning[not-compared]");

    let ir = path.with_file_name("in.mlir");
    fs::write(&ir, "func.func @f() { return }").unwrap();
    for step in [DEALLOCATION, "outer"] {
        let mut explain = passgen();
        explain.args(["explain", &format!("builtin.module({step})")]).arg(&ir);
        let story = explain.arg("--opt").arg(mlir_22()).arg("--defs").arg(&around).succeeds();
        assert_contains(&story.stdout, "6  bufferization-lower-deallocations");
        assert_lacks(&(story.stdout + &story.stderr), "@simplify");
    }
}

#[test]
fn an_at_sign_is_a_hook_only_where_a_step_stands() {
    let (text, path) = imported(DEALLOCATION, "tools-at-sign");
    for step in [
        "symbol-privatize{exclude=@main}",
        "composite-fixed-point-pass{pipeline=symbol-privatize{exclude=@main}}",
    ] {
        write_changed(&path, &text, "cse,", &format!("{step},"));
        assert_contains(&same_as(&mlir_22(), &path).fails().stderr, "but `cse` in");
        let mut expand = pipeline(&mlir_22(), DEALLOCATION);
        assert_contains(&expand.args(["--expand", "--defs"]).arg(&path).succeeds().stdout, "@main");
    }
    write_changed(&path, &text, "cse,", "composite-fixed-point-pass{pipeline={ sccp, @more }},");
    assert_contains(&same_as(&mlir_22(), &path).succeeds().stderr, "warning[not-compared]");
}
