//! A crate outside the workspace, made of the files in `docs/pliron.md`.

use std::fs;
use std::path::Path;

use passgen_tests::{Run, assert_lacks, cargo, repository};

/// The body of the code block that follows a line ending in `label` and a colon.
fn block<'a>(manual: &'a str, label: &str) -> &'a str {
    let (_, rest) = manual.split_once(&format!("{label}:\n\n```")).expect(label);
    rest.split_once('\n').unwrap().1.split_once("```").unwrap().0
}

#[test]
fn following_the_manual_gives_the_example() {
    let read = |path: &str| fs::read_to_string(repository().join(path)).unwrap();
    let manual = read("docs/pliron.md");
    let manual = manual.replace("../passgen/", &format!("{}/", repository().display()));
    let main = block(&manual, "`src/main.rs`");
    assert_eq!(main, read("runtime/pliron/examples/strip_calls.rs"));

    let folder = tempfile::tempdir().unwrap();
    let root = folder.path();
    fs::create_dir(root.join("src")).unwrap();
    for (file, text) in [
        ("Cargo.toml", block(&manual, "`Cargo.toml`")),
        ("src/main.rs", main),
        ("src/traced.plir", &read("runtime/pliron/examples/traced.plir")),
        ("Cargo.lock", &read("Cargo.lock")),
    ] {
        fs::write(root.join(file), text).unwrap();
    }
    // The workspace's versions, profile and build folder, so that what is compiled can be reused.
    let profile = ["debug='line-tables-only'", "package.'*'.debug=false"];
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
    let mut run = cargo();
    run.current_dir(root).args(["run", "--target-dir"]).arg(target);
    run.args(profile.map(|setting| format!("--config=profile.dev.{setting}")));
    let printed = run.succeeds();
    assert!(printed.stdout.ends_with(block(&manual, "ends with")), "{}", printed.stdout);
    assert_lacks(&printed.stderr, "warning: `strip`");
}
