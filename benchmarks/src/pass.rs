//! Trivial passes in Rust and in C++, both as plugins of `mlir-opt`.

use std::path::Path;
use std::process::Command;

use passgen_test_support::{Language, Run, compiler, repository, scratch, tool};

use crate::cost::{Cost, medians};
use crate::definitions::Template;
use crate::release;
use crate::report::{table, target, time};

const FUNCTIONS: usize = 10_000;
/// One run of a pass would be lost in the time that `mlir-opt` takes to start and to parse.
const REPEATS: u16 = 500;

/// The pass that makes MLIR skip the verifier.
const PRESERVING: &str = "keep";

const MODULE: Template = Template { start: "", repeated: "func.func @f%() { return }\n", end: "" };

pub fn run() {
    let folder = scratch("speed-pass");
    let (input, cpp) = (folder.join("functions.mlir"), folder.join("libtwin.so"));
    MODULE.write(&input, FUNCTIONS);
    let rust = release("passgen-benchmarks-plugin").join("libpassgen_benchmarks_plugin.so");
    let mut compile = compiler(Language::Cpp17);
    compile.args(["-O3", "-shared", "-fPIC"]).arg(repository().join("benchmarks/plugin/twin.cpp"));
    compile.arg("-o").arg(&cpp).succeeds();

    let mut is_met = true;
    table("Pass | Rust | C++ | Ratio");
    for (name, flag, marks, limit) in [
        ("Sets an attribute", "mark", FUNCTIONS, 1.5),
        ("Empty", "idle", 0, 1.5),
        ("Preserves analyses, verifier on", PRESERVING, 0, 1.1),
    ] {
        for plugin in [&rust, &cpp] {
            let output = mlir_opt(plugin, &input, flag, 1).succeeds().stdout;
            assert_eq!(output.matches("marked").count(), marks);
        }
        let runs = [(&rust, 1 + REPEATS), (&rust, 1), (&cpp, 1 + REPEATS), (&cpp, 1)];
        let [rust, rust_once, cpp, cpp_once] = medians(7, || {
            runs.map(|(plugin, times)| Cost::of(&mut mlir_opt(plugin, &input, flag, times)))
        });
        let [rust, cpp] = [rust.cpu - rust_once.cpu, cpp.cpu - cpp_once.cpu]
            .map(|seconds| seconds / f64::from(REPEATS));
        println!("| {name} | {} | {} | {:.2} |", time(rust), time(cpp), rust / cpp);
        is_met &= rust / cpp <= limit;
    }
    target("at most 1.5 times the time of C++, and 1.1 with analyses preserved", is_met);
}

/// The verifier is off for the other passes, since it would add the same time to both sides.
fn mlir_opt(plugin: &Path, input: &Path, flag: &str, times: u16) -> Command {
    let passes = vec![flag; times.into()].join(",");
    let mut opt = tool("mlir-opt");
    opt.arg(input).arg(format!("--load-pass-plugin={}", plugin.display()));
    opt.args(["--mlir-disable-threading", &format!("--verify-each={}", flag == PRESERVING)]);
    opt.arg(format!("--pass-pipeline=builtin.module(func.func({passes}))"));
    opt
}
