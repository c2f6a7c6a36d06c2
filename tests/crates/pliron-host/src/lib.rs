//! Passes that are declared in TOML and run in pliron.

use std::mem;

use passgen_pliron::{Pass, changed, find_all};
use pliron::builtin::op_interfaces::SymbolOpInterface;
use pliron::context::{Context, Ptr};
use pliron::op::Op;
use pliron::operation::Operation;
use pliron::pass::{AnalysisManager, PassResult};
use pliron::result::Result;
use pliron::{input_err, input_err_noloc};
use pliron_llvm::ops::{FuncOp, StoreOp};

pub use generated::*;

mod generated {
    include!(concat!(env!("OUT_DIR"), "/passgen/mod.rs"));
}

impl Pass for ProbeRename {
    fn run(
        &mut self,
        op: Ptr<Operation>,
        ctx: &mut Context,
        _: &mut AnalysisManager,
    ) -> Result<PassResult> {
        let function = Operation::get_op::<FuncOp>(op, ctx).expect("the anchor is enforced");
        self.state += self.options.step;
        function.set_symbol_name(ctx, format!("{}{}", self.options.stem, self.state).try_into()?);
        self.renamed.increment();
        Ok(changed(true))
    }
}

impl Pass for ProbeCount {
    fn run(
        &mut self,
        _: Ptr<Operation>,
        _: &mut Context,
        _: &mut AnalysisManager,
    ) -> Result<PassResult> {
        self.runs.increment();
        Ok(changed(false))
    }
}

impl Pass for ProbeFail {
    fn run(
        &mut self,
        op: Ptr<Operation>,
        ctx: &mut Context,
        _: &mut AnalysisManager,
    ) -> Result<PassResult> {
        if mem::replace(&mut self.state, true) {
            return Ok(changed(false));
        }
        match self.options.how {
            Mishap::Error => input_err_noloc!(std::fmt::Error),
            Mishap::Located => input_err!(find_all::<StoreOp>(op, ctx)[0].loc(ctx), "a store"),
            Mishap::Panic => panic!("on purpose"),
        }
    }
}
