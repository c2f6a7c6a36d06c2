//! Holds the generated passes against the installed MLIR.

mod as_an_input;
mod c_api;
mod claims;
mod defs;
mod func_attrs;
mod gpu_opt;
mod lane_id;
mod one_target;
mod options;
mod pipelines;
mod readme;
mod running;
mod site;
mod values;
mod wmma;

use std::path::PathBuf;

use passgen_mlir::melior::{Context, pass::PassManager};
use passgen_mlir::runtime::{Error, PassDescriptor};
use passgen_mlir::{CreatedPass, Registry};

type Register = fn(&mut Registry) -> Result<(), Error>;

/// The groups of `defs/`.
const GROUPS: [(&str, Register); 5] = [
    ("GPU", generated_example::register_gpu_passes),
    ("GPUNVVM", generated_example::register_gpunvvm_passes),
    ("GPUROCDL", generated_example::register_gpurocdl_passes),
    ("GPUSPIRV", generated_example::register_gpuspirv_passes),
    ("GPUXeVM", generated_example::register_gpu_xe_vm_passes),
];

/// The passes and pipelines of `defs/`.
fn registry() -> Registry {
    let mut registry = Registry::new();
    GROUPS.iter().try_for_each(|(_, register)| register(&mut registry)).unwrap();
    registry
}

/// The passes of a group, without its pipelines.
fn descriptors(register: Register) -> Vec<&'static PassDescriptor> {
    let mut registry = Registry::new();
    register(&mut registry).unwrap();
    let passes = registry.iter().filter(|entry| !entry.is_pipeline());
    passes.map(passgen_mlir::runtime::Registration::descriptor).collect()
}

fn all_descriptors() -> impl Iterator<Item = &'static PassDescriptor> {
    GROUPS.into_iter().flat_map(|(_, register)| descriptors(register))
}

/// The pass as MLIR prints it in a pipeline.
fn printed(pass: CreatedPass) -> String {
    let context = Context::new_with_threading(false);
    let manager = PassManager::new(&context);
    manager.add_pass(pass);
    let pipeline = manager.as_operation_pass_manager().to_string();
    pipeline["any(".len()..pipeline.len() - 1].to_owned()
}

/// This crate as a shared library.
fn shared_library() -> PathBuf {
    passgen_test_support::shared_library("generated_example")
}
