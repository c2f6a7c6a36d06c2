//! The manifest lists the files that earlier runs wrote in an output folder, and what from.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path};

use crate::targets::{File, NOTICE};

pub const PATH: &str = ".passgen-manifest";

/// Starts a line that has kinds and a mark, where any other has a kind and a path.
const FROM: &str = "from ";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Manifest {
    /// The kind of each file, by its path.
    pub kinds: BTreeMap<String, String>,
    /// By each mark of an [`Origin`](super::Origin), the kinds that were generated from it.
    pub marks: BTreeMap<String, BTreeSet<String>>,
}

impl Manifest {
    /// Anyone may have edited `text`, so a line that names no path inside the folder is skipped.
    pub fn parse(text: &str) -> Self {
        let mut manifest = Self::default();
        for line in text.lines().skip(1) {
            if let Some((kinds, mark)) =
                line.strip_prefix(FROM).and_then(|rest| rest.split_once(' '))
            {
                manifest
                    .marks
                    .insert(mark.to_owned(), kinds.split(',').map(str::to_owned).collect());
            } else if let Some((kind, path)) = line.split_once(' ')
                && Path::new(path).components().all(|part| matches!(part, Component::Normal(_)))
            {
                manifest.kinds.insert(path.to_owned(), kind.to_owned());
            }
        }
        manifest
    }

    /// The marks of what the files of these `kinds` were generated from.
    pub fn marks_of(&self, kinds: &[&str]) -> BTreeSet<String> {
        let marks = self.marks.iter().filter(|(_, of)| kinds.iter().any(|kind| of.contains(*kind)));
        marks.map(|(mark, _)| mark.clone()).collect()
    }

    /// Records that the files of `kind` now come from `marks` alone.
    pub fn set_marks(&mut self, kind: &str, marks: &BTreeSet<String>) {
        self.marks.retain(|_, kinds| {
            kinds.remove(kind);
            !kinds.is_empty()
        });
        for mark in marks {
            self.marks.entry(mark.clone()).or_default().insert(kind.to_owned());
        }
    }

    pub fn to_file(&self) -> File {
        let mut text = format!("# {NOTICE}\n");
        for (mark, kinds) in &self.marks {
            let kinds = kinds.iter().map(String::as_str).collect::<Vec<_>>().join(",");
            text.extend([FROM, &kinds, " ", mark, "\n"]);
        }
        text.extend(self.kinds.iter().flat_map(|(path, kind)| [kind, " ", path, "\n"]));
        File { path: PATH.to_owned(), text }
    }
}
