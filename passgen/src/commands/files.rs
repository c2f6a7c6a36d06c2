//! Writes single files, such as those that a build rule names or a person maintains.

use std::fs::{self, File};
use std::io::{self, Write as _};
use std::path::Path;

use crate::output::cannot;

/// Replaces the file in one step, so that no reader sees a part of it and a full disk loses nothing.
/// A link and permissions stay.
pub fn replace(path: &Path, text: &str) -> Result<(), String> {
    let written = match path.metadata() {
        // A rename would put a file in the place of a device, such as `/dev/null`.
        Ok(found) if !found.is_file() => fs::write(path, text),
        _ => write_and_rename(&path.canonicalize().unwrap_or_else(|_| path.to_owned()), text),
    };
    written.map_err(cannot("write", path))
}

/// Like [`replace`], but a file that is up to date keeps its time.
pub fn update(path: &Path, text: &str) -> Result<(), String> {
    let is_current = path.is_file() && fs::read(path).is_ok_and(|bytes| bytes == text.as_bytes());
    if is_current { Ok(()) } else { replace(path, text) }
}

fn write_and_rename(path: &Path, text: &str) -> io::Result<()> {
    let folder = path.with_file_name(".");
    let mut new = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Ok(old) = path.metadata() {
        new.as_file().set_permissions(old.permissions())?;
    }
    new.as_file_mut().write_all(text.as_bytes())?;
    Ok(new.persist(path).map(drop)?)
}
