//! Declared pipelines in the program: `--expand`, snapshots, `extends` and `diff`. Their mistakes
//! are in `tests/definitions/mistakes`.

use std::fmt::Write as _;
use std::fs;

use crate::project::{PASSGEN, Printed, Project, assert_has, repository, run};

const SYNTAX: &str = r#"
group.name = "Syntax"

[enum.Level]
values = [{ flag = "none" }, { flag = "some" }, { flag = "all" }]

[enum.Simplify]
values = [{ flag = "disabled" }, { flag = "aggressive" }]

[[pass]]
flag = "small"
option = [{ flag = "size", type = "u32", max = 100 }, { flag = "path", type = "string" }]

[[pipeline]]
flag = "chain"
option = [
  { flag = "level", type = "Level" },
  { flag = "chip", type = "string" },
  { flag = "ratio", type = "optional<f64>" },
  { flag = "fast", type = "optional<bool>" },
]
steps = """
if (level >= all && !(chip == "a b" || ratio > 0.5)) { cse }
else if (level != none || fast) { sccp } // The next line is still this step.
else { func.func(if (chip) { mem2reg }) },
if (ratio != 1) { symbol-dce },
"""

[[pipeline]]
flag = "forward"
former-flags = ["onward"]
option = [{ flag = "size", type = "optional<i64>" }, { flag = "how", type = "Simplify" }]
steps = """small{size=$size // Not the path.
  path=file://x},canonicalize{region-simplify=$how},small{path="$size"}"""

[[pipeline]]
flag = "pasted"
steps = "builtin.module(func.func(cse),inline{default-pipeline=chain})"

[[pipeline]]
flag = "hooked"
option = [{ flag = "deep", type = "bool" }]
steps = "cse, if (deep) { @dig }"

[[pipeline]]
flag = "all-code"
"#;

fn project() -> Project {
    let project = Project::new();
    let shrink = repository().join("tests/fixtures/pipeline/shrink.toml");
    project.write("shrink.toml", &fs::read_to_string(shrink).unwrap());
    project.write("syntax.toml", SYNTAX);
    project
}

fn expand(project: &Project, status: i32, steps: &str, defs: &str) -> Printed {
    let mut command = project.command(PASSGEN, &format!("pipeline --expand --defs {defs} --"));
    run(status, command.arg(format!("builtin.module({steps})")))
}

#[test]
fn a_pipeline_expands_to_the_steps_that_its_options_choose() {
    let project = project();
    project.write("all.json", &project.passgen(0, "dump shrink.toml syntax.toml").stdout);
    let forwarded = "small{path=file://x},canonicalize{region-simplify=disabled},small{path=$size}";
    for (steps, expected) in [
        (
            "shrink{rounds=3 effort=high}",
            "inline,func.func(canonicalize{top-down=false max-iterations=3},cse)",
        ),
        (
            "shrink{effort=high keep=f,g rounds=4}",
            "inline,symbol-privatize{exclude={f,g}},symbol-dce,func.func(canonicalize{top-down=false max-iterations=4},cse)",
        ),
        ("chain{level=all ratio=1}", "sccp"),
        ("chain{level=all}", "cse,symbol-dce"),
        ("chain{level=all chip='a b'}", "sccp,symbol-dce"),
        ("chain{fast}", "sccp,symbol-dce"),
        ("chain{fast=false chip=x}", "func.func(mem2reg),symbol-dce"),
        ("func.func(chain{ratio=1}),cse", "cse"),
        ("forward", forwarded),
        ("onward{size=7}", &forwarded.replacen('{', "{size=7 ", 1)),
        ("pasted", "func.func(cse),inline{default-pipeline=symbol-dce}"),
        ("hooked,sparsifier", "cse,sparsifier"),
    ] {
        for defs in ["shrink.toml syntax.toml", "all.json"] {
            let expanded = expand(&project, 0, steps, defs).stdout;
            assert_eq!(expanded, format!("builtin.module({expected})\n"), "{steps}");
        }
    }
}

#[test]
fn what_cannot_be_expanded_is_refused_by_name() {
    let project = project();
    for (steps, named) in [
        ("shrink{rounds=0}", ["option `rounds` of `shrink`", "at least 1"]),
        ("forward{size=-1}", ["option `size` of `small`", "`-1`"]),
        ("forward{size=101}", ["option `size` of `small`", "at most 100"]),
        ("hooked{deep}", ["`hooked`", "the hook `@dig`"]),
        ("all-code", ["`all-code`", "no steps"]),
        ("func.func(pasted)", ["`pasted` runs on `builtin.module`", "move it"]),
    ] {
        let printed = expand(&project, 1, steps, "shrink.toml syntax.toml");
        assert_has(&printed.stderr, &named);
        assert_eq!(printed.stdout, "");
    }
}

