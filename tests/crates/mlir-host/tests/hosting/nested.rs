//! Passes that run other passes, and hooks that name passes by flag.

use passgen_mlir::melior::ir::operation::{OperationLike, OperationRefMut};
use passgen_mlir::runtime::{Call, Error};
use passgen_mlir::{
    Failure, Pass, Patterns, Registry, Steps, WalkOrder, WalkResult, is_a, pass, pipeline,
    registry, run_passes, run_pipeline, testing, walk,
};
use passgen_test_support::assert_contains;

/// Runs pipeline text.
#[pass(flag = "nested-run", anchor = "builtin.module")]
struct RunText {
    /// The pipeline.
    #[option]
    text: String,
    /// From where to run it.
    #[option]
    from: String,
}

impl Pass for RunText {
    fn run<'c>(&mut self, module: OperationRefMut<'c, '_>) -> Result<(), Failure<'c>> {
        let text = self.text.as_str();
        match self.from.as_str() {
            "own-registry" => run_pipeline(&module, &registry(), text).map(drop),
            "declared" => {
                let options = NestedByFlagOptions::default().flag(text);
                run_passes(&module, |manager| add_nested_by_flag_with(manager, options))
            }
            "visit" | "around-visit" => walk(&module, WalkOrder::PreOrder, |operation, _| {
                if is_a(&operation, "func.func") {
                    let outer = operation.parent_operation().filter(|_| self.from != "visit");
                    run_pipeline(&outer.unwrap_or(operation), &registry(), text)?;
                }
                Ok(WalkResult::Advance)
            }),
            "pattern" => Patterns::new()
                .on("func.func", |function, _| {
                    run_pipeline(&function, &registry(), text).map(|_| false)
                })
                .apply(&module),
            _ => run_pipeline(&module, &Registry::new(), text).map(drop),
        }
    }
}

/// Calls a pass from a hook.
#[pipeline(flag = "nested-by-flag", steps = "@call")]
struct NestedByFlag {
    /// The pass.
    flag: String,
    /// Whether to give it a misspelt option.
    slip: bool,
}

impl NestedByFlagHooks for NestedByFlagOptions {
    fn call(&self, steps: &mut Steps) -> Result<(), Error> {
        let call = Call::new(self.flag.clone().leak());
        steps.add_call(call.optional("top-dwon", self.slip.then_some(true)));
        Ok(())
    }
}

/// Says that it ran.
#[pass(flag = "nested-inner")]
struct Inner {}

impl Pass for Inner {
    fn run<'c>(&mut self, operation: OperationRefMut<'c, '_>) -> Result<(), Failure<'c>> {
        passgen_mlir::warn(operation.location(), "the inner pass ran");
        Ok(())
    }
}

/// What `pipeline` reports on a function that has an unused constant.
fn run(pipeline: &str) -> (bool, String) {
    let register = |registry: &mut Registry| {
        *registry = crate::registry();
        register_nested_run(registry)?;
        register_nested_by_flag(registry)?;
        register_nested_inner(registry)
    };
    let ir = "func.func @f() { %one = arith.constant 1 : i32 return }";
    let outcome = testing::run(register, pipeline, ir);
    (outcome.succeeded, outcome.diagnostics.join("\n"))
}

#[test]
fn a_pass_and_a_hook_find_the_passes_of_their_registry() {
    for pipeline in [
        "nested-run{text=nested-inner}",
        "nested-run{text=nested-inner from=own-registry}",
        "nested-run{text=nested-inner from=declared}",
        "nested-run{text=nested-run{text=nested-inner}}",
        "nested-by-flag{flag=nested-inner}",
    ] {
        let (succeeded, reported) = run(pipeline);
        assert!(succeeded, "{pipeline}: {reported}");
        assert_contains(&reported, "the inner pass ran");
    }
}

#[test]
fn a_nested_rust_pass_says_who_must_load_its_dialect() {
    let (_, reported) = run("nested-run{text=probe-barrier}");
    assert_contains(&reported, "`rocdl`, which cannot be loaded while passes run; add it to the");
    assert_contains(&run("nested-run{text=probe-nowhere}").1, "neither part of MLIR");
}

#[test]
fn passes_do_not_run_on_what_a_walk_or_a_pattern_has_yet_to_see() {
    assert_eq!(run("nested-run{text=cse from=visit}"), (true, String::new()));
    for from in ["around-visit", "pattern"] {
        let (_, reported) = run(&format!("nested-run{{text=cse from={from}}}"));
        assert_contains(&reported, "cannot run on what a walk or a pattern is inside of");
    }
}

#[test]
fn a_misspelt_flag_in_a_hook_gets_a_suggestion() {
    for (options, advice) in [
        ("flag=canonicalise", "did you mean `canonicalize`?"),
        ("flag=sparsifyer", "did you mean `sparsifier`?"),
        ("flag=nested-iner", "did you mean `nested-inner`?"),
        ("flag=canonicalize slip", "did you mean `top-down`?"),
    ] {
        assert_contains(&run(&format!("nested-by-flag{{{options}}}")).1, advice);
    }
}
