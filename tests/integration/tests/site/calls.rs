//! The calls that a site shows are real. generated-example compiles those in Rust.

use std::fmt::Write as _;
use std::fs;
use std::path::Path;

use passgen_test_support::{
    Language, Run, assert_contains, compiler, passgen, scratch, site_calls, tool,
};

use crate::{files, gpu_site, site};

/// One function for each of `calls`, whose `manager` is a `ty`.
fn functions(calls: &[(String, String)], ty: &str) -> String {
    let mut text = String::new();
    for (number, (_, call)) in calls.iter().enumerate() {
        writeln!(text, "void call{number}({ty} manager) {{\n{call}\n}}").unwrap();
    }
    text
}

fn includes(folder: &Path, extension: &str, suffix: &str, before_each: &str) -> String {
    let paths = files(folder, extension).into_iter().map(|path| path.display().to_string());
    let wanted = paths.filter(|path| path.ends_with(suffix));
    wanted.map(|path| format!("{before_each}#include \"{path}\"\n")).collect::<Vec<_>>().concat()
}

#[test]
fn every_c_call_compiles_with_any_prefix() {
    for (name, input, prefix, least) in
        [("defs", "defs", "mlir", 64), ("features", "tests/crates/every-feature/defs", "acme", 8)]
    {
        let out = scratch(&format!("site-c-{name}"));
        let arguments = [input, "--prefix", prefix];
        passgen().args(["generate", "--emit", "c", "--out"]).arg(&out).args(arguments).succeeds();
        site(&out).args(arguments).succeeds();
        let calls = site_calls(&out, "c");
        assert!(calls.len() >= least, "{calls:?}");
        let source = includes(&out, "h", "", "#include <stdio.h>\n");
        fs::write(out.join("calls.c"), source + &functions(&calls, "MlirPassManager")).unwrap();
        let mut compiler = compiler(Language::C99);
        compiler.args(["-fsyntax-only", "-Wno-deprecated-declarations"]);
        compiler.arg(out.join("calls.c")).succeeds();
    }
}

#[test]
fn every_cpp_call_compiles() {
    let out = scratch("site-cpp");
    passgen().args(["generate", "defs", "--emit", "cpp", "--out"]).arg(&out).succeeds();
    let calls = site_calls(gpu_site(), "cpp");
    assert_eq!(calls.len(), 64);
    let source = format!(
        "#include <mlir/Conversion/GPUToROCDL/Runtimes.h>\n\
         #include <mlir/Dialect/SPIRV/IR/SPIRVEnums.h>\n\
         #include <mlir/Pass/Pass.h>\n\
         #include <mlir/Pass/PassManager.h>\n\
         namespace project {{\n{}{}}}\n",
        includes(&out, "inc", "Passes.h.inc", "#define GEN_PASS_DECL\n"),
        functions(&calls, "mlir::PassManager &"),
    );
    fs::write(out.join("calls.cpp"), source).unwrap();
    compiler(Language::Cpp17).arg("-fsyntax-only").arg(out.join("calls.cpp")).succeeds();
}

#[test]
fn mlir_accepts_every_pipeline() {
    let calls = site_calls(gpu_site(), "text");
    assert_eq!(calls.len(), 64);
    // Each is nested in a second module, which the empty input lacks, so MLIR runs none.
    let all: Vec<_> = calls.iter().map(|(_, pipeline)| pipeline.as_str()).collect();
    let pipeline = format!("--pass-pipeline=builtin.module({})", all.join(","));
    let printed = tool("mlir-opt").args([&pipeline, "--dump-pass-pipeline"]).succeeds();
    for (flag, _) in &calls {
        assert_contains(&printed.stderr, flag);
    }
}

#[test]
fn each_language_sets_an_option_and_nests_the_pass() {
    for (language, option) in [
        ("text", "gpu.module(convert-gpu-to-rocdl{chipset=gfx942})"),
        ("rust", ".chipset(\"gfx942\")"),
        ("c", "SetChipset(options, \"gfx942\")"),
        ("cpp", "options.chipset = \"gfx942\";"),
    ] {
        let calls = site_calls(gpu_site(), language);
        let (_, call) = calls.iter().find(|(flag, _)| flag == "convert-gpu-to-rocdl").unwrap();
        assert_contains(call, option);
        assert_contains(call, "gpu.module");
    }
}
