//! The support header: written once by `generate`, and cut to size by the drop-in.

use std::fmt::Write as _;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use passgen_test_support::{
    Language, Run, assert_contains, compiler, mlir_libraries, passgen, repository, scratch,
};

use crate::fixture;
use crate::sources::{definitions, pass_names, stubs, tblgen};

const HEADER: &str = "passgen-support.h";

fn shrink() -> PathBuf {
    repository().join("tests/fixtures/pipeline/shrink.toml")
}

fn generate(inputs: &[PathBuf], options: &[&str], out: &Path) {
    passgen().arg("generate").args(inputs).args(options).arg("--out").arg(out).succeeds();
}

#[test]
fn a_small_group_is_short_beside_one_header() {
    let out = scratch("cpp-support-size");
    generate(&[fixture("support/loops.toml"), shrink()], &["--emit=cpp"], &out);
    for file in ["LoopsPasses.h.inc", "ShrinkPasses.h.inc"] {
        let code = fs::read_to_string(out.join(file)).unwrap();
        assert!(code.lines().count() <= 300, "{file} has {} lines", code.lines().count());
        assert_contains(&code, &format!("#include \"{HEADER}\""));
    }
    compiler(Language::Cpp17).arg("-fsyntax-only").arg(out.join(HEADER)).succeeds();
}

#[test]
fn nanobind_alone_gets_the_header_too() {
    let out = scratch("cpp-support-nanobind");
    let inputs = [fixture("support/loops.toml")];
    generate(&inputs, &["--emit=nanobind"], &out);
    let header = fs::read(out.join(HEADER)).unwrap();
    for kinds in ["--emit=cpp", "--emit=cpp,nanobind", "--emit=nanobind"] {
        generate(&inputs, &[kinds], &out);
        assert_eq!(fs::read(out.join(HEADER)).unwrap(), header);
    }
    generate(&inputs, &["--emit=cpp", "--check"], &out);
}

#[test]
fn groups_of_separate_runs_go_in_any_namespaces() {
    let out = scratch("cpp-support-inclusions");
    let [loops, marks] = ["support/loops.toml", "support/marks.toml"].map(fixture);
    tblgen(passgen(), &marks, &["-gen-pass-decls"], &out.join("alone/Marks.h.inc"));
    generate(&[loops], &["--emit=cpp"], &out.join("loops"));
    generate(&[marks], &["--emit=cpp", "--split"], &out.join("split"));
    generate(&[shrink()], &["--emit=cpp"], &out.join("shrink"));
    fs::create_dir(out.join("installed")).unwrap();
    fs::copy(out.join("loops/LoopsPasses.h.inc"), out.join("installed/LoopsPasses.h.inc")).unwrap();
    fs::copy(fixture("support/inclusions.cpp"), out.join("inclusions.cpp")).unwrap();

    let mut build = compiler(Language::Cpp17);
    build.current_dir(&out).arg("inclusions.cpp").args(mlir_libraries()).succeeds();
    let printed = Command::new(out.join("a.out")).succeeds().stdout;
    for part in [
        "any(tile{size=1},tile{size=2},tile{size=3},mark{label={a b} limit=4},canonicalize{",
        "max-iterations=5",
        ",cse,mark{label=c,d limit=},unmark{which={true}})\nsize=6\n",
    ] {
        assert_contains(&printed, part);
    }
}

/// Definitions that each need one part of the header, with a line of that part. Each stands after
/// the flag `it`. No definition needs the part of another.
const NEEDS: [(&str, &str, &str); 13] = [
    ("pass", "option = [{ flag = 'a', type = 'Tone' }]", "struct Enum {"),
    ("pass", "option = [{ flag = 'a', type = 'list<bool>' }]", "struct BoolItem {"),
    ("pass", "option = [{ flag = 'a', type = 'optional<i32>' }]", "struct OptionalParser :"),
    ("pass", "option = [{ flag = 'a', type = 'map<i32,i32>' }]", "void map(Map &field"),
    ("pass", "option = [{ flag = 'a', type = 'pipeline' }]", "struct Pipeline {"),
    ("pass", "option = [{ flag = 'a', type = 'Wide' }]", "struct Foreign {"),
    ("pass", "option = [{ flag = 'a', type = 'i32', former-flags = ['b'] }]", "struct OldFlag {"),
    (
        "pass",
        "cpp.constructor = 'nullptr'\nallow = ['constructor-hides-options']\n\
         option = [{ flag = 'a', type = 'i32' }]",
        "\nconfigure(",
    ),
    ("pipeline", "steps = '@extras'", "void code("),
    ("pipeline", "steps = 'buffer-deallocation-pipeline'", "void mlirPipeline("),
    (
        "pipeline",
        "steps = 'if (a > 1) { cse }'\noption = [{ flag = 'a', type = 'i32' }]",
        " order(",
    ),
    (
        "pipeline",
        "steps = 'canonicalize{max-iterations=$a}'\noption = [{ flag = 'a', type = 'u64' }]",
        "To fit(",
    ),
    (
        "pipeline",
        "steps = 'symbol-privatize{exclude=$a}'\noption = [{ flag = 'a', type = 'list<string>' }]",
        "void carry(",
    ),
];

#[test]
fn the_drop_in_carries_just_the_parts_that_it_uses() {
    let out = scratch("cpp-support-parts");
    let mut source = "#include \"mlir/Dialect/Bufferization/Pipelines/Passes.h\"\n\
        #include \"mlir/Pass/PassManager.h\"\n#include \"mlir/Transforms/Passes.h\"\n"
        .to_owned();
    for (number, (kind, keys, own_part)) in NEEDS.iter().enumerate() {
        let input = out.join(format!("{number}.toml"));
        let types = "enum.Tone.values = [{ flag = 'low' }]\ntype.Wide.cpp.type = 'long long'";
        fs::write(&input, format!("group.name = 'G'\n{types}\n[[{kind}]]\nflag = 'it'\n{keys}"))
            .unwrap();
        let code = tblgen(passgen(), &input, &["-gen-pass-decls"], &input.with_extension("inc"));
        assert!(!code.contains("#include"), "{keys}");
        for (_, _, part) in NEEDS {
            assert_eq!(code.contains(part), part == *own_part, "`{part}` with {keys}");
        }
        let (definition, stub) = (definitions(&["It"]), stubs(&pass_names(&code)));
        writeln!(
            source,
            "namespace case{number} {{\n#define GEN_PASS_DECL\n#define GEN_PASS_REGISTRATION\n\
             {definition}#include \"{number}.inc\"\n{stub}\
             std::string text() {{ return printItOptions(ItOptions()); }}\n}}"
        )
        .unwrap();
    }
    fs::write(out.join("all.cpp"), source).unwrap();
    compiler(Language::Cpp17).current_dir(&out).args(["-fsyntax-only", "all.cpp"]).succeeds();
}
