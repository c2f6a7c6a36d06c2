//! This module brings an output folder up to date, and touches only passgen's own files.

mod manifest;
mod origin;
mod plan;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io, process};

use crate::targets::{Batch, File};
pub use origin::Origin;
use plan::Plan;

/// Words the error of an attempt to `verb` the file or folder at `path`.
pub fn cannot(verb: &str, path: &Path) -> impl FnOnce(io::Error) -> String {
    move |cause| format!("cannot {verb} `{}`: {cause}", path.display())
}

/// Each file that [`write()`] would touch, and why. Writes nothing.
pub fn stale_files(folder: &Path, batches: Vec<Batch>) -> Result<Vec<String>, String> {
    let _lock = lock(folder);
    let plan = Plan::new(folder, &BTreeSet::new(), batches, |_| Ok(()))?;
    let mut stale = Vec::new();
    for path in plan.changed.iter().map(|path| folder.join(path)) {
        let fault = if path.exists() { "out of date" } else { "missing" };
        stale.push(format!("`{}` is {fault}", path.display()));
    }
    for path in plan.obsolete {
        stale.push(format!("`{}` is no longer generated", folder.join(path).display()));
    }
    Ok(stale)
}

/// Writes the files that changed and removes those that are no longer generated.
///
/// Every new text is on the disk before the first old file is touched. The manifest lists a file
/// from before it is in place until after it is removed, so a killed run leaves none unlisted.
pub fn write(folder: &Path, origin: &Origin, batches: Vec<Batch>) -> Result<(), String> {
    fs::create_dir_all(folder).map_err(cannot("create the folder", folder))?;
    let lock = lock(folder);
    let mut staging = Staging::new(folder, lock.is_some());
    let marks = origin.marks(folder);
    let plan = Plan::new(folder, &marks, batches, |file| staging.add(file).map(drop))?;
    origin.may_replace(folder, &marks, &plan.replaced)?;
    if let Some(path) = plan.foreign.first() {
        return Err(format!(
            "`{}` is in the way, and passgen did not write it: move it, or use another folder",
            folder.join(path).display()
        ));
    }
    let files = 0..staging.targets.len();
    let interim_manifest = plan.interim_manifest.as_ref().map(|file| staging.add(file));
    let interim_manifest = interim_manifest.transpose()?;
    let manifest = plan.manifest.as_ref().map(|file| staging.add(file)).transpose()?;

    interim_manifest.map_or(Ok(()), |index| staging.put_in_place(index))?;
    for target in staging.targets.iter().filter(|target| target.parent() != Some(folder)) {
        target.parent().map_or(Ok(()), fs::create_dir_all).map_err(cannot("write", target))?;
    }
    // Remove obsolete files first: where file names ignore case, an old name may equal a new name.
    for path in &plan.obsolete {
        let target = folder.join(path);
        fs::remove_file(&target).map_err(cannot("remove", &target))?;
    }
    files.into_iter().try_for_each(|index| staging.put_in_place(index))?;
    for path in &plan.obsolete {
        remove_emptied_folders(folder, Path::new(path));
    }
    manifest.map_or(Ok(()), |index| staging.put_in_place(index))
}

/// Locks `folder`, after waiting for other runs there. `None` if the system cannot lock a folder.
pub fn lock(folder: &Path) -> Option<fs::File> {
    // With the `.`, opening fails unless `folder` really is a folder.
    fs::File::open(folder.join(".")).ok().filter(|handle| handle.lock().is_ok())
}

fn remove_emptied_folders(folder: &Path, removed: &Path) {
    for parent in removed.ancestors().skip(1).filter(|parent| !parent.as_os_str().is_empty()) {
        // Removal fails for a folder that still holds a file, as intended.
        let _ = fs::remove_dir(folder.join(parent));
    }
}

/// Holds new files until all are complete. It is inside the output folder, so a rename is atomic.
struct Staging<'a> {
    output: &'a Path,
    /// Created with the first file, so that a run with nothing to write needs no write permission.
    folder: PathBuf,
    /// Where each file belongs.
    targets: Vec<PathBuf>,
}

impl<'a> Staging<'a> {
    fn new(output: &'a Path, locked: bool) -> Self {
        // Runs that hold the lock share one staging folder, and so clear what a killed run left.
        let owner = if locked { String::new() } else { format!("-{}", process::id()) };
        let folder = output.join(format!(".passgen-staging{owner}"));
        let _ = fs::remove_dir_all(&folder);
        Self { output, folder, targets: Vec::new() }
    }

    /// Returns the index of the staged file.
    fn add(&mut self, file: &File) -> Result<usize, String> {
        if self.targets.is_empty() {
            fs::create_dir(&self.folder).map_err(cannot("write in", self.output))?;
        }
        let target = self.output.join(&file.path);
        fs::write(self.path(self.targets.len()), &file.text).map_err(cannot("write", &target))?;
        self.targets.push(target);
        Ok(self.targets.len() - 1)
    }

    fn put_in_place(&self, index: usize) -> Result<(), String> {
        let target = &self.targets[index];
        fs::rename(self.path(index), target).map_err(cannot("write", target))
    }

    fn path(&self, index: usize) -> PathBuf {
        self.folder.join(index.to_string())
    }
}

impl Drop for Staging<'_> {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.folder);
    }
}
