//! `passgen diff`: each kind of change, and whom it breaks.

use snapbox::{Data, assert_data_eq};

use crate::project::{PASSGEN, Project, assert_has, manual_blocks, repository, run};

const BASE: &str = r#"
[group]
name = "Loops"

[enum.Order]
values = [{ flag = "inner" }, { flag = "outer" }]

[[pass]]
flag = "tile-loops"
anchor = "func.func"
summary = "Tiles."
option = [
  { flag = "size", type = "u32", default = 8, max = 64, help = "Rows." },
  { flag = "order", type = "Order", default = "inner" },
  { flag = "lanes", type = "u32", default = 32, one-of = [32, 64] },
]

[[pass]]
flag = "fuse"
"#;

/// A text and what replaces it.
type Edit = (&'static str, &'static str);

/// Each case is a title, its exit status, and the edits that make it from [`BASE`].
#[rustfmt::skip]
const CASES: &[(&str, i32, &[Edit])] = &[
    ("Nothing but prose", 0, &[("Tiles.", "Splits."), ("Rows.", "Lines.")]),
    ("A pass is added", 0, &[(r#""fuse""#, "'fuse'\n[[pass]]\nflag = 'peel'\nsummary = 'Of memref<4xf32>.'")]),
    ("A pass is removed", 1, &[("[[pass]]\nflag = \"fuse\"", "[[removed]]\nflag = 'fuse'\nadvice = 'Use tile-loops.'")]),
    ("A pass is renamed", 1, &[("tile-loops", "block")]),
    ("A pass is renamed, with its former flag", 0, &[(r#""tile-loops""#, "'block'\nformer-flags = ['tile-loops']")]),
    ("A flag changes in punctuation", 1, &[("tile-loops", "tile_loops")]),
    ("A name changes", 1, &[(r#""fuse""#, "'fuse'\nname = 'FusePass'")]),
    ("A name changes, with its former name", 0, &[(r#""fuse""#, "'fuse'\nname = 'FusePass'\nformer-names = ['Fuse']")]),
    ("A pass is deprecated", 0, &[(r#""fuse""#, "'fuse'\ndeprecated = 'Use tile-loops.'")]),
    ("A group is renamed", 1, &[("Loops", "Nests")]),
    ("A group is renamed, with its former name", 0, &[(r#""Loops""#, "'Nests'\nformer-names = ['Loops']")]),
    ("An anchor changes", 1, &[("func.func", "gpu.module")]),
    ("An anchor widens", 0, &[(r#"anchor = "func.func""#, "interface = 'FunctionOpInterface'")]),
    ("A constructor is written", 1, &[(r#""fuse""#, "'fuse'\ncpp.constructor = 'demo::makeFuse()'")]),
    ("An option is appended", 0, &[("64] },", "64] }, { flag = 'peel', type = 'bool' }")]),
    ("An option is inserted", 1, &[("option = [", "option = [{ flag = 'peel', type = 'bool' },")]),
    ("An option is removed", 1, &[(r#"{ flag = "size""#, "#")]),
    ("An option is renamed", 1, &[(r#""size""#, "'rows'")]),
    ("An option is renamed, with its former flag", 0, &[(r#""size""#, "'rows', former-flags = ['size']")]),
    ("A type widens", 1, &[(r#""u32", default = 8"#, "'i64', default = 8")]),
    ("A type becomes a list", 1, &[(r#""u32", default = 8"#, "'list<u32>', default = [8]")]),
    ("A default changes", 1, &[("default = 8", "default = 16")]),
    ("A range narrows", 1, &[("max = 64", "max = 32")]),
    ("A range gains a lower end", 1, &[("max = 64", "min = 1, max = 128")]),
    ("A range widens", 0, &[("max = 64", "min = 0, max = 128")]),
    ("A range becomes a list", 1, &[("max = 64", "one-of = [0, 8, 64]")]),
    ("Allowed values grow", 0, &[("[32, 64]", "[16, 32, 64]")]),
    ("Allowed values become a range around them", 0, &[("one-of = [32, 64]", "min = 32, max = 64")]),
    ("Allowed values shrink", 1, &[("[32, 64]", "[32]")]),
    ("A value is appended", 0, &[(r#""outer" }"#, "'outer' }, { flag = 'any' }")]),
    ("A value is inserted", 1, &[("values = [", "values = [{ flag = 'any' },")]),
    ("A value is removed", 1, &[(r#", { flag = "outer" }"#, "")]),
    ("A value is renamed", 1, &[(r#""outer""#, "'outter'")]),
    ("The default value is renamed, with its former flag", 0, &[(r#"flag = "inner""#, "flag = 'deep', former-flags = ['inner']"), (r#"t = "inner""#, "t = 'deep'")]),
    ("An enum is renamed", 1, &[("Order", "Sequence")]),
];

#[test]
fn each_change_says_whom_it_breaks() {
    let project = Project::new();
    project.write("old.toml", BASE);
    project.write("old.json", &project.passgen(0, "dump old.toml").stdout);
    let mut reports = Vec::new();
    for (title, status, edits) in CASES {
        project.write("new.toml", BASE);
        edits.iter().for_each(|(old, new)| project.edit("new.toml", old, new));
        reports.push(format!(
            "# {title}\n\n{}",
            project.passgen(*status, "diff old.json new.toml").stdout
        ));
    }
    let expected = repository().join("passgen/tests/cli/changes.md");
    assert_data_eq!(reports.join("\n"), Data::read_from(&expected, None).raw());
}

#[test]
fn dropping_a_former_name_is_a_break() {
    let project = Project::new();
    project.write("old.toml", &format!("{BASE}former-flags = ['merge']\nformer-groups = ['Old']"));
    project.write("new.toml", BASE);
    let report = project.passgen(1, "diff old.toml new.toml --prefix acme").stdout;
    let lost = [
        "former flag `merge`",
        "former name `Merge`",
        "`acmeCreateOldFuse` is now `acmeCreateLoopsFuse`",
    ];
    assert_has(&report, &lost);
}

#[test]
fn the_mistakes_of_both_sides_are_reported() {
    let project = Project::new();
    project.edit("loops.toml", "u32", "u33");
    project.edit("memory.toml", "summary", "sumary");
    let printed = project.passgen(1, "diff loops.toml memory.toml");
    assert_has(&printed.stderr, &["`u33`", "`sumary`"]);
    assert_eq!(printed.stdout, "");
}

/// After an intended change: `passgen dump defs > defs/interface.json`.
#[test]
fn defs_keep_their_recorded_interface() {
    let mut diff = std::process::Command::new(PASSGEN);
    diff.current_dir(repository()).args(["diff", "defs/interface.json", "defs"]);
    assert_eq!(run(0, &mut diff).stdout, "The interface is unchanged.\n");
}

#[test]
fn the_next_interface_differs_only_where_it_says() {
    let mut diff = std::process::Command::new(PASSGEN);
    diff.current_dir(repository()).args(["diff", "defs", "defs/next"]);
    let expected = repository().join("passgen/tests/cli/next.md");
    assert_data_eq!(run(1, &mut diff).stdout, Data::read_from(&expected, None).raw());
}

#[test]
fn the_transcripts_in_the_manual_are_true() {
    let (project, page) = (Project::new(), "changing-an-interface.md");
    for (name, text) in ["v1.toml", "v2.toml"].iter().zip(manual_blocks(page, "toml")) {
        project.write(name, &text);
    }
    project.replay(page);
}

#[test]
fn a_pipeline_that_is_gone_breaks_the_functions_that_add_it() {
    let project = Project::new();
    let pipeline = "[[pipeline]]\nflag = 'tidy'\nsteps = 'fuse'\n";
    project.write("old.toml", &format!("format = 1\n{BASE}{pipeline}"));
    project.write("new.toml", &format!("format = 1\n{BASE}"));
    let report = project.passgen(1, "diff old.toml new.toml").stdout;
    assert_has(&report, &["Rust callers: `add_tidy`", "`mlirAddLoopsTidy`", "`buildTidy`"]);
}
