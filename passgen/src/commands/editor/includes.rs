//! Finds include folders in the `tablegen_compile_commands.yml` that LLVM's CMake functions write.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use yaml_rust2::{Yaml, YamlLoader};

use super::identity;
use crate::read::Stamp;

const NAME: &str = "tablegen_compile_commands.yml";

/// Each database that was read, for as long as it does not change.
#[derive(Default)]
pub struct Databases(RefCell<HashMap<PathBuf, (Stamp, Database)>>);

/// The include folders of each TableGen file.
struct Database(Vec<(PathBuf, Vec<PathBuf>)>);

impl Databases {
    /// Those of the nearest database, which is in a folder around `file` or in the `build` of one.
    pub fn include_folders(&self, file: &Path) -> Vec<PathBuf> {
        let places =
            file.ancestors().skip(1).flat_map(|folder| [folder.into(), folder.join("build")]);
        let Some(path) = places.map(|folder| folder.join(NAME)).find(|path| path.is_file()) else {
            return Vec::new();
        };
        let (mut kept, stamp) = (self.0.borrow_mut(), Stamp::of(&path));
        let current = kept.remove(&path).filter(|(old, _)| *old == stamp);
        let read = current.unwrap_or_else(|| (stamp, Database::read(&path)));
        kept.entry(path).or_insert(read).1.include_folders(file)
    }
}

impl Database {
    /// One that does not read is empty, and the includes that are then missing are reported.
    fn read(path: &Path) -> Self {
        let text = fs::read_to_string(path).unwrap_or_default();
        let entry = |document: &Yaml| {
            let folders = document["includes"].as_str()?.split(';').filter(|it| !it.is_empty());
            let file = identity(document["filepath"].as_str()?.as_ref());
            Some((file, folders.map(PathBuf::from).collect()))
        };
        Self(
            YamlLoader::load_from_str(&text).unwrap_or_default().iter().filter_map(entry).collect(),
        )
    }

    /// A file that is not listed gets the folders of all, as in MLIR's server.
    fn include_folders(&self, file: &Path) -> Vec<PathBuf> {
        if let Some((_, folders)) = self.0.iter().find(|(listed, _)| listed == file) {
            return folders.clone();
        }
        let (all, mut seen) = (self.0.iter().flat_map(|(_, folders)| folders), HashSet::new());
        all.filter(|folder| seen.insert(*folder)).cloned().collect()
    }
}
