//! Answers what an editor asks about definitions that are being typed. It knows no protocol.
//!
//! Each answer reads and checks the file anew, as the other commands do, so nothing can be out of
//! date. Only the known definitions are kept from one answer to the next.

mod completion;
mod findings;
mod includes;
mod places;
mod users;
mod view;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use completion::{Completions, Kind};
pub use findings::Finding;
pub use places::{Place, Point};

use self::includes::Databases;
use self::view::View;
use super::Session;
use crate::diagnostic::Levels;
use crate::read::{self, Input, Request, has_extension};

/// The files that an editor has open, and how to read them.
pub struct Workspace {
    /// Its inputs are read together. Any other file is read alone, with the rest of these settings.
    project: Request,
    prefix: String,
    /// The warnings that are allowed or asked for everywhere.
    levels: Levels,
    /// Where to look for the pipelines that use a pass.
    pub folders: Vec<PathBuf>,
    /// The text of each open file, by its [`identity`].
    drafts: BTreeMap<PathBuf, String>,
    databases: Databases,
}

impl Workspace {
    /// C names start with `prefix`.
    pub fn new(project: Request, prefix: String, levels: Levels) -> Self {
        let project = Request { memory: Some(Arc::default()), is_project: true, ..project };
        let (folders, drafts, databases) = Default::default();
        Self { project, prefix, levels, folders, drafts, databases }
    }

    /// Makes `file` read as `text` or, with none, as it is saved.
    pub fn set_text(&mut self, file: &Path, text: Option<String>) {
        match text {
            Some(text) => self.drafts.insert(file.to_owned(), text),
            None => self.drafts.remove(file),
        };
    }

    /// What `passgen check` says of `file`, apart from running examples.
    pub fn findings(&self, file: &Path) -> Vec<Finding> {
        // rustc reports the mistakes in Rust.
        if has_extension(file, "rs") {
            return Vec::new();
        }
        let check = |session: &mut Session, request: &Request| {
            super::check::definitions(session, request, self.prefix.clone())
        };
        self.read(file, check).map_or(Vec::new(), |(session, _)| findings::of(&session, file))
    }

    pub fn completions(&self, file: &Path, point: Point) -> Option<Completions> {
        completion::at(&self.view(file)?, point)
    }

    /// What `passgen show` prints of the name at `point`, with the place of that name.
    pub fn description(&self, file: &Path, point: Point) -> Option<(Place, String)> {
        let view = self.view(file)?;
        let (span, symbol) = view.symbol_at(point)?;
        Some((Place::of(&view.sources, span)?, view.describe(symbol)))
    }

    pub fn definition(&self, file: &Path, point: Point) -> Option<Place> {
        let view = self.view(file)?;
        Place::of(&view.sources, view.symbol_at(point)?.1.flag().span)
    }

    fn view(&self, file: &Path) -> Option<View> {
        let (session, loaded) = self.read(file, view::load)?;
        View::new(session.sources, loaded?, file)
    }

    /// Does `job` on the project if that has `file`, or else on the file alone. `None` if the file
    /// holds no definitions.
    fn read<T>(
        &self,
        file: &Path,
        job: impl Fn(&mut Session, &Request) -> T,
    ) -> Option<(Session, T)> {
        let run = |inputs| {
            let mut request = Request { inputs, ..self.project.clone() };
            request.include_folders.extend(self.databases.include_folders(file));
            let mut session = Session::default();
            session.diagnostics.policy.everywhere = self.levels.clone();
            for (path, text) in &self.drafts {
                session.sources.add_draft(path, text.clone());
            }
            let result = job(&mut session, &request);
            (session, result)
        };
        let whole = (!self.project.inputs.is_empty()).then(|| run(self.project.inputs.clone()));
        whole.filter(|(session, _)| session.sources.find(file).is_some()).or_else(|| {
            let alone = Input { path: file.to_owned(), group: None };
            has_definitions(file, &self.text(file)?).then(|| run(vec![alone]))
        })
    }

    fn text(&self, file: &Path) -> Option<String> {
        self.drafts.get(file).cloned().or_else(|| fs::read_to_string(file).ok())
    }
}

/// The one name of the file at `path`, which need not have been saved yet.
pub fn identity(path: &Path) -> PathBuf {
    let unsaved = || crate::source::real_folder(path).join(path.file_name().unwrap_or_default());
    path.canonicalize().unwrap_or_else(|_| unsaved())
}

/// An editor sends every file of a language, such as `Cargo.toml` or a dialect's operations.
fn has_definitions(file: &Path, text: &str) -> bool {
    match () {
        () if has_extension(file, "toml") => read::is_toml_of_definitions(text),
        () if has_extension(file, "td") => text.contains("Pass<") || text.contains("PassBase"),
        () => has_extension(file, "rs") && text.contains("passgen"),
    }
}
