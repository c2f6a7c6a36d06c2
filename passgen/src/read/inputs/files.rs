//! Loads documents and what they include, each file once.

use std::collections::HashMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use super::stated::Stated;
#[cfg(not(feature = "attributes"))]
use super::without_rust::Crates;
use super::{Input, Request, ToolRun, toml};
use crate::diagnostic::Diagnostics;
use crate::limits;
use crate::model::Model;
use crate::read::document::{self, Data, Document, Fields, Node};
#[cfg(feature = "attributes")]
use crate::read::rust::files::Crates;
use crate::source::{FileId, Sources, Span, Text};

type Parse = fn(FileId, &str, &mut Diagnostics) -> Option<Node>;

pub struct Files<'a> {
    pub sources: &'a mut Sources,
    pub diagnostics: &'a mut Diagnostics,
    crates: Crates,
    /// Each after those that it includes.
    documents: Vec<Document>,
    /// The position in `documents` by canonical path, or `None` for a file that was unusable.
    loaded: HashMap<PathBuf, Option<usize>>,
    /// The canonical and the written path of each file whose includes are being loaded.
    loading: Vec<(PathBuf, PathBuf)>,
    incomplete: bool,
    include_folders: Vec<PathBuf>,
    /// What the documents so far name in `[[known]]`.
    pub stated: Vec<Stated>,
}

impl<'a> Files<'a> {
    pub fn new(
        request: &Request,
        sources: &'a mut Sources,
        diagnostics: &'a mut Diagnostics,
    ) -> Self {
        let crates = Crates::new(request.features.clone());
        let (documents, loaded, loading, incomplete, stated) = Default::default();
        let include_folders = request.include_folders.clone();
        Self {
            sources,
            diagnostics,
            crates,
            documents,
            loaded,
            loading,
            incomplete,
            include_folders,
            stated,
        }
    }

    /// Loads one input.
    pub fn add(&mut self, path: &Path, parse: Parse) {
        if let Some(position) = self.load(path, None, parse) {
            self.documents[position].is_input = true;
        }
    }

    /// Loads the snapshot of a tool, whose group may get another `name`.
    #[cfg(feature = "tool")]
    pub fn add_tool(&mut self, program: &Path, name: Option<&str>, run: &ToolRun) {
        let (text, parts) = match crate::read::tool::snapshot(&run.of(program), run.progress) {
            Ok(read) => read,
            Err(message) => {
                self.incomplete = true;
                self.diagnostics.error_in(program, message);
                return;
            }
        };
        parts.paths().for_each(|path| self.sources.add_watched(&path));
        let text = name.into_iter().fold(text, crate::read::tool::renamed);
        let file = self.sources.add_unsaved(&format!("tool:{}", program.display()), text);
        let root = super::json::parse(file, &self.sources.get(file).text, self.diagnostics);
        self.documents.extend(root.map(Fields::of).map(|root| Document {
            root,
            includes: Vec::new(),
            extends: None,
            is_input: true,
        }));
    }

    #[cfg(not(feature = "tool"))]
    pub fn add_tool(&mut self, program: &Path, _: Option<&str>, _: &ToolRun) {
        self.refuse(program, "it needs passgen's feature `tool`");
    }

    /// Loads a Rust file. For an include, `document` is the position of what stands for the file.
    pub fn add_rust(&mut self, input: &Input, document: Option<usize>) {
        self.crates.add(input, document, self.sources);
    }

    /// Reports an input that cannot be read.
    pub fn refuse(&mut self, path: &Path, reason: impl Display) {
        self.cannot_read(path, None, reason);
    }

    pub fn lower_into(mut self, model: &mut Model) {
        model.incomplete |= self.incomplete;
        self.crates.read_into(&mut self.documents, model, self.sources, self.diagnostics);
        document::lower(self.documents, model, self.diagnostics);
    }

    fn cannot_read(&mut self, path: &Path, include: Option<Span>, reason: impl Display) {
        self.sources.add_watched(path);
        self.diagnostics.cannot_read(path, include, reason);
    }

    fn load(&mut self, path: &Path, include: Option<Span>, parse: Parse) -> Option<usize> {
        let canonical = self
            .sources
            .identity(path)
            .map_err(|error| self.cannot_read(path, include, error))
            .ok()?;
        if let Some(&position) = self.loaded.get(&canonical) {
            return position;
        }
        if let Some(start) = self.loading.iter().position(|(open, _)| *open == canonical) {
            let cycle = self.loading[start..].iter().chain([&self.loading[start]]);
            let cycle: Vec<_> = cycle.map(|(_, path)| path.display().to_string()).collect();
            self.diagnostics
                .error_near(include, format!("includes form a cycle: {}", cycle.join(" -> ")))
                .help("move what the files share into a file of its own");
            return None;
        }
        if let Some(include) = include {
            limits::NESTING.admit(self.loading.len() + 1, include, self.diagnostics)?;
        }

        self.loading.push((canonical.clone(), path.to_owned()));
        let document = self.document(path, include, parse);
        self.loading.pop();
        let position = document.map(|document| {
            self.documents.push(document);
            self.documents.len() - 1
        });
        self.loaded.insert(canonical, position);
        position
    }

    fn document(&mut self, path: &Path, include: Option<Span>, parse: Parse) -> Option<Document> {
        if let Some(span) =
            include.filter(|_| path.extension().is_some_and(|ending| ending == "rs"))
        {
            // The document is filled once all Rust files have been loaded.
            self.add_rust(
                &Input { path: path.to_owned(), group: None },
                Some(self.documents.len()),
            );
            let root = Fields::of(span.holding(Data::Null));
            return Some(Document { root, includes: Vec::new(), extends: None, is_input: false });
        }
        let file = self.sources.load(path, include);
        let file = file.map_err(|error| self.cannot_read(path, include, error)).ok()?;
        let mut root = Fields::of(parse(file, &self.sources.get(file).text, self.diagnostics)?);
        let folder = path.parent().unwrap_or(path);
        for fields in root.tables("known") {
            let folders =
                [folder].into_iter().chain(self.include_folders.iter().map(PathBuf::as_path));
            let stated = Stated::read(fields, folders, self.diagnostics);
            self.incomplete |= stated.is_none();
            self.stated.extend(stated);
        }
        let mut follow = |name: Text| {
            let position = self.load(&folder.join(&*name), Some(name.span), toml::parse);
            self.incomplete |= position.is_none();
            Some(name.span.holding(position?))
        };
        let extends = root.text("extends").and_then(&mut follow);
        let includes = root.texts("include").into_iter().filter_map(follow).collect();
        Some(Document { root, includes, extends, is_input: false })
    }
}
