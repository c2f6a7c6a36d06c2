//! This module implements the pass `convert-gpu-to-amdgpu`, which `wmma.toml` declares.
//!
//! [`check`] reads the whole module into a plan, and is the only step that can refuse. The plan is
//! then carried out by [`lower`], so a module is either converted whole or left as it was.

mod builder;
mod check;
mod layout;
mod lower;
mod memory;
mod plan;

use passgen_mlir::melior::ir::ValueLike;
use passgen_mlir::melior::ir::operation::OperationRefMut;
use passgen_mlir::{Failure, Pass, context};

use self::layout::Layout;
use crate::ConvertGpuToAmdgpu;

impl Pass for ConvertGpuToAmdgpu {
    fn run<'c>(&mut self, module: OperationRefMut<'c, '_>) -> Result<(), Failure<'c>> {
        let plan = check::plan(module, &self.options.chipset)?;
        let layout = Layout { lanes: self.options.warp_size, opselect: self.options.opselect };

        // Change the types first. Loops and conditionals need nothing more, and the matrix
        // operations can then be replaced in any order, since their operands are already vectors.
        for (value, matrix) in plan.values {
            value.set_type(layout.vector_type(context(&module), matrix));
        }
        for (operation, step) in plan.steps {
            lower::replace(operation, &step, layout);
            self.lowered.increment();
        }
        Ok(())
    }
}
