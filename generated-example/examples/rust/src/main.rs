//! A tool with the command line of `mlir-opt`. Only the body of its pass is written by hand.

use passgen_mlir::melior::ir::attribute::FlatSymbolRefAttribute;
use passgen_mlir::melior::ir::operation::{OperationLike, OperationRefMut};
use passgen_mlir::{Failure, Pass, Patterns};

include!(concat!(env!("OUT_DIR"), "/passgen/mod.rs"));

passgen_mlir::opt_main!(register_trace_passes);

impl Pass for StripCalls {
    fn run<'c>(&mut self, function: OperationRefMut<'c, '_>) -> Result<(), Failure<'c>> {
        Patterns::new()
            .on("func.call", |call, rewriter| {
                let callee = FlatSymbolRefAttribute::try_from(call.attribute("callee")?)?;
                let is_named = self.options.callees.iter().any(|name| name == callee.value());
                let is_stripped = is_named && call.result_count() == 0;
                if is_stripped {
                    rewriter.erase_op(call);
                    self.stripped.increment();
                }
                Ok(is_stripped)
            })
            .apply(&function)
    }
}

#[test]
fn the_examples_of_the_definitions_are_true() {
    passgen_mlir::testing::check_examples(register_trace_passes);
}
