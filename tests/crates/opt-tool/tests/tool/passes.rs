//! What the body of a pass can do with no `unsafe`.

use std::env;

use passgen_mlir::melior::{Context, ir::Module};
use passgen_mlir::{Patterns, Registry, preserve_analyses, run_pipeline, testing};
use passgen_test_support::{Run, assert_contains, assert_lacks, valgrind};

use crate::{FUNCTIONS, opt};

const SYMBOLS: &str = "func.func private @f()\nllvm.func @g()\ngpu.module @m {}";

const COPIES: &str = r#"func.func @f() -> i32 {
    %one = arith.constant 1 : i32
    %a = "toy.copy"(%one) : (i32) -> i32
    %b = "toy.copy"(%a) : (i32) -> i32
    %sum = arith.addi %a, %b : i32
    "toy.sink"() : () -> ()
    return %sum : i32
}"#;

const BOMB: &str = r#"func.func @f() { "toy.bomb"() : () -> () return }"#;

#[test]
fn an_interface_selects_the_operations_that_have_it() {
    let marked = |pass| {
        let pipeline = format!("--pass-pipeline=builtin.module(any({pass}))");
        let output = opt(SYMBOLS, &[&pipeline]).succeeds().stdout;
        output.lines().filter(|line| line.contains("toy.marked")).map(str::to_owned).collect()
    };
    let [functions, symbols]: [Vec<_>; 2] = ["mark-functions", "mark-symbols"].map(marked);
    assert_eq!((functions.len(), symbols.len()), (2, 3));
    assert_lacks(&functions.concat(), "gpu.module");

    let misplaced = "--pass-pipeline=builtin.module(gpu.module(mark-functions))";
    assert_contains(&opt(SYMBOLS, &[misplaced]).fails().stderr, "unable to schedule pass");
}

#[test]
fn the_verifier_is_skipped_after_a_pass_that_preserves_analyses() {
    assert_contains(&opt("", &["--spoil"]).fails().stderr, "dialect-prefixed");
    assert_contains(&opt("", &["--spoil=deny"]).succeeds().stdout, "unprefixed");
    // The claim holds for one run of one pass.
    opt("", &["--spoil=deny", "--spoil"]).fails();
    opt("", &["--run-text=text=spoil{deny}"]).fails();
}

#[test]
fn patterns_are_applied_until_nothing_changes() {
    let printed = opt(COPIES, &["--drop-copies", "--mlir-pass-statistics"]).succeeds();
    assert_lacks(&printed.stdout, "toy.copy");
    assert_contains(&printed.stdout, "arith.constant 2 : i32");
    assert_contains(&printed.stdout, "\"toy.sink\"() {toy.marked}");
    assert_contains(&printed.stderr, "2 dropped");
}

#[test]
fn a_panic_in_a_pattern_fails_the_pass() {
    let stderr = opt(BOMB, &["--drop-copies"]).fails().stderr;
    assert_contains(&stderr, "error: pass `drop-copies` panicked: it went off");
}

#[test]
fn a_failure_is_the_last_that_patterns_do() {
    let context = Context::new_with_threading(false);
    context.set_allow_unregistered_dialects(true);
    let module = Module::parse(&context, &r#""t.op"() : () -> ()"#.repeat(2)).unwrap();
    let applied = Patterns::new()
        .on("t.op", |operation, rewriter| {
            rewriter.erase_op(operation);
            Err("one is enough".into())
        })
        .on("t.op", |_, _| panic!("tried after a failure"))
        .apply(&module.as_operation());
    assert_eq!(applied.unwrap_err().to_string(), "one is enough");
    assert_eq!(module.as_operation().to_string().matches("t.op").count(), 1);
}

#[test]
fn an_erased_operation_is_offered_to_no_other_pattern() {
    let context = Context::new_with_threading(false);
    context.set_allow_unregistered_dialects(true);
    let module = Module::parse(&context, &r#""t.op"() : () -> ()"#.repeat(2)).unwrap();
    let applied = Patterns::new()
        .on("t.op", |operation, rewriter| rewriter.erase(operation).map(|()| false))
        .on("t.op", |_, _| Err("it was erased".into()))
        .apply(&module.as_operation());
    applied.unwrap();
    assert_lacks(&module.as_operation().to_string(), "t.op");
}

#[test]
fn patterns_are_clean_under_valgrind() {
    let mut tests = valgrind(&env::current_exe().unwrap());
    tests.args(["a_failure_is_the_last", "an_erased_operation"]);
    assert_contains(&tests.succeeds().stdout, " 2 passed");
}

#[test]
fn a_pattern_for_an_operation_that_cannot_exist_is_refused() {
    let context = testing::context();
    let module = Module::parse(&context, "%one = arith.constant 1 : i32").unwrap();
    let refusal = |name| {
        let applied = Patterns::new().on(name, |_, _| Ok(false)).apply(&module.as_operation());
        applied.err().map(|failure| failure.to_string())
    };
    assert_eq!(
        refusal("arith.adddi").unwrap(),
        "it has a pattern for `arith.adddi`, which `arith` does not have; did you mean `arith.addi`?"
    );
    assert_contains(&refusal("addi").unwrap(), "names no dialect");
    // The input has no `gpu` operation, so that dialect is not loaded.
    assert_eq!([refusal("arith.addi"), refusal("gpu.barrier")], [None, None]);
}

#[test]
fn a_pass_that_emits_an_error_fails() {
    let printed = opt(FUNCTIONS, &["--complain"]).fails();
    assert_eq!(printed.stderr.matches("error: ").count(), 2, "{}", printed.stderr);
    assert_eq!(printed.stdout, "");
    // A nested run leaves the outer pass's errors as they were.
    opt(FUNCTIONS, &["--complain=then=cse"]).fails();
}

#[test]
fn a_provided_value_is_dropped_after_the_run() {
    for flag in ["--note", "--run-text=text=note"] {
        assert_eq!(opt("", &[flag]).succeeds().stderr, "a buffered note\n");
    }
}

#[test]
fn a_pass_runs_a_nested_pipeline() {
    let flags = ["--run-text=text=polish-all", "--mlir-print-ir-after=label"];
    let printed = opt(FUNCTIONS, &flags).succeeds();
    assert_eq!(printed.stdout.matches("toy.label = \"all\"").count(), 2);
    assert_contains(&printed.stderr, "IR Dump After Label");

    let output = opt(FUNCTIONS, &["--polish-first"]).succeeds().stdout;
    assert_contains(&output, "@f() attributes {toy.label = \"first\"}");
    assert_contains(&output, "@g() {");
}

#[test]
fn what_goes_wrong_in_a_nested_pipeline_fails_the_pass() {
    for (source, text, reason) in [
        (BOMB, "func.func(drop-copies)", "pass `run-text` failed: its nested pipeline failed"),
        (FUNCTIONS, "label", "`label` runs on `func.func`, not on `builtin.module`"),
        (FUNCTIONS, "convert-func-to-llvm", "needs `llvm` among the pass's `dialects`"),
    ] {
        assert_contains(&opt(source, &[&format!("--run-text=text={text}")]).fails().stderr, reason);
    }
    assert_contains(&opt("llvm.func @g()", &["--polish-first"]).fails().stderr, "`llvm.func`");
}

#[test]
fn outside_a_pass_nothing_is_run() {
    let context = Context::new_with_threading(false);
    let module = Module::parse(&context, "").unwrap();
    preserve_analyses();
    let failure = run_pipeline(&module.as_operation(), &Registry::new(), "cse").unwrap_err();
    assert_contains(&failure.to_string(), "only a running pass");
}
