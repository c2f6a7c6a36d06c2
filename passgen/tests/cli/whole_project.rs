//! All the TableGen files of a project in one call, though its build takes them one by one.

use std::fmt::Write as _;

use crate::project::{Project, assert_has};
use crate::warnings::PASS_BASE;

/// A path, the files that it includes, and the name and flag of its pass.
type File<'a> = (&'a str, &'a [&'a str], Option<(&'a str, &'a str)>);

fn project(files: &[File]) -> Project {
    let project = Project::new();
    project.write("Base.td", PASS_BASE);
    for (path, includes, pass) in files {
        let mut text = String::new();
        for include in ["Base.td"].iter().chain(*includes) {
            writeln!(text, "include \"{include}\"").unwrap();
        }
        if let Some((name, flag)) = pass {
            writeln!(text, "def {name} : PassBase<\"{flag}\">;").unwrap();
        }
        project.write(path, &text);
    }
    project
}

/// Runs `check`, `pipeline` and `site` in silence, and gives the site's table of contents.
#[track_caller]
fn contents(project: &Project, inputs: &str, steps: &str) -> String {
    for command in ["check", &format!("pipeline builtin.module({steps}) --defs"), "site --out site"]
    {
        assert_eq!(project.passgen(0, &format!("{command} {inputs} -I .")).stderr, "");
    }
    let summary = project.read("site/source/src/SUMMARY.md");
    let titles = summary.lines().filter_map(|line| line.split_once("- [")?.1.split_once("]("));
    titles.map(|(title, _)| title.replace(['`', '\\'], "")).collect::<Vec<_>>().join(" ")
}

#[test]
fn files_may_share_group_names_and_cpp_names() {
    let files = [
        ("Codegen/Common/Passes.td", &[][..], Some(("Fuse", "a"))),
        ("Input/Common/Passes.td", &[], Some(("Fuse", "b"))),
        ("Dialect/VM/Transforms/Passes.td", &[], Some(("Fuse", "c"))),
        ("Modules/Vm/Transforms/Passes.td", &[], Some(("FusePass", "d"))),
        ("Opt/Loops.td", &[], Some(("Tile", "e"))),
    ];
    let inputs = files.map(|(path, ..)| path).join(" ") + " loops.toml";
    assert_eq!(
        contents(&project(&files), &inputs, "a,b,c,d,e,tile"),
        "CodegenCommon a DialectVM c InputCommon b Loops tile ModulesVm d OptLoops e"
    );
}

#[test]
fn a_file_that_others_include_counts_once() {
    let project = project(&[
        ("Shared.td", &[], Some(("S", "s"))),
        ("Left.td", &["Shared.td"], Some(("L", "l"))),
        ("Right.td", &["./Shared.td"], Some(("R", "r"))),
        ("All.td", &["Left.td"], None),
    ]);
    assert_eq!(contents(&project, "Left.td Right.td", "l,r,s"), "Left l s Right r");
    let all = "All.td Base.td Left.td Right.td Shared.td";
    assert_eq!(contents(&project, all, "l,r,s"), "Left l Right r Shared s");
    // One run would have to leave the pass out of the code of one group.
    let refused = project.passgen(1, "generate Left.td Right.td -I . --out out").stderr;
    assert_has(&refused, &["duplicate pass flag `s`"]);
}

#[test]
fn a_flag_or_a_given_name_that_is_used_twice_is_still_an_error() {
    let project = project(&[
        ("a/Passes.td", &[], Some(("Fuse", "fuse"))),
        ("b/Passes.td", &[], Some(("Fuse", "fuse"))),
        ("c/Passes.td", &[], Some(("Fuse", "other"))),
    ]);
    let refused = project.passgen(1, "check a/Passes.td b/Passes.td -I .").stderr;
    assert_has(&refused, &["duplicate pass flag `fuse`"]);
    assert_eq!(refused.matches("error").count(), 1, "{refused}");
    let refused = project.passgen(1, "check G=a/Passes.td G=c/Passes.td -I .").stderr;
    assert_has(&refused, &["duplicate group `G`"]);
}
