//! `pipeline` and `check` with the passes of a tool, held against what that tool does.

use std::fs;
use std::path::Path;
use std::process::Command;

use passgen_test_support::{
    Run, assert_contains, assert_lacks, mlir_19_prefix, mlir_include, passgen, repository, scratch,
};

use crate::{all_tools, dump, entries, flag, input, iree, items, mlir_19, mlir_22, pipeline};

/// MLIR prints the passes that have these flags from memory that it never set.
const UNPRINTABLE: [&str; 2] = ["iree-llvmcpu-tile", "llvm-use-default-visibility"];

/// The pipeline that `tool` builds from `arguments`, which must be one that it refuses to run.
fn built(tool: &Path, arguments: &[String]) -> String {
    let said = Command::new(tool).args(arguments).arg("--dump-pass-pipeline").fails().stderr;
    let dump = said.split_once(" passes:\n").unwrap_or_else(|| panic!("{said}")).1;
    dump.lines().take_while(|line| !line.contains("error: ")).map(str::trim).collect()
}

#[test]
fn every_default_is_the_one_that_the_tool_starts_from() {
    for tool in all_tools() {
        let snapshot = dump(&tool);
        let passes = items(&snapshot["groups"][0], "passes").iter().map(flag);
        let passes: Vec<_> = passes.filter(|flag| !UNPRINTABLE.contains(flag)).collect();
        let bare = format!("no.op(any({}))", passes.join(","));
        let mut spelling = passgen();
        spelling.args(["pipeline", &bare, "--root=no.op", "--defaults", "--opt"]).arg(&tool);
        let full = spelling.succeeds().stdout;
        assert!(full.matches('=').count() > 280);
        let [bare, full] =
            [bare, full].map(|text| built(&tool, &[format!("--pass-pipeline={text}")]));
        assert_eq!(bare, full, "{}", tool.display());
    }
}

#[test]
fn every_bare_flag_is_nested_as_the_tool_nests_it() {
    for tool in all_tools() {
        let snapshot = dump(&tool);
        let is_pass = |entry: &&serde_json::Value| entry["description"].is_null();
        let usable = entries(&snapshot).filter(|entry| {
            !UNPRINTABLE.contains(&flag(entry))
                && (is_pass(entry) || entry["anchor"] == "builtin.module")
        });
        let (misplaced, others): (Vec<_>, Vec<_>) =
            usable.partition(|entry| entry["interface"].is_string());
        let mut flags: Vec<_> = others.iter().map(|entry| format!("--{}", flag(entry))).collect();
        flags.push("--canonicalize=top-down=false disable-patterns=a,b".to_owned());
        let mut reading = passgen();
        reading.args(["pipeline", "--indent", "--opt"]).arg(&tool).arg("--").args(&flags);
        let text = reading.succeeds().stdout;

        // No tool nests a pass for an interface. That error keeps all the others from running.
        let stop = flag(misplaced[0]);
        flags.push(format!("--{stop}"));
        let text =
            format!("--pass-pipeline={},{stop})", text.trim_end().strip_suffix("\n)").unwrap());
        assert_eq!(built(&tool, &flags), built(&tool, &[text]), "{}", tool.display());
        assert_contains(&reading.arg(format!("--{stop}")).fails().stderr, "runs on functions");
    }
}

#[test]
fn a_text_is_accepted_just_where_the_tool_accepts_it() {
    let texts = [
        "canonicalize{cse-between-iterations=true}",
        "canonicalize{disable-patterns=a,b region-simplify=aggressive}",
        "canonicalize{region-simplify=true}",
        "canonicalize{max-iterations=1,2}",
        "func.func(affine-loop-unroll{unroll-full})",
        "func.func(affine-loop-tile{tile-sizes=2,4})",
        "affine-loop-tile",
        "affine-loop-unroll",
        "arith-int-narrowing",
        "gpu.module(convert-gpu-to-rocdl{allowed-dialects=arith})",
        "func.func(test-options-pass-pipeline{list=1,2 string-list=a,b enum=one})",
        "func.func(test-options-pass-pipeline{list=a})",
        "func.func(test-options-super-pass{list={{enum=one list=1},{enum=two}}})",
        "inline{op-pipelines=func.func(cse),builtin.module(cse)}",
        "hal.executable(hal.executable.variant(builtin.module(func.func(iree-llvmgpu-lower-executable-target{for-rocdl}))))",
        "hal.executable.variant(iree-hal-prune-executables)",
        "util.func(iree-codegen-canonicalize),iree-hal-materialize-dispatch-instrumentation{buffer-size=16mib}",
        "iree-util-fixed-point-iterator{pipeline=builtin.module(cse)}",
        "iree-abi-transformation-pipeline{invocation-model=coarse-fences}",
        "iree-abi-transformation-pipeline{invocation-model=async}",
    ];
    for tool in all_tools() {
        let mut verdicts = Vec::new();
        for steps in texts {
            // In an inner module of which there is none, the passes are checked and do not run.
            let text = format!("--pass-pipeline=builtin.module(builtin.module({steps}))");
            let is_accepted = Command::new(&tool).arg(text).output().unwrap().status.success();
            let printed = pipeline(&tool, steps).exits_with((!is_accepted).into());
            assert!(!is_accepted || printed.stderr.is_empty(), "{steps}: {}", printed.stderr);
            verdicts.push(is_accepted);
        }
        assert!(verdicts.contains(&true) && verdicts.contains(&false));
    }
}

