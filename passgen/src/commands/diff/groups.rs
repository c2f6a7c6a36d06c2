//! Changes to groups.

use std::collections::{HashMap, HashSet};

use super::Comparison;
use super::change::Caller;
use crate::model::Group;
use crate::targets::cpp::names as cpp;
use crate::targets::markdown::text::code;
use crate::targets::rust::names as rust;

impl Comparison<'_> {
    pub(super) fn groups(&mut self) {
        let (old, new) = (self.old, self.new);
        let old_names: HashSet<_> = old.groups.iter().flat_map(Group::names).collect();
        let owners = new.groups.iter().flat_map(|group| group.names().map(move |it| (it, group)));
        let owners: HashMap<_, _> = owners.collect();
        let is_added = |group: &&Group| !group.names().any(|name| old_names.contains(name));
        let mut added: Vec<_> = new.groups.iter().filter(is_added).collect();
        for (group, name) in old.groups.iter().flat_map(|it| it.names().map(move |name| (it, name)))
        {
            let shares_a_pass = |new: &&Group| {
                group
                    .passes
                    .first()
                    .is_some_and(|it| new.passes.iter().any(|new| new.flag == it.flag))
            };
            let (heir, verb) = match owners.get(name) {
                Some(owner) if owner.name == *name || *name != group.name => continue,
                Some(owner) => (Some(*owner), "renamed"),
                None => (
                    added.iter().position(shares_a_pass).map(|at| added.remove(at)),
                    "probably renamed",
                ),
            };
            let Some(heir) = heir else {
                let symbols = self.group_symbols(name);
                let change = self.changed(format!("Group {} was removed.", code(name)));
                for (caller, symbol) in symbols {
                    change.drops(caller, &symbol);
                }
                continue;
            };
            let symbols = self.group_symbols(name).into_iter().zip(self.group_symbols(&heir.name));
            let change =
                self.changed(format!("Group {} was {verb} to {}.", code(name), code(&heir.name)));
            for ((caller, before), (_, after)) in symbols {
                change.renames(caller, [before, after], heir.former_names.contains(name));
            }
            change.suggest_former("former-names", &heir.former_names, name);
        }
        for group in added {
            self.added(format!("Group {} was added.", code(&group.name)));
        }
    }

    fn group_symbols(&self, name: &str) -> [(Caller, String); 3] {
        [
            (Caller::Rust, rust::GroupNames::of(name).register),
            (Caller::C, self.c_names(name).register()),
            (Caller::Cpp, cpp::register_group(name)),
        ]
    }
}
