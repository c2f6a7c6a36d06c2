//! `convert-gpu-to-amdgpu`, without an AMD GPU.

mod cpu;
mod hosts;
mod numbers;
mod products;
mod refusals;
mod wave;

use passgen_mlir::melior::diagnostic::DiagnosticSeverity;
use passgen_mlir::melior::dialect::DialectRegistry;
use passgen_mlir::melior::ir::Module;
use passgen_mlir::melior::pass::PassManager;
use passgen_mlir::melior::{Context, utility};
use passgen_mlir::{Registry, add_pipeline};

use self::numbers::Float;

/// One way to lower `kernels.mlir`.
#[derive(Clone, Copy, Debug)]
struct Setup {
    lanes: usize,
    accumulator: Float,
    opselect: bool,
}

impl Setup {
    fn all() -> impl Iterator<Item = Self> {
        let shapes = [(32, Float::F16), (32, Float::F32), (64, Float::F16), (64, Float::F32)];
        shapes.into_iter().flat_map(|(lanes, accumulator)| {
            [false, true].map(|opselect| Self { lanes, accumulator, opselect })
        })
    }

    fn kernels(self) -> String {
        let alias = format!("!T = {}", self.accumulator.name());
        include_str!("kernels.mlir").replace("!T = f32", &alias)
    }

    fn pass(self) -> String {
        format!("convert-gpu-to-amdgpu{{warp-size={} opselect={}}}", self.lanes, self.opselect)
    }
}

fn context() -> Context {
    let dialects = DialectRegistry::new();
    utility::register_all_dialects(&dialects);
    let context = Context::new_with_registry(&dialects, false);
    utility::register_all_llvm_translations(&context);
    context
}

/// Runs `pipeline`, and returns its errors, each after its location.
fn run(context: &Context, module: &mut Module, pipeline: &str) -> Result<(), Vec<String>> {
    let mut registry = Registry::new();
    generated_example::register_passes(&mut registry).unwrap();
    let manager = PassManager::new(context);
    add_pipeline(&manager, &registry, pipeline).unwrap();

    let (sender, errors) = std::sync::mpsc::channel();
    let handler = context.attach_diagnostic_handler(move |diagnostic| {
        let is_error = matches!(diagnostic.severity(), DiagnosticSeverity::Error);
        is_error && sender.send(format!("{}: {diagnostic}", diagnostic.location())).is_ok()
    });
    let result = manager.run(module);
    context.detach_diagnostic_handler(handler);
    result.map_err(|_| errors.try_iter().collect())
}
