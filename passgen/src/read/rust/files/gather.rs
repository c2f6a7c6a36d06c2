//! This module reads the loaded crates into documents, which are then lowered with those of TOML.

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

use super::{Crates, Root, manifest, modules};
use crate::diagnostic::Diagnostics;
use crate::model::{Model, names};
use crate::read::Input;
use crate::read::document::Document;
use crate::read::rust::{Definition, ItemId, Kind, Reader};
use crate::source::Sources;

impl Crates {
    /// Appends the definitions to `documents`, and fills each document that stands for an include.
    pub fn read_into(
        mut self,
        documents: &mut Vec<Document>,
        model: &mut Model,
        sources: &mut Sources,
        diagnostics: &mut Diagnostics,
    ) {
        // The items of a dependency, which come after these, count only where they are named.
        let own = 0..self.items.len();
        self.load_dependencies(&own, sources, diagnostics);
        model.incomplete |= self.has_gaps;
        let (mut roots, is_whole) = (std::mem::take(&mut self.roots), !self.has_gaps);
        // An include takes the passes of a crate that is also an input.
        roots.sort_by_key(|root| root.document.is_none());
        let places: Vec<_> = (self.items.iter())
            .map(|(item, module)| {
                (item.kind, self.modules[*module].root, self.modules[*module].path.clone())
            })
            .collect();

        let mut reader = Reader::new(&mut self, diagnostics);
        for id in own.clone() {
            if let Some(Definition::Group(group)) = reader.read(id).as_deref() {
                model.compiled_prefixes.extend(group.c_prefix.clone());
                model
                    .groups_without_c_api
                    .extend(group.name.clone().filter(|_| group.c_prefix.is_none()));
            }
        }
        let read = reader.items_read();
        let mut has_rest = HashMap::new();
        for Root { input, module, document } in &roots {
            let ids =
                read.iter().copied().filter(|&id| places[id].1 == *module || !own.contains(&id));
            let ids: Vec<_> = ids.collect();
            if let Some(position) = *document {
                for &id in &ids {
                    let (kind, _, home) = &places[id];
                    note_home(model, *kind, reader.read(id).as_deref(), home);
                }
                if let Some(rest) = reader.hand_over_the_rest(ids) {
                    documents[position].root = rest;
                }
            } else {
                let name = name_of(input);
                let is_made = reader.group_the_rest(&name, ids);
                model.groups_without_c_api.extend(is_made.then_some(name));
                has_rest.insert(&input.path, is_made);
            }
        }
        documents.extend(reader.take_documents(model));

        for Root { input, module, .. } in roots.iter().filter(|_| is_whole) {
            let path = input.path.display();
            if !places.iter().any(|(_, root, _)| root == module) {
                diagnostics.error_in(&input.path, format!("`{path}` defines nothing for passgen")).help(
                    "it looks for `#[pass]`, `#[pipeline]`, `PassOptions`, `OptionEnum` and `pass_group!`",
                );
            } else if let (Some(name), Some(false)) = (&input.group, has_rest.get(&input.path)) {
                diagnostics
                    .error_in(&input.path, format!("`{path}` has no pass for the group `{name}`"))
                    .help("`NAME=` names the passes that are in no `pass_group!`: leave it out");
            }
        }
    }

    /// Loads each crate that a definition's paths lead into. A trial reading finds those paths.
    fn load_dependencies(
        &mut self,
        own: &Range<ItemId>,
        sources: &mut Sources,
        diagnostics: &mut Diagnostics,
    ) {
        loop {
            let mut ignored = Diagnostics::default();
            let mut reader = Reader::new(self, &mut ignored);
            own.clone().for_each(|id| drop(reader.read(id)));
            let mut has_grown = false;
            for (root, name) in self.wanted.take() {
                let file = sources.get(self.modules[root].file).path.clone();
                let found = match manifest::library(&file, &name) {
                    Some(library) => {
                        modules::load(self, &library, Some(&name), sources, diagnostics)
                    }
                    None => self.input_called(&name),
                };
                has_grown |= found.is_some();
                self.dependencies.insert((root, name), found);
            }
            if !has_grown {
                return;
            }
        }
    }

    fn input_called(&self, name: &str) -> Option<usize> {
        let is_called =
            |root: &&Root| manifest::crate_name(&root.input.path).as_deref() == Some(name);
        self.roots.iter().find(is_called).map(|root| root.module)
    }
}

/// Notes that a macro in the module `home` generates the Rust of `definition`.
fn note_home(model: &mut Model, kind: Kind, definition: Option<&Definition>, home: &str) {
    let expanded = &mut model.expanded;
    match definition {
        Some(Definition::Enum(declared)) => {
            expanded.enums.extend([(declared.name.clone(), home.to_owned())]);
        }
        Some(Definition::Struct(entry)) if kind.is_entry() => {
            expanded.entries.extend(entry.flag.clone().map(|flag| (flag, home.to_owned())));
        }
        Some(Definition::Group(group)) => expanded.groups.extend(group.name.clone()),
        _ => {}
    }
}

fn name_of(input: &Input) -> String {
    input.group.clone().unwrap_or_else(|| group_name(&input.path))
}

/// The default name of a group, from the file's name. For a name that says nothing, as in
/// `demo/src/lib.rs`, the nearest folder with a telling name is used.
fn group_name(path: &Path) -> String {
    let path = path.canonicalize().unwrap_or_default().with_extension("");
    let mut parts = path.iter().rev().map(|part| part.to_string_lossy());
    let name = parts.find(|part| !["lib", "main", "mod", "src"].contains(&&**part));
    names::pass_name(&name.unwrap_or_default())
}
