//! The examples and the Rust calls in the doc site of this crate's passes.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use passgen_mlir::melior::ir::Module;
use passgen_test_support::{
    Run, assert_contains, passgen, repository, scratch, site_rust, tool_path,
};
use serde_json::Value;

use crate::running::context;
use crate::shared_library;

/// `defs/`, and each file of this crate that defines a pipeline or a pass in Rust.
pub fn inputs() -> Vec<PathBuf> {
    let sources = fs::read_dir(repository().join("generated-example/src/passes")).unwrap();
    // `mod.rs` would bring the others in a second time.
    let sources = sources
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_file() && !path.ends_with("mod.rs"));
    let toml = ["defs", "generated-example/pipelines", "generated-example/wmma.toml"];
    toml.map(PathBuf::from).into_iter().chain(sources).collect()
}

#[test]
fn every_pass_and_pipeline_has_an_example_and_all_examples_hold_in_gpu_opt() {
    let mut check = passgen();
    check.arg("check").args(inputs()).args(["--opt", env!("CARGO_BIN_EXE_gpu-opt")]).succeeds();

    let snapshot = passgen().arg("dump").args(inputs()).succeeds().stdout;
    let snapshot: Value = serde_json::from_str(&snapshot).unwrap();
    let groups = snapshot["groups"].as_array().unwrap();
    let lists = groups.iter().flat_map(|group| [&group["passes"], &group["pipelines"]]);
    let passes: Vec<_> = lists.filter_map(Value::as_array).flatten().collect();
    let context = context();
    for pass in &passes {
        let (flag, example) = (&pass["flag"], &pass["examples"][0]);
        let input = example["input"].as_str().unwrap_or_else(|| panic!("{flag} has no example"));
        let before = Module::parse(&context, input).unwrap().as_operation().to_string();
        let mut expected = example["expect"].as_array().unwrap().iter();
        let shows_a_change = expected.any(|text| !before.contains(text.as_str().unwrap()));
        assert!(shows_a_change, "the example of {flag} would hold if nothing ran");
    }

    // A pass that the crate registers must be among the inputs.
    let mut registry = passgen_mlir::Registry::new();
    generated_example::register_passes(&mut registry).unwrap();
    for flag in registry.iter().map(|entry| entry.descriptor().flag) {
        assert!(passes.iter().any(|pass| pass["flag"] == flag), "{flag}");
    }
}

#[test]
fn every_rust_call_compiles_and_mlir_opt_runs_the_examples_through_the_plugin() {
    let out = scratch("site-rust");
    let mut site = passgen();
    site.arg("site").args(inputs()).arg("--out").arg(&out);
    site.arg("--opt").arg(tool_path("mlir-opt"));
    site.arg(format!("--opt-arg=--load-pass-plugin={}", shared_library().display())).succeeds();
    let page = fs::read_to_string(out.join("passes/convert-gpu-to-amdgpu.html")).unwrap();
    assert_contains(&page, "<span class=\"ir-name\">amdgpu.wmma</span>");

    let calls = site_rust(&out, "manager: PassManager");
    assert!(calls.matches("pub fn").count() > 64);
    assert_contains(&calls, "::default().runtime(Runtime::HIP);");
    let source = format!(
        "use generated_example::*;\n\
         use generated_example::passgen_mlir::{{melior::pass::PassManager, runtime::Error}};\n{calls}"
    );
    fs::write(out.join("calls.rs"), source).unwrap();

    let library = shared_library().with_extension("rlib");
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2024", "--crate-type=lib", "--emit=metadata", "-Dwarnings"]);
    rustc.arg(format!("--extern=generated_example={}", library.display()));
    rustc.arg("-L").arg(library.parent().unwrap()).arg("--out-dir").arg(&out);
    rustc.arg(out.join("calls.rs")).succeeds();
}
