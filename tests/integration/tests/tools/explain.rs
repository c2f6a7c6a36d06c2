//! `passgen explain`: the verdict, the causes and the story.

use std::fs::{self, File};
use std::os::unix::process::ExitStatusExt as _;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use passgen_test_support::{Run, assert_contains, assert_lacks, kernel, passgen, scratch, tool};
use serde_json::{Value, json};

use crate::cases::{Case, explain, explain_steps};
use crate::{items, mlir_19, mlir_22, of_iree, script};

fn json(command: &mut Command, status: i32) -> Value {
    command.arg("--json").exits_with(status).stdout.parse().unwrap()
}

fn cause<'a>(explanation: &'a Value, operation: &str) -> &'a Value {
    let mut causes = items(explanation, "causes").iter();
    causes.find(|cause| cause["operation"] == operation).expect(operation)
}

fn effects(explanation: &Value) -> Vec<&str> {
    items(explanation, "steps").iter().map(|step| step["effect"].as_str().unwrap()).collect()
}

#[test]
fn every_case_has_its_verdict_and_its_leftovers() {
    let cases = Case::all_in("cases");
    assert!(cases.len() >= 40);
    for case in cases {
        let left = case.comment("Left").unwrap();
        let told = json(&mut case.explain(), (left != "nothing").into());
        let names: Vec<_> = left.split(", ").filter(|name| name.contains('.')).collect();
        assert_eq!(told["left"], json!(names), "{}", case.name);
        let is_stuck = !told["failure"]["step"].is_null() || !told["missing"].is_null();
        assert!(is_stuck || left != "error", "{}: {told:#}", case.name);
    }
}

#[test]
fn each_leftover_has_its_maker_and_its_reason() {
    const CAST: &str = "builtin.unrealized_conversion_cast";
    for (name, operation, makers, reason, step, cure) in [
        ("cf-missing", "cf.br", &[1][..], "no-step", None, "add `convert-cf-to-llvm`"),
        ("math-erf", "math.erf", &[], "skipped", Some(1), "add `convert-math-to-libm`"),
        ("affine-lowered-too-early", "affine.apply", &[2], "too-early", Some(1), "move `"),
        ("nest-after-func-lowered", "scf.for", &[], "nest-misses", Some(2), "move `"),
        (
            "gpu-nest-misses-kernel",
            "memref.subview",
            &[],
            "nest-misses",
            Some(3),
            "`gpu.module(…)`",
        ),
        ("gpu-binary-blames-cast", "memref.subview", &[], "no-step", None, "expand-strided"),
        ("function-boundaries-option", "func.func", &[], "missing-option", Some(1), "boundaries"),
        ("index-width-mismatch", CAST, &[1, 2, 3], "missing-option", Some(2), "index-bitwidth=32"),
        ("reconcile-missing", CAST, &[2, 3, 4, 5], "no-step", None, "add `reconcile-"),
    ] {
        let told = json(&mut Case::named(name).explain(), 1);
        let cause = cause(&told, operation);
        let facts = json!([cause["in-input"], cause["made-by"], cause["reason"], cause["step"]]);
        assert_eq!(facts, json!([makers.is_empty(), makers, reason, step]), "{name}");
        assert_contains(cause["cure"]["changes"][0].as_str().unwrap(), cure);
        assert_eq!(cause["cure"]["tried"], true);
    }
    let told = json(&mut Case::named("softmax-no-pass").explain(), 1);
    assert_eq!(cause(&told, "linalg.softmax")["cure"], Value::Null);
    assert_eq!(cause(&told, CAST)["reason"], "symptom");
    assert_eq!(items(&told, "causes").last().unwrap()["operation"], CAST);
}

#[test]
fn the_story_tells_what_each_step_did_in_every_release() {
    let steps = "cse,gpu.module(cse),func.func(convert-scf-to-cf),print-op-stats{json},\
                 any(convert-arith-to-llvm,cse),func.func(llvm-request-c-wrappers)";
    for tool in [mlir_19(), mlir_22()] {
        let case = Case::named("cf-missing");
        let mut command = explain(&tool, &format!("builtin.module({steps})"), &case.path);
        let text = command.succeeds().stdout;
        let lines: Vec<_> = text.lines().map(|line| line.rsplit("  ").next().unwrap()).collect();
        let expected = [
            "changed nothing",
            "its nest matched no operation",
            "removed scf; added arith, cf",
            "changed nothing",
            "removed arith; added casts, llvm",
            "changed operations in place",
        ];
        assert_eq!(lines, expected);
    }
}

