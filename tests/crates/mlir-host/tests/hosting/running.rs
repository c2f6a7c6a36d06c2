//! What happens when a Rust pass runs.

use std::sync::{Arc, Mutex};

use passgen_mlir::melior::dialect::DialectHandle;
use passgen_mlir::melior::{Context, ir::Module, pass::PassManager};
use passgen_mlir::{OwnedPass, add_pipeline, statistics};
use passgen_test_mlir_host::{
    Ink, ProbeStampOptions, ProbeThreadsOptions, create_cse, create_probe_stamp,
    create_probe_stamp_with, create_probe_threads_with,
};
use passgen_test_support::{assert_contains, assert_lacks};

use crate::registry;

/// A context that knows `builtin` and `func`, and no other dialect.
struct Session {
    context: Context,
    diagnostics: Arc<Mutex<Vec<String>>>,
}

impl Session {
    fn new() -> Self {
        let (context, diagnostics) = (Context::new(), Arc::<Mutex<Vec<_>>>::default());
        DialectHandle::func().load_dialect(&context);
        let sink = Arc::clone(&diagnostics);
        context.attach_diagnostic_handler(move |diagnostic| {
            sink.lock().unwrap().push(format!(
                "{:?} at {}: {diagnostic}",
                diagnostic.severity(),
                diagnostic.location()
            ));
            true
        });
        Self { context, diagnostics }
    }

    /// A module of `functions`, after `manager` has succeeded on it.
    fn run(&self, manager: &PassManager, functions: usize) -> Option<String> {
        let source: Vec<_> =
            (0..functions).map(|n| format!("func.func @f{n}() {{\n  return\n}}")).collect();
        let mut module = Module::parse(&self.context, &source.join("\n")).unwrap();
        manager.run(&mut module).ok().map(|()| module.as_operation().to_string())
    }

    fn run_text(&self, pipeline: &str) -> Option<String> {
        let manager = PassManager::new(&self.context);
        add_pipeline(&manager, &registry(), pipeline).unwrap();
        self.run(&manager, 1)
    }

    fn take_diagnostics(&self) -> Vec<String> {
        std::mem::take(&mut self.diagnostics.lock().unwrap())
    }
}

#[test]
fn a_pass_is_built_from_its_typed_options() {
    let session = Session::new();
    let manager = PassManager::new(&session.context);
    let options = ProbeStampOptions::default().weight(7).ink(Ink::Red).tags(["a", "b"]).limit(-3);
    manager.nested_under("func.func").add_pass(create_probe_stamp_with(options).unwrap());
    let stamp = "label=plain weight=7 ink=red tags={a,b} limit=-3 scale=0.5";
    assert_eq!(session.run(&manager, 20).unwrap().matches(stamp).count(), 20);
}

#[test]
fn typed_options_are_checked() {
    let error = create_probe_stamp_with(ProbeStampOptions::default().weight(10)).err().unwrap();
    assert_contains(&error.to_string(), "option `weight` of `probe-stamp`: `10` is not allowed");
}

#[test]
fn instances_on_threads_count_together() {
    let session = Session::new();
    let threads = session.context.thread_count().min(2) as u64;
    let pass = create_probe_threads_with(ProbeThreadsOptions::default().meet(threads)).unwrap();
    let counters = statistics(&pass).unwrap();
    let manager = PassManager::new(&session.context);
    manager.nested_under("func.func").add_pass(pass);
    for round in 1..=3 {
        session.run(&manager, 100).unwrap();
        assert_eq!(counters.get("runs"), Some(100 * round));
    }
    drop(manager);
    let instances = counters.get("instances").unwrap();
    assert!((threads..=session.context.thread_count() as u64).contains(&instances), "{instances}");
    assert!(statistics(&create_cse().unwrap()).is_none());
}

