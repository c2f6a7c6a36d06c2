//! Crates outside the workspace, made of the files that the manual shows.

use std::fs;
use std::path::Path;

use passgen_test_support::{Run, assert_lacks, cargo, passgen, repository, scratch, site_rust};

/// The body of the code block that follows a line ending in `label` and a colon.
fn block<'a>(manual: &'a str, label: &str) -> &'a str {
    let (_, rest) = manual.split_once(&format!("{label}:\n\n```")).expect(label);
    rest.split_once('\n').unwrap().1.split_once("```").unwrap().0
}

fn read(path: &str) -> String {
    fs::read_to_string(repository().join(path)).unwrap()
}

/// A page, as if it were followed beside this checkout.
fn page(name: &str) -> String {
    read(&format!("docs/{name}")).replace("../passgen/", &format!("{}/", repository().display()))
}

/// What `cargo run` prints in a new crate called `name`, which must build with no warning.
fn run(name: &str, files: &[(&str, &str)], arguments: &[&str]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path();
    fs::create_dir(root.join("src")).unwrap();
    for (file, text) in files {
        fs::write(root.join(file), text).unwrap();
    }
    // The workspace's versions, profile and build folder, so that what is compiled can be reused.
    fs::write(root.join("Cargo.lock"), read("Cargo.lock")).unwrap();
    let profile = ["debug='line-tables-only'", "package.'*'.debug=false"];
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
    let mut run = cargo();
    run.current_dir(root).args(["run", "--target-dir"]).arg(target);
    run.args(profile.map(|setting| format!("--config=profile.dev.{setting}")));
    let printed = run.arg("--").args(arguments).succeeds();
    assert_lacks(&printed.stderr, &format!("warning: `{name}`"));
    printed.stdout
}

#[test]
fn following_the_manual_gives_the_example() {
    let manual = page("pliron.md");
    let main = block(&manual, "`src/main.rs`");
    assert_eq!(main, read("runtime/pliron/examples/strip_calls.rs"));
    let files = [
        ("Cargo.toml", block(&manual, "`Cargo.toml`")),
        ("src/main.rs", main),
        ("src/traced.plir", &read("runtime/pliron/examples/traced.plir")),
    ];
    let printed = run("strip", &files, &[]);
    assert!(printed.ends_with(block(&manual, "ends with")), "{printed}");
}

#[test]
fn following_the_tutorial_gives_a_running_pass() {
    let tutorial = page("tutorial.md");
    let files = ["Cargo.toml", "passes.toml", "build.rs", "src/main.rs"]
        .map(|file| (file, block(&tutorial, &format!("`{file}`"))));
    let pipeline = "llvm.func(prefix-names{prefix=lib_})";
    let shown = block(&tutorial, &format!("`cargo run -- '{pipeline}'` prints"));
    assert_eq!(run("renamer", &files, &[pipeline]), shown);
}

#[test]
fn the_calls_on_the_site_compile() {
    let (site, probes) = (scratch("site-pliron"), Path::new(env!("CARGO_MANIFEST_DIR")));
    let mut command = passgen();
    command.args(["site", "--host", "pliron", "--out"]).arg(&site);
    command.arg(probes.join("probes.toml")).succeeds();
    let calls = site_rust(&site, "mut manager: Passes");
    assert_eq!(calls.matches("pub fn").count(), 4);

    let manifest = format!(
        "[package]\nname = 'calls'\nedition = '2024'\n[dependencies]\n\
         passgen-test-pliron-host.path = '{}'\npassgen-pliron.path = '{}'",
        probes.display(),
        repository().join("runtime/pliron").display(),
    );
    let main = format!(
        "#![allow(unused)]\nuse passgen_pliron::{{pliron::pass::Passes, runtime::Error}};\n\
         use passgen_test_pliron_host::*;\n{calls}\
         fn main() -> Result<(), Error> {{ call0(Passes::default()) }}"
    );
    run("calls", &[("Cargo.toml", &manifest), ("src/main.rs", &main)], &[]);
}