#[test]
fn a_failure_names_its_step_and_keeps_the_message() {
    let case = Case::named("tosa-const-missing");
    let text = case.explain().fails().stdout;
    assert_contains(&text, "fails in step 2 (`one-shot-bufferize`).");
    assert_contains(&text, &format!("{}:6:11: error: op was not bufferized", case.path.display()));
    let told = json(&mut case.explain(), 1);
    assert_eq!(effects(&told)[..3], ["changed", "failed", "not-run"]);
    assert_contains(told["failure"]["message"].as_str().unwrap(), "see current operation");

    let refused = Case::named("cf-nested-in-func").explain().fails();
    assert_contains(&refused.stdout, "fails in step 3 (`convert-cf-to-llvm`)");
    assert_contains(&refused.stdout, "Can't add pass");
    assert_contains(&refused.stderr, "runs on `builtin.module`, not on `func.func`");
}

#[test]
fn only_a_real_error_is_a_failure_at_exit_status_zero() {
    let case = Case::named("rocdl-chipset-option");
    tool("mlir-opt").arg(format!("--pass-pipeline={}", case.given())).arg(&case.path).succeeds();
    let text = explain(&mlir_22(), case.given(), &case.path).fails().stdout;
    assert_contains(&text, "reports an error in step 2 (`convert-gpu-to-rocdl`), though it exits");

    // The remark quotes the line, and the comment in it.
    let input = scratch("explain-remark").join("remark.mlir");
    let ir = "module attributes {transform.with_named_sequence} { // a.mlir:1:1: error: not one
      transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
        transform.debug.emit_remark_at %root, \"this: error: is none either\" : !transform.any_op
        transform.yield
      }
    }";
    fs::write(&input, ir).unwrap();
    let pipeline = "builtin.module(transform-interpreter)";
    let plain = tool("mlir-opt").arg(format!("--pass-pipeline={pipeline}")).arg(&input).succeeds();
    assert_contains(&plain.stderr, "error: not one");
    explain(&mlir_22(), pipeline, &input).succeeds();
}

/// `mlir-opt`, but for a pipeline with `sccp` in it. That runs up to there, and then does `instead`.
fn troubled_tool(folder: &Path, instead: &str) -> PathBuf {
    let opt = mlir_22();
    let body = format!(
        "case $1 in --pass-pipeline=*sccp*) ;; *) exec {0} \"$@\" ;; esac\n\
         before=${{1%%,sccp*}}; shift\n{0} \"$before)\" \"$@\" >/dev/null\n{instead}",
        opt.display()
    );
    script(folder.join("troubled-opt"), &body)
}

#[test]
fn a_crash_or_a_hang_names_its_step() {
    let input = Case::named("cf-missing").path;
    for (name, instead, told) in [
        (
            "crash",
            "echo 'Assertion failed' >&2; kill -ABRT $$",
            "crashes in step 2 (`sccp`), with signal: 6",
        ),
        ("hang", "exec sleep 600", "In step 2 (`sccp`), `"),
    ] {
        let tool = troubled_tool(&scratch(&format!("explain-{name}")), instead);
        // Reading the tool has all the time that it needs.
        passgen().args(["list", "--opt"]).arg(&tool).succeeds();
        let mut command = explain(&tool, "builtin.module(cse,sccp,canonicalize)", &input);
        let text = command.arg("--opt-timeout=3").fails().stdout;
        assert_contains(&text, told);
        assert_contains(&text, if name == "crash" { "| Assertion failed" } else { "after 3 s" });
    }
}

#[test]
fn an_interrupt_leaves_no_process_and_no_file() {
    let folder = scratch("explain-interrupt");
    let (started, temporary) = (folder.join("started"), folder.join("tmp"));
    let tool =
        troubled_tool(&folder, &format!("sleep 600 & echo $! >>{}; wait", started.display()));
    fs::create_dir(&temporary).unwrap();
    for (name, number) in [("-INT", 2), ("-TERM", 15)] {
        fs::write(&started, "").unwrap();
        let mut command =
            explain(&tool, "builtin.module(cse,sccp)", &Case::named("cf-missing").path);
        let running = command.env("TMPDIR", &temporary).stderr(Stdio::piped()).spawn().unwrap();
        let sleepers = || fs::read_to_string(&started).unwrap();
        while sleepers().lines().count() < 2 {
            thread::sleep(Duration::from_millis(20));
        }
        Command::new("sh").args(["-c", &format!("kill {name} {}", running.id())]).succeeds();
        let ended = running.wait_with_output().unwrap();
        assert_eq!((ended.status.signal(), ended.stderr), (Some(number), Vec::new()));
        for id in sleepers().lines() {
            // A process that has ended, and that nobody has waited for yet, has no command line.
            let is_alive =
                || fs::read(format!("/proc/{id}/cmdline")).is_ok_and(|it| !it.is_empty());
            let patience = (0..500).map(|_| thread::sleep(Duration::from_millis(20)));
            assert!(patience.take_while(|()| is_alive()).count() < 500, "{id} still runs");
        }
        assert_eq!(fs::read_dir(&temporary).unwrap().count(), 0);
    }
}

