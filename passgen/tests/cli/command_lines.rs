//! Pipelines as people write them: as flags, in files and with comments.

use std::fs::File;

use crate::project::{PASSGEN, Printed, Project, assert_has, run};

#[track_caller]
fn pipeline(status: i32, arguments: &[&str]) -> Printed {
    run(status, Project::new().command(PASSGEN, "pipeline").args(arguments))
}

#[test]
fn every_way_to_write_two_passes_gives_one_text() {
    let normal = "builtin.module(cse,canonicalize{top-down=false max-iterations=2})\n";
    for arguments in [
        &["--cse", "--canonicalize=top-down=false max-iterations=2"][..],
        &["-cse=", "-canonicalize=max-iterations=2 top-down=0"],
        &["--cse --canonicalize='top-down=false max-iterations=2'"],
        &["$ ./bin/my-tool -cse \\\n  \"-canonicalize=top-down=false max-iterations=2\""],
        &["--cse # it's first\n// --inline\n--canonicalize=top-down=false\\ max-iterations=2\n"],
        &["--pass-pipeline=builtin.module(cse, canonicalize{top-down=false max-iterations=2})"],
        &["--pass-pipeline='builtin.module(cse,canonicalize{top-down=false max-iterations=2})'"],
        &["-p", "builtin.module(cse,canonicalize{top-down=false max-iterations=2})"],
        &[
            "# -O2 (it's short)\nbuiltin.module(cse, // why\ncanonicalize{top-down=false \\\n max-iterations=2})",
        ],
    ] {
        assert_eq!(pipeline(0, &[&["--"], arguments].concat()).stdout, normal, "{arguments:?}");
    }
    let alone = pipeline(0, &["--", "--canonicalize=top-down=false max-iterations=2"]);
    assert_eq!((alone.stdout, alone.stderr), (normal.replace("cse,", ""), String::new()));
}

#[test]
fn a_value_keeps_what_looks_like_a_comment_a_flag_or_a_quote() {
    for value in ["file://x#y", "\"-a -b\"", "\"it's\"", "\"a # b | c\""] {
        let options = format!("opts={value}");
        let text = format!("builtin.module(gpu-module-to-binary{{{options}}})");
        let flag = format!("--gpu-module-to-binary={options}");
        for arguments in [&[&*text][..], &["--", &flag], &["--", "--verify-each", &flag]] {
            assert_eq!(pipeline(0, arguments).stdout.trim_end(), text, "{arguments:?}");
        }
    }
}

#[test]
fn a_file_and_standard_input_are_read_however_they_were_saved() {
    let project = Project::new();
    let text = "# Tidy up.\nbuiltin.module(\n  cse, \\\n  func.func(affine-scalrep) // last\n)\n";
    for saved in [text.to_owned(), format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
        project.write("tidy(1)", &saved);
        let mut piped = project.command(PASSGEN, "pipeline - --indent");
        let indented = run(0, piped.stdin(File::open(project.path("tidy(1)")).unwrap())).stdout;
        assert_eq!(indented, "builtin.module(\n  cse,\n  func.func(\n    affine-scalrep\n  )\n)\n");
        assert_eq!(
            project.passgen(0, "pipeline tidy(1)").stdout,
            "builtin.module(cse,func.func(affine-scalrep))\n"
        );
    }
    assert_has(&project.passgen(1, "pipeline absent.txt").stderr, &["cannot read `absent.txt`"]);
}

#[test]
fn each_run_of_a_test_is_a_pipeline_and_the_rest_is_named() {
    let project = Project::new();
    let test = "// RUN: mlir-opt %s --split-input-file \\\n\
        // RUN:   -pass-pipeline=\"builtin.module(func.func(cse), \\\n// RUN:     inline)\" | FileCheck %s -v\n\
        // RUN: not mlir-opt --affine-scalrep %s 2>&1 | mlir-opt --cse -o - && mlir-runner -e main\n\
        func.func @f() { return } // it's --sccp\n";
    project.write("test.mlir", test);
    let printed = project.passgen(0, "pipeline test.mlir");
    let texts = ["func.func(cse),inline", "func.func(affine-scalrep)", "cse"];
    assert_eq!(printed.stdout, texts.map(|steps| format!("builtin.module({steps})\n")).concat());
    let named = "`%s`, `--split-input-file`, `FileCheck`, `2>&1`, `-o`, `-` and `mlir-runner`";
    assert_has(&printed.stderr, &["warning[not-a-pass]", named]);

    assert_has(&project.passgen(0, "pipeline -- cse --inline").stderr, &["as no pass: `cse`"]);

    project.edit("test.mlir", "inline", "inline{a=1}");
    assert_has(
        &project.passgen(1, "pipeline test.mlir").stderr,
        &["no option `a`", "test.mlir:3:20"],
    );
}

#[test]
fn a_flag_is_nested_under_the_anchor_of_its_definition() {
    let project = Project::new();
    project.edit("loops.toml", "summary", "anchor = 'func.func'\nformer-flags = ['cut']\nsummary");
    let printed = project.passgen(0, "pipeline --defs loops.toml -- --cut=size=2");
    assert_eq!(printed.stdout, "builtin.module(func.func(tile{size=2}))\n");
    let printed = project.passgen(0, "pipeline --root func.func --defs loops.toml -- --tile");
    assert_eq!(printed.stdout, "func.func(tile)\n");
}

#[test]
fn a_mistake_in_a_command_line_is_an_error_at_its_place() {
    for (line, error, column) in [
        ("mlir-opt --cse --convert-scf-to-fc", "did you mean `convert-scf-to-cf`?", 18),
        ("my-tool --cze", "did you mean `cse`?", 11),
        ("mlir-opt --canonicalize='top-down=1 rounds=2'", "no option `rounds`", 37),
        ("mlir-opt --canonicalize='top-down=1", "this is never closed", 25),
        ("mlir-opt --cse,inline", "a flag names one pass", 12),
        ("mlir-opt '--canonicalize{top-down=1}'", "a flag names one pass", 13),
        ("mlir-opt --cse='},inline{'", "braces that do not pair up", 12),
        ("mlir-opt --cse --pass-pipeline='any(cse)'", "beside the flags of passes", 16),
        ("mlir-opt --cse --pass-pipeline", "beside the flags of passes", 16),
        ("mlir-opt --cse —inline", "typographic dash", 16),
        ("mlir-opt --cse\u{a0}--inline", "a no-break space", 15),
        ("mlir-opt --affine-loop-unroll", "runs on functions", 12),
        ("mlir-opt --pass-pipeline=", "a pipeline is wrapped in", 26),
    ] {
        let printed = pipeline(1, &[line]);
        assert_has(&printed.stderr, &[error, &format!("<pipeline>:1:{column}\n")]);
        assert_eq!(printed.stdout, "");
    }
    for nothing in ["// RUN:\n", "# --cse", ""] {
        assert_has(&pipeline(1, &[nothing]).stderr, &["this is empty"]);
    }
}
