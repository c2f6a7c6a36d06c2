//! `add_nested` puts a pass under its anchor, or says why it cannot.

use passgen_mlir::melior::ir::operation::OperationRefMut;
use passgen_mlir::melior::{Context, pass::PassManager};
use passgen_mlir::runtime::Error;
use passgen_mlir::upstream::{self, create_affine_scalrep, create_cse};
use passgen_mlir::{CreatedPass, Failure, Pass, add_nested, pass};

/// Has an anchor that stands deeper than those of MLIR's passes.
#[pass(flag = "in-kernel", anchor = "gpu.func")]
pub struct InKernel {}

impl Pass for InKernel {
    fn run<'c>(&mut self, _: OperationRefMut<'c, '_>) -> Result<(), Failure<'c>> {
        Ok(())
    }
}

/// The pipeline after `pass` was added to the manager of `anchor`, or the error and the pipeline.
fn added(anchor: Option<&str>, pass: Result<CreatedPass, Error>) -> String {
    let context = Context::new_with_threading(false);
    let root = PassManager::new(&context);
    let (manager, result) = match anchor.map(|anchor| root.nested_under(anchor)) {
        Some(nested) => (nested, add_nested(nested, pass.unwrap())),
        None => (root.as_operation_pass_manager(), add_nested(&root, pass.unwrap())),
    };
    result.map_or_else(|error| format!("{}; {manager}", error.message()), |()| manager.to_string())
}

#[test]
fn a_pass_is_nested_under_its_anchor() {
    for (anchor, pass, expected) in [
        (None, create_cse(), "any(cse)"),
        (None, create_affine_scalrep(), "any(func.func(affine-scalrep))"),
        (None, create_in_kernel(), "any(gpu.module(gpu.func(in-kernel)))"),
        (None, upstream::create_tosa_to_linalg(), "any(any(tosa-to-linalg"),
        (Some("func.func"), create_affine_scalrep(), "func.func(affine-scalrep)"),
        (Some("func.func"), upstream::create_tosa_to_linalg(), "func.func(tosa-to-linalg"),
        (Some("gpu.module"), create_in_kernel(), "gpu.module(gpu.func(in-kernel))"),
        (Some("gpu.module"), upstream::create_tosa_to_linalg(), "gpu.module(any(tosa-to-linalg"),
    ] {
        let pipeline = added(anchor, pass);
        assert!(pipeline.starts_with(expected), "{pipeline}");
    }
}

#[test]
fn a_pass_that_would_never_run_is_an_error() {
    assert_eq!(
        added(Some("gpu.module"), upstream::create_convert_func_to_llvm()),
        "a pass on `builtin.module` cannot be nested in `gpu.module`; gpu.module()",
    );
    assert_eq!(
        added(Some("llvm.func"), create_affine_scalrep()),
        "a pass on `func.func` cannot be nested in `llvm.func`; llvm.func()",
    );
    assert_eq!(
        added(Some("gpu.module"), create_affine_scalrep()),
        "a pass on `func.func` cannot be nested in `gpu.module`; gpu.module()",
    );
    assert_eq!(
        added(Some("spirv.module"), create_in_kernel()),
        "a pass on `gpu.func` cannot be nested in `spirv.module`; spirv.module()",
    );
}
