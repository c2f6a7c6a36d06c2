//! `.rs` files as input.

use crate::project::{Project, assert_has, manual_blocks, repository};

const MODE: &str = "#[derive(Clone, passgen_mlir::OptionEnum)]\npub enum Mode { Fast, VerySafe }\n";

/// A pass with the one field `field`, on line 3.
fn pass(field: &str) -> String {
    format!("#[pass(flag = \"tile\")]\nstruct Tile {{\n{field}\n}}\n")
}

#[test]
fn attributes_give_the_same_snapshot_and_files_as_toml() {
    let project = Project::new();
    for name in ["twin.toml", "src/lib.rs", "src/shape.rs", "src/shared.rs"] {
        let path = repository().join("tests/crates/attribute-macros").join(name);
        project.write(name, &std::fs::read_to_string(path).unwrap());
    }
    let snapshot = project.passgen(0, "dump twin.toml").stdout;
    assert_has(&snapshot, &["TileLoops", "llvm::cl::Hidden"]);
    assert_eq!(project.passgen(0, "dump src/lib.rs").stdout, snapshot);

    let with_c_api =
        project.read("src/lib.rs").replace("name = \"Twin\",", "name = \"Twin\", c_api,");
    project.write("src/lib.rs", &with_c_api);
    project.passgen(0, "generate twin.toml --out toml");
    project.passgen(0, "generate src/lib.rs --out rust");
    assert_has(&project.names("rust"), &["twin_c_api.rs", ".h", ".md"]);
    project.edit("rust/.passgen-manifest", "src/lib.rs", "twin.toml");
    assert_eq!(project.contents("rust"), project.contents("toml"));

    project.write(
        "src/lib.rs",
        &format!("\u{feff}{}", project.read("src/lib.rs").replace('\n', "\r\n")),
    );
    assert_eq!(project.passgen(0, "dump src/lib.rs").stdout, snapshot);
}

#[test]
fn only_a_group_whose_c_functions_are_defined_gets_a_header() {
    let project = Project::new();
    for group in ["", "pass_group!(name = \"A\", passes(Tile));"] {
        project.write("a.rs", &(pass("") + group));
        let report = project.passgen(1, "generate a.rs --out none --emit c").stderr;
        assert_has(&report, &["nothing defines the C functions of `A`", "`c_api`"]);
        project.passgen(0, "generate a.rs --out all");
        assert_eq!(project.names("all"), ".passgen-manifest A.md a_passes.rs mod.rs");
    }

    project.write("a.rs", &(pass("") + "pass_group!(name = \"B\", c_api);"));
    let report = project.passgen(0, "generate a.rs --out some --emit c").stderr;
    assert_has(&report, &["warning[missing-c-api]: nothing defines the C functions of `A`"]);
    let names = ".passgen-manifest B.h a_passes.rs b_c_api.rs b_passes.rs mod.rs";
    assert_eq!(project.names("some"), names);
}

#[test]
fn a_pass_that_mlir_has_can_be_declared_too() {
    let project = Project::new();
    project.write(
        "a.rs",
        r#"#[pass(flag = "sort", implementation = "mlir", interface = "Sortable")]
        struct Sort {
            #[option(custom, cpp(type = "Order"))] order: Option<String>,
            #[option(custom(name = "Key", cpp(type = "a::Key")))] keys: Vec<String>,
        }"#,
    );
    project.write(
        "a.toml",
        "format = 1\ngroup.name = 'A'\ntype.Key.cpp.type = 'a::Key'\n[[pass]]\nflag = 'sort'\n\
         interface = 'Sortable'\noption = [{ flag = 'order', type = 'optional<cpp>', \
         cpp.type = 'Order' }, { flag = 'keys', type = 'list<Key>' }]\n",
    );
    assert_eq!(project.passgen(0, "dump a.rs").stdout, project.passgen(0, "dump a.toml").stdout);
}

#[test]
fn the_manual_is_true() {
    let project = Project::new();
    project.write("lanes.rs", &manual_blocks("attributes.md", "rust")[0]);
    project.replay("attributes.md");
}

#[test]
fn modules_and_imports_are_followed() {
    let project = Project::new();
    project.write(
        "my-tool/src/lib.rs",
        "#!/usr/bin/env cargo\n#![allow(unused)]\nmod a;\npub use a::*;\n#[cfg(windows)] mod absent;\n\
         mod inline { pub mod b; }\nconst X: S = S { a: 1 };\n\
         #[cfg(test)] mod tests { #[pass(flag = 1)] struct Skipped; }\n",
    );
    project.write("my-tool/src/a.rs", "pub use super::*;\n#[path = \"x/y.rs\"] pub mod moved;\n");
    project.write("my-tool/src/x/y.rs", MODE);
    let uses = "use {passgen_mlir::pass as define, crate::moved::{self as m}};\n";
    let field = "#[option(default = m::Mode::VerySafe)] mode: m::Mode";
    project
        .write("my-tool/src/inline/b/mod.rs", &(pass(field).replace("#[pass", "#[define") + uses));

    let snapshot = project.passgen(0, "dump my-tool/src/lib.rs").stdout;
    assert_has(&snapshot, &["\"name\": \"MyTool\"", "\"default\": \"very-safe\""]);
    assert_has(&project.passgen(0, "dump GPU=my-tool/src/lib.rs").stdout, &["\"name\": \"GPU\""]);
}

