//! `add-pipeline WAY TIMES` fills that many pass managers with one pipeline, and prints the last.

use std::env;
use std::error::Error;

use passgen_mlir::melior::Context;
use passgen_mlir::melior::pass::PassManager;
use passgen_mlir::melior::utility::parse_pass_pipeline;
use passgen_mlir::{Registry, add_pipeline, pipeline, with_registry_locked};

const TEXT: &str = "any(inline,symbol-dce,func.func(canonicalize{max-iterations=4},cse),\
    gpu.module(convert-gpu-to-rocdl{chipset=gfx942},cse),reconcile-unrealized-casts)";

/// With its defaults, the same as `TEXT`.
#[pipeline(
    flag = "lower",
    steps = "if (rounds > 1) { inline, symbol-dce },
        func.func(canonicalize{max-iterations=$rounds}, cse),
        gpu.module(convert-gpu-to-rocdl{chipset=$chip}, cse),
        reconcile-unrealized-casts"
)]
struct Lower {
    #[option(default = 4)]
    rounds: i64,
    #[option(default = "gfx942")]
    chip: String,
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = env::args().collect();
    let [_, way, times] = arguments.as_slice() else { return Err("give WAY and TIMES".into()) };
    let (context, registry) = (Context::new(), Registry::new());
    let mut manager = PassManager::new(&context);
    for _ in 0..times.parse::<u32>()? {
        manager = PassManager::new(&context);
        match way.as_str() {
            "declared" => add_lower(&manager)?,
            "text" => drop(add_pipeline(&manager, &registry, TEXT)?),
            _ => with_registry_locked(|| {
                parse_pass_pipeline(manager.as_operation_pass_manager(), TEXT)
            })?,
        }
    }
    println!("{}", manager.as_operation_pass_manager());
    Ok(())
}
