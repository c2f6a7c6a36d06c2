//! Included files outside the input's folder, of which only `check` reads every statement.

use std::fs;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::{PASSGEN, check, here, refusal};

/// A folder whose `input.td` includes `lib/library.td`, and then goes on with `input`.
pub fn project(library: &str, input: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: String| fs::write(folder.path().join(name), text).unwrap();
    fs::create_dir(folder.path().join("lib")).unwrap();
    write("lib/library.td", library.to_owned());
    write("input.td", format!("include \"lib/library.td\"\n{input}"));
    folder
}

pub fn dump(folder: &TempDir, input: &str) -> Command {
    let mut command = Command::new(PASSGEN);
    command.current_dir(folder).args(["dump", &format!("Demo={input}"), "-I"]).arg(here());
    command
}

fn with_base(library: &str, input: &str) -> TempDir {
    project(&format!("include \"base.td\"\n{library}"), input)
}

#[track_caller]
fn summaries(folder: &TempDir) -> Vec<String> {
    let output = dump(folder, "input.td").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let dump: Value = serde_json::from_slice(&output.stdout).unwrap();
    let passes = dump["groups"][0]["passes"].as_array().unwrap();
    passes.iter().map(|pass| pass["summary"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn only_check_sees_a_mistake_in_what_nothing_mentions() {
    for (mistake, message) in [
        ("class Unused { int x = ; }", "expected a value"),
        ("def Unused { let x = 1; }", "unknown field `x`"),
        ("class C<int x>; def Unused : C<1, 2>;", "too many arguments"),
        ("def Unused { assert 0, \"no\"; }", "assertion failed"),
    ] {
        let folder = with_base(mistake, "def A : Show<\"a\">;");
        assert_eq!(summaries(&folder), ["<a>"]);
        let reported = refusal(check(folder.path()).args(["input.td", "-I"]).arg(here()));
        assert!(reported.contains(message), "{reported}");

        let folder = with_base(mistake, "defvar used = !isa<int>(Unused);");
        let reported = refusal(&mut dump(&folder, "input.td"));
        assert!(reported.contains(message) && reported.contains("input.td:1"), "{reported}");
    }
}

#[test]
fn a_mistake_that_could_hide_a_pass_is_always_seen() {
    for (library, input, message) in [
        ("def A : Sho<\"a\">;", "", "did you mean `Show`?"),
        ("def R; def A : R;", "", "unknown class `R`"),
        ("class C { def A : Show<\"a\">;", "", "expected a type"),
        ("def R def A : Show<\"a\">;", "", "expected `{` or `;`"),
        ("def R; def R;", "", "`R` is defined twice"),
        ("def A;", "def A : Show<\"a\">;", "`A` is defined twice"),
        ("def Colour;", "defvar x = Color;", "did you mean `Colour`?"),
    ] {
        let reported = refusal(&mut dump(&with_base(library, input), "input.td"));
        assert!(reported.contains(message), "{library}\n{reported}");
    }
}

#[test]
fn a_pass_is_found_however_it_derives() {
    for library in [
        "class One; class Two : One, Show<\"a\">; def A : One, Two;",
        "class Ahead; class Ahead : Show<\"a\">; def A : Ahead;",
        "class Ahead; let summary = \"<a>\" in class Ahead : Show<\"\">; def A : Ahead;",
        "def Ahead; class Ahead : Show<\"a\">; def A : Ahead;",
        "class Text { string text = \"a\"; } def T : Text; def A # B : Show<T.text>;",
    ] {
        assert_eq!(summaries(&with_base(library, "")), ["<a>"], "{library}");
    }
}

#[test]
fn a_record_is_found_by_a_computed_name() {
    let library = "class Text<string t> { string text = t; } def T1 : Text<\"one\">;";
    for (value, expected) in [
        ("!cast<Text>(\"T\" # 1).text", "<one>"),
        ("!if(!exists<Text>(\"T1\"), \"yes\", \"no\")", "<yes>"),
        ("!if(!exists<Text>(\"T2\"), \"yes\", \"no\")", "<no>"),
        ("!head(!instances<Text>()).text", "<one>"),
    ] {
        let folder = with_base(library, &format!("def A : Show<{value}>;"));
        assert_eq!(summaries(&folder), [expected], "{value}");
    }
}

/// Each `;` alone would be a mistake to the parser, so these statements do stay unread.
#[test]
fn brackets_in_text_neither_open_nor_close() {
    for text in [r#""} \" {""#, r#""{\\""#, "[{ } { { ]}]", "// }\n", "/* { /* } */ { */", "a#b"] {
        let library = format!("def R {{ ; {text} }} def A : Show<\"a\">; def S {{ ; {text} }}");
        assert_eq!(summaries(&with_base(&library, "")), ["<a>"], "{text}");
    }
}

#[test]
fn directives_and_includes_run_inside_an_unused_record() {
    let after = "#ifdef SEEN\ndef A : Show<\"a\">;\n#endif\n";
    for inside in ["\n#define SEEN\n", "include \"seen.td\"", "include /* */ \"seen.td\""] {
        let folder = with_base(&format!("def Unused {{ {inside} }}\n{after}"), "");
        fs::write(folder.path().join("lib/seen.td"), "#define SEEN\n").unwrap();
        assert_eq!(summaries(&folder), ["<a>"], "{inside}");
    }
}
