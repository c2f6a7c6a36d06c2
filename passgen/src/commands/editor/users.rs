//! Finds the steps that name a pass, in every file of the workspace.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, ptr};

use super::view::{Symbol, View};
use super::{Place, Point, Workspace, identity};
use crate::read::has_extension;

/// A build folder may hold a million files, and copies of the definitions. These mark one.
const BUILD_MARKS: [&str; 2] = ["CACHEDIR.TAG", "CMakeCache.txt"];

/// Tells one pass or pipeline from another of the same flag, across separate readings.
#[derive(PartialEq)]
struct Definition {
    flag: String,
    /// The file, unless it is built in or from a tool. An unsaved edit may have moved the line.
    file: Option<PathBuf>,
}

impl Workspace {
    /// Each place in steps that means what the name at `point` means.
    pub fn users(&self, file: &Path, point: Point) -> Option<BTreeSet<Place>> {
        let view = self.view(file)?;
        let symbol = view.symbol_at(point)?.1;
        let Symbol::Callee(found) = symbol else {
            // An option's flag says little without its owner, so the search stays in this reading.
            return Some(uses(&view, |other| ptr::eq(other.flag(), symbol.flag())).collect());
        };
        let mut files: BTreeSet<_> = self.drafts.keys().cloned().collect();
        self.folders.iter().for_each(|folder| add_toml_files(folder, &mut files));
        let may_use = |text: String| found.entry().flags().any(|flag| text.contains(&**flag));
        files.retain(|other| other != file && self.text(other).is_some_and(may_use));

        let wanted = Definition::of(&view, symbol);
        let is_wanted = |view: &View, other: Symbol| Definition::of(view, other) == wanted;
        let mut places: BTreeSet<_> = uses(&view, |other| is_wanted(&view, other)).collect();
        for view in files.iter().filter_map(|other| self.view(other)) {
            places.extend(uses(&view, |other| is_wanted(&view, other)));
        }
        Some(places)
    }
}

impl Definition {
    fn of(view: &View, symbol: Symbol) -> Option<Self> {
        let Symbol::Callee(found) = symbol else { return None };
        let flag = &found.entry().flag;
        let file = Place::of(&view.sources, flag.span).map(|place| place.file);
        Some(Self { flag: flag.value.clone(), file })
    }
}

fn uses(view: &View, is_wanted: impl Fn(Symbol) -> bool) -> impl Iterator<Item = Place> {
    let mentions = view.steps.iter().flat_map(|steps| {
        view.mentions(steps, &steps.text).into_iter().map(move |mention| (steps, mention))
    });
    mentions
        .filter(move |(steps, mention)| view.symbol(steps, mention).is_some_and(&is_wanted))
        .filter_map(|(steps, mention)| Place::of(&view.sources, steps.text.span(mention.bytes)))
}

/// Leaves out what is hidden, build folders, and links to folders.
fn add_toml_files(folder: &Path, files: &mut BTreeSet<PathBuf>) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let path = entry.path();
        if entry.file_name().as_encoded_bytes().starts_with(b".") {
            continue;
        }
        if !entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            files.extend(has_extension(&path, "toml").then(|| identity(&path)));
        } else if !BUILD_MARKS.iter().any(|mark| path.join(mark).exists()) {
            add_toml_files(&path, files);
        }
    }
}
