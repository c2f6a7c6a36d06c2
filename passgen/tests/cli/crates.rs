//! Rust input as real crates have it: with features, with dependencies, and beside TOML.

use crate::project::{Project, assert_has, repository};

fn flags(snapshot: &str, candidates: &[&'static str]) -> Vec<&'static str> {
    let is_there = |flag: &&str| snapshot.contains(&format!("\"flag\": \"{flag}\""));
    candidates.iter().copied().filter(is_there).collect()
}

#[test]
fn features_are_all_on_unless_they_are_listed() {
    let project = Project::new();
    project.write(
        "lib.rs",
        r#"pass_group! { name = "G", passes(#[cfg(feature = "a")] A, #[cfg(not(feature = "a"))] B) }
           #[cfg(feature = "a")] #[pass(flag = "a")] struct A;
           #[cfg(not(feature = "a"))] #[pass(flag = "b")] struct B;
           #[cfg(any(unix, feature = "c", feature = "a"))] mod m { #[pass(flag = "c")] struct C; }
           #[cfg_attr(all(feature = "a", feature = "d"), pass(flag = "d"))] struct D;"#,
    );
    let dumped = |more| {
        flags(&project.passgen(0, &format!("dump lib.rs{more}")).stdout, &["a", "b", "c", "d"])
    };
    assert_eq!(dumped(""), ["a", "c", "d"]);
    assert_eq!(dumped(" --features a"), ["a", "c"]);
    assert_eq!(dumped(" --features c,d"), ["b", "c"]);
    assert_has(&project.passgen(1, "dump lib.rs --features d").stderr, &["is compiled"]);

    project.write("lib.rs", "pass_group! { name = \"G\", passes(#[cfg(unix)] A) }");
    assert_has(&project.passgen(1, "dump lib.rs").stderr, &["lib.rs:1:35", "cargo features"]);
}

#[test]
fn a_group_takes_passes_from_a_dependency_or_another_input() {
    let project = Project::new();
    project.write("base/Cargo.toml", "[package]\nname = 'my-base'");
    project.write(
        "base/src/lib.rs",
        r#"#[derive(OptionEnum)] pub enum Mode { Fast }
           #[pass(flag = "taken")] pub struct Taken { #[option] mode: crate::Mode }
           #[pass(flag = "left")] pub struct Left;"#,
    );
    project
        .write("top/src/lib.rs", "pass_group! { name = \"Top\", c_api, passes(my_base::Taken) }");
    project.write("Cargo.toml", "[workspace.dependencies]\nmy-base.path = 'base'");
    let dumped = |inputs| flags(&project.passgen(0, inputs).stdout, &["taken", "left"]);
    for source in ["path = '../base'", "workspace = true"] {
        project.write("top/Cargo.toml", &format!("[dependencies]\nmy-base.{source}"));
        assert_eq!(dumped("dump top/src/lib.rs"), ["taken"]);
    }

    project.write("top/Cargo.toml", "[dependencies]\nmy-base = '1'");
    assert_has(&project.passgen(1, "dump top/src/lib.rs").stderr, &["in the crate `my_base`"]);
    assert_eq!(dumped("dump top/src/lib.rs base/src/lib.rs"), ["taken", "left"]);
    project.passgen(0, "generate top/src/lib.rs base/src/lib.rs --emit c --out out");
    assert_has(&project.read("out/Top.h"), &["mlirCreateTopTaken"]);
}

#[test]
fn toml_that_includes_rust_gives_one_header_and_a_site() {
    let project = Project::new();
    let input = repository().join("tests/crates/mixed-group/mixed.toml");
    project.passgen(0, &format!("generate {} --emit c --out out", input.display()));
    assert_has(&project.read("out/Mixed.h"), &["mlirCreateMixedRecord", "mlirCreateMixedStamp"]);
    project.passgen(0, &format!("site {} --out site", input.display()));
    assert_has(
        &project.read("site/source/src/index.md"),
        &["record", "stamp", "survey", "complain"],
    );
}
