//! The names of warnings, the ways to allow them, and the manual's page on them.

use std::fs;

use passgen::Build;

use crate::project::{Project, WITH_WARNING, assert_has, repository};

/// As much of MLIR's `PassBase.td` as passgen reads.
pub const PASS_BASE: &str = r#"#ifndef BASE
#define BASE
class Option<string name, string flag, string ty, string value> {
  string cppName = name; string argument = flag; string type = ty; string defaultValue = value;
  string description = ""; string additionalOptFlags = "";
}
class Statistic;
class PassBase<string flag> {
  string argument = flag; string baseClass = "::mlir::OperationPass<>";
  string summary = ""; string description = ""; code constructor = "";
  list<string> dependentDialects = []; list<Option> options = []; list<Statistic> statistics = [];
}
#endif
"#;

/// The names of the warnings that a run prints, which must succeed.
#[track_caller]
pub fn warnings(project: &Project, arguments: &str) -> Vec<String> {
    let printed = project.passgen(0, arguments).stderr;
    let names = printed.lines().filter_map(|line| line.strip_prefix("warning[")?.split_once("]: "));
    let names: Vec<_> = names.map(|(name, _)| name.to_owned()).collect();
    assert_eq!(names.is_empty(), printed.is_empty(), "{printed}");
    names
}

const NONE: [&str; 0] = [];
const TWICE: &str = "duplicate-dialect";
const HIDES: &str = "constructor-hides-options";

#[test]
fn the_manual_has_a_section_for_each_warning() {
    let schema: serde_json::Value =
        serde_json::from_str(&Project::new().passgen(0, "schema").stdout).unwrap();
    let names = &schema["properties"]["group"]["properties"]["allow"]["items"]["enum"];
    let names: Vec<_> =
        names.as_array().unwrap().iter().map(|name| name.as_str().unwrap()).collect();
    let page = fs::read_to_string(repository().join("docs/warnings.md")).unwrap();
    let sections = page.lines().filter_map(|line| line.strip_prefix("### `")?.strip_suffix('`'));
    assert_eq!(sections.collect::<Vec<_>>(), names);
}

#[test]
fn every_command_that_warns_takes_allow_and_the_last_flag_wins() {
    let project = Project::new();
    project.write("trap.toml", WITH_WARNING);
    for (command, name) in [
        ("check trap.toml", TWICE),
        ("dump trap.toml", TWICE),
        ("generate trap.toml --out out", TWICE),
        ("site trap.toml --out site", TWICE),
        ("pipeline builtin.module(func.fnuc(trap)) --defs trap.toml", "unknown-operation"),
    ] {
        assert_eq!(warnings(&project, command), [name]);
        assert_eq!(warnings(&project, &format!("{command} --allow {name} --warn {name}")), [name]);
        assert_eq!(warnings(&project, &format!("{command} --warn {name} --allow {name}")), NONE);
    }
    project.passgen(0, "diff trap.toml trap.toml --allow deprecated");
    project.passgen(0, "check trap.toml --deny-warnings --allow deprecated,duplicate-dialect");
    project.passgen(1, "check trap.toml --deny-warnings --allow deprecated");
}

#[test]
fn pipeline_text_has_warnings_of_several_names() {
    let project = Project::new();
    project.edit("loops.toml", "summary", "former-flags = ['block']\nsummary");
    project.write(
        "memory.toml",
        &project.read("memory.toml").replace("'u32'\ndefault = 8", "'list<u32>'"),
    );
    for (steps, name) in [
        ("block", "deprecated"),
        ("pack{size={}}", "option-text"),
        ("gpu.func(tile)", "runs-nothing"),
        ("func.func()", "empty-pipeline"),
    ] {
        let command = format!("pipeline builtin.module({steps}) --defs loops.toml memory.toml");
        assert_eq!(warnings(&project, &command), [name]);
    }
}

#[test]
fn a_misspelt_name_is_refused() {
    let project = Project::new();
    let refused = project.passgen(2, "check loops.toml --allow duplicate-dialects").stderr;
    assert_has(&refused, &["'duplicate-dialect'"]);

    let build = Build::new().input(project.path("loops.toml")).out_dir(project.path("out"));
    let refused = build.allow("duplicate-dialects").try_generate().unwrap_err().to_string();
    assert_has(&refused, &["did you mean `duplicate-dialect`?"]);

    project.edit("loops.toml", "summary", "allow = ['duplicate-dialects']\nsummary");
    let refused = project.passgen(1, "check loops.toml").stderr;
    assert_has(&refused, &["loops.toml:6", "did you mean `duplicate-dialect`?"]);
}

