//! Reads the definitions that a run refers to and does not generate, which `--known` and `[[known]]`
//! name.
//!
//! A folder is usually another project's whole tree, so a file in it that does not read is only a
//! warning, and the rest is used.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::mem::take;
use std::path::{Path, PathBuf};

use super::files::Files;
use super::stated::{self, Stated};
use super::tools::Told;
use super::{Input, Request};
use crate::cpp_text;
use crate::diagnostic::{Diagnostic, Diagnostics, Lint, Severity};
use crate::model::{Anchor, Catalog, Group, Model};
use crate::source::Sources;
use crate::upstream::classes::{Classes, Unnamed};

/// How many more unreadable files the warning names.
const MOST_NAMED: usize = 10;

/// The files that `known` inputs stand for.
pub fn files_of(known: &[Input], sources: &mut Sources) -> Vec<Input> {
    let (mut inputs, mut visited) = (Vec::new(), HashSet::new());
    for input in known {
        if input.path.is_dir() {
            // A build that watches the folder notices new files too.
            sources.add_watched(&input.path);
            add_files_below(&input.path, &mut inputs, &mut visited);
        } else {
            inputs.push(input.clone());
        }
    }
    inputs
}

/// A model that has nothing of its own yet. It knows the `known` inputs and the `opt` of `request`,
/// and what the other inputs have `stated`.
pub fn read(
    request: &Request,
    stated: &[Stated],
    sources: &mut Sources,
    diagnostics: &mut Diagnostics,
) -> (Model, Option<Told>) {
    let stated_known: Vec<_> = stated.iter().map(|it| it.path.clone()).collect();
    let in_files = stated_known.iter().map(|path| Input { path: path.clone(), group: None });
    let named: Vec<_> = request.known.iter().cloned().chain(in_files).collect();
    let inputs = files_of(&named, sources);
    let known_request = Request {
        inputs,
        include_folders: request.include_folders.clone(),
        defines: request.defines.clone(),
        known: named.clone(),
        tool_run: request.tool_run.clone(),
        memory: request.memory.clone(),
        is_known: true,
        skips_descriptions: true,
        ..Request::default()
    };
    let mut found = Diagnostics::default();
    let read = super::read_inputs(&known_request, sources, &mut found);
    let mut known = read.model;
    report(&found, &named, sources, diagnostics);
    stated::place(&mut known, &[&read.stated, stated].concat(), sources);

    let mut catalog = take(&mut known.catalog);
    catalog.dialects.extend(known.dialects.iter().cloned());
    catalog.anchors.extend(known.anchors.iter().cloned());
    name_classes(&mut known.groups, &catalog);
    known.has_mlir_files = has_mlir_files(&known, &named, sources);

    let told = request.opt.as_ref().and_then(|program| {
        let mut files = Files::new(request, sources, diagnostics);
        files.add_tool(program, None, &request.tool_run);
        let mut of_opt = Model::default();
        files.lower_into(&mut of_opt);
        Told::take_all(&mut of_opt).pop()
    });
    if let Some(told) = &told {
        told.add_to(&mut known, request.opt_scope);
    }
    let model = Model {
        catalog,
        stated_known,
        has_mlir_files: known.has_mlir_files,
        opt: told.as_ref().map(Told::as_opt),
        known: Some(Box::new(known)),
        ..Model::default()
    };
    (model, told)
}

/// Whether a folder among `inputs` has all of MLIR's pass files. It is taken to if it has a pass of
/// `Transforms/Passes.td` and one of `Conversion/Passes.td`, which every release has had.
fn has_mlir_files(known: &Model, inputs: &[Input], sources: &Sources) -> bool {
    let has = |folder: &Path, flag: &str| {
        let mut passes = known.passes().filter(|(group, _)| group.has_own_namespace);
        passes.any(|(_, pass)| {
            pass.flag.value == flag && sources.get(pass.flag.span.file).path.starts_with(folder)
        })
    };
    let mut folders = inputs.iter().map(|input| &input.path).filter(|path| path.is_dir());
    folders.any(|folder| has(folder, "canonicalize") && has(folder, "reconcile-unrealized-casts"))
}

/// Hidden files and folders are left out. `visited` ends a cycle of links.
fn add_files_below(folder: &Path, inputs: &mut Vec<Input>, visited: &mut HashSet<PathBuf>) {
    if !folder.canonicalize().is_ok_and(|real| visited.insert(real)) {
        return;
    }
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let shown = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    for path in shown.map(|entry| entry.path()).collect::<BTreeSet<_>>() {
        let input = Input { path, group: None };
        if input.path.is_dir() {
            add_files_below(&input.path, inputs, visited);
        } else if matches!(input.extension().as_deref(), Some("td" | "toml")) {
            inputs.push(input);
        }
    }
}

/// Passes on the errors in files that the user named, and makes one warning of all the others.
fn report(found: &Diagnostics, known: &[Input], sources: &Sources, diagnostics: &mut Diagnostics) {
    let paths = known.iter().map(|input| input.program().unwrap_or(&input.path));
    let files: Vec<_> = paths.zip(known).filter(|(_, input)| !input.path.is_dir()).collect();
    let path_of = |error: &Diagnostic| error.span.map(|span| &sources.get(span.file).path);
    let is_named = |error: &&Diagnostic| {
        let path = path_of(error).or(error.file.as_ref());
        files.len() == known.len()
            || path.is_some_and(|path| files.iter().any(|(file, _)| file == path))
    };
    let errors = found.sorted().into_iter().filter(|found| found.is_error());
    let (fatal, others): (Vec<_>, Vec<_>) = errors.partition(is_named);
    for error in fatal {
        diagnostics.push(error.clone());
    }

    let Some(&first) = others.first() else { return };
    let mut message =
        format!("a known file does not read, so its definitions may be missing: {}", first.message);
    let rest =
        others.iter().filter(|error| error.span.is_none() || path_of(error) != path_of(first));
    let rest = rest.filter(|error| **error != first).map(|error| {
        path_of(error).map_or(error.message.clone(), |path| format!("`{}`", path.display()))
    });
    let rest: Vec<_> = rest.collect::<BTreeSet<_>>().into_iter().collect();
    if !rest.is_empty() {
        let named = rest[..rest.len().min(MOST_NAMED)].join(", ");
        let more = if rest.len() > MOST_NAMED { ", …" } else { "" };
        message = format!("{message}; likewise {} more: {named}{more}", rest.len());
    }
    let severity = Severity::Warning(Lint::UnreadableKnown);
    diagnostics.push(Diagnostic { severity, message, ..first.clone() });
}

/// Gives the passes of `groups` the names that the `catalog` has for their C++ classes.
/// A TOML file has only classes if it was imported while their names were not known.
pub fn name_classes(groups: &mut [Group], catalog: &Catalog) {
    let names = &Model { catalog: catalog.clone(), ..Model::default() };
    for pass in groups.iter_mut().flat_map(|group| &mut group.passes) {
        if let Some(Unnamed::Class(class)) = Unnamed::anchor_of(pass)
            && let Some(name) = Classes::of_anchors(names).name(class)
            && let Some(base) = pass.cpp.base.as_ref().filter(|_| name.contains('.'))
        {
            pass.entry.anchor = Anchor::Operation(base.span.holding(name.to_owned()));
        }
        for entry in pass.cpp.dialects.iter().flatten() {
            let classes = cpp_text::classes(entry);
            for name in classes.filter_map(|class| Classes::of_dialects(names).name(class)) {
                if pass.dialects.iter().all(|listed| listed.value != name) {
                    pass.dialects.push(entry.span.holding(name.to_owned()));
                }
            }
        }
    }
}
