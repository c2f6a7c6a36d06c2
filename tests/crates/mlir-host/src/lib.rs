//! Passes that show how `passgen-mlir` hosts Rust code.

mod routes;
mod values;

use std::ffi::CString;
use std::thread;
use std::time::{Duration, Instant};

use passgen_mlir::melior::ir::attribute::StringAttribute;
use passgen_mlir::melior::ir::operation::{
    OperationBuilder, OperationLike, OperationMutLike, OperationRefMut,
};
use passgen_mlir::melior::ir::{BlockLike, RegionLike};
use passgen_mlir::{Failure, Pass, WalkOrder, context, walk, warn};

pub use misfit::*;
pub use values::{Rewrite, show};

include!(concat!(env!("OUT_DIR"), "/passgen/mod.rs"));

mod misfit {
    include!(concat!(env!("OUT_DIR"), "/misfit/mod.rs"));
}

/// The pages whose examples need MLIR.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../../../docs/mlir-passes.md")]
    struct Passes;
    #[doc = include_str!("../../../../docs/opt-tool.md")]
    struct Tool;
    #[doc = include_str!("../../../../docs/pipelines.md")]
    struct Pipelines;
    #[doc = include_str!("../../../../docs/testing.md")]
    struct Testing;
}

passgen_mlir::plugin!(
    register_probe_passes,
    register_values_passes,
    register_routes_passes,
    register_shrink_passes
);

impl Pass for ProbeStamp {
    fn run<'c>(&mut self, mut function: OperationRefMut<'c, '_>) -> Result<(), Failure<'c>> {
        let stamp = StringAttribute::new(context(&function), &self.options.to_string());
        function.set_attribute("probe.stamp", stamp.into());
        self.stamped.increment();
        Ok(())
    }
}

impl Pass for ProbeThreads {
    fn run<'c>(&mut self, _: OperationRefMut<'c, '_>) -> Result<(), Failure<'c>> {
        let has_run = std::mem::replace(&mut self.state, true);
        self.instances.add((!has_run).into());
        let start = Instant::now();
        while self.instances.get() < self.options.meet {
            if start.elapsed() > Duration::from_mins(1) {
                return Err("no other instance came".into());
            }
            thread::sleep(Duration::from_millis(1));
        }
        self.runs.increment();
        Ok(())
    }
}

impl Pass for ProbeMishap {
    fn run<'c>(&mut self, operation: OperationRefMut<'c, '_>) -> Result<(), Failure<'c>> {
        match self.options.how {
            Mishap::Error => drop(CString::new([0xff])?.into_string()?),
            Mishap::Located => {
                walk(&operation, WalkOrder::PostOrder, |inner, _| {
                    Err(Failure::at(inner.location(), "not this"))
                })?;
            }
            Mishap::Warning => warn(operation.location(), "mind the gap"),
            Mishap::Panic => panic!("out of ideas"),
            Mishap::PanicInWalk => {
                walk(&operation, WalkOrder::PreOrder, |_, _| panic!("lost on step {}", 1))?;
            }
        }
        Ok(())
    }
}

impl Pass for ProbeBarrier {
    fn run<'c>(&mut self, module: OperationRefMut<'c, '_>) -> Result<(), Failure<'c>> {
        add_barrier(module)
    }
}

impl Pass for ProbeUndeclaredBarrier {
    fn run<'c>(&mut self, module: OperationRefMut<'c, '_>) -> Result<(), Failure<'c>> {
        add_barrier(module)
    }
}

fn add_barrier<'c>(module: OperationRefMut<'c, '_>) -> Result<(), Failure<'c>> {
    if !context(&module).is_registered_operation("rocdl.barrier") {
        return Err("rocdl is not loaded".into());
    }
    let body = module.region(0)?.first_block().ok_or("a module has a body")?;
    body.append_operation(OperationBuilder::new("rocdl.barrier", module.location()).build()?);
    Ok(())
}

impl Pass for ProbeNowhere {
    fn run<'c>(&mut self, _: OperationRefMut<'c, '_>) -> Result<(), Failure<'c>> {
        Err("it ran without its dialect".into())
    }
}

impl Pass for Canonicalize {
    fn run<'c>(&mut self, _: OperationRefMut<'c, '_>) -> Result<(), Failure<'c>> {
        Err("it took the place of MLIR's pass".into())
    }
}
