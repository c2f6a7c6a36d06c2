//! The code of the pipelines in `defs/routes.toml`.

use passgen_mlir::melior::ir::operation::OperationRefMut;
use passgen_mlir::runtime::{Call, Error};
use passgen_mlir::{Failure, Pass, Steps, context};

use crate::{
    ByHandHooks, ByHandOptions, HookedHooks, HookedOptions, RunInside, TidyOptions,
    create_probe_stamp,
};

impl HookedHooks for HookedOptions {
    fn more_cse(&self, steps: &mut Steps) -> Result<(), Error> {
        assert_ne!(self.extra, 13, "an unlucky number");
        if self.extra > 2 {
            return Err(Error::new("too many"));
        }
        (0..self.extra).for_each(|_| steps.add_call(Call::new("cse")));
        Ok(())
    }
}

impl ByHandHooks for ByHandOptions {
    fn build(&self, steps: &mut Steps) -> Result<(), Error> {
        steps.nest("func.func", |steps| {
            steps.add(create_probe_stamp);
            steps.add_pipeline(TidyOptions::default().rounds(3))
        })
    }
}

impl Pass for RunInside {
    fn run<'c>(&mut self, module: OperationRefMut<'c, '_>) -> Result<(), Failure<'c>> {
        let is_loaded = context(&module).is_registered_operation("rocdl.barrier");
        if is_loaded { Ok(()) } else { Err("rocdl is not loaded".into()) }
    }
}
