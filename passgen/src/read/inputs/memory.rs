//! Keeps known definitions between the runs of one process, as an editor's server needs: a run for
//! each keystroke cannot read all of MLIR's files again.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use super::Request;
use super::known;
use super::stated::Stated;
use super::tools::Told;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::model::Model;
use crate::source::Sources;

/// Each may hold the text of a whole tree of files.
const MOST_KEPT: usize = 4;

/// It serves requests that differ only in their inputs and include folders.
#[derive(Debug, Default)]
pub struct Memory(Mutex<Vec<Reading>>);

#[derive(Debug)]
struct Reading {
    stated: Vec<Stated>,
    include_folders: Vec<PathBuf>,
    /// Each file and folder that took part, as it was then.
    stamps: Vec<(PathBuf, Stamp)>,
    sources: Arc<Sources>,
    diagnostics: Vec<Diagnostic>,
    result: (Model, Option<Told>),
}

/// Changes when a file is written, or a folder gains or loses an entry.
#[derive(Debug, PartialEq, Eq)]
pub struct Stamp(Option<(u64, Option<SystemTime>)>);

impl Stamp {
    pub fn of(path: &Path) -> Self {
        Self(path.metadata().ok().map(|found| (found.len(), found.modified().ok())))
    }
}

impl Memory {
    /// Does what [`known::read`] does, with the files as they are saved.
    pub(super) fn read(
        &self,
        request: &Request,
        stated: &[Stated],
        sources: &mut Sources,
        diagnostics: &mut Diagnostics,
    ) -> (Model, Option<Told>) {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let is_alike = |old: &mut Reading| {
            old.stated == stated && old.include_folders == request.include_folders
        };
        let old = kept.extract_if(.., is_alike).next().filter(Reading::is_current);
        let reading = kept.insert_mut(0, old.unwrap_or_else(|| Reading::new(request, stated)));
        sources.share(Arc::clone(&reading.sources));
        reading.diagnostics.iter().for_each(|found| _ = diagnostics.push(found.clone()));
        let result = reading.result.clone();
        kept.truncate(MOST_KEPT);
        result
    }
}

impl Reading {
    fn new(request: &Request, stated: &[Stated]) -> Self {
        let (mut sources, mut diagnostics) = (Sources::to_be_shared(), Diagnostics::default());
        let result = known::read(request, stated, &mut sources, &mut diagnostics);
        let named = request.known.iter().map(|it| &it.path).chain(stated.iter().map(|it| &it.path));
        let is_known = |path: &&Path| named.clone().any(|named| path.starts_with(named));
        let folders = sources.paths().flat_map(|path| path.ancestors().take_while(is_known));
        let paths: BTreeSet<_> = sources.paths().chain(folders).collect();
        Self {
            stated: stated.to_vec(),
            include_folders: request.include_folders.clone(),
            stamps: paths.into_iter().map(|path| (path.to_owned(), Stamp::of(path))).collect(),
            diagnostics: diagnostics.sorted().into_iter().cloned().collect(),
            sources: Arc::new(sources),
            result,
        }
    }

    fn is_current(&self) -> bool {
        self.stamps.iter().all(|(path, stamp)| Stamp::of(path) == *stamp)
    }
}
