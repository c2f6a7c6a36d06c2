//! This module adapts a pass defined with passgen to pliron's own `Pass` trait.

use std::fmt;
use std::panic::{self, AssertUnwindSafe};

use pliron::context::{Context, Ptr};
use pliron::operation::Operation;
use pliron::pass::{AnalysisManager, PassResult};
use pliron::printable::Printable;
use pliron::result::{self, AnyError};
use pliron::utils::trait_cast::any_to_trait;
use pliron::{arg_error, verify_error};

use crate::runtime::c::panic_message;
use crate::runtime::{Error, Options, PassDescriptor, Statistics};
use crate::{Pass, changed};

pub type Instance = Box<
    dyn FnMut(Ptr<Operation>, &mut Context, &mut AnalysisManager) -> result::Result<PassResult>,
>;

type Build = Box<dyn Fn(&Statistics) -> Instance>;

/// A pass that is ready for any of pliron's pass managers, which know it by its flag.
#[must_use = "a pass does nothing until it is added to a pass manager"]
pub struct CreatedPass {
    statistics: Statistics,
    build: Build,
    /// The user's pass, which is built on first use, and again after a panic.
    instance: Option<Instance>,
}

/// Creates a pass that is written in Rust.
#[doc(hidden)]
pub fn rust_pass<P: Pass>(options: P::Options) -> Result<CreatedPass, Error> {
    options.check()?;
    Ok(CreatedPass::new(P::Options::descriptor(), move |statistics| {
        let mut pass = P::build(options.clone(), statistics);
        Box::new(move |op, ctx, analyses| pass.run(op, ctx, analyses))
    }))
}

/// The counters of `pass`. Take them before it goes into a pass manager, and read them afterwards.
#[must_use]
pub fn statistics(pass: &CreatedPass) -> Statistics {
    pass.statistics.clone()
}

impl CreatedPass {
    pub(crate) fn new(
        descriptor: &'static PassDescriptor,
        build: impl Fn(&Statistics) -> Instance + 'static,
    ) -> Self {
        Self { statistics: Statistics::new(descriptor), build: Box::new(build), instance: None }
    }

    pub(crate) fn descriptor(&self) -> &'static PassDescriptor {
        self.statistics.pass()
    }
}

impl pliron::pass::Pass for CreatedPass {
    #[expect(clippy::misnamed_getters, reason = "a flag is what pliron calls a name")]
    fn name(&self) -> &str {
        self.descriptor().flag
    }

    fn run(
        &mut self,
        op: Ptr<Operation>,
        ctx: &mut Context,
        analyses: &mut AnalysisManager,
    ) -> result::Result<PassResult> {
        let flag = self.descriptor().flag;
        let location = op.deref(ctx).loc().clone();
        (self.descriptor().check_anchor(&Operation::get_opid(op, ctx).to_string()))
            .map_err(|misplaced| arg_error!(location.clone(), misplaced))?;

        let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
            let mut run = self.instance.take().unwrap_or_else(|| (self.build)(&self.statistics));
            let result = run(op, ctx, analyses);
            self.instance = Some(run);
            result
        }));
        let error = match outcome {
            Ok(Ok(result)) => return Ok(result),
            Ok(Err(error)) => result::Error {
                err: Box::new(Failure::new(flag, error.err, ctx)),
                loc: if error.loc.is_unknown() { location } else { error.loc },
                ..error
            },
            Err(panic) => {
                verify_error!(location, "pass `{flag}` panicked: {}", panic_message(&*panic))
            }
        };
        // The pass may have changed the IR before it failed.
        analyses.retain_preserved(&changed(true));
        Err(error)
    }
}

impl fmt::Debug for CreatedPass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("CreatedPass").field(&self.descriptor().flag).finish()
    }
}

/// The error of a pass, under the pass's name.
#[derive(Debug)]
struct Failure {
    message: String,
    cause: Box<dyn AnyError>,
}

impl Failure {
    fn new(flag: &str, cause: Box<dyn AnyError>, ctx: &Context) -> Self {
        let reason = match any_to_trait::<dyn Printable>((*cause).as_any()) {
            Some(printable) => printable.disp(ctx).to_string(),
            None => cause.to_string(),
        };
        Self { message: format!("pass `{flag}` failed: {reason}"), cause }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Failure {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(&*self.cause)
    }
}
