//! Writes the single files that a build rule names.

use std::path::Path;
use std::{fs, io, process};

/// Whether the file at `path` has the content `text`.
pub fn holds(path: &Path, text: &str) -> bool {
    path.is_file() && fs::read(path).is_ok_and(|bytes| bytes == text.as_bytes())
}

/// Writes `text` beside `path` and then renames it, so that no reader sees a part of it.
pub fn replace(path: &Path, text: &str) -> Result<(), String> {
    let cannot = |cause: io::Error| format!("cannot write `{}`: {cause}", path.display());
    // A rename would put a file in the place of a device, such as `/dev/null`, or of a link.
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        return fs::write(path, text).map_err(cannot);
    }
    let linked = path.is_symlink().then(|| path.canonicalize().ok()).flatten();
    let target = linked.as_deref().unwrap_or(path);
    let staged = target.with_file_name(format!(".passgen-{}", process::id()));
    let written = fs::write(&staged, text).and_then(|()| fs::rename(&staged, target));
    written.map_err(|cause| {
        let _ = fs::remove_file(&staged);
        cannot(cause)
    })
}

/// The rule that makes `target` depend on `inputs`, as Make and Ninja both read it.
pub fn dependencies<'a>(target: &Path, inputs: impl Iterator<Item = &'a Path>) -> String {
    let escape = |path: &Path| {
        path.to_string_lossy().replace(' ', "\\ ").replace('#', "\\#").replace('$', "$$")
    };
    // Standard input is no file, and a build would look for it for ever.
    let inputs = inputs.filter(|path| path.is_file()).map(escape);
    inputs.fold(escape(target) + ":", |rule, input| rule + " " + &input) + "\n"
}
