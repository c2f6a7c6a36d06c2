//! The same passes as `twin.cpp`.

use passgen_mlir::melior::ir::Attribute;
use passgen_mlir::melior::ir::operation::{OperationMutLike, OperationRefMut};
use passgen_mlir::{Failure, Pass, context, pass, pass_group, preserve_analyses};

/// Does nothing, so that all its time is the cost of being called.
#[pass(flag = "idle", anchor = "func.func")]
pub struct Idle {}

impl Pass for Idle {
    fn run<'c>(&mut self, _: OperationRefMut<'c, '_>) -> Result<(), Failure<'c>> {
        Ok(())
    }
}

/// Sets one attribute.
#[pass(flag = "mark", anchor = "func.func")]
pub struct Mark {}

impl Pass for Mark {
    fn run<'c>(&mut self, mut function: OperationRefMut<'c, '_>) -> Result<(), Failure<'c>> {
        let unit = Attribute::unit(context(&function));
        function.set_attribute("marked", unit);
        Ok(())
    }
}

/// Does nothing, and says so.
#[pass(flag = "keep", anchor = "func.func")]
pub struct Keep {}

impl Pass for Keep {
    fn run<'c>(&mut self, _: OperationRefMut<'c, '_>) -> Result<(), Failure<'c>> {
        preserve_analyses();
        Ok(())
    }
}

pass_group! {
    /// Trivial passes.
    name = "Trivial",
    passes(Idle, Mark, Keep),
}

passgen_mlir::plugin!(register_trivial_passes);
