//! The module `upstream` against MLIR's own parser.

use passgen_mlir::melior::{Context, pass::PassManager, utility};
use passgen_mlir::upstream::{self, CanonicalizeOptions, GreedySimplifyRegionLevel};
use passgen_mlir::{Registry, add_nested, add_pipeline, with_registry_locked};
use passgen_test_support::assert_contains;

fn printed(add: impl FnOnce(&PassManager)) -> String {
    let context = Context::new_with_threading(false);
    let manager = PassManager::new(&context);
    add(&manager);
    manager.as_operation_pass_manager().to_string()
}

fn parsed_by_mlir(text: &str) -> String {
    printed(|manager| {
        let (manager, text) = (manager.as_operation_pass_manager(), format!("any({text})"));
        with_registry_locked(|| utility::parse_pass_pipeline(manager, &text)).unwrap();
    })
}

#[test]
fn typed_options_reach_a_pass() {
    let options = CanonicalizeOptions::default()
        .top_down(false)
        .region_simplify(GreedySimplifyRegionLevel::Aggressive);
    let pass = upstream::create_canonicalize_with(options).unwrap();
    assert_eq!(
        printed(|manager| add_nested(manager, pass).unwrap()),
        parsed_by_mlir("canonicalize{top-down=false region-simplify=aggressive}"),
    );
}

#[test]
fn typed_options_reach_a_pipeline() {
    let options = upstream::GpuLowerToNvvmPipelineOptions::default().cubin_chip("sm_90");
    let ours =
        printed(|manager| upstream::add_gpu_lower_to_nvvm_pipeline_with(manager, options).unwrap());
    assert_contains(&ours, "chip=sm_90");
    assert_eq!(ours, parsed_by_mlir("gpu-lower-to-nvvm-pipeline{cubin-chip=sm_90}"));
}

#[test]
fn every_pipeline_has_the_defaults_of_mlir() {
    let mut registry = Registry::new();
    upstream::register_pipelines_passes(&mut registry).unwrap();
    assert_eq!(registry.iter().count(), 5);
    for flag in registry.iter().map(|pipeline| pipeline.descriptor().flag) {
        let ours = printed(|manager| drop(add_pipeline(manager, &registry, flag).unwrap()));
        assert_eq!(ours, parsed_by_mlir(flag));
    }
    let for_gpu = upstream::SparsifierOptions::default().gpu_triple("");
    let ours = printed(|manager| upstream::add_sparsifier_with(manager, for_gpu).unwrap());
    assert_contains(&ours, "sparse-gpu-codegen");
}
