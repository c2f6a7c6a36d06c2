//! Crates outside the workspace, made of the files in `docs/mlir.md` and in the tutorial.

use std::fs;
use std::path::Path;
use std::process::Command;

use passgen_test_support::{
    Run, assert_contains, assert_lacks, cargo, mlir_prefix, repository, side_target,
};

/// The body of the code block that follows a line ending in `label` and a colon.
fn block<'a>(manual: &'a str, label: &str) -> &'a str {
    let (_, rest) = manual.split_once(&format!("{label}:\n\n```")).expect(label);
    rest.split_once('\n').unwrap().1.split_once("```").unwrap().0
}

/// A page, as if it were followed beside this checkout.
fn page(name: &str) -> String {
    let page = fs::read_to_string(repository().join("docs").join(name)).unwrap();
    page.replace("../passgen/", &format!("{}/", repository().display()))
}

/// A new crate with the files that `manual` shows: those that every crate has, and `sources`.
fn crate_of(manual: &str, sources: [&str; 2]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path();
    let files = [".cargo/config.toml", "Cargo.toml", "build.rs", "passes.toml"];
    for file in files.into_iter().chain(sources) {
        fs::create_dir_all(root.join(file).parent().unwrap()).unwrap();
        fs::write(root.join(file), block(manual, &format!("`{file}`"))).unwrap();
    }
    fs::copy(repository().join("Cargo.lock"), root.join("Cargo.lock")).unwrap();
    folder
}

/// Cargo with the workspace's profile and side build, so that melior is not compiled again.
fn cargo_in(root: &Path, command: &str) -> Command {
    let profile = ["debug='line-tables-only'", "package.'*'.debug=false"];
    let mut cargo = cargo();
    cargo.current_dir(root).env_remove("MLIR_SYS_LINK_SHARED").arg(command);
    cargo.args(profile.map(|setting| format!("--config=profile.dev.{setting}")));
    cargo.arg("--target-dir").arg(side_target());
    cargo
}

#[test]
fn following_the_tutorial_gives_a_tested_tool() {
    let tutorial = page("tutorial.md");
    let (_, tutorial) = tutorial.split_once("## 5.").unwrap();
    for own_plumbing in ["unsafe", "fn main"] {
        assert_lacks(block(tutorial, "`src/main.rs`"), own_plumbing);
    }
    let folder = crate_of(tutorial, ["src/main.rs", "app.mlir"]);
    let tested = cargo_in(folder.path(), "test").succeeds();
    assert_contains(&tested.stdout, "2 passed");

    let arguments = "-- app.mlir --tidy=owner=me";
    let printed = cargo_in(folder.path(), "run").args(arguments.split(' ')).succeeds();
    let shown = block(tutorial, &format!("`cargo run {arguments}` prints"));
    assert_eq!(printed.stdout.trim_end(), shown.trim_end());
    assert_lacks(&(tested.stderr + &printed.stderr), "warning: `tidy-opt`");
}

#[test]
fn following_the_manual_gives_a_program_and_a_plugin() {
    let manual = page("mlir.md");
    let folder = crate_of(&manual, ["src/lib.rs", "src/main.rs"]);
    let root = folder.path();
    let printed = cargo_in(root, "run").succeeds();
    assert_eq!(printed.stdout, block(&manual, "prints"));
    assert_lacks(&printed.stderr, "warning: `tagger`");

    std::os::unix::fs::symlink(side_target(), root.join("target")).unwrap();
    let transcript = block(&manual, "`mlir-opt`").strip_prefix("$ ").unwrap();
    let (command, expected) = transcript.split_at(transcript.find("module {").unwrap());
    let path = format!("{}:{}", mlir_prefix().join("bin").display(), env!("PATH"));
    let mut shell = Command::new("sh");
    shell.current_dir(root).env("PATH", path).args(["-c", command]);
    assert_eq!(shell.succeeds().stdout.trim_end(), expected.trim_end());
}
