//! The headers and the stubs behind them, from a C program.

use std::path::Path;
use std::process::Command;

use passgen_every_feature::{
    mlirTypesLastError, mlirTypesPlainOptionsCreate, mlirTypesPlainOptionsSetAEnum,
};
use passgen_test_support::{
    Language, Run, assert_contains, build_program, compiler, shared_library,
};

const CALLER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/features/caller.c");
const HEADERS: &str = concat!("-I", env!("OUT_DIR"), "/passgen");

#[test]
fn current_names_compile_cleanly_and_old_ones_warn() {
    for language in [Language::C99, Language::Cpp17] {
        let check = [HEADERS, "-fsyntax-only", CALLER];
        compiler(language).args(check).succeeds();
        let warnings = compiler(language).args(check).arg("-DOLD_NAMES").fails().stderr;
        for note in [
            "use `MlirDemoCountOpsOptions`",
            "use `mlirDemoCountOpsOptionsCreate`",
            "use `mlirDemoCountOpsOptionsSetWeight`",
            "use `MlirPastRoundingUp`",
            "use `mlirDemoLastError`",
            "use `mlirCreateDemoCountOpsWithOptions`",
            "only operations are counted",
            "it does nothing",
        ] {
            assert_contains(&warnings, note);
        }
    }
}

#[test]
fn every_kind_of_argument_reaches_the_pass() {
    let library = shared_library("passgen_every_feature");
    for language in [Language::C99, Language::Cpp17] {
        let mut compiler = compiler(language);
        compiler.args([HEADERS, "-DOLD_NAMES", "-Wno-deprecated-declarations"]);
        let program = build_program(&mut compiler, Path::new(CALLER), &[library.as_ref()]);
        assert_eq!(Command::new(program).succeeds().stdout, include_str!("caller.txt"));
    }
}

/// From Rust, because C++ may not form such a value.
#[test]
fn a_number_that_is_no_enum_value_is_refused() {
    let mut options = mlirTypesPlainOptionsCreate();
    for number in [-1, 4] {
        assert!(!mlirTypesPlainOptionsSetAEnum(options.as_deref_mut(), number));
        assert!(!mlirTypesLastError().is_null());
    }
    assert_eq!(options, mlirTypesPlainOptionsCreate());
}
