//! What only C++ has of declared pipelines. The conformance corpus judges the steps that they build.

use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::sync::OnceLock;

use passgen_test_support::{
    Language, Run, assert_contains, compiler, mlir_include, mlir_libraries, passgen, repository,
    scratch,
};

use crate::fixture;

fn shrink() -> PathBuf {
    repository().join("tests/fixtures/pipeline/shrink.toml")
}

/// `passgen` with these `arguments`, and with the passes in TableGen known.
fn knowing_legacy(arguments: &[&str]) -> Command {
    let mut command = passgen();
    command.args(arguments).arg("--known").arg(fixture("pipelines/Legacy.td"));
    command.arg("-I").arg(mlir_include());
    command
}

/// The program of `pipelines/pipelines.cpp`, with its one `argument`.
fn program(argument: &str) -> Command {
    static BUILT: OnceLock<PathBuf> = OnceLock::new();
    let mut program = Command::new(BUILT.get_or_init(|| {
        let out = scratch("cpp-pipelines");
        let mut generate = knowing_legacy(&["generate", "--emit", "cpp"]);
        generate.arg(fixture("pipelines/tour.toml")).arg("--out").arg(&out).succeeds();
        for (name, input) in [("Legacy", fixture("pipelines/Legacy.td")), ("Shrink", shrink())] {
            let mut drop_in = passgen();
            drop_in.args(["-gen-pass-decls", "-name", name, "-I"]).arg(mlir_include()).arg(input);
            drop_in.arg("-o").arg(out.join(format!("{name}.h.inc"))).succeeds();
        }
        let mut build = compiler(Language::Cpp17);
        build.current_dir(&out).arg("-I.").arg(fixture("pipelines/pipelines.cpp"));
        build.args(mlir_libraries()).succeeds();
        out.join("a.out")
    }));
    program.arg(argument);
    program
}

#[test]
fn former_flags_and_twins_of_the_enums_of_mlir_arrive() {
    let steps = "old-values{number=9},upstream{layout=fully-dynamic-layout-map},shrink{rounds=2}";
    let passes = program(steps).succeeds().stdout;
    for part in ["count=9", "unknown-type-conversion=fully-dynamic-layout-map", "max-iterations=2"]
    {
        assert_contains(&passes, part);
    }
}

#[test]
fn code_only_options_arrive_in_fields() {
    let printed = program("--objects").succeeds().stdout;
    let (ran, refused) = printed.split_once("C++: ").unwrap();
    assert_eq!(ran, "a pass ran\n7 5 1\nthe pipeline succeeded\n");
    assert_contains(refused, "option `width` of `objects`, as option `width` of `asker`: `256`");
}

#[test]
fn hooks_and_build_functions_of_the_user_are_called() {
    for (steps, same) in [
        ("hooked{times=2}", "func.func(maker,maker),legacy{depth=2}"),
        ("hooked{times=0}", "legacy{depth=0}"),
        ("wrapped{times=2}", "leaf{body={func.func(maker,maker),legacy{depth=2}}}"),
        ("coded{count=9}", "legacy{depth=9}"),
        ("--implicit", "func.func(cse)"),
    ] {
        assert_eq!(program(steps).succeeds().stdout, program(same).succeeds().stdout, "{steps}");
    }
}

#[test]
fn text_that_cannot_arrive_is_refused_by_name() {
    for (steps, reason) in [
        ("shrink{rounds=0}", "option `rounds` of `shrink` must be at least 1"),
        ("values{number=256}", "option `number` of `values`, as option `count` of `leaf`: `256`"),
        ("values{number=101}", "option `count` of `leaf` must be at most 100"),
        ("values{sizes=1,32768}", "option `sizes` of `values`, as option `sizes` of `leaf`"),
        ("values{limits={a=-1}}", "option `limits` of `values`, as option `limits` of `leaf`"),
        ("values{nubmer=1}", "did you mean `number`?"),
        ("coded{count=10}", "option `count` of `coded` must be at most 9"),
        ("in-function{x=1}", "unknown option `x`"),
        ("in-function", "nest it: `func.func(in-function)`"),
    ] {
        assert_contains(&program(steps).fails().stderr, reason);
    }
}

#[test]
fn cpp_fails_before_any_pass_runs_and_c_leaves_the_manager_alone() {
    let expected = include_str!("../../../fixtures/cpp/pipelines/refused.txt");
    assert_eq!(program("--refused").succeeds().stdout, expected);
}

#[test]
fn help_lists_the_options() {
    let help = program("--help").succeeds().stdout;
    for part in ["Forwards each type.", "--number=<i64>", "Any number.", "=brisk", "In between."] {
        assert_contains(&help, part);
    }
}

