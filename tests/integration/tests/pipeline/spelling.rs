//! Quotes, braces, commas, white space and bare flags. With no warning, `mlir-opt` must take both
//! a text and its normal form, and they must mean the same.

use passgen_test_support::{Random, Run, assert_contains, mlir_include, passgen, repository, tool};

const TEXTS: usize = 250;

struct Verdict {
    /// `None` after an error.
    normal: Option<String>,
    findings: String,
}

/// What passgen says of `text`, given the `.toml` file `defs` or, without one, MLIR's own passes.
fn check(text: &str, defs: Option<&str>) -> Verdict {
    let mut command = passgen();
    command.args(["pipeline", text, "-I"]).arg(mlir_include()).arg("--defs");
    command.arg(defs.map_or(mlir_include().join("mlir/Transforms/Passes.td"), Into::into));
    let output = command.output().unwrap();
    assert!(matches!(output.status.code(), Some(0 | 1)), "{text}: {output:?}");
    let [normal, findings] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Verdict { normal: output.status.success().then(|| normal.trim_end().to_owned()), findings }
}

/// The module after `mlir-opt` ran `text`, if it did. A printed pipeline is ambiguous, but the
/// attribute that a pass attaches shows each value exactly.
fn meaning(text: &str) -> Option<String> {
    let mut opt = tool("mlir-opt");
    opt.arg(repository().join("tests/fixtures/pipeline/empty.mlir"));
    let output = opt.arg(format!("--pass-pipeline={text}")).output().unwrap();
    output.status.success().then(|| String::from_utf8(output.stdout).unwrap())
}

fn in_module(steps: &str) -> String {
    format!("builtin.module({steps})")
}

fn value(random: &mut Random, depth: usize) -> String {
    let pieces = ["a", "b", "c", "é", "=", ",", " ", "\n", "\"", "'", "\"\"", "{", "}", "(", "]"];
    match random.below(if depth == 0 { 3 } else { 8 }) {
        0 | 1 => random.pick(&["a", "b", "x y", "-D=1", ""]).to_owned(),
        2 => (0..=random.below(3)).map(|_| random.pick(&pieces)).collect(),
        3 | 4 => {
            let separator = random.pick(&[",", ",", ",", ", ", ""]);
            [value(random, depth - 1), value(random, depth - 1)].join(separator)
        }
        _ => random.pick(&["\"@\"", "'@'", "{@}"]).replace('@', &value(random, depth - 1)),
    }
}

fn options(random: &mut Random) -> String {
    let options = (0..=random.below(2)).map(|_| {
        let option = match random.below(10) {
            0 => random.pick(&["fast", "fast=", "O=3", "O='1'", "l", "features"]).to_owned(),
            _ => format!("{}={}", random.pick(&["features", "l"]), value(random, 3)),
        };
        option + random.pick(&[" ", " ", " ", "  ", "\n", "\t", "\n  ", " \r\n"])
    });
    options.collect()
}

#[test]
fn quiet_text_and_advised_spellings_mean_to_mlir_what_they_mean_to_passgen() {
    let check = |text: &str| check(text, Some("defs/rocdl.toml"));
    let mut random = Random::new(22);
    let (mut quiet, mut advised) = (0, 0);
    for _ in 0..TEXTS {
        let text = in_module(&format!("rocdl-attach-target{{{}}}", options(&mut random)));
        let Verdict { normal: Some(normal), findings } = check(&text) else { continue };
        if findings.contains("no spelling is known") {
            continue;
        }
        let meant = meaning(&normal);
        assert!(meant.is_some(), "{text}\nbecame {normal}");
        if findings.contains("help: write `") {
            advised += 1;
            let again = check(&normal);
            assert!(!again.findings.contains("help: write `"), "{normal}\n{}", again.findings);
            assert_eq!(again.normal, Some(normal), "{text}");
        } else {
            quiet += usize::from(findings.is_empty());
            assert_eq!(meaning(&text), meant, "{text}\nbecame {normal}");
        }
    }
    assert!(quiet > TEXTS / 8 && advised > TEXTS / 25, "{quiet} quiet, {advised} advised");
}

