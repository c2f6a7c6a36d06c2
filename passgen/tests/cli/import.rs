//! What `import` does to a folder that holds definitions already.

use std::thread;

use crate::project::{Project, assert_has};

const CLASSES: &str = "defs/shared/classes.toml";

/// `NAME.td` has a pass with a dialect and an anchor of its own.
fn project(names: &[&str]) -> Project {
    let project = Project::new();
    project.write("base.td", include_str!("../tablegen/base.td"));
    for name in names {
        let text = format!(
            r#"include "base.td"
            def P{name} : PassBase<"{name}", "::mlir::OperationPass<{name}::KernelOp>"> {{
              let dependentDialects = ["{name}::TheDialect"];
            }}"#
        );
        project.write(&format!("{name}.td"), &text);
        let classes = format!(
            "dialect.{name}.cpp.type = '{name}::TheDialect'\n\
             anchor.'{name}.kernel'.cpp.type = '{name}::KernelOp'\n"
        );
        project.write(&format!("known/{name}.toml"), &classes);
    }
    project
}

fn dump(project: &Project) -> serde_json::Value {
    serde_json::from_str(&project.passgen(0, "dump defs").stdout).unwrap()
}

#[test]
fn classes_are_added_to_a_file_of_any_layout() {
    for layout in [
        "dialect = { old = { cpp.type = 'Old' } } # Mine.\nanchor = {}\n",
        "dialect = {\n  old.cpp.type = 'Old', # Mine.\n}\n",
        "dialect.old.cpp.type = 'Old' # Mine.\n",
        "[dialect]\nold = { cpp = { type = 'Old' } } # Mine.",
        "[dialect.old.cpp]\ntype = 'Old'\n# Mine.\n",
        "\u{feff}# Mine.\r\n[dialect.old]\r\ncpp.type = 'Old'\r\n",
    ] {
        let project = project(&["own"]);
        project.write(CLASSES, layout);
        project.passgen(0, "import own.td --known known --out defs");
        let (model, edited) = (dump(&project), project.read(CLASSES));
        assert_eq!(model["dialects"]["old"]["cpp"]["type"], "Old", "{edited}");
        assert_eq!(model["dialects"]["own"]["cpp"]["type"], "own::TheDialect", "{edited}");
        assert_eq!(model["anchors"]["own.kernel"]["cpp"]["type"], "own::KernelOp", "{edited}");
        assert_has(&edited, &["# Mine."]);
        assert!(layout.starts_with("dialect =") || edited.starts_with(layout), "{edited}");
        assert!(!layout.contains('\r') || !edited.replace("\r\n", "").contains('\n'), "{edited:?}");
    }
}

#[test]
fn what_would_not_read_back_is_not_written() {
    for (text, reason) in [
        ("dialect = {", "cannot add to"),
        ("dialect = 3\n", "`dialect` is not a table"),
        ("[dialect.own]\n", "has a `own` already"),
        ("format = 99\n", "would not read back"),
        ("include = ['absent.toml']\n", "would not read back"),
    ] {
        let project = project(&["own"]);
        project.write(CLASSES, text);
        assert_has(
            &project.passgen(1, "import own.td --known known --out defs").stderr,
            &["classes.toml", reason],
        );
        assert_eq!(project.read(CLASSES), text);
        assert_eq!(
            [project.names("defs"), project.names("defs/shared")],
            ["shared", "classes.toml"]
        );
    }
}

#[test]
fn imports_into_one_folder_take_turns() {
    let names = ["one", "two", "three", "four", "five", "six"];
    let project = project(&names);
    thread::scope(|scope| {
        for name in names {
            let project = &project;
            scope.spawn(move || {
                project.passgen(0, &format!("import {name}.td --known known --out defs"))
            });
        }
    });
    assert_eq!(dump(&project)["dialects"].as_object().unwrap().len(), names.len());
}

#[test]
fn a_branch_that_is_not_imported_gets_a_warning() {
    let project = Project::new();
    project.write("lib/base.td", include_str!("../tablegen/base.td"));
    project.write("lib/guarded.td", "#ifndef GUARD\n#define GUARD\n// Pass<>\n#endif\n");
    project.write("lib/other.td", "#ifdef DEBUG\ndef Other;\n#endif\n");
    let includes =
        ["base", "guarded", "guarded", "other"].map(|name| format!("include \"{name}.td\"\n"));
    let passes =
        "def A : PassBase<\"a\", \"B\">;\n#ifdef EXTRA\ndef B : PassBase<\"b\", \"B\">;\n#endif\n";
    project.write("P.td", &(includes.concat() + passes));

    let warned = project.passgen(0, "import P.td -I lib --out without").stderr;
    assert_has(&warned, &["warning[left-out]", "P.td:6:1", "`-D`"]);
    assert_eq!(warned.matches("warning").count(), 1, "{warned}");
    assert_eq!(project.passgen(0, "import P.td -I lib -D EXTRA --out with").stderr, "");
    assert_has(&project.read("with/p.toml"), &["flag = \"b\""]);
    assert_eq!(project.passgen(0, "check P.td -I lib").stderr, "");
}

#[test]
fn awkward_texts_and_numbers_read_back_the_same() {
    let project = project(&[]);
    let text = r#"include "base.td"
        def A : Pass<"a"> {
          let summary = "\"one\" 'two' \\ \t.";
          let description = [{ Both """ and ''', then \ and "}];
          let options = [
            Option<"most", "most", "uint64_t", "18446744073709551615ULL", "">,
            Option<"least", "least", "int64_t", "-9223372036854775807", "">,
            Option<"tiny", "tiny", "double", "1e-30", "">,
          ];
        }"#;
    project.write("A.td", text);
    project.passgen(0, "import A.td --out defs");
    assert_has(&project.read("defs/a.toml"), &["default = 18446744073709551615\n"]);
    let direct: serde_json::Value =
        serde_json::from_str(&project.passgen(0, "dump A.td").stdout).unwrap();
    let imported = dump(&project);
    for key in ["summary", "description", "options"] {
        assert_eq!(imported["groups"][0]["passes"][0][key], direct["groups"][0]["passes"][0][key]);
    }
}