#[test]
fn a_pass_inherits_the_dialects_of_what_it_runs_and_may_add_more() {
    let expected = "middle: builtin cf dlti ub\n\
        outer: bufferization builtin cf dlti ub\n\
        leaf: builtin ub\n\
        frees: arith bufferization builtin func memref scf\n";
    assert_eq!(program("--dialects").succeeds().stdout, expected);
}

#[test]
fn the_drop_in_knows_passes_in_tablegen() {
    let mut drop_in = knowing_legacy(&["-gen-pass-decls"]);
    let code = drop_in.arg(fixture("pipelines/tour.toml")).succeeds().stdout;
    assert_contains(&code, "createLegacy()");
}

#[test]
fn cpp_reaches_passes_in_rust_by_their_flags() {
    let folder = scratch("cpp-pipelines-in-rust");
    let rust = "group = { name = 'Inner', implementation = 'rust' }\n\
        pass = [{ flag = 'mine', dialects = ['no_class'] }]\n\
        pipeline = [{ flag = 'ours', steps = 'mine' }]";
    let cpp = "group.name = 'Outer'\npipeline = [{ flag = 'both', steps = 'mine, ours' }]";
    fs::write(folder.join("inner.toml"), format!("format = 1\n{rust}")).unwrap();
    fs::write(folder.join("outer.toml"), format!("format = 1\n{cpp}")).unwrap();
    passgen().current_dir(&folder).args(["generate", ".", "--out", "out"]).succeeds();
    assert!(!folder.join("out/InnerPasses.h.inc").exists());
    let code = fs::read_to_string(folder.join("out/OuterPasses.h.inc")).unwrap();
    assert_contains(&code, "steps.registered(\"mine\");\n  steps.registered(\"ours\");");
}

#[test]
fn a_copy_of_a_pipeline_of_mlir_stands_for_it_only_with_the_same_steps() {
    let folder = scratch("cpp-pipelines-copied");
    let copy = "format = 1\ngroup.name = 'Copy'\n\
        pipeline = [{ flag = 'gpu-lower-to-nvvm-pipeline', steps = 'cse' }]";
    let user = "format = 1\ngroup.name = 'User'\n\
        pipeline = [{ flag = 'all', steps = 'gpu-lower-to-nvvm-pipeline' }]";
    fs::write(folder.join("copy.toml"), copy).unwrap();
    fs::write(folder.join("user.toml"), user).unwrap();
    for (known, is_mlirs) in [(repository().join("defs"), true), (folder.join("copy.toml"), false)]
    {
        let mut drop_in = passgen();
        drop_in.arg("-gen-pass-decls").arg(folder.join("user.toml")).arg("--known").arg(known);
        assert_eq!(drop_in.succeeds().stdout.contains("buildLowerToNVVMPassPipeline"), is_mlirs);
    }

    let generate = ["-gen-pass-decls", "copy.toml", "-o", "Copy.h.inc"];
    passgen().current_dir(&folder).args(generate).succeeds();
    let mut build = compiler(Language::Cpp17);
    build.current_dir(&folder).arg("-I.").arg(fixture("pipelines/copy.cpp"));
    build.args(mlir_libraries()).succeeds();
    let program = || Command::new(folder.join("a.out"));
    assert_eq!(program().succeeds().stdout, "any(cse)");
    assert_contains(&program().arg("mlir-first").fails().stderr, "has other steps");
}

#[test]
fn a_step_that_cpp_would_build_otherwise_is_refused() {
    let folder = scratch("cpp-pipelines-refused");
    for (definitions, reason) in [
        (
            "pipeline = [{ flag = 'p', steps = 'canonicalize{max-iterations=$n}', \
             option = [{ flag = 'n', type = 'i64', rust.default = '3' }] }]",
            "C++ does not know the default of `n`",
        ),
        (
            "pipeline = [{ flag = 'p', steps = 'q{n=$n}', option = [{ flag = 'n', type = 'i64' }] }]\n\
             pass = [{ flag = 'q', cpp.constructor = 'make()', \
             option = [{ flag = 'n', type = 'i64', code-only = true }] }]",
            "cannot set the code-only option `n` of `q`",
        ),
    ] {
        fs::write(folder.join("g.toml"), format!("group.name = 'G'\n{definitions}")).unwrap();
        let generate = ["generate", "g.toml", "--emit", "cpp", "--out", "out"];
        assert_contains(&passgen().current_dir(&folder).args(generate).fails().stderr, reason);
    }
}
