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
use crate::source::{FileId, Sources, Span, Spanned, Text};

pub const NEEDS_TABLEGEN: &str = "it needs passgen's feature `tablegen`";

pub type Parse = fn(FileId, &str, &mut Diagnostics) -> Option<Node>;

pub struct Files<'a> {
    request: &'a Request,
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
    /// Each TableGen file that a document names, with the position of what stands for it.
    tablegen: Vec<(Input, Spanned<FileId>, usize)>,
    /// What the documents so far name in `[[known]]`.
    pub stated: Vec<Stated>,
}

impl<'a> Files<'a> {
    pub fn new(
        request: &'a Request,
        sources: &'a mut Sources,
        diagnostics: &'a mut Diagnostics,
    ) -> Self {
        let crates = Crates::new(request.features.clone());
        let (documents, loaded, loading, incomplete, tablegen, stated) = Default::default();
        Self {
            request,
            sources,
            diagnostics,
            crates,
            documents,
            loaded,
            loading,
            incomplete,
            tablegen,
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
        self.documents.extend(root.map(|root| Document::alone(Fields::of(root), true)));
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

    /// Whether a document names the file at `path`, or is that file.
    pub fn has(&self, path: &Path) -> bool {
        self.sources.identity(path).is_ok_and(|real| self.loaded.contains_key(&real))
    }

    pub fn lower_into(mut self, model: &mut Model) {
        model.incomplete |= self.incomplete;
        #[cfg(feature = "tablegen")]
        for (input, file, position) in &self.tablegen {
            let (one, first) = ([(input, file.value)], model.groups.len());
            let request = Request { is_project: false, ..self.request.clone() };
            crate::read::tablegen::lift::lower(
                &one,
                &request,
                model,
                self.sources,
                self.diagnostics,
            );
            // The group belongs to the file that names it.
            self.documents[*position].lifted = model.groups.split_off(first).pop().map(|group| {
                crate::model::Group { name: file.span.holding(group.name.value), ..group }
            });
        }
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
        let (input, position) =
            (Input { path: path.to_owned(), group: None }, self.documents.len());
        // The document for Rust or TableGen is filled once all files have been loaded.
        let unfilled = |span: Span| Document::alone(Fields::of(span.holding(Data::Null)), false);
        if let Some(span) = include.filter(|_| path.extension().is_some_and(|it| it == "rs")) {
            self.add_rust(&input, Some(position));
            return Some(unfilled(span));
        }
        let file = self.sources.load(path, include);
        let file = file.map_err(|error| self.cannot_read(path, include, error)).ok()?;
        if let Some(span) = include.filter(|_| input.is_tablegen()) {
            if !cfg!(feature = "tablegen") {
                self.cannot_read(path, include, NEEDS_TABLEGEN);
                return None;
            }
            self.tablegen.push((input, span.holding(file), position));
            return Some(unfilled(span));
        }
        let mut root = Fields::of(parse(file, &self.sources.get(file).text, self.diagnostics)?);
        let folder = path.parent().unwrap_or(path);
        for fields in root.tables("known") {
            let folders = [folder]
                .into_iter()
                .chain(self.request.include_folders.iter().map(PathBuf::as_path));
            let stated = Stated::read(fields, folders, self.diagnostics);
            self.incomplete |= stated.is_none();
            self.stated.extend(stated);
        }
        let mut follow = |name: Text| {
            let position =
                self.load(&folder.join(&*name), Some(name.span), toml::parser(self.request));
            self.incomplete |= position.is_none();
            Some(name.span.holding(position?))
        };
        let extends = root.text("extends").and_then(&mut follow);
        let includes = root.texts("include").into_iter().filter_map(follow).collect();
        Some(Document { includes, extends, ..Document::alone(root, false) })
    }
}