#[test]
fn a_terminal_sees_which_step_is_running() {
    let folder = scratch("explain-progress");
    let tool = troubled_tool(&folder, "sleep 1; exit 1");
    let command = explain(&tool, "builtin.module(cse,sccp)", &Case::named("cf-missing").path);
    let mut on_terminal = Command::new(of_iree("python"));
    on_terminal
        .args(["-c", "import pty, sys; pty.spawn(sys.argv[1:])"])
        .env("XDG_CACHE_HOME", folder);
    let shown = on_terminal.arg(command.get_program()).args(command.get_args()).succeeds().stdout;
    assert_contains(&shown, "Step 2 of 2: sccp");
}

#[test]
fn the_ir_after_a_step_is_what_the_tool_prints() {
    let case = Case::named("cf-missing");
    for (step, steps) in [
        ("0", ""),
        ("convert-scf-to-cf", "convert-scf-to-cf"),
        ("2", "convert-scf-to-cf,convert-arith-to-llvm"),
    ] {
        let mut plain = tool("mlir-opt");
        plain.arg(format!("--pass-pipeline=builtin.module({steps})")).arg(&case.path);
        let printed = case.explain().args(["--print-after", step]).succeeds().stdout;
        assert_eq!(printed, plain.succeeds().stdout);
    }
    for (step, error) in
        [("9", "has 2 steps"), ("sccp", "no step is `sccp`"), ("cse", "steps 1 and 2")]
    {
        let printed = explain_steps("cse,cse", "cf-missing").args(["--print-after", step]).fails();
        assert_contains(&printed.stderr, error);
    }
}

#[test]
fn every_form_of_pipeline_and_input_gives_the_same_leftovers() {
    let (case, folder) = (Case::named("cf-missing"), scratch("explain-forms"));
    let expected = json(&mut case.explain(), 1);
    assert_eq!(cause(&expected, "cf.br")["count"], 2);
    assert_eq!(cause(&expected, "cf.br")["location"], format!("{}:8:12", case.path.display()));

    let [marked, bytecode, listed] =
        ["marked.mlir", "in.mlirbc", "steps.txt"].map(|it| folder.join(it));
    let saved =
        format!("\u{feff}{}", fs::read_to_string(&case.path).unwrap().replace('\n', "\r\n"));
    fs::write(&marked, &saved).unwrap();
    tool("mlir-opt").arg(&case.path).args(["--emit-bytecode", "-o"]).arg(&bytecode).succeeds();
    fs::write(&listed, format!("\u{feff}{}\r\n", case.given().replace(',', ",\r\n  "))).unwrap();
    let steps = case.given().strip_prefix("builtin.module(").unwrap().trim_end_matches(')');
    let mut flags = passgen();
    flags.args(["explain", "--json", "--leaves=llvm", "--opt"]).arg(mlir_22()).arg("--");
    flags.args(steps.split(',').map(|flag| format!("--{flag}"))).arg(&case.path);
    assert_eq!(flags.fails().stdout.parse::<Value>().unwrap(), expected);

    let mut piped = explain(&mlir_22(), case.given(), "-".as_ref());
    piped.stdin(File::open(&case.path).unwrap());
    for mut command in [
        explain(&mlir_22(), case.given(), &marked),
        explain(&mlir_22(), case.given(), &bytecode),
        explain(&mlir_22(), listed.to_str().unwrap(), &case.path),
        piped,
    ] {
        let told = json(command.args(case.flags()), 1);
        assert_eq!((&told["left"], &told["steps"]), (&expected["left"], &expected["steps"]));
        assert!(cause(&told, "cf.br")["location"].as_str().unwrap().ends_with(":8:12"));
        assert_eq!(cause(&told, "cf.br")["cure"], cause(&expected, "cf.br")["cure"]);
    }
    assert_eq!(fs::read_to_string(marked).unwrap(), saved);
}

