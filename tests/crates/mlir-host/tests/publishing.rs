//! What changes when passes are published. That happens once, so it has a process to itself.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use passgen_mlir::melior::{Context, dialect::DialectHandle, ir::Module, pass::PassManager};
use passgen_mlir::runtime::Error;
use passgen_mlir::{Registry, add_pipeline, publish, with_registry_locked};
use passgen_test_mlir_host::{create_cse, register_misfit_passes, register_probe_passes};
use passgen_test_support::assert_contains;

const HOLDERS: [&str; 4] = [
    "inline{default-pipeline=probe-stamp}",
    "inline{op-pipelines=func.func(probe-mark)}",
    "composite-fixed-point-pass{pipeline=func.func(probe-stamp)}",
    "composite-fixed-point-pass{pipeline=inline{default-pipeline=probe-stamp}}",
];

fn registry(register: fn(&mut Registry) -> Result<(), Error>) -> Registry {
    let mut registry = Registry::new();
    register(&mut registry).unwrap();
    registry
}

fn run(registry: &Registry, text: &str) -> Result<String, Error> {
    let context = Context::new_with_threading(false);
    DialectHandle::func().load_dialect(&context);
    let mut module = Module::parse(&context, "func.func @f() { return }").unwrap();
    let manager = PassManager::new(&context);
    add_pipeline(&manager, registry, text)?;
    manager.run(&mut module).unwrap();
    Ok(module.as_operation().to_string())
}

#[test]
fn a_pass_inside_an_option_runs_once_published_and_publishing_waits_for_readers() {
    let probes = registry(register_probe_passes);
    for text in HOLDERS {
        assert_contains(&run(&probes, text).unwrap_err().to_string(), "call `publish` first");
    }
    // MLIR would run its own pass of that flag.
    let shadowed = run(&registry(register_misfit_passes), "inline{default-pipeline=canonicalize}");
    assert_contains(shadowed.unwrap_err().message(), "lacks this `canonicalize`");

    let (done, published) = mpsc::channel();
    with_registry_locked(|| {
        thread::spawn(move || done.send(publish(&registry(register_probe_passes))));
        assert_eq!(
            published.recv_timeout(Duration::from_millis(300)),
            Err(RecvTimeoutError::Timeout)
        );
        // Neither waits behind the other thread.
        assert!(create_cse().is_ok());
        assert_contains(publish(&probes).unwrap_err().message(), "while this thread reads");
    });
    published.recv().unwrap().unwrap();

    for text in HOLDERS {
        assert_contains(&run(&probes, text).unwrap(), "probe.stamp");
    }
}
