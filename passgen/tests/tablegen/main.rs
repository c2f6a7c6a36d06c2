//! Faulty and hostile TableGen. `SNAPSHOTS=overwrite` updates the expected files.

mod libraries;
mod limits;
mod mutations;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use snapbox::data::DataFormat;
use snapbox::{Data, assert_data_eq};

const PASSGEN: &str = env!("CARGO_BIN_EXE_passgen");

fn here() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/tablegen")
}

/// What `command` reports, which must exit with 1.
fn refusal(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let reported = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1), "{command:?}\n{reported:.3000}");
    reported
}

fn check(folder: &Path) -> Command {
    let mut command = Command::new(PASSGEN);
    command.current_dir(folder).args(["check", "--deny-warnings"]);
    command
}

#[test]
fn each_mistake_is_shown_at_its_place() {
    for name in ["values", "chain", "missing", "places"] {
        let input = format!("mistakes/{name}.td");
        let reported = refusal(check(&here()).args([&input, "-I", "first", "-I", "second"]));
        let expected = here().join(input).with_added_extension("stderr");
        assert_data_eq!(reported, Data::read_from(&expected, Some(DataFormat::Text)).raw());
    }
}

/// Each line of `fatal.txt` is an input, in which `\n` ends a line.
#[test]
fn a_mistake_that_ends_reading_says_what_is_wrong() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = check(folder.path());
    for (index, line) in include_str!("mistakes/fatal.txt").lines().enumerate() {
        let name = format!("line{:02}.td", index + 1);
        fs::write(folder.path().join(&name), line.replace("\\n", "\n")).unwrap();
        command.arg(name);
    }
    let expected = Data::read_from(&here().join("mistakes/fatal.stderr"), Some(DataFormat::Text));
    assert_data_eq!(refusal(&mut command), expected.raw());
}

#[test]
fn inputs_share_an_included_file_but_not_its_macros_or_records() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    write(
        "shared.td",
        "include \"base.td\"\ndefvar word =\n#ifdef LOUD\n\"loud\";\n#else\n\"quiet\";\n#endif\n\
         class Says : Show<!strconcat(word, suffix)>;\nif false then def Never : Says;\n\
         #ifdef LOUD\nelse def Other : Says;\n#endif\n",
    );
    // A carriage return alone ends a line too.
    write(
        "a.td",
        "#ifdef LOUD\r@\r#endif\r// Note.\rdefvar suffix = \"-a\";\ninclude \"shared.td\"\ndef A : Says;",
    );
    write("b.td", "\u{feff}#define LOUD\r\ndefvar suffix = \"-b\";\r\ninclude \"shared.td\"\r\n");
    let mut dump = Command::new(PASSGEN);
    let dump = dump.current_dir(&folder).args(["dump", "a.td", "b.td", "-I"]).arg(here());
    let dump: serde_json::Value = serde_json::from_slice(&dump.output().unwrap().stdout).unwrap();
    let summaries = [0, 1].map(|group| &dump["groups"][group]["passes"][0]["summary"]);
    assert_eq!(summaries, ["<quiet-a>", "<loud-b>"]);
}
