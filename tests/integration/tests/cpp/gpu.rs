//! `defs/` through passgen, against MLIR's own definitions through mlir-tblgen.

use std::fmt::Write as _;
use std::fs;
use std::process::Command;

use passgen_test_support::{Run, mlir_include, mlir_libraries, passgen, scratch, tool};

use crate::headers::{SYSTEM, cpp_compiler, includes, installed, namespace};
use crate::sources::{definitions, pass_names, same_options, stubs, tblgen};

const GROUPS: [&str; 5] = ["GPU", "GPUNVVM", "GPUROCDL", "GPUSPIRV", "GPUXeVM"];

#[test]
fn stubs_have_the_same_flags_options_and_defaults() {
    let out = scratch("cpp-gpu");
    passgen().args(["generate", "defs", "--emit", "cpp", "--out"]).arg(&out).succeeds();
    let files = GROUPS.map(|group| format!("{group}Passes.h.inc"));
    let generated =
        files.each_ref().map(|file| fs::read_to_string(out.join(file)).unwrap()).concat();
    let names = pass_names(&generated);
    let included =
        files.map(|file| format!("#define GEN_PASS_DECL\n#include \"{file}\"\n")).concat();
    let mut code =
        format!("namespace ours {{\n{}{included}{}}}\n", definitions(&names), stubs(&names));

    let mut calls = [String::new(), String::new()];
    for (file, number) in installed("Passes.td").iter().zip(0..) {
        let (input, output) = (mlir_include().join(file), format!("theirs{number}.inc"));
        let path = out.join(SYSTEM).join(&output);
        let text = tblgen(tool("mlir-tblgen"), &input, &["-gen-pass-decls"], &path);
        let mut shared = pass_names(&text);
        shared.retain(|name| names.contains(name));

        let theirs = format!("{}::theirs{number}", namespace(file));
        let chosen = definitions(&shared).replace("_DEF_", "_DECL_") + &definitions(&shared);
        let stubs = stubs(&shared);
        writeln!(code, "namespace {theirs} {{\n{chosen}#include \"{output}\"\n{stubs}}}").unwrap();
        for name in shared {
            let options = text.find(&format!("\nstruct {name}Options {{")).map(|at| &text[at..]);
            let options = options.and_then(|rest| rest.split_inclusive("\n};").next());
            code += &same_options(options.unwrap_or_default(), "ours", &theirs);
            for (calls, side) in calls.iter_mut().zip(["ours", &theirs]) {
                writeln!(calls, "describe<{side}::{name}Stub>();").unwrap();
            }
        }
    }
    let [ours, theirs] = calls;
    writeln!(
        code,
        "int main(int count, char **) {{\nif (count > 1) {{\n{theirs}}} else {{\n{ours}}}\n}}"
    )
    .unwrap();
    let headers = ["describe.h", "mlir/Conversion/GPUToROCDL/Runtimes.h"].map(str::to_owned);
    fs::write(out.join("gpu.cpp"), includes(&out, &headers, &generated) + &code).unwrap();
    cpp_compiler(&out).arg("gpu.cpp").args(mlir_libraries()).succeeds();

    let [ours, theirs] = [None, Some("theirs")]
        .map(|side| interface(&Command::new(out.join("a.out")).args(side).succeeds().stdout));
    assert_eq!(ours.iter().filter(|line| line.starts_with("pass ")).count(), 64);
    assert_eq!(ours.iter().filter(|line| line.starts_with('-')).count(), 64 + 85);
    for (ours, theirs) in ours.iter().zip(&theirs) {
        assert_eq!(words(ours, theirs), words(theirs, theirs));
    }
    assert_eq!(ours.len(), theirs.len());
}

/// The words of `line`, but for each list that MLIR left out of `theirs` for being at its default.
fn words<'a>(line: &'a str, theirs: &str) -> Vec<&'a str> {
    let is_left_out = |word: &str| {
        word.split_once("={").is_some_and(|(flag, _)| !theirs.contains(&format!("{flag}=")))
    };
    let (head, options) = line.split_once('{').unwrap_or((line, ""));
    let options =
        options.trim_end_matches('}').split_whitespace().filter(|word| !is_left_out(word));
    [head].into_iter().chain(options.map(|word| word.trim_end_matches('}'))).collect()
}

/// What `describe` printed, without the help, which `defs/` has in its own words.
fn interface(printed: &str) -> Vec<String> {
    let lines = printed.lines().filter_map(|line| match line.split_whitespace().next()? {
        "pass" if line.starts_with("pass ") => Some(line),
        flag if flag.len() > 1 && flag.starts_with(['-', '=']) => Some(flag),
        _ => None,
    });
    lines.map(str::to_owned).collect()
}
