//! Runs this crate's own passes on IR, in this process or in a stock `mlir-opt`.

use std::fs;
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex};

use passgen_mlir::melior::dialect::DialectRegistry;
use passgen_mlir::melior::ir::Module;
use passgen_mlir::melior::pass::PassManager;
use passgen_mlir::melior::{Context, utility};
use passgen_mlir::{Registry, add_pipeline};
use passgen_test_support::{Run, passgen, scratch, tool, tool_path};

use crate::shared_library;

/// What a pipeline did to a module.
#[derive(Debug)]
pub struct Outcome {
    pub succeeded: bool,
    pub before: String,
    pub after: String,
    /// Each as `severity at line: message`.
    pub diagnostics: Vec<String>,
    /// The statistics of all passes, in order.
    pub counts: Vec<u64>,
}

/// A context that can load any dialect, and has loaded none.
pub fn context() -> Context {
    let dialects = DialectRegistry::new();
    utility::register_all_dialects(&dialects);
    Context::new_with_registry(&dialects, false)
}

pub fn run(ir: &str, pipeline: &str) -> Outcome {
    run_in(&context(), ir, pipeline)
}

pub fn run_in(context: &Context, ir: &str, pipeline: &str) -> Outcome {
    let mut module = Module::parse(context, ir).unwrap_or_else(|| panic!("invalid IR:\n{ir}"));
    let mut registry = Registry::new();
    generated_example::register_passes(&mut registry).unwrap();
    let manager = PassManager::new(context);
    let added = add_pipeline(&manager, &registry, pipeline).unwrap();

    let diagnostics = Arc::new(Mutex::new(Vec::new()));
    let sink = Arc::clone(&diagnostics);
    let handler = context.attach_diagnostic_handler(move |diagnostic| {
        let location = diagnostic.location().to_string();
        let line = location.rsplit(':').nth(1).unwrap_or("?");
        sink.lock().unwrap().push(format!("{:?} at {line}: {diagnostic}", diagnostic.severity()));
        true
    });
    let before = module.as_operation().to_string();
    let succeeded = manager.run(&mut module).is_ok();
    context.detach_diagnostic_handler(handler);

    let counts = added
        .statistics
        .iter()
        .flat_map(|statistics| statistics.iter().map(|(_, count)| count))
        .collect();
    let diagnostics = diagnostics.lock().unwrap().clone();
    Outcome { succeeded, before, after: module.as_operation().to_string(), diagnostics, counts }
}

/// A stock `mlir-opt` that runs `pipeline` with this crate as its plugin.
pub fn mlir_opt(pipeline: &str) -> Command {
    let mut command = tool("mlir-opt");
    command.arg(format!("--load-pass-plugin={}", shared_library().display()));
    command.arg(format!("--pass-pipeline=builtin.module({pipeline})"));
    command
}

/// An `mlir-opt` with no plugin that runs `pipeline` on `ir`.
pub fn stock(ir: &str, pipeline: &str) -> Command {
    static INPUTS: AtomicUsize = AtomicUsize::new(0);
    let folder = scratch(&format!("stock-{}", INPUTS.fetch_add(1, Ordering::Relaxed)));
    let file = folder.join("input.mlir");
    fs::write(&file, ir).unwrap();
    let mut command = tool("mlir-opt");
    command.arg(file).arg(format!("--pass-pipeline=builtin.module({pipeline})"));
    command
}

/// The LLVM IR of the one converted `gpu.module` in `ir`. `test` names a scratch folder.
pub fn llvm_ir(test: &str, ir: &str) -> String {
    // `mlir-translate` skips GPU modules, so it gets this one as a plain module.
    let start = ir.find("gpu.module").unwrap();
    let module = &ir[start + "gpu.".len()..ir.rfind('}').unwrap()];
    let file = scratch(test).join("module.mlir");
    fs::write(&file, module).unwrap();
    tool("mlir-translate").arg("--mlir-to-llvmir").arg(file).succeeds().stdout
}

/// The line of `text` that holds `part`.
#[track_caller]
pub fn line<'a>(text: &'a str, part: &str) -> &'a str {
    let found = text.lines().find(|line| line.contains(part));
    found.unwrap_or_else(|| panic!("expected {part:?} in:\n{text}"))
}

#[test]
fn the_examples_in_the_attributes_hold() {
    let mut check = passgen();
    check.args(["check", "--deny-warnings", "--opt"]).arg(tool_path("mlir-opt"));
    check.arg(format!("--opt-arg=--load-pass-plugin={}", shared_library().display()));
    check.args(
        ["func_attrs", "lane_id"].map(|name| format!("generated-example/src/passes/{name}.rs")),
    );
    check.succeeds();
}
