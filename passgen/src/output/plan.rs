//! A plan compares the generated files with what the output folder holds.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, BufRead as _, BufReader, ErrorKind};
use std::path::Path;

use super::cannot;
use super::manifest::{self, Manifest};
use crate::targets::{Batch, Draft, File, NOTICE};

/// The changes that would bring a folder up to date. Paths are relative to the folder.
#[derive(Default)]
pub struct Plan {
    /// Files that are missing, or different on the disk.
    pub changed: Vec<String>,
    /// Files that would be overwritten, but that passgen did not write.
    pub foreign: Vec<String>,
    /// Files that an earlier run wrote, and that are no longer generated.
    pub obsolete: Vec<String>,
    /// The marks of what the files that are replaced were generated from.
    pub replaced: BTreeSet<String>,
    /// A manifest of both the old and the new files, if any file is new.
    pub interim_manifest: Option<File>,
    /// The final manifest, if it differs from the manifest that it replaces.
    pub manifest: Option<File>,
}

impl Plan {
    /// Renders the files one at a time, and hands each changed file to `keep` before dropping its
    /// text.
    pub fn new(
        folder: &Path,
        marks: &BTreeSet<String>,
        batches: Vec<Batch>,
        mut keep: impl FnMut(&File) -> Result<(), String>,
    ) -> Result<Self, String> {
        let mut plan = Self::default();
        let path = folder.join(manifest::PATH);
        let earlier = match Found::at(&path, "")? {
            Found::Nothing => Manifest::default(),
            Found::Generated { .. } => {
                let bytes = fs::read(&path).map_err(cannot("read", &path))?;
                Manifest::parse(&String::from_utf8_lossy(&bytes))
            }
            Found::Foreign => {
                plan.foreign.push(manifest::PATH.to_owned());
                Manifest::default()
            }
        };

        let mut manifest = Manifest { marks: earlier.marks.clone(), ..Manifest::default() };
        let kinds: Vec<_> = batches.iter().map(|batch| batch.kind).collect();
        let mut replaced = earlier.kinds.iter().filter(|(_, kind)| kinds.contains(&kind.as_str()));
        if replaced.any(|(path, _)| is_removable(folder, path)) {
            plan.replaced = earlier.marks_of(&kinds);
        }
        let none = BTreeSet::new();
        for batch in batches {
            manifest.set_marks(batch.kind, if batch.files.is_empty() { &none } else { marks });
            for file in batch.files.into_iter().map(Draft::finish) {
                manifest.kinds.insert(file.path.clone(), batch.kind.to_owned());
                match Found::at(&folder.join(&file.path), &file.text)? {
                    Found::Generated { is_expected: true } => continue,
                    Found::Generated { .. } | Found::Nothing => keep(&file)?,
                    Found::Foreign => plan.foreign.push(file.path.clone()),
                }
                plan.changed.push(file.path);
            }
        }
        for (path, kind) in &earlier.kinds {
            if manifest.kinds.contains_key(path) {
                continue;
            }
            if !kinds.contains(&kind.as_str()) {
                manifest.kinds.insert(path.clone(), kind.clone());
            } else if is_removable(folder, path) {
                plan.obsolete.push(path.clone());
            }
        }
        let mut interim = earlier.clone();
        interim.kinds.extend(manifest.kinds.clone());
        plan.interim_manifest = (interim != earlier).then(|| interim.to_file());
        plan.manifest = (manifest != interim).then(|| manifest.to_file());
        Ok(plan)
    }
}

fn is_removable(folder: &Path, path: &str) -> bool {
    // A symbolic link can lead out of the output folder, although the path looks harmless.
    let is_linked = |part: &Path| !part.as_os_str().is_empty() && folder.join(part).is_symlink();
    !Path::new(path).ancestors().any(is_linked)
        && matches!(Found::at(&folder.join(path), ""), Ok(Found::Generated { .. }))
}

/// What stands at a path.
enum Found {
    /// No file, or an empty file, which is safe to overwrite.
    Nothing,
    Generated {
        is_expected: bool,
    },
    Foreign,
}

impl Found {
    fn at(path: &Path, expected: &str) -> Result<Self, String> {
        match fs::symlink_metadata(path) {
            Ok(metadata) if metadata.is_file() => Self::in_file(path, expected.as_bytes()),
            Ok(_) => Ok(Self::Foreign),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Self::Nothing),
            Err(error) => Err(error),
        }
        .map_err(cannot("read", path))
    }

    /// Reads a line at a time, since a file can be large and a checkout may change its line ends.
    fn in_file(path: &Path, mut expected: &[u8]) -> io::Result<Self> {
        let mut file = BufReader::with_capacity(1 << 16, fs::File::open(path)?);
        let mut line = Vec::new();
        if file.read_until(b'\n', &mut line)? == 0 {
            return Ok(Self::Nothing);
        }
        if !String::from_utf8_lossy(&line).contains(NOTICE) {
            return Ok(Self::Foreign);
        }
        while !line.is_empty() {
            if line.ends_with(b"\r\n") {
                line.remove(line.len() - 2);
            }
            let Some(rest) = expected.strip_prefix(line.as_slice()) else {
                return Ok(Self::Generated { is_expected: false });
            };
            expected = rest;
            line.clear();
            file.read_until(b'\n', &mut line)?;
        }
        Ok(Self::Generated { is_expected: expected.is_empty() })
    }
}