#[test]
fn a_constructor_that_hides_options_is_reported_on_request() {
    let project = Project::new();
    project.edit("loops.toml", "summary", "cpp.constructor = 'make()'\nsummary");
    assert_eq!(warnings(&project, "check loops.toml --deny-warnings"), NONE);
    assert_eq!(warnings(&project, &format!("check loops.toml --warn {HIDES}")), [HIDES]);
    project.edit("loops.toml", "summary", &format!("warn = ['{HIDES}']\nsummary"));
    assert_eq!(warnings(&project, "check loops.toml"), [HIDES]);
}

#[test]
fn the_innermost_definition_decides_and_a_snapshot_keeps_that() {
    let project = Project::new();
    let (allow, warn) = ("allow = ['coerced-default']", "warn = ['coerced-default']");
    let option = "type = 'u32'\ncpp.default = '-1'";
    for (on_group, on_pass, on_option, shown) in [
        ("", "", "", 2),
        (allow, "", "", 0),
        ("", allow, "", 1),
        ("", "", allow, 1),
        (allow, warn, "", 1),
        (allow, warn, allow, 0),
    ] {
        let text = format!(
            "[group]\nname = 'G'\n{on_group}\n\
             [[pass]]\nflag = 'a'\n{on_pass}\n[[pass.option]]\nflag = 'n'\n{option}\n{on_option}\n\
             [[pass]]\nflag = 'b'\n[[pass.option]]\nflag = 'n'\n{option}\n"
        );
        project.write("defs.toml", &text);
        project.write("defs.json", &project.passgen(0, "dump defs.toml").stdout);
        for input in ["defs.toml", "defs.json"] {
            assert_eq!(warnings(&project, &format!("check {input}")).len(), shown, "{text}");
        }
    }
    assert_eq!(warnings(&project, "check defs.toml --warn coerced-default"), NONE);
}

#[test]
fn either_side_of_a_collision_may_allow_it() {
    let project = Project::new();
    let allow = "allow = ['name-collision']";
    for (first, second, shown) in [("", "", 1), (allow, "", 0), ("", allow, 0)] {
        for (name, keys) in [("a", first), ("b", second)] {
            let text =
                format!("group.name = 'G{name}'\n[[pass]]\nflag = '{name}'\nname = 'Fuse'\n{keys}");
            project.write(&format!("{name}.toml"), &text);
        }
        assert_eq!(warnings(&project, "check a.toml b.toml").len(), shown);
    }
}

#[test]
fn attributes_take_the_keys() {
    let project = Project::new();
    let source = "#[pass(flag = \"a\", dialects(\"gpu\", \"gpu\"))]\nstruct A;";
    project.write("lib.rs", source);
    assert_eq!(warnings(&project, "dump lib.rs"), [TWICE]);
    project.edit("lib.rs", "dialects", "allow(\"duplicate-dialect\"), dialects");
    assert_eq!(warnings(&project, "dump lib.rs"), NONE);
}

#[test]
fn tablegen_takes_comments_which_an_import_keeps() {
    let project = Project::new();
    let passes = r#"
// passgen: allow(coerced-default) since -1 means no limit
// Another comment.
def A : PassBase<"a"> {
  let options = [Option<"n", "n", "unsigned", "-1">];
}
def B : PassBase<"b"> {
  let options = [
    // passgen: allow(deprecated, coerced-default)
    Option<"n", "n", "unsigned", "-2">,
    Option<"m", "m", "unsigned", "-3">
  ];
}
"#;
    project.write("Demo.td", &format!("{PASS_BASE}{passes}"));
    assert_eq!(warnings(&project, "check Demo.td"), ["coerced-default"]);
    assert_has(&project.passgen(0, "check Demo.td").stderr, &["-3 does not fit"]);
    project.passgen(0, "import Demo.td --out defs --allow coerced-default");
    let imported = project.contents("defs").into_values().collect::<String>();
    assert_eq!(imported.matches("allow = [\"coerced-default\"").count(), 2, "{imported}");

    project.edit("Demo.td", "(deprecated, coerced-default)", "(coerced-default, deprecatd)");
    let printed = project.passgen(0, "check Demo.td").stderr;
    assert_has(&printed, &["warning[unknown-directive]", "did you mean `deprecated`?"]);
    assert_eq!(project.passgen(0, "-gen-pass-decls Demo.td").stderr, "");
}
