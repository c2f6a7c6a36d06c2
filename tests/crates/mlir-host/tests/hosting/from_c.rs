//! Rust passes driven by a C program.

use passgen_test_support::{Language, Run, valgrind};

#[test]
fn a_c_program_runs_rust_passes_clean_under_valgrind() {
    let program = crate::program("probes.c", Language::C99);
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
