//! Pipeline text that names only MLIR's own passes.

use passgen_mlir::melior::{Context, pass::PassManager};
use passgen_mlir::runtime::Error;
use passgen_mlir::{Registry, add_pipeline};

/// The pipeline as MLIR prints it.
fn build(text: &str) -> Result<String, Error> {
    let context = Context::new();
    let manager = PassManager::new(&context);
    let added = add_pipeline(&manager, &Registry::new(), text);
    let printed = manager.as_operation_pass_manager().to_string();
    assert!(added.is_ok() || printed == "any()", "a failure left {printed}");
    added.map(|_| printed)
}

#[test]
fn the_outer_module_is_optional() {
    for text in ["cse,func.func(sccp)", "builtin.module(cse, func.func(sccp))"] {
        assert_eq!(build(text).unwrap(), "any(cse,func.func(sccp))");
    }
}

#[test]
fn registered_pipelines_expand() {
    let printed = build("gpu-lower-to-nvvm-pipeline{cubin-chip=sm_90}").unwrap();
    assert!(printed.contains("nvvm-attach-target{") && printed.contains("chip=sm_90"), "{printed}");
}

#[test]
fn options_that_mlir_would_misread_arrive_whole() {
    let printed = build("nvvm-attach-target{l=\"a\",\"b\"\nO=1}").unwrap();
    assert!(printed.contains("l={a,b}") && printed.contains("O=1"), "{printed}");
}

#[test]
fn a_mistake_is_placed_and_adds_nothing() {
    for (text, culprit, message) in [
        ("cse,no-such-pass", "no-such-pass", "no pass or pipeline is called"),
        ("cse,canonicalize{nope=1}", "canonicalize", "no such option nope"),
        ("cse,convert-gpu-to-rocdl", "convert-gpu-to-rocdl", "gpu.module"),
        ("gpu.module(sparsifier)", "sparsifier", "runs on `builtin.module`, not on `gpu.module`"),
        ("cse,nvvm-attach-target{chip=' a '}", "nvvm-attach-target", "option `chip`"),
    ] {
        let error = build(text).unwrap_err();
        assert_eq!(&text[error.span().unwrap()], culprit);
        assert!(error.to_string().contains(message), "{error}");
    }
}

#[test]
fn a_pipeline_inside_an_option_is_checked() {
    for text in [
        "inline{default-pipeline=cse,canonicalize{top-down=false} max-iterations=2}",
        "inline{default-pipeline=''}",
        "inline{default-pipeline=affine-loop-tile{tile-size=4 separate=true}}",
        "inline{op-pipelines=func.func(cse,sccp),llvm.func(cse)}",
        "composite-fixed-point-pass{name=tidy pipeline=cse,func.func(sccp)}",
    ] {
        build(text).unwrap();
    }
    for (text, message) in [
        ("inline{default-pipeline=ces}", "option `default-pipeline` of `inline`: no pass"),
        ("inline{default-pipeline=canonicalize{nope=1}}", "no such option nope"),
        ("composite-fixed-point-pass{pipeline=inline{default-pipeline=ces}}", "called `ces`"),
        // MLIR aborts at these, though at the last only with assertions.
        ("inline{default-pipeline=sparsifier}", "runs on `builtin.module`"),
        ("inline{op-pipelines=func.func(sparsifier)}", "not on `func.func`"),
        ("composite-fixed-point-pass{pipeline=convert-gpu-to-rocdl}", "gpu.module"),
    ] {
        let error = build(text).unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
    }
}
