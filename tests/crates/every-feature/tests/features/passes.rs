//! Creating, registering and running passes.

use passgen_every_feature::*;
use passgen_mlir::melior::{Context, ir::Module, pass::PassManager};
use passgen_mlir::{CreatedPass, Registry, add_pipeline, statistics};
use passgen_test_support::assert_contains;

fn printed(pass: CreatedPass) -> String {
    let context = Context::new();
    let manager = PassManager::new(&context);
    manager.add_pass(pass);
    manager.as_operation_pass_manager().to_string()
}

#[test]
fn a_pass_has_its_options_statistics_and_state() {
    let context = Context::new();
    let mut module = Module::parse(&context, "module { module {} }").unwrap();
    let pass = create_count_ops_with(CountOpsOptions::default().weight(10)).unwrap();
    let counts = statistics(&pass).unwrap();
    let manager = PassManager::new(&context);
    manager.add_pass(pass);
    manager.run(&mut module).unwrap();
    manager.run(&mut module).unwrap();
    let counts = ["ops seen", "state", "options"].map(|flag| counts.get(flag).unwrap());
    assert_eq!(counts, [2 * 2 * 10, 1 + 2, 0]);
}

#[test]
fn a_pass_of_mlir_gets_its_options() {
    let options = CanonicalizeOptions::default().max_iterations(3);
    assert_contains(&printed(create_canonicalize_with(options).unwrap()), "max-iterations=3");
}

#[test]
fn the_descriptor_repeats_the_definition() {
    let pass = &COUNT_OPS_PASS;
    assert_eq!(
        (pass.flag, pass.name, pass.anchor),
        ("count-ops", "CountOps", Some("builtin.module"))
    );
    assert_eq!(
        (pass.dialects, pass.in_rust, CANONICALIZE_PASS.in_rust),
        (&["arith"][..], true, false)
    );
    let options: Vec<_> = pass.options.iter().map(|option| (option.flag, option.default)).collect();
    assert_eq!(
        options[..3],
        [("weight", Some("1")), ("level", Some("3")), ("rounding", Some("nearest"))]
    );
    assert_eq!(pass.options[1].help, "How hard to try.");
}

#[test]
fn a_group_registers_whole_or_not_at_all() {
    let flags = |registry: &Registry| -> Vec<_> {
        registry.iter().map(|pass| pass.descriptor().flag).collect()
    };
    let mut registry = Registry::new();
    register_empty_passes(&mut registry).unwrap();
    register_canonicalize(&mut registry).unwrap();
    for error in [register_canonicalize(&mut registry), register_demo_passes(&mut registry)] {
        assert_contains(&error.unwrap_err().to_string(), "`canonicalize` is already registered");
    }
    assert_eq!(flags(&registry), ["canonicalize"]);
    assert!(!registry.knows("guess-ops"));

    let mut registry = Registry::new();
    register_demo_passes(&mut registry).unwrap();
    assert_eq!(flags(&registry), ["canonicalize", "count-ops", "idle"]);
}

#[test]
fn pipeline_text_knows_the_past() {
    let mut registry = Registry::new();
    register_demo_passes(&mut registry).unwrap();
    let context = Context::new();
    let manager = PassManager::new(&context);

    let text = "tally-ops{factor=10 rounding=ceiling unit=op},idle";
    let warnings = add_pipeline(&manager, &registry, text).unwrap().warnings;
    let advice = ["use `count-ops`", "use `weight`", "use `up`", "only operations", "does nothing"];
    assert_eq!(warnings.len(), advice.len(), "{warnings:?}");
    for (warning, advice) in warnings.iter().zip(advice) {
        assert_contains(&warning.to_string(), advice);
    }
    for (text, advice) in [("guess-ops", "use `count-ops`"), ("count-ops{slowly}", "always fast")] {
        assert_contains(&add_pipeline(&manager, &registry, text).unwrap_err().to_string(), advice);
    }
}

/// Each `expect` fails the build's lints if that name is not deprecated.
#[test]
fn old_names_work_and_are_deprecated() {
    #[expect(deprecated)]
    let options: CountOpsOptions = TallyOpsOptions::default();
    #[expect(deprecated)]
    let options = options.factor(10);
    #[expect(deprecated)]
    let options = options.rounding(Rounding::Ceiling);
    #[expect(deprecated)]
    let options = options.unit("op");
    #[expect(deprecated)]
    let configured = create_tally_ops_with(options).unwrap();
    assert_contains(&printed(configured), "weight=10");
    #[expect(deprecated)]
    let default = create_tally_ops().unwrap();
    assert_eq!(printed(default), printed(create_count_ops().unwrap()));
    #[expect(deprecated)]
    let idle = create_idle().unwrap();
    assert_eq!(printed(idle), "any(idle)");
    #[expect(deprecated)]
    let random = Rounding::Random;
    assert_eq!(random.to_string(), "random");

    let mut registry = Registry::new();
    #[expect(deprecated)]
    register_past_passes(&mut registry).unwrap();
    assert!(registry.knows("count-ops"));
    let mut registry = Registry::new();
    #[expect(deprecated)]
    register_tally_ops(&mut registry).unwrap();
    assert!(registry.knows("count-ops"));
}