#[test]
fn a_declared_pipeline_is_told_by_its_steps_and_sets_the_goal() {
    let definitions = scratch("explain-declared").join("lower.toml");
    let toml = r#"
        group.name = "Lower"
        [[pipeline]]
        flag = "lower"
        leaves = ["llvm"]
        option = [{ flag = "branches", type = "bool" }]
        steps = """convert-scf-to-cf, convert-arith-to-llvm, convert-func-to-llvm,
          if (branches) { convert-cf-to-llvm }, reconcile-unrealized-casts"""
        [[pipeline]]
        flag = "kernels"
        anchor = "gpu.module"
        leaves = ["llvm", "nvvm"]
        steps = "convert-gpu-to-nvvm"
        [[pipeline]]
        flag = "hooked"
        steps = "@extra"
    "#;
    fs::write(&definitions, toml).unwrap();
    let run = |steps: &str, input: &Path| {
        let mut command = explain(&mlir_22(), &format!("builtin.module({steps})"), input);
        command.arg("--defs").arg(&definitions);
        command
    };
    let input = Case::named("cf-missing").path;
    let told = json(&mut run("lower", &input), 1);
    assert_eq!((effects(&told).len(), &cause(&told, "cf.br")["made-by"]), (4, &json!([1])));
    assert_eq!(run("lower{branches}", &input).succeeds().stderr, "");
    run("lower", &input).arg("--leaves=llvm,cf,builtin").succeeds();
    assert_contains(&run("lower", &input).arg("--repair").succeeds().stdout, "convert-cf-to-llvm");
    assert_contains(&run("hooked", &input).fails().stderr, "reaches the hook `@extra`");

    let nested = "gpu-kernel-outlining,gpu.module(kernels)";
    assert_contains(
        &run(nested, &kernel("saxpy.mlir")).succeeds().stdout,
        "is left within `gpu.module`",
    );
    assert_contains(&run(nested, &kernel("row-sum.mlir")).fails().stdout, "`scf.for`");
}

#[test]
fn a_large_input_is_explained_without_trials() {
    let (case, input) = (Case::named("cf-missing"), scratch("explain-large").join("large.mlir"));
    let function = fs::read_to_string(&case.path).unwrap();
    let functions = (0..500).map(|number| function.replace("sum_even", &format!("f{number}")));
    fs::write(&input, functions.collect::<String>()).unwrap();
    let told = json(explain(&mlir_22(), case.given(), &input).args(case.flags()), 1);
    let branches = cause(&told, "cf.br");
    assert_eq!((&branches["count"], &branches["cure"]["tried"]), (&json!(1000), &json!(false)));
    assert_contains(branches["cure"]["changes"][0].as_str().unwrap(), "add `convert-cf-to-llvm`");
}

#[test]
fn bad_input_gets_a_clear_error() {
    let folder = scratch("explain-bad");
    let (broken, good) = (folder.join("broken.mlir"), Case::named("cf-missing").path);
    fs::write(&broken, "func.func @f( {").unwrap();
    let run = |pipeline: &str, input: &Path| explain(&mlir_22(), pipeline, input);
    let printed = run("builtin.module(cse)", &broken).fails();
    assert_contains(&printed.stdout, "cannot read the input");
    assert_contains(&printed.stdout, "broken.mlir:1:");
    assert_contains(
        &run("builtin.module(cse)", &broken).arg("--repair").fails().stderr,
        "broken.mlir:1:",
    );
    for (mut command, error) in [
        (run("builtin.module(cse)", &folder.join("absent.mlir")), "cannot read `"),
        (run("builtin.module(cse", &good), "<pipeline>:1:"),
        (run("cse", &good), "a pipeline is wrapped in `builtin.module(…)`"),
        (run("mlir-opt --cse | mlir-opt --sccp", &good), "one pipeline can be explained at a time"),
        (run("-", "-".as_ref()), "but not both"),
    ] {
        let printed = command.fails();
        assert_contains(&printed.stderr, error);
        assert_lacks(&printed.stdout, "in step");
    }
    let within = run("builtin.module(cse)", &good).arg("--within=func.func").fails();
    assert_contains(&within.stderr, "`--within` needs a goal");
    let bytecode = run("builtin.module(cse)", &good).arg("--opt-arg=--emit-bytecode").fails();
    assert_contains(&bytecode.stderr, "printed no IR as text");
    run("builtin.module(cse)", &good).arg("--leaves=llvm arith").exits_with(2);
    passgen().args(["explain", "builtin.module(cse)"]).arg(&good).exits_with(2);
}
