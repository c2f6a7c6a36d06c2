//! What `check`, `diff` and the site say about Python.

use std::fs;
use std::path::{Path, PathBuf};

use passgen_test_support::{
    Run, assert_contains, assert_lacks, code_blocks, mlir_include, passgen, repository, scratch,
    site_calls, site_settings, tool,
};

use crate::{generated, python};

fn definition(folder: &Path, name: &str, rest: &str) -> PathBuf {
    let path = folder.join(name);
    fs::write(&path, format!("format = 1\ngroup.name = \"G\"\n{rest}")).unwrap();
    path
}

#[test]
fn a_collision_stops_only_a_run_that_writes_python() {
    let folder = scratch("python-collision");
    let text = "enum.Level.values = [{ flag = \"a\" }]\n\
                [[pass]]\nflag = \"level\"\nname = \"SetLevel\"\nsummary = \"Sets it.\"";
    let input = definition(&folder, "g.toml", text);
    let message = "two definitions give the Python name `Level`";
    assert_contains(&passgen().arg("check").arg(&input).succeeds().stderr, message);
    let generate = || {
        let mut command = passgen();
        command.arg("generate").arg(&input).arg("--out").arg(folder.join("out"));
        command
    };
    assert_lacks(&generate().succeeds().stderr, message);
    assert_contains(&generate().args(["--emit", "python"]).fails().stderr, message);
}

#[test]
fn diff_names_python_callers_only_where_they_break() {
    let folder = scratch("python-diff");
    let report = |changed: &str| {
        let [old, new] = [("old.toml", r#"flag = "size", type = "i32""#), ("new.toml", changed)]
            .map(|(name, option)| {
                definition(
                    &folder,
                    name,
                    &format!("[[pass]]\nflag = \"tile\"\noption = [{{ {option} }}]"),
                )
            });
        passgen().arg("diff").args([old, new]).fails().stdout
    };
    for changed in [r#"flag = "rows", type = "i32""#, r#"flag = "size", type = "u8""#] {
        let report = report(changed);
        assert_contains(&report, "`Tile(size=)`");
        assert_contains(&report, "`add_tile(size=)`");
    }
    for changed in [r#"flag = "size", type = "i64""#, r#"flag = "size", name = "n", type = "i32""#]
    {
        assert_lacks(&report(changed), "Python");
    }
}

#[test]
fn the_calls_on_the_site_run() {
    let folder = generated("site", &["defs"]);
    let site = folder.join("site");
    passgen().args(["site", "defs", "--out"]).arg(&site).succeeds();
    let calls = site_calls(&site, "python");
    assert_eq!(calls.len(), site_calls(&site, "py").len());
    // A manager that prints what it is given, since no bindings at hand have MLIR 22's passes.
    let mut script = "from passes import *\nclass manager:\n    add = print\n".to_owned();
    for (flag, call) in &calls {
        script.extend([call, "\n"]);
        let class = call.split('(').nth(1).unwrap();
        for setting in site_settings(&site, flag, "python") {
            script.extend([class, "(", &setting, ")\n"]);
        }
    }
    assert_contains(&script, "ConvertGpuToRocdl(runtime=Runtime.HIP)");
    let printed = python(&folder).args(["-c", &script]).succeeds().stdout;
    assert_eq!(printed.lines().count(), calls.len());
    assert_contains(&printed, "\ngpu.module(convert-gpu-to-rocdl");
    for ((flag, _), text) in calls.iter().zip(printed.lines()) {
        assert_contains(text, flag);
    }
    // Each is nested in a second module, which the empty input lacks, so MLIR runs none.
    let all = printed.lines().collect::<Vec<_>>().join(",");
    let pipeline = format!("--pass-pipeline=builtin.module(builtin.module({all}))");
    let dumped = tool("mlir-opt").args([&pipeline, "--dump-pass-pipeline"]).succeeds().stderr;
    assert_contains(&dumped, "convert-gpu-to-rocdl{ chipset=gfx942 ");
}

#[test]
fn the_transcript_in_the_manual_is_true() {
    let (folder, page) = (scratch("python-manual"), repository().join("docs/python.md"));
    let text = fs::read_to_string(&page).unwrap();
    let block = |language| code_blocks(&text, language)[0];
    fs::write(folder.join("Passes.td"), block("tablegen")).unwrap();
    fs::write(folder.join("pipelines.toml"), block("toml")).unwrap();
    let words = block("sh").split_whitespace().skip(1);
    let arguments =
        words.map(|word| if word == "$MLIR_INCLUDE" { mlir_include() } else { word.into() });
    passgen().current_dir(&folder).args(arguments).succeeds();
    let printed = python(&folder).args(["-m", "doctest", "-v"]).arg(page).succeeds();
    assert_contains(&printed.stdout, "9 passed");
}
