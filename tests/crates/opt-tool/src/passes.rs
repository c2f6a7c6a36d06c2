//! The tool's passes.

#![forbid(unsafe_code)]

use std::io::{self, BufWriter, Stderr, Write as _};
use std::sync::{Arc, Mutex};

use passgen_mlir::melior::ir::attribute::StringAttribute;
use passgen_mlir::melior::ir::operation::{OperationLike, OperationMutLike, OperationRefMut};
use passgen_mlir::melior::ir::{Attribute, BlockLike, RegionLike};
use passgen_mlir::runtime::Error;
use passgen_mlir::{
    Failure, Pass, Patterns, Registry, Statistic, context, error, is_a, pass, pass_group,
    preserve_analyses, registry, run_passes, run_pipeline,
};

use crate::{Label, MarkSymbols, PolishOptions, add_polish_with};

pass_group! {
    /// What the tool declares with attributes.
    name = "Probe",
    passes(MarkFunctions, Spoil, DropCopies, RunText, PolishFirst, Complain, Note),
}

fn mark(mut operation: OperationRefMut) {
    let unit = Attribute::unit(context(&operation));
    operation.set_attribute("toy.marked", unit);
}

impl Pass for Label {
    fn run<'c>(&mut self, mut function: OperationRefMut<'c, '_>) -> Result<(), Failure<'c>> {
        let label = StringAttribute::new(context(&function), &self.options.text);
        function.set_attribute("toy.label", label.into());
        Ok(())
    }
}

impl Pass for MarkSymbols {
    fn run<'c>(&mut self, symbol: OperationRefMut<'c, '_>) -> Result<(), Failure<'c>> {
        mark(symbol);
        Ok(())
    }
}

/// Marks each function, of whatever dialect.
#[pass(flag = "mark-functions", interface = "FunctionOpInterface")]
pub struct MarkFunctions {}

impl Pass for MarkFunctions {
    fn run<'c>(&mut self, function: OperationRefMut<'c, '_>) -> Result<(), Failure<'c>> {
        mark(function);
        Ok(())
    }
}

/// Makes a module invalid, which shows whether the verifier runs.
#[pass(flag = "spoil", anchor = "builtin.module")]
pub struct Spoil {
    /// Claims to change nothing.
    #[option(default = false)]
    deny: bool,
}

impl Pass for Spoil {
    fn run<'c>(&mut self, mut module: OperationRefMut<'c, '_>) -> Result<(), Failure<'c>> {
        let unit = Attribute::unit(context(&module));
        module.set_attribute("unprefixed", unit);
        if self.deny {
            preserve_analyses();
        }
        Ok(())
    }
}

/// Replaces each copy by its operand.
#[pass(flag = "drop-copies", anchor = "func.func")]
pub struct DropCopies {
    /// Copies that were replaced.
    #[statistic]
    dropped: Statistic,
}

impl Pass for DropCopies {
    fn run<'c>(&mut self, function: OperationRefMut<'c, '_>) -> Result<(), Failure<'c>> {
        Patterns::new()
            .on("toy.copy", |copy, rewriter| {
                rewriter.replace_op_with_values(copy, &[copy.operand(0)?]);
                self.dropped.increment();
                Ok(true)
            })
            .on("toy.sink", |sink, rewriter| {
                let is_new = !sink.has_attribute("toy.marked");
                if is_new {
                    rewriter.modify(sink, mark);
                }
                Ok(is_new)
            })
            .on("toy.bad", |bad, _| Err(Failure::at(bad.location(), "a bad operation")))
            .on("toy.bomb", |bomb, rewriter| {
                rewriter.erase_op(bomb);
                panic!("it went off");
            })
            .on("toy.bomb", |bomb, _| Ok(is_a(&bomb, "toy.never")))
            .apply(&function)
    }
}

/// Runs pipeline text on the module.
#[pass(flag = "run-text", anchor = "builtin.module")]
pub struct RunText {
    /// The pipeline.
    #[option]
    text: String,
}

impl Pass for RunText {
    fn run<'c>(&mut self, module: OperationRefMut<'c, '_>) -> Result<(), Failure<'c>> {
        run_pipeline(&module, &registry(), &self.text).map(drop)
    }
}

/// Polishes only the first function.
#[pass(flag = "polish-first", anchor = "builtin.module")]
pub struct PolishFirst {}

impl Pass for PolishFirst {
    fn run<'c>(&mut self, module: OperationRefMut<'c, '_>) -> Result<(), Failure<'c>> {
        let body = module.region(0)?.first_block().ok_or("a module has a body")?;
        let first = body.first_operation().ok_or("the module is empty")?;
        let options = PolishOptions::default().brand("first");
        run_passes(&first, |manager| add_polish_with(manager, options))
    }
}

/// Emits two errors, and returns no failure.
#[pass(flag = "complain", anchor = "builtin.module")]
pub struct Complain {
    /// A pipeline to run afterwards.
    #[option]
    then: Option<String>,
}

impl Pass for Complain {
    fn run<'c>(&mut self, module: OperationRefMut<'c, '_>) -> Result<(), Failure<'c>> {
        error(module.location(), "one fault");
        error(module.location(), "another");
        self.then.iter().try_for_each(|text| run_pipeline(&module, &registry(), text).map(drop))
    }
}

/// Writes to a sink that nobody flushes.
#[pass(flag = "note")]
pub struct Note {
    /// Takes the note.
    #[option(code_only, required)]
    sink: Option<Arc<Mutex<BufWriter<Stderr>>>>,
}

impl Pass for Note {
    fn run<'c>(&mut self, _: OperationRefMut<'c, '_>) -> Result<(), Failure<'c>> {
        let sink = self.sink.as_ref().ok_or("no sink")?;
        Ok(writeln!(sink.lock().unwrap(), "a buffered note")?)
    }
}

#[expect(clippy::unnecessary_wraps, reason = "it stands among the `register_…` functions")]
pub fn provide_sink(registry: &mut Registry) -> Result<(), Error> {
    registry.provide(Arc::new(Mutex::new(BufWriter::new(io::stderr()))));
    Ok(())
}
