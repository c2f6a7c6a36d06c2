//! Strips tracing from a function, with a pass of our own between two of pliron's.

use passgen_pliron::runtime::Statistic;
use passgen_pliron::{Pass, Registry, add_pipeline, changed, find_all, pass};
use pliron::builtin::op_interfaces::{CallOpCallable, CallOpInterface};
use pliron::context::{Context, Ptr};
use pliron::pass::{AnalysisManager, Pass as _, PassResult, Passes};
use pliron::{op::Op, operation::Operation, parsable::parse_from_str};
use pliron_llvm::ops::CallOp;

/// Removes calls to the named functions, where the result is unused.
#[pass(flag = "strip-calls", anchor = "llvm.func")]
pub struct StripCalls {
    /// The functions whose calls go.
    #[option]
    callees: Vec<String>,
    /// Calls removed.
    #[statistic]
    stripped: Statistic,
}

impl Pass for StripCalls {
    fn run(
        &mut self,
        function: Ptr<Operation>,
        ctx: &mut Context,
        _: &mut AnalysisManager,
    ) -> pliron::result::Result<PassResult> {
        let before = self.stripped.get();
        for call in find_all::<CallOp>(function, ctx) {
            if let CallOpCallable::Direct(callee) = call.callee(ctx)
                && self.callees.contains(&callee.into())
                && !call.get_operation().deref(ctx).has_use()
            {
                Operation::erase(call.get_operation(), ctx);
                self.stripped.increment();
            }
        }
        Ok(changed(self.stripped.get() > before))
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut registry = Registry::new();
    register_strip_calls(&mut registry)?;
    let mut passes = Passes::default();
    let text = "llvm.func(mem2reg,strip-calls{callees=trace,log},dce)";
    let added = add_pipeline(&mut passes, &registry, text)?;

    let ctx = &mut Context::new();
    let module = parse_from_str(Operation::top_level_parser(), ctx, include_str!("traced.plir"))?;
    passes.run(module, ctx, &mut AnalysisManager::default())?;
    print!("{}\n{}", Operation::get_op_dyn(module, ctx).disp(ctx), added.statistics[0]);
    Ok(())
}
