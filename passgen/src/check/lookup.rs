//! Finds what a flag in pipeline text stands for: a project's own definition, one that it only
//! refers to, or one of MLIR's.

use std::collections::{HashMap, HashSet};

use super::Checked;
use crate::model::Pass;
use crate::upstream::passes::{self, BuiltIn};

/// What a flag stands for. [`Checked::item`] and its kin work on its options.
#[derive(Clone, Copy, Debug)]
pub struct Found<'a> {
    pub pass: &'a Pass,
    pub origin: Origin,
}

/// Where a definition is from. Of two with one flag, the earlier kind wins.
#[derive(Clone, Copy, Debug)]
pub enum Origin {
    /// An input, which is generated.
    Own,
    /// A `--known` input, which is only referred to.
    Known,
    /// The built-in table.
    Mlir(&'static BuiltIn),
}

/// The position of each pass's group and of the pass in it, by current and former flag.
pub(super) type Positions = HashMap<String, (usize, usize)>;

impl Checked {
    /// The definition that has, or once had, this `flag`.
    pub fn find(&self, flag: &str) -> Option<Found<'_>> {
        if let Some(pass) = self.own(flag) {
            return Some(Found { pass, origin: Origin::Own });
        }
        if let Some(pass) = self.known.as_ref().and_then(|known| known.own(flag)) {
            return Some(Found { pass, origin: Origin::Known });
        }
        let built_in = passes::find(flag)?;
        Some(Found { pass: &built_in.pass, origin: Origin::Mlir(built_in) })
    }

    /// Each current flag that [`Self::find`] knows, once, for suggestions.
    pub fn flags(&self) -> impl Iterator<Item = &str> {
        let models = [self].into_iter().chain(self.known.as_deref());
        let defined = models.flat_map(|model| model.passes()).map(|(_, pass)| pass.flag.as_str());
        let mut seen = HashSet::new();
        defined.chain(passes::flags()).filter(move |flag| seen.insert(*flag))
    }

    fn own(&self, flag: &str) -> Option<&Pass> {
        let &(group, pass) = self.positions.get_or_init(|| self.index()).get(flag)?;
        Some(&self.groups[group].passes[pass])
    }

    fn index(&self) -> Positions {
        let mut positions = Positions::new();
        for (group_at, group) in self.groups.iter().enumerate() {
            for (at, pass) in group.passes.iter().enumerate() {
                for flag in pass.flags() {
                    positions.entry(flag.value.clone()).or_insert((group_at, at));
                }
            }
        }
        positions
    }
}
