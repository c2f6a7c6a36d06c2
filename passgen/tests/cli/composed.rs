//! Rules, private pipelines and `[[known]]` in the program. The conformance corpus runs their steps.

use crate::project::{Project, assert_has};

const BUILD: &str = r#"
group.name = "Build"
known = [{ file = "lib/tile.toml", cpp.namespace = "lib" }]

[[pass]]
flag = "record"
implementation = "rust"
option = [{ flag = "id", type = "optional<u8>", code-only = true, required = true }]

[[pipeline]]
flag = "helper"
private = true
option = [{ flag = "rows", type = "u32" }]
steps = "block{sizes=$rows,1}"

[[pipeline]]
flag = "build"
option = [{ flag = "rows", type = "u32", default = 8 }, { flag = "columns", type = "u32" }]
rule = [{ holds = "rows >= columns", message = "Too few rows." }]
steps = "func.func|gpu.module(helper{..}), if (columns in [2, 4]) { cse }"
"#;

fn project() -> Project {
    let project = Project::new();
    let block = "pass = [{ flag = 'block', option = [{ flag = 'sizes', type = 'list<u32>' }] }]";
    project.write("defs/build.toml", BUILD);
    project.write("defs/lib/tile.toml", "group.name = 'Lib'\nknown = [{ file = 'far/more.toml' }]");
    project.write("defs/lib/far/more.toml", &format!("group.name = 'More'\n{block}"));
    project
}

#[test]
fn a_file_stands_alone_and_its_snapshot_keeps_rules_and_what_is_private() {
    let project = project();
    let snapshot = project.passgen(0, "dump defs").stdout;
    project.write("build.json", &snapshot);
    assert_eq!(project.passgen(0, "dump build.json --known defs/lib").stdout, snapshot);
    for defs in ["defs", "build.json --known defs/lib"] {
        let expand = |status, steps| {
            project.passgen(status, &format!("pipeline any({steps}) --expand --defs {defs}"))
        };
        assert_eq!(
            expand(0, "build{columns=4}").stdout,
            "any(func.func(block{sizes={8,1}}),gpu.module(block{sizes={8,1}}),cse)\n"
        );
        assert_has(&expand(1, "build{columns=9}").stderr, &["break a rule: Too few rows."]);
        assert_has(&expand(1, "helper").stderr, &["the pipeline `helper` is private"]);
        assert_eq!(expand(0, "record").stdout, "any(record)\n");
    }
}

#[test]
fn a_build_watches_what_a_file_knows() {
    let watched = project().passgen(0, "generate defs --out out --print-inputs").stdout;
    assert_has(&watched, &["lib/tile.toml", "lib/far/more.toml"]);
}

#[test]
fn a_private_pipeline_has_no_name_outside() {
    let project = project();
    project.passgen(0, "generate defs --out out --emit rust,c,python,markdown");
    for (file, public, private) in [
        ("Build.h", "mlirAddBuildBuild", "Helper"),
        ("build_passes.rs", "fn register_build(", "fn register_helper"),
        ("build_passes.rs", "fn add_build(", "fn add_helper"),
        ("__init__.py", "class Build", "Helper"),
        ("Build.md", "## `-build`", "-helper"),
    ] {
        let text = project.read(&format!("out/{file}"));
        assert!(text.contains(public) && !text.contains(private), "{file}: {text}");
    }
    assert_has(&project.read("out/Build.md"), &["`rows >= columns`: Too few rows."]);
    project.passgen(1, "show helper --defs defs");
}

#[test]
fn a_new_rule_breaks_callers_and_a_private_pipeline_does_not() {
    let project = project();
    project.write("old.json", &project.passgen(0, "dump defs").stdout);
    project.write("defs/build.toml", &BUILD.replace("helper", "aide"));
    let report = project.passgen(0, "diff old.json defs").stdout;
    assert!(!report.contains("helper") && !report.contains("aide"), "{report}");

    project.write("defs/build.toml", &BUILD.replace("$rows,1", "$rows,2"));
    assert_has(&project.passgen(0, "diff old.json defs").stdout, &["steps of pipeline `build`"]);

    project.write("defs/build.toml", &BUILD.replace(">=", ">"));
    let report = project.passgen(1, "diff old.json defs").stdout;
    assert_has(&report, &["has the new rule `rows > columns`", "no longer has the rule"]);
}
