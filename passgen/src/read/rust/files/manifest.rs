//! This module finds the source of another crate through `Cargo.toml`.

use std::fs;
use std::path::{Path, PathBuf};

use toml::de::{DeTable, DeValue};

/// Crates that hold no definitions, and would only be slow to read.
const WITHOUT_DEFINITIONS: [&str; 3] = ["passgen_mlir", "passgen_pliron", "passgen_runtime"];

struct Manifest {
    folder: PathBuf,
    text: String,
}

/// The root file of the library that the crate of `file` calls `name`: a dependency with a `path`,
/// or the library of the same package.
pub fn library(file: &Path, name: &str) -> Option<PathBuf> {
    if WITHOUT_DEFINITIONS.contains(&name) {
        return None;
    }
    let manifests = manifests_above(file);
    let own = manifests.first()?;
    if own.library_name().as_deref() == Some(name) {
        return own.library();
    }
    let inherited = || {
        manifests.iter().find_map(|outer| outer.path(&["workspace", "dependencies", name, "path"]))
    };
    let is_inherited = || {
        own.read(&["dependencies", name, "workspace"], |value| {
            matches!(value, DeValue::Boolean(true)).then_some(())
        })
    };
    let folder = own
        .path(&["dependencies", name, "path"])
        .or_else(|| is_inherited().and_then(|()| inherited()))?;
    Manifest::in_folder(&folder)?.library()
}

/// The name by which other crates know the package that holds `file`.
pub fn crate_name(file: &Path) -> Option<String> {
    manifests_above(file).first()?.library_name()
}

/// The nearest comes first.
fn manifests_above(file: &Path) -> Vec<Manifest> {
    let file = file.canonicalize().unwrap_or_default();
    file.ancestors().skip(1).filter_map(Manifest::in_folder).collect()
}

impl Manifest {
    fn in_folder(folder: &Path) -> Option<Self> {
        let text = fs::read_to_string(folder.join("Cargo.toml")).ok()?;
        Some(Self { folder: folder.to_owned(), text })
    }

    fn library(&self) -> Option<PathBuf> {
        let root = self.path(&["lib", "path"]).unwrap_or_else(|| self.folder.join("src/lib.rs"));
        root.canonicalize().ok()
    }

    fn library_name(&self) -> Option<String> {
        let name = self.text(&["lib", "name"]).or_else(|| self.text(&["package", "name"]))?;
        Some(name.replace('-', "_"))
    }

    fn path(&self, keys: &[&str]) -> Option<PathBuf> {
        Some(self.folder.join(self.text(keys)?))
    }

    fn text(&self, keys: &[&str]) -> Option<String> {
        self.read(keys, |value| value.as_str().map(str::to_owned))
    }

    /// Converts the value that `keys` lead to. A dash in a key counts as `_`, as in a crate's name.
    fn read<T>(&self, keys: &[&str], convert: fn(&DeValue) -> Option<T>) -> Option<T> {
        let root = DeValue::Table(DeTable::parse(&self.text).ok()?.into_inner());
        let found = keys.iter().try_fold(&root, |table, wanted| {
            let mut entries = table.as_table()?.iter();
            let (_, value) = entries.find(|(key, _)| key.get_ref().replace('-', "_") == *wanted)?;
            Some(value.get_ref())
        });
        convert(found?)
    }
}
