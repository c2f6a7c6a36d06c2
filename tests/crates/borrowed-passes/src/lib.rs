//! Passes and an enum that groups in another crate take.

use passgen_mlir::melior::ir::operation::{OperationLike, OperationRefMut};
use passgen_mlir::{Failure, OptionEnum, Pass, pass, warn};

/// How to complain.
#[derive(Clone, Copy, Debug, PartialEq, OptionEnum)]
pub enum Tone {
    /// With a warning.
    Mild,
    /// By failing.
    Harsh,
}

/// Complains of each function.
#[pass(flag = "complain", anchor = "func.func")]
pub struct Complain {
    /// How to complain.
    #[option]
    tone: Tone,
}

impl Pass for Complain {
    fn run<'c>(&mut self, function: OperationRefMut<'c, '_>) -> Result<(), Failure<'c>> {
        if self.tone == Tone::Harsh {
            return Err("a bad function".into());
        }
        warn(function.location(), "a dull function");
        Ok(())
    }
}
