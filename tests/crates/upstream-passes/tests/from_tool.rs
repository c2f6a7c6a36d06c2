//! The Rust that is generated from `mlir-opt` creates the passes that MLIR's library has too.

use passgen_mlir::CreatedPass;
use passgen_mlir::melior::{Context, pass::PassManager};
use passgen_test_support::assert_contains;

#[allow(dead_code)]
mod passes {
    include!(concat!(env!("OUT_DIR"), "/tool/mod.rs"));
}

fn printed(pass: CreatedPass) -> String {
    let context = Context::new_with_threading(false);
    let manager = PassManager::new(&context);
    manager.add_pass(pass);
    manager.as_operation_pass_manager().to_string()
}

#[test]
fn typed_options_arrive_and_unknown_defaults_are_left_to_the_pass() {
    let options = passes::CanonicalizeOptions::default()
        .max_iterations(3)
        .region_simplify(passes::CanonicalizeRegionSimplify::Aggressive)
        .disable_patterns(["a", "b"]);
    let text = printed(passes::create_canonicalize_with(options).unwrap());
    assert_contains(&text, "{disable-patterns={a,b}  max-iterations=3 ");
    assert_contains(&text, "region-simplify=aggressive");
}

#[test]
fn a_pass_that_only_the_tool_has_is_refused_by_name() {
    let error = passes::create_test_options_pass().map(drop).unwrap_err();
    assert_contains(&error.to_string(), "test-options-pass");
}
