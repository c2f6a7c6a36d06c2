//! Reads each TableGen input as one group.

use std::collections::HashSet;
use std::io;

use super::project::{self, PassFile};
use super::{TypeIndex, directives, group_name::group_name, lift};
use crate::diagnostic::Diagnostics;
use crate::model::Model;
use crate::read::tablegen::{Extent, Reader};
use crate::read::{Input, Request};
use crate::source::{FileId, SourceFile, Sources, Span};

/// Opens an input, in its turn among those of all formats.
pub fn load(input: &Input, sources: &mut Sources) -> io::Result<FileId> {
    if !input.is_standard_input() {
        return sources.load(&input.path, None);
    }
    let text = sources.read_text(io::stdin(), 0)?;
    Ok(sources.add(SourceFile { path: "<stdin>".into(), text, included_at: None }))
}

/// Adds a group to `model` for each of the `inputs`, with their `request`'s `-I` and `-D`.
pub fn lower(
    inputs: &[(&Input, FileId)],
    request: &Request,
    model: &mut Model,
    sources: &mut Sources,
    diagnostics: &mut Diagnostics,
) {
    let mut reader = Reader::new(request.include_folders.clone(), request.defines.clone());
    let extent = if request.checks_libraries { Extent::Whole } else { Extent::Needed };
    let mut files = Vec::new();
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
        match reader.read_loaded(file, extent, sources, diagnostics) {
            Some(mut records) => {
                for record in &mut records {
                    if request.skips_descriptions {
                        record.description.value.clear();
                    }
                    if request.skips_options {
                        record.options.clear();
                    }
                }
                files.push(PassFile {
                    file,
                    group: name,
                    is_named: input.group.is_some(),
                    records,
                });
            }
            None => model.incomplete = true,
        }
    }
    if request.is_project && inputs.len() + model.groups.len() > 1 {
        project::merge(&mut files, model, sources);
    }
    let (mut types, first) = (TypeIndex::of(model), model.groups.len());
    for PassFile { file, group, records, .. } in files {
        lift(Span::new(file, 0..0).holding(group), records, sources, model, &mut types);
    }
    directives::apply(&mut model.groups[first..], sources, diagnostics);
}
