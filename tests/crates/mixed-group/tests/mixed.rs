//! Groups of real crates, shared state and the test helper, on MLIR.

use std::sync::{Arc, Mutex};

use passgen_mlir::melior::ir::Module;
use passgen_mlir::melior::pass::PassManager;
use passgen_mlir::melior::utility::parse_pass_pipeline;
use passgen_mlir::runtime::Error;
use passgen_mlir::{OwnedPass, Registry, add_nested, publish, testing};
use passgen_test_mixed_group::featured::register_featured_passes;
use passgen_test_mixed_group::wording::Case;
use passgen_test_mixed_group::*;

const TWO: &str = "func.func private @a()\nfunc.func private @b()";

fn flags(register: fn(&mut Registry) -> Result<(), Error>) -> Vec<&'static str> {
    let mut registry = Registry::new();
    register(&mut registry).unwrap();
    registry.iter().map(|entry| entry.descriptor().flag).collect()
}

fn new_log() -> Arc<Log> {
    Arc::new(Log(Mutex::default()))
}

fn sorted(log: &Log) -> Vec<String> {
    let mut lines = log.0.lock().unwrap().clone();
    lines.sort();
    lines
}

fn providing(log: &Arc<Log>) -> impl FnOnce(&mut Registry) -> Result<(), Error> {
    |registry| {
        registry.provide(Arc::clone(log));
        register_mixed_passes(registry)
    }
}

#[test]
fn one_group_has_toml_and_attributes_that_share_enums_and_sets() {
    assert_eq!(flags(register_mixed_passes), ["record", "stamp", "survey"]);
    let options = StampOptions::default().case(Case::Upper).tone(borrowed::Tone::Mild);
    assert_eq!(options.to_string(), "word=done case=upper tone=mild");
    assert_eq!(RecordOptions::default().case(options.case).to_string(), "case=upper");
    assert!(mlirCreateMixedRecord().ptr.is_null(), "C reaches the pass, which lacks its log");
}

#[test]
fn a_group_has_the_members_of_its_features_and_of_another_crate() {
    let all =
        [("complain", true), ("rare", cfg!(feature = "rare")), ("usual", cfg!(feature = "usual"))];
    let compiled =
        all.iter().filter_map(|&(flag, is_on)| is_on.then_some(flag)).collect::<Vec<_>>();
    assert_eq!(flags(register_featured_passes), compiled);
}

#[test]
fn each_registry_hands_its_own_value_to_all_threads() {
    let names = (100..300).map(|number| format!("f{number}")).collect::<Vec<_>>();
    let ir = names.iter().map(|name| format!("func.func private @{name}()")).collect::<Vec<_>>();
    let (first, second) = (new_log(), new_log());
    assert!(testing::run(providing(&first), "func.func(record)", &ir.join("\n")).succeeded);
    assert!(testing::run(providing(&second), "survey{case=upper}", TWO).succeeded);
    assert_eq!(sorted(&first), names);
    // `survey` does not forward the log to `stamp`, which has it from the registry.
    assert_eq!(sorted(&second), ["A", "B", "DONE", "DONE"]);
}

#[test]
fn create_functions_and_pipelines_take_the_value() {
    let (log, context) = (new_log(), testing::context());
    let manager = PassManager::new(&context);
    let record = create_record_with(RecordOptions::default().log(Arc::clone(&log))).unwrap();
    add_nested(&manager, OwnedPass::from(record)).unwrap();
    add_survey_with(&manager, SurveyOptions::default().log(Arc::clone(&log))).unwrap();
    manager.run(&mut Module::parse(&context, TWO).unwrap()).unwrap();
    assert_eq!(sorted(&log), ["a", "a", "b", "b"]);
}

#[test]
fn a_published_pass_keeps_a_value_that_came_after_its_registration() {
    let (log, context, mut registry) = (new_log(), testing::context(), Registry::new());
    register_mixed_passes(&mut registry).unwrap();
    registry.provide(new_log());
    registry.provide(Arc::clone(&log));
    publish(&registry).unwrap();
    drop(registry);

    let manager = PassManager::new(&context);
    let text = "builtin.module(func.func(record{case=upper}),survey)";
    parse_pass_pipeline(manager.as_operation_pass_manager(), text).unwrap();
    manager.run(&mut Module::parse(&context, TWO).unwrap()).unwrap();
    assert_eq!(sorted(&log), ["A", "B", "a", "b"]);
}

#[test]
fn a_missing_value_is_refused_by_name() {
    for (pipeline, owner) in [("func.func(record)", "record"), ("survey", "survey")] {
        let outcome = testing::run(register_mixed_passes, pipeline, TWO);
        let start = format!("error: option `log` of `{owner}` is required");
        assert!(!outcome.succeeded && outcome.diagnostics[0].starts_with(&start), "{outcome:?}");
    }
}

#[test]
fn the_helper_gives_ir_and_statistics() {
    let outcome = testing::run(register_mixed_passes, "func.func(stamp,cse,stamp{word=x})", TWO);
    assert!(outcome.ir.contains("@b() attributes {stamp = \"x\"}"), "{outcome:?}");
    assert_eq!(outcome.statistic("stamp", "stamped"), Some(4));
    assert_eq!(outcome.statistic("record", "stamped"), None);
}

#[test]
fn the_helper_gives_diagnostics_with_their_places() {
    let one = "\n  func.func private @a()";
    let cases = [
        ("func.func(complain)", one, true, "2:3: warning: a dull function"),
        ("func.func(complain{tone=harsh})", one, false, "2:3: error: pass `complain` failed"),
        ("cse", "func.func", false, "1:10: error: "),
        ("compain", one, false, "error: no pass or pipeline is called `compain`"),
    ];
    for (pipeline, ir, succeeds, start) in cases {
        let outcome = testing::run(register_featured_passes, pipeline, ir);
        assert_eq!((outcome.succeeded, outcome.ir.is_empty()), (succeeds, !succeeds));
        assert!(outcome.diagnostics[0].starts_with(start), "{outcome:?}");
    }
    let twice = testing::run(register_featured_passes, "cse", &one.repeat(2));
    assert!(twice.diagnostics.iter().any(|line| line.starts_with("2:3: note: ")), "{twice:?}");
}

#[test]
fn true_examples_pass() {
    testing::check_examples(register_mixed_passes);
}

#[test]
#[should_panic(expected = "the output of `builtin.module(usual)` lacks `nowhere`")]
fn a_false_example_fails() {
    testing::check_examples(register_featured_passes);
}

#[test]
#[should_panic(expected = "no registered pass or pipeline has an example")]
fn checking_no_example_fails() {
    testing::check_examples(register_record);
}
