//! Rust passes driven by a C program.

use passgen_test_support::{Language, Run, compiler, mlir_libraries, scratch, valgrind};

#[test]
fn a_c_program_runs_rust_passes_clean_under_valgrind() {
    let program = scratch("probes-from-c").join("probes");
    let mut compiler = compiler(Language::C99);
    compiler.arg(concat!("-I", env!("OUT_DIR"), "/passgen"));
    compiler.args([concat!(env!("CARGO_MANIFEST_DIR"), "/tests/probes.c"), "-o"]).arg(&program);
    compiler.arg(crate::shared_library()).args(mlir_libraries()).succeeds();
    let printed = valgrind(&program).env("RUST_BACKTRACE", "0").succeeds();
    assert_eq!(
        printed.stdout,
        "func.func private @f() attributes {probe.stamp = \
            \"label=typed weight=1 ink=red tags={} limit=-2 scale=0.25\"}.\n\
         func.func private @f() attributes {probe.stamp = \
            \"label=parsed weight=1 ink=black tags={} scale=0.5\"}.\n\
         pass `probe-mishap` panicked: out of ideas\n\
         pass `probe-mishap` panicked: out of ideas\n\
         .\n\
         a pass called `probe-stamp` is already registered\n",
    );
}