#[test]
fn a_text_that_may_be_a_list_keeps_every_value() {
    let steps = "func.func(test-options-pass-pipeline{string-list=a string-list=b})";
    for style in ["--defaults", "--expand"] {
        let printed = pipeline(&mlir_22(), steps).arg(style).succeeds();
        assert_eq!(printed.stdout, format!("builtin.module({steps})\n"));
    }
}

#[test]
fn the_normal_form_of_a_value_means_what_was_written_in_every_release() {
    for tool in [mlir_19(), mlir_22()] {
        for options in
            ["features=", "features=\"\"", "features={a b}", "l=f(x),g", "l=", "l=a l=(b)", "l=a,b"]
        {
            let text = format!("no.op(any(nvvm-attach-target{{{options}}}))");
            let mut reading = passgen();
            let normal = reading
                .args(["pipeline", &text, "--root=no.op", "--opt"])
                .arg(&tool)
                .succeeds()
                .stdout;
            let [text, normal] =
                [text, normal].map(|text| built(&tool, &[format!("--pass-pipeline={text}")]));
            assert_eq!(text, normal, "{options}");
        }
    }
}

#[test]
fn an_operation_is_judged_as_far_as_the_tool_tells() {
    assert_eq!(pipeline(&iree(), "util.initializer(cse)").succeeds().stderr, "");
    for (tool, steps) in [(mlir_22(), "util.initializer(cse)"), (iree(), "func.fnuc(cse)")] {
        assert_contains(&pipeline(&tool, steps).succeeds().stderr, "unknown-operation");
    }
    let advice = "hal.executable(hal.executable.variant(iree-hal-hoist-executable-objects))";
    assert_contains(&pipeline(&iree(), "iree-hal-hoist-executable-objects").fails().stderr, advice);
}

#[test]
fn the_flags_of_the_tool_itself_are_left_out() {
    let line = "iree-opt --iree-gpu-test-target=gfx942 --cse in.mlir";
    let printed = passgen().args(["pipeline", line, "--opt"]).arg(iree()).succeeds();
    assert_eq!(printed.stdout, "builtin.module(cse)\n");
    assert_contains(&printed.stderr, "`--iree-gpu-test-target=gfx942` and `in.mlir`");
    assert_contains(&passgen().args(["pipeline", line]).fails().stderr, "`--opt TOOL`");
}

#[test]
fn each_flag_that_mlir_opt_has_beside_its_passes_is_known_without_it() {
    let driver = fs::read_to_string(repository().join("passgen/src/upstream/flags.rs")).unwrap();
    let listed = driver.split('"').nth(1).unwrap().split([' ', '\\', '\n']);
    let listed: Vec<_> =
        listed.filter(|flag| !flag.is_empty() && !flag.starts_with("debug")).collect();
    let snapshot = dump(&mlir_22());
    let others = items(&snapshot["groups"][0]["tool"], "other-flags");
    for flag in &listed {
        assert!(others.iter().any(|other| other == flag), "{flag}");
    }
    let flags = listed.iter().chain(&["cse", "mlir-timing"]).map(|flag| format!("--{flag}"));
    assert_eq!(
        passgen().args(["pipeline", "--"]).args(flags).succeeds().stdout,
        "builtin.module(cse)\n"
    );
}

