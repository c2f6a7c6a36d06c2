//! Changes to groups.

use std::collections::{HashMap, HashSet};

use super::Comparison;
use crate::model::Group;
use crate::source::Text;
use crate::targets::markdown::text::code;
use crate::views::callers::Subject;

impl Comparison<'_> {
    pub(super) fn groups(&mut self) {
        let (old, new) = (self.old, self.new);
        let old_names: HashSet<_> = old.groups.iter().flat_map(Group::names).collect();
        let owners: HashMap<_, _> = by_name(&new.groups).collect();
        let is_added = |group: &&Group| !group.names().any(|name| old_names.contains(name));
        let mut added: Vec<_> = new.groups.iter().filter(is_added).collect();
        for (name, group) in by_name(&old.groups) {
            let has_first_pass = |candidate: &&Group| {
                let first = group.entries().next().map(|entry| &entry.flag);
                candidate.entries().any(|entry| Some(&entry.flag) == first)
            };
            let (successor, verb) = match owners.get(name) {
                Some(owner) if owner.name == *name || *name != group.name => continue,
                Some(owner) => (Some(*owner), "renamed"),
                None => (
                    added.iter().position(has_first_pass).map(|at| added.remove(at)),
                    "probably renamed",
                ),
            };
            let Some(successor) = successor else {
                let symbols = self.symbols(Subject::Group(name));
                self.changed(format!("Group {} was removed.", code(name))).drops(symbols);
                continue;
            };
            let renames = self.renames(Subject::Group(name), Subject::Group(&successor.name));
            self.changed(format!("Group {} was {verb} to {}.", code(name), code(&successor.name)))
                .renames(renames, successor.former_names.contains(name))
                .suggest_former("former-names", &successor.former_names, name);
        }
        for group in added {
            self.added(format!("Group {} was added.", code(&group.name)));
        }
    }
}

/// Each group under its name and under each former name.
fn by_name(groups: &[Group]) -> impl Iterator<Item = (&Text, &Group)> {
    groups.iter().flat_map(|group| group.names().map(move |name| (name, group)))
}