#[test]
fn a_constant_default_has_its_value_if_that_is_a_literal() {
    let project = Project::new();
    let fields = "#[option(default = LOW)] low: i8, #[option(default = HIGH)] high: i8";
    project.write("a.rs", &(pass(fields) + "const LOW: i8 = -4; const HIGH: i8 = 2 * 4;"));
    let snapshot = project.passgen(0, "dump a.rs").stdout;
    assert_has(
        &snapshot,
        &["\"default\": -4", "\"default\": null", "\"crate::LOW\"", "crate::HIGH"],
    );
}

#[test]
fn what_the_source_cannot_say_is_one_error_that_says_why() {
    let with_mode = |before: &str| pass("#[option] mode: Mode") + before;
    let cases = [
        (pass("/* é */ #[option(min = SIZE)] size: u32"), "a.rs:3:24", "can be a constant"),
        (with_mode("use other::Mode;"), "a.rs:3:17", "in the crate `other`"),
        (with_mode("use super::Mode;"), "a.rs:3:17", "in `super`"),
        (with_mode("use self::*;"), "a.rs:3:17", "declares no `Mode`"),
        (with_mode("type Mode = u32;"), "a.rs:3:17", "an alias"),
        (with_mode("#[cfg(unix)] use a::Mode;"), "a.rs:3:17", "depends on a `cfg`"),
        (
            with_mode(&format!("#[cfg(unix)]\n{MODE}")),
            "a.rs:6:31",
            "whether this definition is compiled",
        ),
        ("#[cfg_attr(unix, pass(flag = \"a\"))] struct A;".into(), "a.rs:1:18", "is compiled"),
        (format!("mod m {{ #![cfg(unix)]\n{} }}", pass("")), "a.rs:2:3", "is compiled"),
        (pass("#[cfg(unix)] #[option] size: u32"), "a.rs:3:3", "depend on a `cfg`"),
        (format!("fn f() {{\n{} }}", pass("")), "a.rs:2:3", "inside a function or a macro"),
        ("mod gone;".into(), "a.rs:1:5", "`gone.rs` or `gone/mod.rs`"),
        ("fn f() {".into(), "a.rs:1:8", "not Rust"),
        (pass("size u32"), "a.rs:3:6", "expected `:`"),
        (pass("") + "fn f(,) {}", "a.rs:5:6", "expected"),
        (pass("") + "const LAST: u8", "a.rs:5:13", "expected `;`"),
        (
            "macro_rules! m { () => { #[$crate::pass] struct A; } }".into(),
            "a.rs:1:36",
            "or a macro",
        ),
        (
            "#[derive(PassOptions)] struct S { #[option(flatten)] s: S }".into(),
            "a.rs:1:57",
            "holds itself",
        ),
        ("pass_group!(name = \"G\", c_api, prefix = \"my\");".into(), "a.rs:1:41", "`--prefix my`"),
        (pass("#[option(min = 0, one_of(0))] size: u32"), "a.rs:3:26", "`one_of`"),
        ("fn main() {}".into(), "`a.rs`", "defines nothing"),
    ];
    let project = Project::new();
    for (source, place, reason) in cases {
        project.write("a.rs", &source);
        let report = project.passgen(1, "generate a.rs --out out").stderr;
        assert_has(&report, &[place, reason]);
        assert_eq!(report.lines().filter(|line| line.starts_with("error")).count(), 1, "{report}");
    }
    project.write("a.rs", MODE);
    assert_has(&project.passgen(1, "check G=a.rs").stderr, &["no pass for the group `G`"]);
}

#[test]
fn deep_nesting_meets_a_named_limit() {
    let nested =
        |open: &str, inner: &str, close: &str| open.repeat(20_000) + inner + &close.repeat(20_000);
    let chain = |link: fn(usize) -> String| (0..500).map(link).collect::<String>();
    let state = |ty: String| pass(&format!("state: {ty}"));
    let sources = [
        state(nested("(", "u8", ",)")),
        state(nested("Vec<", "u8", ">")),
        state(nested("Map<u8, ", "u8", ">")),
        state(nested("&", "u8", "")),
        state(nested("fn() -> ", "u8", "")),
        state(format!("[u8; {}]", nested("-", "1", ""))),
        pass(&format!("#[option(default = {})] a: u32", nested("[", "", "]"))),
        format!("#[derive(OptionEnum)] enum E {{ A = {} }}", nested("1 >> 1 = ", "1", "")),
        format!("const C: u8 = {};", nested("{", "", "}")),
        format!("const C: u8 = {};", nested("|a, b| ", "1", "")),
        format!("const C: u8 = {};", nested("if a {} else ", "{}", "")),
        nested("mod a {", "", "}"),
        format!("use {};", nested("{", "a", "}")),
        pass("#[option] a: A0") + &chain(|at| format!("use A{} as A{at};", at + 1)),
        chain(|at| {
            format!("#[derive(PassOptions)] struct S{at} {{ #[option(flatten)] s: S{} }}\n", at + 1)
        }),
    ];
    let project = Project::new();
    for source in sources {
        project.write("a.rs", &source);
        assert_has(&project.passgen(1, "check a.rs").stderr, &["the limit on nesting"]);
    }
    // A body may hold anything, and what is only long is not deep.
    let long = |part: &str| part.repeat(3000);
    let code = [
        format!("fn deep() {}", nested("{", "", "}")),
        format!("mod m {{ impl A {{ fn long() {{ matches!(c, {} 0) }} }} }}", long("1 | ")),
        "fn unfinished() { let = 1; }".to_owned(),
        format!("struct Wide {{ {} }}", long("a: Vec<u8>,")),
        long("fn f() {}"),
        long("/// Line.\n"),
    ];
    project.write("a.rs", &(long("//! Line.\n") + &code.concat() + &pass("")));
    project.passgen(0, "check a.rs");
}