#[test]
fn files_add_constraints_and_the_tool_decides_what_exists() {
    let folder = scratch("tools-with-files");
    let definitions = folder.join("own.toml");
    fs::copy(repository().join("tests/fixtures/tools/described.toml"), &definitions).unwrap();
    for role in ["--defs", "--known"] {
        let checked = |tool: &Path, steps: &str| {
            let mut command = pipeline(tool, steps);
            command.arg(role).arg(&definitions);
            command
        };
        for (steps, error) in [
            ("canonicalize{max-iterations=0}", "it must be at least 1"),
            ("canonicalize{gone=1}", "`canonicalize` has no option `gone`"),
            ("canonicalize{region-simplify=wild}", "`wild`"),
            ("unbuilt", "the pass `unbuilt` has a definition, but `iree-opt` lacks it"),
        ] {
            assert_contains(&checked(&iree(), steps).fails().stderr, error);
        }
        let newer =
            "canonicalize{cse-between-iterations region-simplify=aggressive max-num-rewrites=-1}";
        checked(&iree(), newer).arg("--deny-warnings").succeeds();
        checked(&mlir_22(), newer).fails();
        let renamed = checked(&iree(), "canonicalize{rounds=2}").succeeds();
        assert_eq!(renamed.stdout, "builtin.module(canonicalize{max-iterations=2})\n");
        let defaults =
            checked(&mlir_19(), "gpu.module(convert-gpu-to-rocdl)").arg("--defaults").succeeds();
        assert_contains(&defaults.stdout, "chipset=gfx900");

        assert_contains(&checked(&iree(), "tidy").succeeds().stderr, "`--expand` prints its steps");
        let expanded = checked(&iree(), "tidy").args(["--expand", "--deny-warnings"]).succeeds();
        assert_eq!(expanded.stdout, "builtin.module(cse,canonicalize{max-iterations=3})\n");
        assert_contains(&checked(&iree(), "early").arg("--expand").fails().stderr, "lacks it");
    }
    let printed = passgen().arg("check").arg(&definitions).arg("--opt").arg(iree()).succeeds();
    assert_contains(&printed.stderr, "warning[not-in-tool]: the pass `unbuilt`");
}

#[test]
fn the_steps_of_definitions_are_checked_against_the_tool() {
    let check = |tool: &[&Path]| {
        let mut check = passgen();
        check.args(["check", "--deny-warnings", "tests/fixtures/tools/for_iree.toml"]);
        check.args(tool.iter().map(|tool| format!("--opt={}", tool.display())));
        check
    };
    check(&[&iree()]).succeeds();
    assert_contains(&check(&[]).fails().stderr, "no option `cse-between-iterations`");
    assert_contains(&check(&[&mlir_22()]).fails().stderr, "`mlir-opt` has no pass called `iree-");
}

#[test]
fn the_pass_files_of_another_release_take_the_place_of_the_built_in_passes() {
    let knowing = |folder: &Path, steps: &str| {
        let mut command = passgen();
        let text = format!("builtin.module({steps})");
        command
            .args(["pipeline", &text, "--expand", "--allow=unreadable-known", "--known"])
            .arg(folder);
        command
    };
    let older = mlir_19_prefix().join("include");
    // No file has a pipeline, whose steps differ from release to release.
    let steps = "arith-int-narrowing,buffer-deallocation-pipeline";
    assert_eq!(knowing(&older, steps).succeeds().stdout, format!("builtin.module({steps})\n"));
    assert_contains(&knowing(&older, "xegpu-blocking").fails().stderr, "no pass is called");
    knowing(&older.join("mlir/Transforms"), "xegpu-blocking").arg("-I").arg(&older).succeeds();

    let mut both =
        knowing(&mlir_include(), "canonicalize{cse-between-iterations},convert-gpu-to-rocdl");
    let printed = both.arg("--opt").arg(iree()).fails();
    assert_contains(&printed.stderr, "`convert-gpu-to-rocdl` has a definition");
    assert_lacks(&printed.stderr, "no option");
}

#[test]
fn a_known_tool_has_all_of_mlir_and_adds_to_other_known_files() {
    let knowing = |steps: &str| {
        let mut command = passgen();
        command.args(["pipeline", &format!("builtin.module({steps})"), "--known", &input(&iree())]);
        command.args(["--known", "tests/fixtures/tools/described.toml"]);
        command
    };
    knowing("unbuilt,iree-util-ipo").succeeds();
    knowing("xegpu-blocking").fails();
    knowing("xegpu-blocking,iree-util-ipo").args(["--known", &input(&mlir_22())]).succeeds();
}

#[test]
fn each_former_flag_of_mlir_is_gone_and_its_successor_is_there() {
    let table = fs::read_to_string(repository().join("passgen/src/upstream/former.txt")).unwrap();
    let snapshot = dump(&mlir_22());
    let exists = |wanted: &str| entries(&snapshot).any(|entry| flag(entry) == wanted);
    let rows: Vec<_> = table.lines().skip(1).collect();
    assert_eq!(rows.len(), 54);
    for row in rows {
        let mut facts = row.split('\t');
        let gone = facts.next().unwrap();
        assert!(!exists(gone), "{gone}");
        let said = passgen().args(["pipeline", &format!("builtin.module({gone})")]).fails().stderr;
        assert_contains(&said, &format!("pass `{gone}` was removed"));
        let successor =
            facts.find_map(|fact| fact.split_once('=').filter(|(key, _)| *key != "note"));
        if let Some((key, steps)) = successor {
            assert!(
                steps.split(',').all(|step| exists(step.split('{').next().unwrap())),
                "{steps}"
            );
            assert_contains(&said, &format!("`{steps}`"));
            assert_eq!(said.contains("probably"), key == "inferred", "{gone}");
        }
    }
    // IREE lacks the successor too, so that is no advice.
    assert_lacks(&pipeline(&iree(), "gpu-to-hsaco").fails().stderr, "rocdl-attach-target");
}
