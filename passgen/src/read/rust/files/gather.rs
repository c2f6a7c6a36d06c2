//! This module reads the loaded crates into documents, which are then lowered with those of TOML.

use std::collections::HashMap;
use std::path::Path;

use super::{Crates, Loader, Root};
use crate::diagnostic::Diagnostics;
use crate::model::{Model, names};
use crate::read::document::Document;
use crate::read::rust::{Definition, Kind, Reader};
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
        let mut roots = self.roots.clone();
        // An include takes the passes of a crate that is also an input.
        roots.sort_by_key(|root| root.document.is_none());
        // The crate of each item so far. Those of dependencies, which are loaded during the
        // reading, count only where they are named.
        let owners: Vec<_> =
            self.items.iter().map(|(_, module)| self.modules[*module].root).collect();

        let mut loader = Loader { crates: &mut self, sources };
        let mut reader = Reader::new(&mut loader, diagnostics);
        for id in 0..owners.len() {
            if let Some(Definition::Group(group)) = reader.read(id).as_deref() {
                model.compiled_prefixes.extend(group.c_prefix.clone());
                model
                    .groups_without_c_api
                    .extend(group.name.clone().filter(|_| group.c_prefix.is_none()));
            }
        }
        let read = reader.items_read();
        let (mut has_rest, mut included) = (HashMap::new(), Vec::new());
        for Root { input, module, document } in &roots {
            let mut ids = read.clone();
            ids.retain(|&id| owners.get(id).is_none_or(|owner| owner == module));
            if let Some(position) = *document {
                included.extend(ids.iter().filter_map(|&id| Some((id, reader.read(id)?))));
                if let Some(rest) = reader.hand_over_the_rest(ids) {
                    documents[position].root = rest;
                }
            } else {
                let name = input.group.clone().unwrap_or_else(|| group_name(&input.path));
                let is_made = reader.group_the_rest(&name, ids);
                model.groups_without_c_api.extend(is_made.then_some(name));
                has_rest.insert(&input.path, is_made);
            }
        }
        documents.extend(reader.take_documents(model));
        for (id, definition) in included {
            let (item, module) = &self.items[id];
            note_home(model, item.kind, &definition, &self.modules[*module].path);
        }

        if self.gaps.has_errors() {
            model.incomplete = true;
            for gap in self.gaps.sorted() {
                diagnostics.push(gap.clone());
            }
            return;
        }
        for Root { input, module, .. } in &roots {
            let path = input.path.display();
            if !owners.contains(module) {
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
}

/// Notes that a macro in the module `home` generates the Rust of `definition`.
fn note_home(model: &mut Model, kind: Kind, definition: &Definition, home: &str) {
    let expanded = &mut model.expanded;
    match definition {
        Definition::Enum(declared) => {
            expanded.enums.extend([(declared.name.clone(), home.to_owned())]);
        }
        Definition::Struct(entry) if kind.is_entry() => {
            expanded.entries.extend(entry.flag.clone().map(|flag| (flag, home.to_owned())));
        }
        Definition::Group(group) => expanded.groups.extend(group.name.clone()),
        Definition::Struct(_) => {}
    }
}

/// The default name of a group, from the file's name. For a name that says nothing, as in
/// `demo/src/lib.rs`, the nearest folder with a telling name is used.
fn group_name(path: &Path) -> String {
    let path = path.canonicalize().unwrap_or_default().with_extension("");
    let mut parts = path.iter().rev().map(|part| part.to_string_lossy());
    let name = parts.find(|part| !["lib", "main", "mod", "src"].contains(&&**part));
    names::pass_name(&name.unwrap_or_default())
}