#[test]
fn each_use_of_a_pass_counts_by_itself() {
    let session = Session::new();
    let manager = PassManager::new(&session.context);
    let text = "func.func(probe-stamp,cse),gpu.module(func.func(probe-stamp))";
    let added = add_pipeline(&manager, &registry(), text).unwrap();
    session.run(&manager, 5).unwrap();
    let counts: Vec<_> =
        added.statistics.iter().map(|statistics| statistics.get("stamped")).collect();
    assert_eq!(counts, [Some(5), Some(0)]);
}

#[test]
fn anchors_are_enforced() {
    let session = Session::new();
    let manager = PassManager::new(&session.context);
    let error = add_pipeline(&manager, &registry(), "gpu.module(probe-stamp)").unwrap_err();
    assert_contains(error.message(), "runs on `func.func`, not on `gpu.module`");

    let stamp = OwnedPass::from(create_probe_stamp().unwrap());
    let other = PassManager::new(&session.context);
    let error = stamp.add_to(other.nested_under("gpu.module")).unwrap_err();
    assert_contains(error.message(), "runs on `func.func`, not on `gpu.module`");

    // Added by hand to a manager that takes any operation, it is refused when it is to run.
    manager.add_pass(create_probe_stamp().unwrap());
    assert_eq!(session.run(&manager, 1), None);
    assert_contains(&session.take_diagnostics()[0], "unsupported operation");

    assert_contains(&session.run_text("any(any(probe-stamp))").unwrap(), "probe.stamp");
}

#[test]
fn declared_dialects_are_loaded_in_a_minimal_context() {
    let session = Session::new();
    assert_eq!(session.run_text("probe-undeclared-barrier"), None);
    assert_contains(&session.take_diagnostics()[0], "rocdl is not loaded");
    assert_contains(&session.run_text("probe-barrier").unwrap(), "rocdl.barrier");

    // MLIR's pass declares the same dialect, by its real identity.
    for mixed in ["probe-barrier,convert-math-to-rocdl", "convert-math-to-rocdl,probe-barrier"] {
        assert_contains(&Session::new().run_text(mixed).unwrap(), "rocdl.barrier");
    }
}

#[test]
fn a_missing_dialect_fails_before_anything_runs() {
    let session = Session::new();
    assert_eq!(session.run_text("probe-mishap{how=warning},probe-nowhere"), None);
    let diagnostics = session.take_diagnostics().concat();
    assert_contains(&diagnostics, "pass `probe-nowhere` needs the dialect `nowhere`");
    assert_lacks(&diagnostics, "mind the gap");
}

#[test]
fn errors_and_panics_become_diagnostics_and_stop_the_pipeline() {
    let session = Session::new();
    for (how, place, message) in [
        ("error", "1:1", "failed: C string contained non-utf8 bytes: invalid utf-8 sequence"),
        ("located", "2:3", "failed: not this"),
        ("panic", "1:1", "panicked: out of ideas"),
        ("panic-in-walk", "1:1", "panicked: lost on step 1"),
    ] {
        let manager = PassManager::new(&session.context);
        let text = format!("func.func(probe-mishap{{how={how}}},probe-stamp)");
        let added = add_pipeline(&manager, &registry(), &text).unwrap();
        assert_eq!(session.run(&manager, 1), None);
        let [diagnostic] = session.take_diagnostics().try_into().unwrap();
        let expected = format!("Error at loc(\"-\":{place}): pass `probe-mishap` {message}");
        assert_contains(&diagnostic, &expected);

        // Again, and now on the pool's threads.
        assert_eq!(session.run(&manager, 8), None);
        assert_contains(&session.take_diagnostics()[0], &expected);
        assert_eq!(added.statistics[0].get("stamped"), Some(0));
    }
}

#[test]
fn a_warning_lets_the_pipeline_go_on() {
    let session = Session::new();
    let module = session.run_text("func.func(probe-mishap{how=warning},probe-stamp)").unwrap();
    assert_contains(&module, "probe.stamp");
    assert_eq!(session.take_diagnostics(), ["Warning at loc(\"-\":1:1): mind the gap"]);
}