#[test]
fn expansion_has_limits() {
    let project = Project::new();
    let chain = |length: usize, copies: usize| {
        let mut text = "group.name = 'G'\n[[pipeline]]\nflag = 'p0'\nsteps = 'cse'\n".to_owned();
        for at in 1..length {
            let steps = format!("p{},", at - 1).repeat(copies);
            writeln!(text, "[[pipeline]]\nflag = 'p{at}'\nsteps = '{steps}'").unwrap();
        }
        project.write("chain.toml", &text);
    };
    chain(32, 1);
    assert_eq!(expand(&project, 0, "p31", "chain.toml").stdout, "builtin.module(cse)\n");
    chain(33, 1);
    assert_has(&project.passgen(1, "check chain.toml").stderr, &["which is 32 levels"]);
    chain(20, 10);
    assert_has(&project.passgen(1, "check chain.toml").stderr, &["which is 100000 steps"]);

    let long = "x".repeat(1 << 16);
    chain(5, 10);
    project.edit("chain.toml", "'cse'", &format!("'symbol-privatize{{exclude={long}}}'"));
    assert_has(&expand(&project, 1, "p4", "chain.toml").stderr, &["which is 16777216 bytes"]);

    // A forwarded value counts each time that it arrives.
    let mut text = "group.name = 'G'\n".to_owned();
    for at in 0..5 {
        let steps = match at {
            0 => "symbol-privatize{exclude=$names}".to_owned(),
            _ => format!("p{}{{names=$names}},", at - 1).repeat(10),
        };
        let option = "option = [{ flag = 'names', type = 'list<string>' }]";
        writeln!(text, "[[pipeline]]\nflag = 'p{at}'\n{option}\nsteps = '{steps}'").unwrap();
    }
    project.write("forwards.toml", &text);
    expand(&project, 0, "p4{names=short}", "forwards.toml");
    let printed = expand(&project, 1, &format!("p4{{names={long}}}"), "forwards.toml");
    assert_has(&printed.stderr, &["which is 16777216 bytes"]);
}

#[test]
fn a_change_of_steps_is_reported_and_breaks_nobody() {
    let project = project();
    let extension = "extends = 'shrink.toml'\n[[pipeline]]\nflag = 'tidy'\n\
        steps = 'canonicalize{max-iterations=$rounds top-down=$top-down}'\n";
    project.write("next.toml", extension);
    let report = project.passgen(0, "diff shrink.toml next.toml").stdout;
    assert_has(&report, &["The steps of pipeline `tidy` changed."]);
    assert!(!report.contains("`shrink`"), "{report}");

    project.write(
        "next.toml",
        "extends = 'shrink.toml'\nremoved = [{ flag = 'shrink', advice = 'Use tidy.' }]",
    );
    let report = project.passgen(1, "diff shrink.toml next.toml").stdout;
    assert_has(&report, &["Pipeline `shrink` was removed.", "Use tidy."]);
}

const RUNS: &str = r#"
group = { name = "Runs", implementation = "rust" }

[[pass]]
flag = "outer"
dialects = ["scf"]
runs = ["either"]

[[pass]]
flag = "inner"
former-flags = ["old-inner"]
dialects = ["scf", "ub"]
runs = ["outer", "convert-scf-to-cf"]

[[pipeline]]
flag = "either"
option = [{ flag = "deep", type = "bool" }]
steps = "if (deep) { inner } else { cse }"
"#;

#[test]
fn a_pass_in_rust_inherits_dialects_that_snapshots_leave_out() {
    let project = Project::new();
    project.write("runs.toml", RUNS);
    let snapshot = project.passgen(0, "dump runs.toml").stdout;
    assert!(!snapshot.contains("\"cf\""));
    project.write("runs.json", &snapshot);
    for input in ["runs.toml", "runs.json"] {
        project.passgen(0, &format!("generate {input} --emit rust --out out"));
        let code: String = project.contents("out").into_values().collect();
        assert_eq!(code.matches(r#"with_dialects(&["scf", "ub", "cf"])"#).count(), 2, "{code}");
    }
}

#[test]
fn what_a_pass_runs_must_exist() {
    let project = Project::new();
    project.write("runs.toml", &RUNS.replace(r#"["either"]"#, r#"["eihter", "old-inner"]"#));
    let parts = ["no pass is called `eihter`", "did you mean `either`?", "use `inner`"];
    assert_has(&project.passgen(1, "check runs.toml").stderr, &parts);
}
