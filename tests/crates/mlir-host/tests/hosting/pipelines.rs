//! What the Rust host adds to declared pipelines. The conformance corpus judges their steps.

use passgen_mlir::melior::Context;
use passgen_mlir::melior::ir::Module;
use passgen_mlir::melior::pass::PassManager;
use passgen_mlir::runtime::Error;
use passgen_mlir::{Registry, add_pipeline};
use passgen_test_mlir_host as host;
use passgen_test_mlir_host::{HookedOptions, RouteOptions, ShrinkOptions};
use passgen_test_support::{Language, Run, assert_contains, passgen, repository, tool};

use crate::in_mlir_opt::{load, mlir_opt};

fn registry() -> Registry {
    let mut registry = crate::registry();
    host::register_values_passes(&mut registry).unwrap();
    host::register_routes_passes(&mut registry).unwrap();
    host::register_shrink_passes(&mut registry).unwrap();
    registry
}

/// What MLIR prints for a manager that `add` has filled.
pub fn passes(add: impl FnOnce(&PassManager) -> Result<(), Error>) -> String {
    let context = Context::new();
    let manager = PassManager::new(&context);
    add(&manager).unwrap();
    manager.as_operation_pass_manager().to_string()
}

fn passes_of(text: &str) -> String {
    passes(|manager| add_pipeline(manager, &registry(), text).map(drop))
}

/// The error of `add`, which must leave the manager empty.
fn refusal(add: impl FnOnce(&PassManager) -> Result<(), Error>) -> String {
    let mut message = String::new();
    let left = passes(|manager| {
        message = add(manager).unwrap_err().to_string();
        Ok(())
    });
    assert_eq!(left, passes(|_| Ok(())));
    message
}

fn expanded(text: &str) -> String {
    let mut command = passgen();
    command.args(["pipeline", &format!("builtin.module({text})"), "--expand", "--defs"]);
    command.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/defs")).arg("--defs");
    command.arg(repository().join("tests/fixtures/pipeline/shrink.toml")).succeeds().stdout
}

#[test]
fn c_reports_errors_under_a_prefix_of_its_own() {
    let program = crate::program("routes.c", Language::C99);
    assert_eq!(
        std::process::Command::new(program).succeeds().stdout,
        format!(
            "option `name` of `route` is required; give it a value, as in `name=…`\n\
             the pass manager is null\n{}",
            passes_of(&expanded("route{name=z tags=f,g},shrink"))
        )
    );
}

#[test]
fn a_pipeline_runs_its_own_steps_though_mlir_has_its_flag() {
    assert_eq!(passes(|manager| host::add_tosa_to_linalg_pipeline(manager)), passes_of("cse"));
}

#[test]
fn an_error_leaves_the_manager_unchanged() {
    let route = |weight| RouteOptions::default().name("a").weight(weight);
    for (weight, expected) in [
        (-6, "option `weight` of `route`"),
        (-1, "option `weight` of `probe-stamp`: `-1` is not a valid `u32`"),
        (10, "option `weight` of `probe-stamp`"),
    ] {
        assert_contains(&refusal(|manager| host::add_route_with(manager, route(weight))), expected);
    }
    let too_many = HookedOptions::default().extra(3);
    assert_eq!(refusal(|manager| host::add_hooked_with(manager, too_many)), "too many");
    // MLIR cannot carry the name, and that step comes after one that it has accepted.
    let padded = ShrinkOptions::default().effort(host::Effort::High).keep([" a"]);
    assert_contains(&refusal(|manager| host::add_shrink_with(manager, padded)), "cannot carry");
    assert_contains(
        &refusal(|manager| add_pipeline(manager, &registry(), "cse,func.func(shrink)").map(drop)),
        "`shrink` runs on `builtin.module`, not on `func.func`",
    );
}

#[test]
#[expect(deprecated)]
fn hooks_and_build_functions_add_their_steps() {
    assert_eq!(passes_of("hooked{extra=2}"), passes_of("show-name{name=a times=1},cse,cse"));
    assert_eq!(
        passes(|manager| host::add_by_hand(manager)),
        passes_of("func.func(probe-stamp,canonicalize{max-iterations=3},cse)")
    );
    assert_eq!(
        passes(|manager| host::add_tidy(manager.nested_under("func.func"))),
        passes_of("func.func(tidy)")
    );
}

#[test]
fn a_pipeline_of_mlir_is_reached_by_its_flag() {
    let options = "private-function-dynamic-ownership=true";
    let text = format!("buffer-deallocation-pipeline{{{options}}}");
    let expected = passes(|manager| add_pipeline(manager, &Registry::new(), &text).map(drop));
    assert_contains(&expected, options);
    let added =
        passes(|manager| host::add_buffer_deallocation_pipeline_with(manager, options.parse()?));
    assert_eq!(added, expected);
}

#[test]
fn text_gives_warnings_and_statistics() {
    let context = Context::new();
    let added =
        add_pipeline(&PassManager::new(&context), &registry(), "path{name=a},by-hand").unwrap();
    assert_eq!(
        added.warnings.iter().map(Error::message).collect::<Vec<_>>(),
        ["pipeline `path` was renamed", "pipeline `by-hand` is deprecated"]
    );
    assert_eq!(added.statistics.len(), 2);
}

#[test]
fn a_plugins_pipeline_runs_in_mlir_opt() {
    let dump = |text: &str| mlir_opt(text).arg("--dump-pass-pipeline").succeeds();
    let text = "route{name=z tags=f,g},shrink";
    let steps = expanded(text);
    let steps = steps.trim().strip_prefix("builtin.module(").unwrap().strip_suffix(')').unwrap();
    assert_eq!(dump(text).stderr, dump(steps).stderr);

    assert_contains(&mlir_opt("path{name=a}").succeeds().stderr, "pipeline `path` was renamed");
    for (text, expected) in [
        ("route", "option `name` of `route` is required"),
        ("shrink{rounds=0}", "option `rounds` of `shrink`"),
        ("func.func(shrink)", "`shrink` runs on `builtin.module`"),
        ("hooked{extra=13}", "an unlucky number"),
    ] {
        assert_contains(&mlir_opt(text).exits_with(1).stderr, expected);
    }

    let help = tool("mlir-opt").args([&load(), "--help"]).succeeds().stdout;
    let help = help.split_whitespace().collect::<Vec<_>>().join(" ");
    assert_contains(&help, "--route - Takes each kind of step.");
    assert_contains(&help, "--weight=<i64> - A number that is narrowed. (at least -5; default: 2)");
}

#[test]
fn an_option_of_the_type_pipeline_brings_the_dialects_of_its_passes() {
    let runs = |text: &str| {
        let context = Context::new();
        context.attach_diagnostic_handler(|_| true);
        let manager = PassManager::new(&context);
        add_pipeline(&manager, &registry(), text).unwrap();
        manager.run(&mut Module::parse(&context, "").unwrap()).is_ok()
    };
    // The default names the pass itself.
    assert!(!runs("run-inside"));
    assert!(!runs("run-inside{body=cse}"));
    assert!(runs("run-inside{body=probe-barrier}"));
    assert!(runs("run-inside{body={cse,gpu.module(convert-gpu-to-rocdl)}}"));
    assert!(runs("run-inside{body={run-inside{body=probe-barrier}}}"));
}
