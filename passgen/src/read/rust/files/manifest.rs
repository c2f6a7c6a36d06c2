//! This module finds the source of another crate through `Cargo.toml`.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use toml::Spanned;
use toml::de::{DeTable, DeValue};

/// Crates that hold no definitions, and would only be slow to read.
const WITHOUT_DEFINITIONS: [&str; 3] = ["passgen_mlir", "passgen_pliron", "passgen_runtime"];

struct Manifest {
    /// The name by which other crates know the package's library.
    name: Option<String>,
    /// The root file of that library.
    library: Option<PathBuf>,
    dependencies: HashMap<String, Source>,
    /// The dependencies that the members of a workspace may inherit.
    shared: HashMap<String, Source>,
}

enum Source {
    Folder(PathBuf),
    Workspace,
}

/// The root file of the library that the crate of `file` calls `name`: a dependency with a `path`,
/// or the library of the same package.
pub fn library(file: &Path, name: &str) -> Option<PathBuf> {
    if WITHOUT_DEFINITIONS.contains(&name) {
        return None;
    }
    let manifests = manifests_above(file);
    let own = manifests.first()?;
    if own.name.as_deref() == Some(name) {
        return own.library.clone();
    }
    let source = match own.dependencies.get(name)? {
        Source::Workspace => manifests.iter().find_map(|outer| outer.shared.get(name))?,
        source @ Source::Folder(_) => source,
    };
    let Source::Folder(folder) = source else { return None };
    read(folder)?.library
}

/// The name by which other crates know the package that holds `file`.
pub fn crate_name(file: &Path) -> Option<String> {
    manifests_above(file).first()?.name.clone()
}

/// The nearest comes first.
fn manifests_above(file: &Path) -> Vec<Manifest> {
    let file = file.canonicalize().unwrap_or_default();
    file.ancestors().skip(1).filter_map(read).collect()
}

fn read(folder: &Path) -> Option<Manifest> {
    let text = fs::read_to_string(folder.join("Cargo.toml")).ok()?;
    let root = DeValue::Table(DeTable::parse(&text).ok()?.into_inner());
    let at = |table: &str, key: &str| Some(root.get(table)?.get_ref().get(key)?.get_ref());
    let name = at("lib", "name").or(at("package", "name")).and_then(DeValue::as_str);
    let library = at("lib", "path").and_then(DeValue::as_str).unwrap_or("src/lib.rs");
    Some(Manifest {
        name: name.map(|name| name.replace('-', "_")),
        library: folder.join(library).canonicalize().ok(),
        dependencies: sources(root.get("dependencies").map(Spanned::get_ref), folder),
        shared: sources(at("workspace", "dependencies"), folder),
    })
}

/// The `dependencies` that may be on this disk, by the names that Rust code has for them.
fn sources(dependencies: Option<&DeValue>, folder: &Path) -> HashMap<String, Source> {
    let mut sources = HashMap::new();
    for (name, keys) in dependencies.and_then(DeValue::as_table).into_iter().flatten() {
        let source = match keys.get_ref().get("path").and_then(|path| path.get_ref().as_str()) {
            Some(path) => Source::Folder(folder.join(path)),
            None if keys.get_ref().get("workspace").is_some() => Source::Workspace,
            None => continue,
        };
        sources.insert(name.get_ref().replace('-', "_"), source);
    }
    sources
}
