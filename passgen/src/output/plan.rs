//! Compares what was generated with what a folder holds.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use super::manifest::{self, Manifest};
use super::{Batch, Error, cannot};
use crate::emit::{File, NOTICE};

/// What would bring a folder up to date. Paths are relative to it.
#[derive(Default)]
pub struct Plan<'a> {
    /// Missing, or different on the disk.
    pub changed: Vec<&'a File>,
    /// Would be written over, but are not passgen's.
    pub foreign: Vec<&'a str>,
    /// Written by an earlier run, and no longer generated.
    pub obsolete: Vec<String>,
    /// The new manifest, if it differs.
    pub manifest: Option<File>,
}

impl<'a> Plan<'a> {
    pub fn new(folder: &Path, batches: &'a [Batch]) -> Result<Self, Error> {
        let mut plan = Self::default();
        let earlier = match Found::at(&folder.join(manifest::PATH))? {
            Found::Nothing => Manifest::default(),
            Found::Generated(text) => Manifest::parse(&text),
            Found::Foreign => {
                plan.foreign.push(manifest::PATH);
                Manifest::default()
            }
        };

        let mut manifest = Manifest::default();
        for batch in batches {
            for file in &batch.files {
                manifest.kinds.insert(file.path.clone(), batch.kind.to_owned());
                plan.compare(folder, file)?;
            }
        }
        for (path, kind) in &earlier.kinds {
            if manifest.kinds.contains_key(path) {
                continue;
            }
            if batches.iter().all(|batch| batch.kind != kind) {
                manifest.kinds.insert(path.clone(), kind.clone());
            } else if is_removable(folder, path) {
                plan.obsolete.push(path.clone());
            }
        }
        plan.manifest = (manifest != earlier).then(|| manifest.to_file());
        Ok(plan)
    }

    fn compare(&mut self, folder: &Path, file: &'a File) -> Result<(), Error> {
        match Found::at(&folder.join(&file.path))? {
            Found::Generated(text) if text == file.text => return Ok(()),
            Found::Generated(_) | Found::Nothing => {}
            Found::Foreign => self.foreign.push(&file.path),
        }
        self.changed.push(file);
        Ok(())
    }
}

fn is_removable(folder: &Path, path: &str) -> bool {
    // A link to a folder can lead out, although its path looks harmless.
    let is_linked = |part: &Path| !part.as_os_str().is_empty() && folder.join(part).is_symlink();
    !Path::new(path).ancestors().any(is_linked)
        && matches!(Found::at(&folder.join(path)), Ok(Found::Generated(_)))
}

/// What stands at a path.
enum Found {
    /// Or an empty file, which has nothing to lose.
    Nothing,
    /// With `\n` for each line end, since a checkout may have changed them.
    Generated(String),
    Foreign,
}

impl Found {
    fn at(path: &Path) -> Result<Self, Error> {
        match fs::symlink_metadata(path) {
            Ok(metadata) if metadata.is_file() => {}
            Ok(_) => return Ok(Self::Foreign),
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Self::Nothing),
            Err(error) => return Err(cannot("read", path)(error)),
        }
        let bytes = fs::read(path).map_err(cannot("read", path))?;
        let text = String::from_utf8_lossy(&bytes);
        Ok(match text.lines().next() {
            None => Self::Nothing,
            Some(first) if first.contains(NOTICE) => Self::Generated(text.replace("\r\n", "\n")),
            Some(_) => Self::Foreign,
        })
    }
}
