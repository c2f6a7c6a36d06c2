//! Finds what a flag in pipeline text stands for: a project's own definition, one that it only
//! refers to, or one of MLIR's.

use std::collections::{HashMap, HashSet};

use super::Checked;
use crate::model::{Callee, Entry, Group};
use crate::upstream::passes;

/// What a flag stands for. [`Checked::item`] and its kin work on its options.
#[derive(Clone, Copy, Debug)]
pub struct Found<'a> {
    /// One of MLIR's own pipelines is a [`Callee::Pass`] here, since its steps are not known.
    pub callee: Callee<'a>,
    pub origin: Origin,
}

impl<'a> Found<'a> {
    pub fn entry(self) -> &'a Entry {
        self.callee.entry()
    }
}

/// Where a definition is from. Of two with one flag, the earlier kind wins.
#[derive(Clone, Copy, Debug)]
pub enum Origin {
    /// An input, which is generated.
    Own,
    /// A `--known` input, which is only referred to.
    Known,
    /// The built-in table.
    Mlir,
}

/// The position of each entry's group and of the entry in it, by current and former flag.
pub(super) type Positions = HashMap<String, (usize, usize)>;

impl Checked {
    /// The definition that has, or once had, this `flag`.
    pub fn find(&self, flag: &str) -> Option<Found<'_>> {
        if let Some(callee) = self.own(flag) {
            return Some(Found { callee, origin: Origin::Own });
        }
        if let Some(callee) = self.known.as_ref().and_then(|known| known.own(flag)) {
            return Some(Found { callee, origin: Origin::Known });
        }
        let built_in = passes::find(flag)?;
        Some(Found { callee: Callee::Pass(&built_in.pass), origin: Origin::Mlir })
    }

    /// Each current flag that [`Self::find`] knows, once, for suggestions.
    pub fn flags(&self) -> impl Iterator<Item = &str> {
        let defined = self.defined().map(|entry| entry.flag.as_str());
        let mut seen = HashSet::new();
        defined.chain(passes::flags()).filter(move |flag| seen.insert(*flag))
    }

    /// The project's own passes and pipelines, then the known ones.
    pub fn defined(&self) -> impl Iterator<Item = &Entry> {
        let models = [self].into_iter().chain(self.known.as_deref());
        models.flat_map(|model| model.entries()).map(|(_, entry)| entry)
    }

    /// The group of the project's own definition that has this `flag`.
    pub fn group_of(&self, flag: &str) -> Option<&Group> {
        let &(group, _) = self.positions.get_or_init(|| self.index()).get(flag)?;
        Some(&self.groups[group])
    }

    fn own(&self, flag: &str) -> Option<Callee<'_>> {
        let &(group, at) = self.positions.get_or_init(|| self.index()).get(flag)?;
        let Group { passes, pipelines, .. } = &self.groups[group];
        Some(
            passes
                .get(at)
                .map_or_else(|| Callee::Pipeline(&pipelines[at - passes.len()]), Callee::Pass),
        )
    }

    fn index(&self) -> Positions {
        let mut positions = Positions::new();
        for (group_at, group) in self.groups.iter().enumerate() {
            for (at, entry) in group.entries().enumerate() {
                for flag in entry.flags() {
                    positions.entry(flag.value.clone()).or_insert((group_at, at));
                }
            }
        }
        positions
    }
}
