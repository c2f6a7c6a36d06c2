//! The manifest lists the files that earlier runs wrote in an output folder.

use std::collections::BTreeMap;
use std::path::{Component, Path};

use crate::targets::{File, NOTICE};

pub const PATH: &str = ".passgen-manifest";

#[derive(Debug, Default, PartialEq)]
pub struct Manifest {
    /// The kind of each file, by its path.
    pub kinds: BTreeMap<String, String>,
}

impl Manifest {
    /// Anyone may have edited `text`, so a line that names no path inside the folder is skipped.
    pub fn parse(text: &str) -> Self {
        let entries = text.lines().skip(1).filter_map(|line| line.split_once(' '));
        let inside = entries.filter(|(_, path)| {
            Path::new(path).components().all(|part| matches!(part, Component::Normal(_)))
        });
        Self { kinds: inside.map(|(kind, path)| (path.to_owned(), kind.to_owned())).collect() }
    }

    pub fn to_file(&self) -> File {
        let mut text = format!("# {NOTICE}\n");
        text.extend(self.kinds.iter().flat_map(|(path, kind)| [kind, " ", path, "\n"]));
        File { path: PATH.to_owned(), text }
    }
}
