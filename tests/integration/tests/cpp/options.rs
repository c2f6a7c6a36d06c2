//! Each type of option, from text, C++ and C, with the verdicts of `passgen pipeline`.

use std::path::PathBuf;
use std::process::Command;
use std::sync::OnceLock;

use passgen_test_support::{
    Language, Run, assert_contains, compiler, mlir_include, mlir_libraries, passgen, scratch,
};

use crate::fixture;

const INPUTS: [&str; 2] = ["options/options.toml", "options/Real.td"];

/// The program of `options/passes.cpp`.
fn program() -> Command {
    static BUILT: OnceLock<PathBuf> = OnceLock::new();
    Command::new(BUILT.get_or_init(|| {
        let out = scratch("cpp-options");
        let mut generate = passgen();
        generate.arg("generate").args(INPUTS.map(fixture)).arg("-I").arg(mlir_include());
        generate.args(["--emit", "cpp", "--out"]).arg(&out).succeeds();
        let mut build = compiler(Language::Cpp17);
        build.current_dir(&out).arg("-I.").arg(fixture("options/passes.cpp"));
        build.args(mlir_libraries()).succeeds();
        out.join("a.out")
    }))
}

/// The commands that give `steps` to C++ and to `passgen pipeline`.
fn readers(steps: &str) -> [Command; 2] {
    let (mut cpp, mut check) = (program(), passgen());
    cpp.arg(steps);
    check.args(["pipeline", &format!("builtin.module({steps})"), "-I"]).arg(mlir_include());
    for input in INPUTS {
        check.arg("--defs").arg(fixture(input));
    }
    [cpp, check]
}

#[test]
fn cpp_and_c_set_each_type_and_are_refused_by_name() {
    let expected = include_str!("../../../fixtures/cpp/options/passes.txt");
    assert_eq!(program().succeeds().stdout, expected);
}

#[test]
fn a_default_that_is_not_in_its_enum_prints_as_a_number() {
    assert_contains(&program().arg("real-types{path=a}").succeeds().stdout, "tone=1}");
}

#[test]
fn allowed_text_arrives_and_reads_back_the_same() {
    for (steps, values) in [
        ("typed", &["a-i8=-3", "a-u8=65", "a-f32=0.1", "a-char=x", "sizes={z=1}", "leaf: "][..]),
        (
            "typed{a-i8=-128 a-i16=32767 a-u8=0x10 a-u16=65535 a-usize=18446744073709551615}",
            &["a-i8=-128", "a-i16=32767", "a-u8=16", "a-u16=65535", "a-usize=18446744073709551615"],
        ),
        (
            "typed{a-f32=0.012345679 a-f64=0.123456789012 a-char=' ' a-path=' my dir/a'}",
            &["a-f32=0.012345679", "a-f64=0.123456789012", "a-char=\" \"", "a-path=\" my dir/a\""],
        ),
        (
            r#"typed{names="p,q",r names={""} names="it's ""x""" bytes=2,3}"#,
            &[r#"names={"p,q",r,"","it's ""x"""}"#, "bytes={2,3}"],
        ),
        (
            "typed{sizes={b=-2, a=0,'x=y'=3} sizes=a=1 paces={10=fast,9=slow}}",
            &[r#"sizes={a=1,b=-2,"x=y"=3}"#, "paces={9=slow,10=fast}"],
        ),
        ("typed{body={leaf{label='a b'},builtin.module(leaf),leaf{label=c}}}", &["a b\nleaf: c\n"]),
        ("needy{count=0 file=a}", &["needy: 0"]),
        (
            "real-types{path=a byte=255 ratio=0.1 tone=loud steps=builtin.module(leaf)}",
            &["byte=255 ratio=0.1 size=4 steps={{builtin.module(leaf"],
        ),
    ] {
        let [first, _] = readers(steps).map(|mut reader| reader.succeeds().stdout);
        for value in values {
            assert_contains(&first, value);
        }
        let printed = &first.lines().next().unwrap()["any(".len()..];
        let [again, _] =
            readers(printed.strip_suffix(')').unwrap()).map(|mut reader| reader.succeeds().stdout);
        assert_eq!(again, first);
    }
}

#[test]
fn bad_text_is_refused_by_name() {
    let bad_values = "a-i8=128 a-i8=-129 a-i16=32768 a-u8=256 a-u8=-1 a-u8=201 a-u8=A a-u16=65536 \
        a-usize=-1 a-usize=18446744073709551616 a-f32=-1e39 a-f32=0.11 a-f64=x a-char=xy a-char=é \
        a-char= bytes=1,256 sizes={a} sizes={a=128} paces={256=slow} paces={1=quick} hook=1";
    let typed = bad_values.split(' ').map(|setting| {
        (format!("typed{{{setting}}}"), format!("`{}`", setting.split_once('=').unwrap().0))
    });
    let others = [
        ("typed{body={leef}}", "leef"),
        ("typed{body={leaf{lable=a}}}", "did you mean `label`?"),
        ("typed{pace=fats}", "did you mean `fast`? (valid values: `slow`"),
        ("needy{cuont=1}", "did you mean `count`? (valid options: `count`"),
        ("needy{count=1}", "`file`"),
        ("needy", "`count`"),
        ("real-types", "`path`"),
        ("real-types{path=a byte=256}", "`byte`"),
        ("real-types{path=a ratio=1e39}", "`ratio`"),
    ];
    for (steps, reason) in typed.chain(others.map(|(steps, why)| (steps.into(), why.into()))) {
        for mut reader in readers(&steps) {
            assert_contains(&reader.fails().stderr, &reason);
        }
    }
}

#[test]
fn a_pass_may_declare_more_options_by_hand() {
    let printed = program().arg("handmade{extra=3 depth=1}").succeeds().stdout;
    assert_eq!(printed, "any(handmade{depth=1 extra=3})\ndepth: 1\n");
}
