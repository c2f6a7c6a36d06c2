//! Every feature of a definition, in passes that C programs drive.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::OnceLock;

use passgen_test_support::{
    Language, Run, assert_contains, compiler, mlir_libraries, passgen, repository, scratch,
};

use crate::fixture;

/// The folder of the programs `caller` and `extra`.
fn built() -> &'static Path {
    static FOLDER: OnceLock<PathBuf> = OnceLock::new();
    FOLDER.get_or_init(|| {
        let out = scratch("cpp-features");
        let mut generate = passgen();
        generate
            .args(["generate", "tests/crates/every-feature/defs"])
            .arg(fixture("features/extra.toml"));
        generate.args(["--emit", "cpp", "--out"]).arg(&out).succeeds();
        let mut passes = compiler(Language::Cpp17);
        passes.current_dir(&out).args(["-I.", "-c"]).arg(fixture("features/passes.cpp")).succeeds();

        let shared = repository().join("tests/crates/every-feature/tests/features");
        let programs =
            [("caller", shared.join("caller.c")), ("extra", fixture("features/extra.c"))];
        for (name, source) in programs {
            let mut link = compiler(Language::C99);
            link.current_dir(&out).args(["-I.", "-DOLD_NAMES", "-Wno-deprecated-declarations"]);
            link.arg("-I").arg(&shared);
            link.arg(source).args(["passes.o", "-o", name]).args(mlir_libraries()).succeeds();
        }
        out
    })
}

fn run(pipeline: &str) -> Command {
    let mut extra = Command::new(built().join("extra"));
    extra.arg(pipeline);
    extra
}

#[test]
fn the_c_program_for_rust_passes_drives_cpp_passes() {
    let printed = Command::new(built().join("caller")).succeeds();
    assert_eq!(printed.stdout, include_str!("../../../fixtures/cpp/features/caller.txt"));
}

#[test]
fn c_sets_what_only_cpp_has_a_type_for() {
    let printed = Command::new(built().join("extra")).succeeds();
    assert_eq!(printed.stdout, include_str!("../../../fixtures/cpp/features/extra.txt"));
}

#[test]
fn defaults_arrive_unchanged() {
    assert_contains(
        &run("plain").succeeds().stdout,
        "a-i32=-2147483648 a-i64=-9223372036854775808 a-string=gfx942 a-u32=4294967295",
    );
    assert_contains(&run("lists").succeeds().stdout, "a-bool={true,false}");
    assert_contains(&run("foreign").succeeds().stdout, "limit=12");
    assert_contains(
        &run("loop").succeeds().stdout,
        r#"\"q\" 'r' \\ */ /* ??/ {x} \000\015\n\t\342\200\256\342\200\213 \303\251"#,
    );
}

#[test]
fn optionals_are_set_cleared_copied_and_read_back() {
    assert_contains(&run("optional").succeeds().stdout, "\n-1 0 on\n");
    let first = run("optional{a-bool a-i32=4 preset= a-enum=up a-string='a b'}").succeeds().stdout;
    let printed = "optional{a-bool=true a-custom= a-enum=up a-f64= a-i32=4 a-i64= a-string={a b} \
                   a-u32= a-u64= preset=}";
    assert_eq!(first, format!("any({printed})\n4 1 none\n"));
    assert_eq!(run(printed).succeeds().stdout, first);
}

#[test]
fn lists_of_booleans_and_enums_parse() {
    let printed = run("lists{a-bool=0,1 a-enum=up a-enum=down,up}").succeeds().stdout;
    assert_contains(&printed, "a-bool={false,true}");
    assert_contains(&printed, "a-enum={up,down,up}");
}

#[test]
fn an_old_flag_works_with_one_warning() {
    for (pipeline, result, warning) in [
        ("tally-ops{level=1}", "count-ops{level=1", "pass `tally-ops` was renamed to `count-ops`"),
        (
            "count-ops{factor=1 factor=10}",
            "weight=10",
            "option `factor` of `count-ops` was renamed to `weight`",
        ),
        (
            "lists{a-string='x a-enum=ceiling' a-enum={ceiling, down,ceiling}}",
            "a-string={\"x a-enum=ceiling\"}",
            "value `ceiling` of option `a-enum` of `lists` was renamed to `up`",
        ),
        ("idle", "idle", "pass `idle` is deprecated: it does nothing"),
    ] {
        let printed = run(pipeline).succeeds();
        assert_contains(&printed.stdout, result);
        assert_eq!(printed.stderr, format!("warning: {warning}\n"));
    }
    assert_eq!(run("count-ops{weight=10 rounding=up}").succeeds().stderr, "");
}

#[test]
fn removed_flags_and_bad_values_are_refused() {
    for (pipeline, reason) in [
        ("guess-ops", "pass `guess-ops` was removed: use `count-ops`"),
        ("count-ops{slowly}", "option `slowly` of `count-ops` was removed: it is always fast"),
        ("count-ops{rounding=sideways}", "of `count-ops` was removed: use `up`"),
        ("count-ops{level=0}", "option `level` of `count-ops` must be from 1 to 3"),
        ("count-ops{level=4}", "must be from 1 to 3"),
        ("tally-ops{factor=2}", "option `weight` of `count-ops` must be `1` or `10`"),
        ("count-ops{ratios=0.5,nan}", "must be from 0.0 to 0.5"),
        ("count-ops{unit=line}", "must be `op` or `block`"),
        ("own-types{grid=1x1}", "must be `4x4` or `8x2`"),
        ("optional{a-i32}", "a value is needed"),
    ] {
        assert_contains(&run(pipeline).fails().stderr, reason);
    }
}
