//! Creates every pass of MLIR from the Rust that its `.td` files give.

use std::env;
use std::process::Command;

use passgen_mlir::melior::dialect::DialectRegistry;
use passgen_mlir::melior::{Context, ir::Module, pass::PassManager, utility};
use passgen_mlir::runtime::Error;
use passgen_mlir::{OwnedPass, Registry, add_pipeline, with_registry_locked};
use passgen_test_support::{Run, assert_contains, assert_lacks};

type Register = fn(&mut Registry) -> Result<(), Error>;

include!(concat!(env!("OUT_DIR"), "/upstream.rs"));

/// MLIR's own printer is undefined for the default of this pass, which is not among its enum's values.
const UNPRINTABLE: &str = "llvm-use-default-visibility";

/// The `.td` file of this pass declares another default than its C++ constructor sets.
const DISAGREES: &str = "affine-loop-normalize";

/// Only `mlir-reduce` registers these.
const UNREGISTERED: [&str; 2] = ["opt-reduction-pass", "reduction-tree"];

fn registry() -> Registry {
    let mut registry = Registry::new();
    GROUPS.iter().try_for_each(|register| register(&mut registry)).unwrap();
    registry
}

fn parse_in_mlir(manager: &PassManager, text: &str) {
    let (manager, text) = (manager.as_operation_pass_manager(), format!("any({text})"));
    with_registry_locked(|| utility::parse_pass_pipeline(manager, &text)).unwrap();
}

fn printed(add: impl FnOnce(&PassManager)) -> String {
    let context = Context::new_with_threading(false);
    let manager = PassManager::new(&context);
    add(&manager);
    manager.as_operation_pass_manager().to_string()
}

#[test]
fn every_pass_is_created_with_the_defaults_of_mlir() {
    let registry = registry();
    assert_eq!(registry.iter().count(), 290);
    for registration in registry.iter() {
        let flag = registration.descriptor().flag;
        let created = registration.create("", &mut Vec::new()).map(OwnedPass::from);
        if UNREGISTERED.contains(&flag) {
            assert_contains(created.unwrap_err().message(), "this MLIR has no pass called");
            continue;
        }
        let pass = created.unwrap();
        let ours = printed(|manager| manager.add_pass(pass.release()));
        if flag == UNPRINTABLE {
            assert_contains(&ours, "{visibility=default}");
            let by_flag = printed(|manager| drop(add_pipeline(manager, &Registry::new(), flag)));
            assert_eq!(by_flag, ours);
        } else {
            let theirs = printed(|manager| parse_in_mlir(manager, flag));
            assert_eq!(ours == theirs, flag != DISAGREES, "{ours} and {theirs}");
        }
    }
}

/// glibc then fills new and freed memory, so that a wild read shows.
#[test]
fn creating_holds_with_perturbed_memory() {
    for byte in ["1", "85", "165"] {
        let mut test = Command::new(env::current_exe().unwrap());
        test.arg("every_pass_is_created").env("MALLOC_PERTURB_", byte);
        assert_contains(&test.succeeds().stdout, " 1 passed");
    }
}

/// Runs `text` on `source` through the generated Rust, and expects what MLIR's own parser gives.
fn run_both_ways(source: &str, text: &str) -> String {
    let dialects = DialectRegistry::new();
    utility::register_all_dialects(&dialects);
    let context = Context::new_with_registry(&dialects, false);
    let run = |add: &dyn Fn(&PassManager)| {
        let mut module = Module::parse(&context, source).unwrap();
        let manager = PassManager::new(&context);
        add(&manager);
        manager.run(&mut module).unwrap();
        module.as_operation().to_string()
    };
    let ours = run(&|manager| drop(add_pipeline(manager, &registry(), text).unwrap()));
    assert_eq!(ours, run(&|manager| parse_in_mlir(manager, text)));
    ours
}

#[test]
fn a_default_counts_as_given_only_in_text() {
    let source = "func.func @f(%m: memref<4xindex>) {
        affine.for %i = 0 to 4 { affine.store %i, %m[%i] : memref<4xindex> }
        return
    }";
    let unroll = |options: &str| {
        run_both_ways(
            source,
            &format!("func.func(affine-loop-unroll{{unroll-factor=-1 {options}}})"),
        )
    };
    assert_lacks(&unroll(""), "affine.for");
    assert_contains(&unroll("unroll-full-threshold=1"), "affine.for");
}

/// The constructor of this pass assigns its fast memory space, so that 0 is used though not given.
#[test]
fn an_option_that_a_constructor_assigns_keeps_its_value() {
    let source = "func.func @f(%x: f32, %out: memref<4xf32>) {
        %m = memref.alloc() : memref<4xf32, 3>
        affine.for %i = 0 to 4 { affine.store %x, %m[%i] : memref<4xf32, 3> }
        affine.for %i = 0 to 4 {
            %y = affine.load %m[%i] : memref<4xf32, 3>
            affine.store %y, %out[%i] : memref<4xf32>
        }
        return
    }";
    let fused = run_both_ways(source, "func.func(affine-loop-fusion{local-buf-threshold=1024})");
    assert_contains(&fused, "memref<1xf32>");
}

#[test]
fn a_pipeline_in_a_typed_option_is_checked() {
    let registry = registry();
    let created = registry.find("inline").unwrap().create("default-pipeline=ces", &mut Vec::new());
    assert_contains(created.err().unwrap().message(), "option `default-pipeline` of `inline`");
}
