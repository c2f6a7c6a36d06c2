//! Names the group of a file that was given no name.

use std::path::Path;

use crate::model::names;
use crate::source::real_folder;

/// A name that follows from `path` alone, so that other inputs never change it.
///
/// `TilePasses.td` gives `Tile`, and `Dialect/GPU/Transforms/Passes.td` gives `GPU`.
pub fn group_name(path: &Path) -> String {
    let stem = as_name(&path.file_stem().unwrap_or_default().to_string_lossy());
    let own = stem.strip_suffix("Passes").unwrap_or(&stem);
    if !own.is_empty() {
        return own.to_owned();
    }
    let folder = real_folder(path);
    let folders: Vec<_> = folder.iter().map(|name| name.to_string_lossy()).collect();
    let folders: Vec<&str> = folders.iter().map(AsRef::as_ref).collect();
    let folders = match folders.as_slice() {
        [.., owner, "Transforms"] if owner.starts_with(char::is_uppercase) => {
            &folders[..folders.len() - 1]
        }
        all => all,
    };
    match folders {
        // A target is often named after a dialect.
        [.., "Target", name] => format!("Target{}", as_name(name)),
        [.., name] => as_name(name),
        [] => stem,
    }
}

pub fn as_name(text: &str) -> String {
    let is_fit = names::is_identifier(text) && text.starts_with(char::is_uppercase);
    if is_fit { text.to_owned() } else { names::pass_name(text) }
}