#[test]
fn text_that_mlir_misreads_gets_a_spelling_that_it_reads() {
    for (options, advised, attribute) in [
        ("chip=sm_90\nO=3", "chip=sm_90 O=3", r#"O = 3, chip = "sm_90""#),
        ("fast\tO=3", "O=3 fast=true", "O = 3, flags = {fast}"),
        (r#"l="a","b""#, "l={a,b}", r#"link = ["a", "b"]"#),
        (r#"features="a""b""#, r#"features='a"b'"#, r#"features = "a\22b""#),
        (
            r#"features="a=""b"" c='d'""#,
            r#"features={a="b" c='d'}"#,
            r#"features = "a=\22b\22 c='d'""#,
        ),
        ("features O=3", "features= O=3", "<O = 3"),
    ] {
        let [text, advised] =
            [options, advised].map(|text| format!("nvvm-attach-target{{{text}}}"));
        let verdict = check(&in_module(&text), Some("defs/nvvm.toml"));
        assert_contains(&verdict.findings, &format!("help: write `{advised}`"));
        assert_eq!(verdict.normal, Some(in_module(&advised)));
        let meant = meaning(&in_module(&advised));
        assert_ne!(meaning(&in_module(&text)), meant);
        assert_contains(&meant.unwrap(), attribute);
    }
}

#[test]
fn text_that_mlir_refuses_loses_or_ignores_gets_a_warning() {
    for (steps, part) in [
        (r#"nvvm-attach-target{chip="{a}"}"#, "prints this value as `chip={a}`"),
        (r#"nvvm-attach-target{l={"a,b",c}}"#, "prints this value as `l={a,b,c}`"),
        (r#"rocdl-attach-target{features={-DA="a" -DB='b'}}"#, "prints this value as"),
        ("nvvm-attach-target{l={}}", "adds no item"),
        ("nvvm-attach-target{chip=' a '}", "no spelling is known"),
        (r#"gpu-module-to-binary{opts="}"}"#, "counts braces"),
        ("rocdl-attach-target{features}", "without `=`"),
        ("gpu.module()", "no pass in it"),
        (" ", "write `builtin.module()`"),
        ("gpu.func(gpu-eliminate-barriers)", "runs nothing"),
    ] {
        let verdict = check(&in_module(steps), Some("defs"));
        assert_contains(&verdict.findings, part);
    }
    let emptied = check(&in_module("gpu.module(gpu.func())"), Some("defs"));
    assert_eq!(emptied.normal.as_deref(), Some("builtin.module()"));
}

#[test]
fn plain_text_is_quiet_and_keeps_its_meaning() {
    for steps in [
        "",
        "nvvm-attach-target{chip=sm_90 O=3 fast features=+ptx80,+x}",
        "\n  nvvm-attach-target { chip=sm_90\n    l=a.bc,b.bc\n  },\n  rocdl-attach-target{}\n",
        r#"rocdl-attach-target{features="a b" l={a, 'b c'} l=d}"#,
        "spirv-attach-target{vendor=AMD device_type=CPU device_id=0}",
        "spirv-attach-target{vendor=AMD device_type=CPU}",
    ] {
        let text = in_module(steps);
        let meant = Some(meaning(&text).unwrap());
        for flags in [&[][..], &["--defaults"]] {
            let quietly = ["pipeline", &text, "--deny-warnings", "--defs", "defs"];
            let normal = passgen().args(quietly).args(flags).succeeds().stdout;
            assert_eq!(meaning(&normal), meant, "{text}\nbecame {normal}");
        }
    }
}

#[test]
fn a_pipeline_in_an_option_is_checked_too() {
    let deep = "inline{default-pipeline=".repeat(2000) + &"}".repeat(2000);
    for (steps, part) in [
        ("inline{default-pipeline=canonicalise}", "did you mean `canonicalize`?"),
        ("inline{op-pipelines=func.func(cse),func.fnuc(cse)}", "did you mean `func.func`?"),
        ("inline{op-pipelines=cse}", "without an anchor"),
        ("composite-fixed-point-pass{pipeline='cse,canonicalize{top-dwn}'}", "`top-down`"),
        (&deep, "only 4 options deep"),
    ] {
        assert_contains(&check(&in_module(steps), None).findings, part);
    }
    let text = in_module("inline{default-pipeline=cse,sccp op-pipelines=func.func(cse,sccp)}");
    let verdict = check(&text, None);
    assert_eq!(verdict.findings, "");
    assert!(meaning(&verdict.normal.unwrap()).is_some());
}
