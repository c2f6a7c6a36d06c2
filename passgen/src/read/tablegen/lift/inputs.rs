//! Reads each TableGen input as one group.

use std::collections::HashSet;
use std::mem::take;

use super::project::{self, PassFile};
use super::{Lifter, TypeIndex, directives, group_name::group_name, ods};
use crate::diagnostic::{Diagnostics, Lint};
use crate::model::Model;
use crate::read::tablegen::{Extent, Reader};
use crate::read::{Input, Request};
use crate::source::{FileId, Sources, Span};

/// Adds a group to `model` for each of the `inputs`, with their `request`'s `-I` and `-D`.
pub fn lower(
    inputs: &[(&Input, FileId)],
    request: &Request,
    model: &mut Model,
    sources: &mut Sources,
    diagnostics: &mut Diagnostics,
) {
    let known_folders = request.known.iter().map(|known| &known.path).filter(|path| path.is_dir());
    let folders = request.include_folders.iter().chain(known_folders).cloned().collect();
    let mut reader = Reader::new(folders, request.defines.clone());
    reader.ods.takes_libraries = request.is_known;
    let is_whole = request.checks_libraries || request.is_known;
    let extent = if is_whole { Extent::Whole } else { Extent::Needed };
    let (mut files, mut failures) = (Vec::new(), Vec::new());
    let mut seen = HashSet::new();
    for &(input, file) in inputs {
        let name = match &input.group {
            Some(name) => name.clone(),
            None if input.is_standard_input() => "Input".to_owned(),
            None => group_name(&input.path),
        };
        if inputs.len() > 1 && !seen.insert((input.path.canonicalize().ok(), name.clone())) {
            continue;
        }
        let mut apart = Diagnostics::default();
        let found = if request.is_known { &mut apart } else { &mut *diagnostics };
        match reader.read_loaded(file, extent, sources, found) {
            Some(mut records) => {
                for record in &mut records {
                    if request.skips_descriptions {
                        record.description.value.clear();
                    }
                    if request.skips_options {
                        record.options.clear();
                    }
                    record.refuse_lost_bytes(sources, diagnostics);
                }
                files.push(PassFile {
                    file,
                    group: name,
                    is_named: input.group.is_some(),
                    records,
                });
            }
            None if request.is_known => failures.push((file, apart)),
            None => model.incomplete = true,
        }
    }
    report_known(&failures, &reader, sources, diagnostics);
    if request.is_import {
        for branch in reader.left_out() {
            let help = "TOML has no conditions: choose the branch with `-D`, or move it to a file of its own and import that";
            diagnostics.warning(Lint::LeftOut, branch, "this branch is not imported").help(help);
        }
    }
    ods::lift(take(&mut reader.ods), model);
    if request.memory.is_none() {
        reader.leak();
    }
    if request.is_project && inputs.len() + model.groups.len() > 1 {
        project::merge(&mut files, model, sources);
    }
    let (types, first) = (TypeIndex::of(model), model.groups.len());
    let mut lifter = Lifter { sources, model, types, reserved: HashSet::new() };
    for PassFile { file, group, records, .. } in files {
        lifter.group(Span::new(file, 0..0).holding(group), records);
    }
    directives::apply(&mut model.groups[first..], sources, diagnostics);
}

/// Reports the first error of each known file that failed, unless another file includes it with
/// success. Many files of a project are only meant to be included.
fn report_known(
    failures: &[(FileId, Diagnostics)],
    reader: &Reader,
    sources: &Sources,
    diagnostics: &mut Diagnostics,
) {
    if failures.is_empty() {
        return;
    }
    let identity = |file: &FileId| sources.identity(&sources.get(*file).path).ok();
    let sound: HashSet<_> = reader.sound_files.iter().map(identity).collect();
    for (_, found) in failures.iter().filter(|(file, _)| !sound.contains(&identity(file))) {
        if let Some(error) = found.sorted().into_iter().find(|found| found.is_error()) {
            diagnostics.push(error.clone());
        }
    }
}
