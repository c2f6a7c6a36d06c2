//! Reading and checking, through the program. `SNAPSHOTS=overwrite` updates the expected files.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use snapbox::{Data, assert_data_eq};

fn here(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/definitions").join(path)
}

fn passgen(folder: &Path, arguments: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_passgen"));
    command.current_dir(folder).args(arguments).output().unwrap()
}

fn dump(folder: &Path, input: &str) -> String {
    let output = passgen(folder, &["dump", input]);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn errors(folder: &Path, inputs: &[&str]) -> String {
    let output = passgen(folder, &[&["check"], inputs].concat());
    assert_eq!(output.status.code(), Some(1), "{inputs:?}");
    assert!(output.stdout.is_empty());
    String::from_utf8(output.stderr).unwrap()
}

fn expected(path: &Path) -> Data {
    Data::read_from(path, Some(snapbox::data::DataFormat::Text)).raw()
}

#[test]
fn each_mistake_is_reported_once_at_its_place() {
    let folder = here("mistakes");
    let paths = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
    let is_input = |path: &PathBuf| path.extension().is_some_and(|extension| extension != "stderr");
    let inputs: Vec<_> = paths.filter(is_input).collect();
    assert!(inputs.len() > 10);
    for input in inputs {
        let reported = errors(&folder, &[input.file_name().unwrap().to_str().unwrap()]);
        assert_data_eq!(reported, expected(&input.with_added_extension("stderr")));
    }
}

/// `every-key.json` is a stored snapshot of format 1, which must always open whole.
#[test]
fn every_key_reaches_the_snapshot_which_reads_back_the_same() {
    let folder = here("valid");
    for input in ["every-key.toml", "every-key.json"] {
        assert_data_eq!(dump(&folder, input), expected(&folder.join("every-key.json")));
    }
}

#[test]
fn an_extension_replaces_adds_and_removes_passes() {
    let snapshot: Value = serde_json::from_str(&dump(&here("valid"), "extension.toml")).unwrap();
    let [group] = snapshot["groups"].as_array().unwrap().as_slice() else { panic!("{snapshot}") };
    let flags: Vec<_> =
        group["passes"].as_array().unwrap().iter().map(|pass| &pass["flag"]).collect();
    assert_eq!(group["name"], "Demo");
    assert_eq!(flags, ["tile-loops", "2d_fuse", "added"]);
}

#[test]
fn line_ends_byte_order_marks_and_odd_paths_change_nothing() {
    let temporary = tempfile::tempdir().unwrap();
    let folder = temporary.path().join("mes définitions");
    fs::create_dir_all(folder.join("shared")).unwrap();
    for name in ["every-key.toml", "every-key.json", "shared/sets.toml", "shared/passes.toml"] {
        let text = fs::read_to_string(here("valid").join(name)).unwrap();
        fs::write(folder.join(name), format!("\u{feff}{}", text.replace('\n', "\r\n"))).unwrap();
    }
    let clean = dump(&here("valid"), "every-key.toml");
    assert_eq!(dump(temporary.path(), "mes définitions"), clean);
    assert_eq!(dump(&folder, "every-key.json"), clean);
}

#[test]
fn an_unreadable_input_names_its_cause_beside_other_mistakes() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("latin1.toml"), b"# caf\xe9\n").unwrap();
    fs::write(
        folder.path().join("typo.toml"),
        "option-set.A.option = [{ flag = 'a', type = 'u33' }]",
    )
    .unwrap();
    fs::write(folder.path().join("notes.txt"), "").unwrap();
    fs::create_dir(folder.path().join("empty")).unwrap();
    let inputs = ["latin1.toml", "missing.toml", "notes.txt", "empty", "typo.toml"];
    let reported = errors(folder.path(), &inputs);
    let causes = ["UTF-8", "`missing.toml`", "an input is a", "no TOML file", "`u33`"];
    for cause in causes {
        assert!(reported.contains(cause), "no {cause} in {reported}");
    }
}

#[test]
fn input_past_a_limit_is_refused_briefly() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    let nested = |open: &str, close: &str| open.repeat(100_000) + &close.repeat(100_000);
    let option = "[group]\nname = 'G'\n[[pass]]\nflag = 'p'\n[[pass.option]]\nflag = 'o'\n";
    write("brackets.toml", &format!("include = {}", nested("[", "]")));
    write("keys.toml", &format!("{}a = 1", "a.".repeat(100_000)));
    write("brackets.json", &format!(r#"{{"format": 1, "groups": {}}}"#, nested("[", "]")));
    write("list.toml", &format!("{option}type = '{}'", nested("list<", ">")));
    write("self.toml", "include = ['self.toml']");
    (0..=100).for_each(|n| write(&format!("{n}.toml"), &format!("include = ['{}.toml']", n + 1)));
    fs::File::create(folder.path().join("huge.toml")).unwrap().set_len(1 << 32).unwrap();

    for (input, limit) in [
        ("brackets.toml", "nest at most 80 deep"),
        ("keys.toml", "nest at most 80 deep"),
        ("brackets.json", "expected a table, found a list"),
        ("list.toml", "nest at most 1 deep"),
        ("self.toml", "self.toml -> self.toml"),
        ("0.toml", "nesting, which is 100 levels"),
        ("huge.toml", "64 MiB"),
    ] {
        let reported = errors(folder.path(), &[input]);
        assert!(reported.contains(limit) && reported.len() < 2000, "{input}: {reported:.3000}");
    }
}
