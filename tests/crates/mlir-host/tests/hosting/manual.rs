//! A crate outside the workspace, made of the files in `docs/mlir.md`.

use std::fs;
use std::process::Command;

use passgen_test_support::{Run, assert_lacks, cargo, mlir_prefix, repository, side_target};

/// The body of the code block that follows a line ending in `label` and a colon.
fn block<'a>(manual: &'a str, label: &str) -> &'a str {
    let (_, rest) = manual.split_once(&format!("{label}:\n\n```")).expect(label);
    rest.split_once('\n').unwrap().1.split_once("```").unwrap().0
}

#[test]
fn following_the_manual_gives_a_program_and_a_plugin() {
    let manual = fs::read_to_string(repository().join("docs/mlir.md")).unwrap();
    let manual = manual.replace("../passgen/", &format!("{}/", repository().display()));
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path();
    let files = [".cargo/config.toml", "Cargo.toml", "build.rs", "passes.toml"];
    for file in files.into_iter().chain(["src/lib.rs", "src/main.rs"]) {
        fs::create_dir_all(root.join(file).parent().unwrap()).unwrap();
        fs::write(root.join(file), block(&manual, &format!("`{file}`"))).unwrap();
    }
    // The workspace's versions, profile and side build, so that melior is not compiled again.
    fs::copy(repository().join("Cargo.lock"), root.join("Cargo.lock")).unwrap();
    let profile = ["debug='line-tables-only'", "package.'*'.debug=false"];
    let mut run = cargo();
    run.current_dir(root).env_remove("MLIR_SYS_LINK_SHARED").arg("run");
    run.args(profile.map(|setting| format!("--config=profile.dev.{setting}")));
    let printed = run.arg("--target-dir").arg(side_target()).succeeds();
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
