//! The test helper and shared state, on pliron.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use passgen_pliron::runtime::Error;
use passgen_pliron::{Pass, Registry, Statistic, changed, pass, testing};
use pliron::context::{Context, Ptr};
use pliron::operation::Operation;
use pliron::pass::{AnalysisManager, PassResult};

const FUNCTIONS: &str = include_str!("functions.plir");

/// Counts functions.
#[pass(
    flag = "tally",
    anchor = "llvm.func",
    example(
        input = "builtin.module @app {\n^body():\nllvm.func @f: llvm.func <llvm.void () variadic = false> []\n}",
        expect("@f")
    )
)]
struct Tally {
    /// Takes the count.
    #[option(code_only, required)]
    total: Arc<AtomicU32>,
    /// Functions seen.
    #[statistic]
    seen: Statistic,
}

impl Pass for Tally {
    fn run(
        &mut self,
        _: Ptr<Operation>,
        _: &mut Context,
        _: &mut AnalysisManager,
    ) -> pliron::result::Result<PassResult> {
        self.total.fetch_add(1, Ordering::Relaxed);
        self.seen.increment();
        Ok(changed(false))
    }
}

fn providing(total: &Arc<AtomicU32>) -> impl FnOnce(&mut Registry) -> Result<(), Error> {
    // pliron knows only the dialects that are linked.
    let _ = size_of::<pliron_llvm::ops::FuncOp>();
    |registry| {
        registry.provide(Arc::clone(total));
        register_tally(registry)
    }
}

#[test]
fn the_helper_gives_ir_and_statistics() {
    let total = Arc::default();
    let outcome = testing::run(providing(&total), "llvm.func(tally,mem2reg)", FUNCTIONS);
    assert!(outcome.ir.contains("llvm.add") && !outcome.ir.contains("llvm.load"), "{outcome:?}");
    assert_eq!((outcome.statistic("tally", "seen"), total.load(Ordering::Relaxed)), (Some(2), 2));
}

#[test]
fn the_helper_gives_diagnostics() {
    let cases = [
        ("llvm.func(tally)", FUNCTIONS, "option `total` of `tally` is required"),
        ("dce", "no.such", "Unregistered dialect no"),
    ];
    for (pipeline, ir, part) in cases {
        let outcome = testing::run(register_tally, pipeline, ir);
        assert!(!outcome.succeeded && outcome.diagnostics[0].contains(part), "{outcome:?}");
    }
}

#[test]
fn examples_run() {
    let total = Arc::default();
    testing::check_examples(providing(&total));
    assert_eq!(total.load(Ordering::Relaxed), 1);
}

#[test]
#[should_panic(expected = "the example `builtin.module(llvm.func(tally))` fails")]
fn an_example_that_cannot_run_fails() {
    testing::check_examples(register_tally);
}
