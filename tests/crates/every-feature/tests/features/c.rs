//! The headers and the stubs behind them, from a C program.

use std::env;
use std::path::Path;
use std::process::Command;

use passgen_every_feature::{
    mlirTypesLastError, mlirTypesPlainOptionsCreate, mlirTypesPlainOptionsSetAEnum,
};
use passgen_test_support::{Language, Run, assert_contains, compiler, mlir_libraries, scratch};

fn caller(language: Language) -> Command {
    let mut compiler = compiler(language);
    compiler.arg("-I").arg(concat!(env!("OUT_DIR"), "/passgen"));
    compiler.arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/features/caller.c"));
    compiler
}

#[test]
fn current_names_compile_cleanly_and_old_ones_warn() {
    for language in [Language::C99, Language::Cpp17] {
        caller(language).arg("-fsyntax-only").succeeds();
        let mut old = caller(language);
        let warnings = old.args(["-fsyntax-only", "-DOLD_NAMES"]).fails().stderr;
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
    // Cargo puts the shared library beside this test.
    let library = env::current_exe().unwrap().with_file_name("libpassgen_every_feature.so");
    for language in [Language::C99, Language::Cpp17] {
        let program = scratch("features-caller").join("caller");
        let mut link = caller(language);
        link.args(["-DOLD_NAMES", "-Wno-deprecated-declarations", "-xnone"]).arg(&library);
        link.args(mlir_libraries()).arg("-o").arg(&program).succeeds();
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
