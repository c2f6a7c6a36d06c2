//! Keeps what was learnt from a tool until the tool changes.
//!
//! A tool is more than the file that the user names. That may be a script which starts another
//! program, and the passes may be in shared libraries. So an entry lists every file that a run loaded.

use std::collections::BTreeSet;
use std::hash::BuildHasher as _;
use std::io::{self, Write as _};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use rustc_hash::FxBuildHasher;
use serde_json::{Value, json};
use tempfile::{NamedTempFile, TempDir};

use super::Tool;

/// passgen's folder in the user's cache. It may not exist yet.
pub fn folder() -> Option<PathBuf> {
    let variable = if cfg!(windows) { "LOCALAPPDATA" } else { "XDG_CACHE_HOME" };
    let chosen = env::var_os(variable).map(PathBuf::from);
    let usual = env::home_dir().map(|home| home.join(".cache"));
    Some(chosen.into_iter().chain(usual).find(|folder| folder.is_absolute())?.join("passgen"))
}

/// The files that a tool consists of, as they were at one time.
pub struct Parts {
    /// As they were named, so that another working folder or `PATH` may lead to other files.
    names: BTreeSet<String>,
    state: String,
}

impl Parts {
    fn new(tool: &Tool, names: BTreeSet<String>) -> Self {
        // Another passgen may read the same answers better.
        let own = env::current_exe().ok();
        let files = names.iter().map(|name| located(Path::new(name))).chain([own]);
        let stamp = |path: PathBuf| {
            let found = path.metadata().ok()?;
            Some((path.canonicalize().ok(), found.len(), found.modified().ok()))
        };
        let stamps: Vec<_> = files.map(|path| path.and_then(stamp)).collect();
        let libraries = env::var_os("LD_LIBRARY_PATH");
        Self { state: format!("{:?}", (&tool.program, &tool.arguments, libraries, stamps)), names }
    }

    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.names.iter().filter_map(|name| located(Path::new(name)))
    }
}

/// Has the dynamic loader of glibc note what a run loads, in every process that the run starts.
pub struct LoaderLog(TempDir);

impl LoaderLog {
    pub fn of(command: &mut Command) -> io::Result<Self> {
        let folder = tempfile::tempdir()?;
        command.env("LD_DEBUG", "libs").env("LD_DEBUG_OUTPUT", folder.path().join("log"));
        Ok(Self(folder))
    }

    /// What the run loaded, and what the command line of `tool` names, as in `--plugin=FILE`.
    pub fn parts(self, tool: &Tool) -> Parts {
        let logs = fs::read_dir(self.0.path()).into_iter().flatten().flatten();
        let logs: String = logs.filter_map(|log| fs::read_to_string(log.path()).ok()).collect();
        let loaded = logs.lines().filter_map(|line| {
            line.split_once("calling init: ").or(line.split_once("initialize program: "))
        });
        let arguments = tool.arguments.iter().filter_map(|argument| argument.to_str());
        let words =
            arguments.flat_map(|argument| [argument].into_iter().chain(argument.split('=')));
        let files = words.filter(|name| Path::new(name).is_file());
        let names = loaded.map(|(_, name)| name).chain(files).map(str::to_owned);
        Parts::new(tool, names.chain([tool.to_string()]).collect())
    }
}

/// The text that was kept for `tool`, unless any of its parts has changed since.
pub fn kept(tool: &Tool) -> Option<(String, Parts)> {
    let entry: Value = serde_json::from_slice(&fs::read(entry_path(tool)?).ok()?).ok()?;
    let names = entry["parts"].as_array()?.iter().filter_map(Value::as_str).map(str::to_owned);
    let parts = Parts::new(tool, names.collect());
    (entry["state"] == parts.state).then_some((entry["text"].as_str()?.to_owned(), parts))
}

/// Keeps `text` for `tool`. A cache that cannot be written only makes the next run slower.
pub fn keep(tool: &Tool, text: &str, parts: &Parts) {
    let Some((path, folder)) = entry_path(tool).zip(folder()) else { return };
    let entry = json!({ "parts": parts.names, "state": parts.state, "text": text });
    let _ = fs::create_dir_all(&folder).and_then(|()| {
        let mut file = NamedTempFile::new_in(&folder)?;
        file.write_all(entry.to_string().as_bytes())?;
        Ok(file.persist(path)?)
    });
}

/// A tool has one entry, which each of its builds replaces.
fn entry_path(tool: &Tool) -> Option<PathBuf> {
    let program = std::path::absolute(located(&tool.program)?).ok()?;
    let key = FxBuildHasher.hash_one((program, &tool.arguments));
    Some(folder()?.join(format!("tool-{key:016x}.json")))
}

/// The file that `name` means: a program in `PATH` if it has no folder, or else itself.
fn located(name: &Path) -> Option<PathBuf> {
    let search = env::var_os("PATH").filter(|_| name.components().count() == 1);
    let in_path = search.iter().flat_map(env::split_paths).map(|folder| folder.join(name));
    in_path.chain([name.to_owned()]).find(|path| path.is_file())
}
