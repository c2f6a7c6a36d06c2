//! Gathers the passes of all documents into groups.

use std::collections::HashMap;
use std::mem;

use super::declarations::{update_levels, update_summary};
use super::passes::{InheritedEntries, implementation};
use super::{Document, Fields, Lowering};
use crate::limits::Copies;
use crate::model::{Group, Implementation, ToolFacts};
use crate::read::prose::dedent;
use crate::source::Text;

/// What is known of each document while they are gathered.
struct Gathering {
    documents: Vec<Document>,
    /// The group of each document so far, with its default implementation.
    groups: Vec<Option<(Group, Implementation)>>,
    /// The group that took the passes of a document with no group of its own.
    taken_by: HashMap<usize, Text>,
}

impl Lowering<'_> {
    pub(super) fn groups(&mut self, documents: Vec<Document>) {
        let mut all = Gathering { documents, groups: Vec::new(), taken_by: HashMap::new() };
        let mut is_base = vec![false; all.documents.len()];
        for position in 0..all.documents.len() {
            if self.copies.is_spent() {
                return;
            }
            self.snapshot_groups(&mut all.documents[position].root);
            let group = self.group(&mut all, position);
            all.groups.push(group);
            all.documents[position].extends.inspect(|base| is_base[base.value] = true);
        }
        for ((document, group), is_base) in all.documents.iter_mut().zip(all.groups).zip(is_base) {
            if document.is_input || !is_base {
                self.model.groups.extend(group.map(|(group, _)| group));
            }
            self.strays(&mut document.root);
        }
    }

    fn snapshot_groups(&mut self, root: &mut Fields) {
        for mut fields in root.tables("groups") {
            let Some(mut group) = fields.text("name").map(Group::new) else { continue };
            describe(&mut group, &mut fields);
            self.passes(
                &mut fields,
                Implementation::Mlir,
                &mut group,
                &mut InheritedEntries::default(),
            );
            self.share_former_names(&mut group);
            if fields.key("tool").is_some() {
                group.tool = Some(tool_facts(fields.table("tool")));
                group.entries_mut().for_each(|entry| entry.is_from_tool = true);
            }
            self.model.groups.push(group);
        }
    }

    fn group(&mut self, all: &mut Gathering, position: usize) -> Option<(Group, Implementation)> {
        let document = &mut all.documents[position];
        if let Some(group) = document.lifted.take() {
            return Some((group, Implementation::Mlir));
        }
        let base =
            document.extends.and_then(|base| Some((base.span, all.groups[base.value].as_ref()?)));
        if let Some((span, base)) = base {
            self.copies.add(Copies::size(base), span, self.diagnostics)?;
        }
        let base = base.map(|(_, base)| base.clone());
        if let (Some(extends), None, false) = (document.extends, &base, self.model.incomplete) {
            self.diagnostics
                .error(extends.span, "this file has no group to extend")
                .help("to share its declarations, list it in `include`");
        }
        let declared = document.root.key("group");
        let mut fields = document.root.table("group");
        let (mut group, inherited) = match (base, fields.text("name")) {
            (Some(base), None) => base,
            (Some((base, default)), Some(name)) => (Group { name, ..base }, default),
            (None, Some(name)) => (Group::new(name), Implementation::Mlir),
            // Its name was reported as missing; its passes can still be checked.
            (None, None) => {
                (Group::new(declared?.holding(format!("Unnamed{position}"))), Implementation::Mlir)
            }
        };
        describe(&mut group, &mut fields);
        let default = implementation(&mut fields).unwrap_or(inherited);

        let mut inherited = InheritedEntries::of(&group);
        self.gather(all, position, &mut group, default, &mut inherited);
        inherited.drop_removed(&mut group);
        self.share_former_names(&mut group);
        Some((group, default))
    }

    /// Adds a document's passes, after those of the files with no group that it includes.
    fn gather(
        &mut self,
        all: &mut Gathering,
        position: usize,
        group: &mut Group,
        default: Implementation,
        inherited: &mut InheritedEntries,
    ) {
        for include in mem::take(&mut all.documents[position].includes) {
            match all.taken_by.get(&include.value) {
                _ if all.groups[include.value].is_some() => {}
                Some(other) if other.span != group.name.span => {
                    self.diagnostics
                        .error(include.span, format!("this file's passes are in `{other}` already"))
                        .help("move what both groups need into a file that has no passes");
                }
                _ => self.gather(all, include.value, group, default, inherited),
            }
        }
        let root = &mut all.documents[position].root;
        if root.key("pass").or(root.key("pipeline")).is_some() {
            all.taken_by.insert(position, group.name.clone());
        }
        self.passes(root, default, group, inherited);
    }

    /// Reports passes that no group took.
    fn strays(&mut self, root: &mut Fields) {
        let Some(span) = ["pass", "pipeline", "removed"].iter().find_map(|key| root.key(key))
        else {
            return;
        };
        if !self.model.incomplete {
            self.diagnostics
                .error(span, "these passes belong to no group")
                .help("add `[group]` with a `name`, or include this file from one that has it");
        }
        // In a group of their own, so that their other mistakes are found in the same run.
        let mut group = Group::new(span.holding(format!("Stray{}", self.model.groups.len())));
        self.passes(root, Implementation::Mlir, &mut group, &mut InheritedEntries::default());
        self.model.groups.push(group);
    }

    /// The passes of a group that was renamed have all moved.
    fn share_former_names(&mut self, group: &mut Group) {
        let names = group.former_names.clone();
        let size = Copies::size(&names).saturating_mul(group.entries().count());
        if self.copies.add(size, group.name.span, self.diagnostics).is_none() {
            return;
        }
        for entry in group.entries_mut() {
            let missing = names.iter().filter(|name| !entry.former_groups.contains(name));
            entry.former_groups.extend(missing.cloned().collect::<Vec<_>>());
        }
    }
}

fn describe(group: &mut Group, fields: &mut Fields) {
    update_levels(&mut group.levels, fields);
    group.former_names.extend(fields.texts("former-names"));
    update_summary(&mut group.summary, fields);
    if let Some(description) = fields.text("description") {
        group.description = dedent(&description);
    }
}

fn tool_facts(mut fields: Fields) -> ToolFacts {
    let set = |fields: &mut Fields, key: &str| {
        fields.texts(key).into_iter().map(|text| text.value).collect()
    };
    let mut nests = fields.table("nests");
    let operations: Vec<_> = nests.keys().map(ToString::to_string).collect();
    let around = operations.into_iter().map(|name| (set(&mut nests, &name), name));
    ToolFacts {
        nests: around.map(|(around, name)| (name, around)).collect(),
        program: fields.string("program"),
        dialects: set(&mut fields, "dialects"),
        other_flags: set(&mut fields, "other-flags"),
    }
}
