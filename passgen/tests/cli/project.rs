//! A temporary folder to run programs in.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

pub const PASSGEN: &str = env!("CARGO_BIN_EXE_passgen");

/// A definition that gets a warning and no error.
pub const WITH_WARNING: &str =
    "format = 1\n[group]\nname = 'Trap'\n[[pass]]\nflag = 'trap'\ndialects = ['arith', 'arith']\n";

/// A file with the group `name`, which has the one pass `flag`.
pub fn group(name: &str, flag: &str) -> String {
    format!(
        "format = 1\n[group]\nname = '{name}'\n[[pass]]\nflag = '{flag}'\nsummary = 'Tiles.'\n\
         [[pass.option]]\nflag = 'size'\ntype = 'u32'\ndefault = 8\nhelp = 'Rows.'\n"
    )
}

/// The root of the repository.
pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

pub struct Project(TempDir);

impl Project {
    /// Starts with the group `Loops` in `loops.toml` and `Memory` in `memory.toml`.
    pub fn new() -> Self {
        let project = Self(TempDir::with_prefix("passgen é ").unwrap());
        project.write("loops.toml", &group("Loops", "tile"));
        project.write("memory.toml", &group("Memory", "pack"));
        project
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, text: &str) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn edit(&self, name: &str, old: &str, new: &str) {
        let text = self.read(name);
        assert!(text.contains(old), "no {old:?} in {name}");
        self.write(name, &text.replace(old, new));
    }

    /// The text of each entry of `folder`, by name. That of a folder is empty.
    pub fn contents(&self, folder: &str) -> BTreeMap<String, String> {
        let entries = fs::read_dir(self.path(folder)).unwrap().map(Result::unwrap);
        let text = |entry: &fs::DirEntry| fs::read_to_string(entry.path()).unwrap_or_default();
        entries.map(|entry| (entry.file_name().into_string().unwrap(), text(&entry))).collect()
    }

    /// The names in `folder`, in order and with spaces between them.
    pub fn names(&self, folder: &str) -> String {
        self.contents(folder).into_keys().collect::<Vec<_>>().join(" ")
    }

    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).args(arguments.split_whitespace());
        command
    }

    /// Runs the `console` blocks of a page of the manual, which must print what they show. Those with
    /// a tool are left to the suite `tools`.
    pub fn replay(&self, page: &str) {
        let blocks = manual_blocks(page, "console").into_iter();
        let transcripts: String = blocks.filter(|block| !block.contains(" --opt ")).collect();
        let steps: Vec<_> = transcripts.split("$ passgen ").skip(1).collect();
        assert!(!steps.is_empty());
        for step in steps {
            let (arguments, expected) = step.split_once('\n').unwrap();
            let status = i32::from(expected.contains("error"));
            let printed = self.passgen(status, &arguments.replace('\'', ""));
            assert_eq!((printed.stdout + &printed.stderr).trim_end(), expected.trim_end());
        }
    }

    /// Runs passgen, which must exit with `status`.
    #[track_caller]
    pub fn passgen(&self, status: i32, arguments: &str) -> Printed {
        run(status, &mut self.command(PASSGEN, arguments))
    }
}

pub struct Printed {
    pub stdout: String,
    pub stderr: String,
}

/// Runs `command`, which must exit with `status` and not panic.
#[track_caller]
pub fn run(status: i32, command: &mut Command) -> Printed {
    let output = command.output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(output.status.code(), Some(status), "{command:?}\n{stdout}{stderr}");
    assert!(!stderr.contains("panicked"), "{stderr}");
    Printed { stdout, stderr }
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}

/// The blocks of code in `language` on a page of the manual.
pub fn manual_blocks(page: &str, language: &str) -> Vec<String> {
    let text = fs::read_to_string(repository().join("docs").join(page)).unwrap();
    let blocks = text.split("```").skip(1).step_by(2);
    blocks
        .filter_map(|block| Some(block.strip_prefix(language)?.strip_prefix('\n')?.to_owned()))
        .collect()
}
