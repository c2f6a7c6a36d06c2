//! The passes of `mixed.toml`, and the attributes that it includes.

#![deny(warnings)]

pub mod featured;
pub mod wording;

use std::sync::{Arc, Mutex};

use passgen_mlir::melior::ir::attribute::StringAttribute;
use passgen_mlir::melior::ir::operation::{OperationLike, OperationMutLike, OperationRefMut};
use passgen_mlir::{Failure, Pass, context, pass};

use wording::Case;

include!(concat!(env!("OUT_DIR"), "/passgen/mod.rs"));

/// Lines that passes write from any thread. It has neither `Default` nor `Clone`.
pub struct Log(pub Mutex<Vec<String>>);

/// Writes the name of each function to the log.
#[pass(flag = "record", anchor = "func.func")]
pub struct Record {
    /// How to write the names.
    #[option]
    case: Case,
    /// Takes the names.
    #[option(code_only, required)]
    log: Option<Arc<Log>>,
}

impl Pass for Record {
    fn run<'c>(&mut self, function: OperationRefMut<'c, '_>) -> Result<(), Failure<'c>> {
        let name = StringAttribute::try_from(function.attribute("sym_name")?)?;
        let log = self.log.as_ref().ok_or("the log is required")?;
        log.0.lock().unwrap().push(self.case.apply(name.value()));
        Ok(())
    }
}

impl Pass for Stamp {
    fn run<'c>(&mut self, mut function: OperationRefMut<'c, '_>) -> Result<(), Failure<'c>> {
        let word = self.options.case.apply(&self.options.word);
        function.set_attribute("stamp", StringAttribute::new(context(&function), &word).into());
        self.options.log.iter().for_each(|log| log.0.lock().unwrap().push(word.clone()));
        self.stamped.increment();
        Ok(())
    }
}
