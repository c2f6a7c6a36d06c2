//! The calls that a site shows are real. generated-example compiles those in Rust.

use std::fmt::Write as _;
use std::fs;
use std::path::Path;

use passgen_test_support::{
    Language, Run, assert_contains, compiler, passgen, scratch, site_calls, site_settings, tool,
};

use crate::{GPU_PAGES, files, gpu_site, site, upstream_site};

const KINDS: &str = "tests/fixtures/site/kinds.toml";

/// What a reader would put for the placeholders in the calls of [`KINDS`].
const YOUR_VALUES: &str = "#define YOUR_SIZE 1\n#define YOUR_ROWS {}\n#define YOUR_ROWS_COUNT 0\n";

/// One function for each call in `language`, whose `manager` is a `ty`. It goes on to set each option
/// and value as the page spells it.
fn functions(site: &Path, language: &str, ty: &str) -> String {
    let mut text = String::new();
    for (number, (flag, call)) in site_calls(site, language).iter().enumerate() {
        writeln!(text, "void call{number}({ty} manager) {{\n{call}").unwrap();
        for setting in
            site_settings(site, flag, language).iter().filter(|_| call.contains("options"))
        {
            writeln!(text, "{{ {setting} }}").unwrap();
        }
        text += "}\n";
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
    for (name, input, prefix, least) in [
        ("defs", "defs", "mlir", GPU_PAGES),
        ("kinds", KINDS, "mlir", 4),
        ("features", "tests/crates/every-feature/defs", "acme", 8),
    ] {
        let out = scratch(&format!("site-c-{name}"));
        let arguments = [input, "--prefix", prefix];
        passgen().args(["generate", "--emit", "c", "--out"]).arg(&out).args(arguments).succeeds();
        site(&out).args(arguments).succeeds();
        let calls = site_calls(&out, "c");
        assert!(calls.len() >= least, "{calls:?}");
        let source =
            includes(&out, "h", "", "#include <stdio.h>\n") + &YOUR_VALUES.replace("{}", "0");
        fs::write(out.join("calls.c"), source + &functions(&out, "c", "MlirPassManager")).unwrap();
        let mut compiler = compiler(Language::C99);
        compiler.args(["-fsyntax-only", "-Wno-deprecated-declarations"]);
        compiler.arg(out.join("calls.c")).succeeds();
    }
}

#[test]
fn every_cpp_call_compiles() {
    let out = scratch("site-cpp");
    passgen().args(["generate", "defs", KINDS, "--emit", "cpp", "--out"]).arg(&out).succeeds();
    site(&out).args(["defs", KINDS]).succeeds();
    let calls = site_calls(&out, "cpp");
    assert_eq!(calls.len(), GPU_PAGES + 4);
    let source = format!(
        "#include <mlir/Conversion/GPUToROCDL/Runtimes.h>\n\
         #include <mlir/Dialect/SPIRV/IR/SPIRVEnums.h>\n\
         #include <mlir/Pass/Pass.h>\n\
         #include <mlir/Pass/PassManager.h>\n\
         {YOUR_VALUES}namespace project {{\n{}{}}}\n",
        includes(&out, "inc", "Passes.h.inc", "#define GEN_PASS_DECL\n"),
        functions(&out, "cpp", "mlir::PassManager &"),
    );
    assert_contains(&source, "options.runtime = ::mlir::gpu::amd::Runtime::HIP;");
    fs::write(out.join("calls.cpp"), source).unwrap();
    compiler(Language::Cpp17).arg("-fsyntax-only").arg(out.join("calls.cpp")).succeeds();
}

#[test]
fn mlir_accepts_every_pipeline() {
    let calls = site_calls(gpu_site(), "text");
    assert_eq!(calls.len(), GPU_PAGES);
    // Each is nested in a second module, which the empty input lacks, so MLIR runs none.
    let all: Vec<_> = calls.iter().map(|(_, pipeline)| pipeline.as_str()).collect();
    let pipeline = format!("--pass-pipeline=builtin.module({})", all.join(","));
    let printed = tool("mlir-opt").args([&pipeline, "--dump-pass-pipeline"]).succeeds();
    // MLIR prints a pipeline as its steps.
    for (flag, _) in calls.iter().filter(|(flag, _)| !flag.starts_with("gpu-lower-to-")) {
        assert_contains(&printed.stderr, flag);
    }
}

#[test]
fn every_upstream_call_runs_unless_it_needs_other_ir() {
    let input = scratch("site-upstream-calls").join("input.mlir");
    fs::write(&input, "func.func @f() { return }").unwrap();
    let mut calls = site_calls(upstream_site(), "text");
    calls.retain(|(_, call)| {
        let mut opt = tool("mlir-opt");
        !opt.arg(&input).arg(format!("--pass-pipeline={call}")).output().unwrap().status.success()
    });
    let failing: Vec<_> = calls.iter().map(|(flag, _)| flag.as_str()).collect();
    let need_other_ir = [
        "ensure-debug-info-scope-on-llvm-func",
        "llvm-target-to-data-layout",
        "llvm-target-to-target-features",
        "transform-interpreter",
    ];
    let only_in_mlir_reduce = ["opt-reduction-pass", "reduction-tree"];
    let mut expected = [&need_other_ir[..], &only_in_mlir_reduce].concat();
    expected.sort_unstable();
    assert_eq!(failing, expected);
}

#[test]
fn a_call_leaves_no_option_at_a_default_that_breaks_a_rule() {
    let (file, out) = (scratch("site-rule-input").join("rule.toml"), scratch("site-rule"));
    let definition = "group.name = 'G'\n[[pass]]\nflag = 'pick'\n\
        option = [{ flag = 'size', type = 'u8', default = 8 }, { flag = 'chip', type = 'string' }]\n\
        rule = [{ holds = 'chip', message = 'Name a chip.' }]";
    fs::write(&file, definition).unwrap();
    site(&out).arg(file).succeeds();
    assert_eq!(site_calls(&out, "text")[0].1, "builtin.module(pick{chip=<chip>})");
}

#[test]
fn a_call_has_a_whole_example_or_placeholders_or_no_option() {
    let out = scratch("site-kinds");
    site(&out).arg(KINDS).succeeds();
    let [text, rust] = ["text", "rust"].map(|language| site_calls(&out, language));
    assert_eq!(text[0].1, "builtin.module(demanding{size=<size> rows=<rows>})");
    assert_contains(&rust[0].1, ".size(YOUR_SIZE)");
    assert_eq!(text[1].1, "builtin.module(empty-defaults)");
    assert_contains(&rust[1].1, "create_empty_defaults()");
    assert_contains(
        &rust[2].1.replace("\n    ", ""),
        "::default().rows([1, 2]).sides([Side::Right]).sizes([(\"a\", 1)]).limit(-3).ratio(2.0)\
         .mark('x').file(\"a.txt\").then(\"cse\".parse()?);",
    );
}

#[test]
fn each_language_sets_an_option_and_nests_the_pass() {
    for (language, option) in [
        ("text", "gpu.module(convert-gpu-to-rocdl{chipset=gfx942 index-bitwidth=32})"),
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
