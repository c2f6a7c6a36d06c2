//! `convert-gpu-to-amdgpu`, which `wmma.toml` declares.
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

        // New types are all that loops and conditionals need. They also let the operations be
        // replaced in any order, as each already sees vectors for operands.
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
