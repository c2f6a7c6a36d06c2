//! Decides which new entry, option or enum value continues which old one.

use std::collections::{HashMap, HashSet};

use passgen_runtime::suggest;

use super::entries::Placed;
use crate::model::{EnumValue, History, OptionDef, Removed};
use crate::source::Text;

/// Above this many candidate pairs, looking for similar flags takes too long to be worth it.
const MOST_GUESSES: usize = 1_000_000;

/// An item that pipeline text names by a flag.
pub trait Flagged: Copy {
    fn flag(&self) -> &Text;
    fn name(&self) -> &Text;
    fn prose(&self) -> &str;
    fn history(&self) -> &History;

    /// Whether a similar flag is enough to conclude that `other` is this item, renamed.
    fn is_alike(&self, _other: &Self) -> bool {
        true
    }
}

pub struct Pairing<T> {
    /// Each old item, in order, with the new one that continues it.
    pub old: Vec<(T, Option<T>)>,
    pub added: Vec<T>,
}

/// Pairs by flag, then by former flag. What is left, and not declared as `removed`, was probably
/// renamed if it keeps its name or its prose, or has a similar flag.
pub fn pair<'a, T: Flagged>(
    old: &[T],
    new: &[T],
    removed: impl IntoIterator<Item = &'a Removed>,
) -> Pairing<T> {
    let mut pairs =
        Pairs { partners: vec![None; old.len()], is_taken: vec![false; new.len()], old, new };
    let all = |_: &T| true;
    pairs.by_key(all, |old| old.flag(), |new| vec![new.flag()]);
    pairs.by_key(
        all,
        |old| old.flag(),
        |new| new.history().former_flags.iter().map(|flag| flag.as_str()).collect(),
    );

    let removed: HashSet<_> = removed.into_iter().map(|removal| &removal.flag).collect();
    let may_be_renamed = |old: &T| !removed.contains(old.flag());
    pairs.by_key(may_be_renamed, |old| old.name(), |new| vec![new.name()]);
    pairs.by_key(may_be_renamed, |old| old.prose(), |new| vec![new.prose()]);
    pairs.by_similar_flag(may_be_renamed);

    Pairing {
        added: pairs.unpaired_new().map(|(_, item)| *item).collect(),
        old: old
            .iter()
            .zip(pairs.partners)
            .map(|(item, at)| (*item, at.map(|at| new[at])))
            .collect(),
    }
}

struct Pairs<'a, T> {
    old: &'a [T],
    new: &'a [T],
    /// For each old item, the position of its new one.
    partners: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

impl<'a, T: Flagged> Pairs<'a, T> {
    fn unpaired_new(&self) -> impl Iterator<Item = (usize, &'a T)> {
        self.new.iter().enumerate().filter(|(at, _)| !self.is_taken[*at])
    }

    /// Pairs each unpaired old item that `is_open` accepts with the unpaired new item that has its
    /// key, unless several have.
    fn by_key(
        &mut self,
        is_open: impl Fn(&T) -> bool,
        old_key: fn(&T) -> &str,
        new_keys: fn(&T) -> Vec<&str>,
    ) {
        let mut owners: HashMap<_, Vec<_>> = HashMap::new();
        for (at, item) in self.unpaired_new() {
            for key in new_keys(item) {
                owners.entry(key).or_default().push(at);
            }
        }
        owners.remove("");
        self.settle(is_open, |_, old| match owners.get(old_key(old))?.as_slice() {
            [only] => Some(*only),
            _ => None,
        });
    }

    fn by_similar_flag(&mut self, is_open: impl Fn(&T) -> bool) {
        let open = self.partners.iter().filter(|partner| partner.is_none()).count();
        if open * self.unpaired_new().count() > MOST_GUESSES {
            return;
        }
        self.settle(is_open, |pairs, old| {
            let alike: Vec<_> = pairs.unpaired_new().filter(|(_, new)| old.is_alike(new)).collect();
            let nearest =
                suggest::nearest(old.flag(), alike.iter().map(|(_, new)| new.flag().as_str()))?;
            alike.iter().find(|(_, new)| new.flag().value == nearest).map(|(at, _)| *at)
        });
    }

    /// Pairs each unpaired old item that `is_open` accepts with the new item that `find` gives.
    fn settle(&mut self, is_open: impl Fn(&T) -> bool, find: impl Fn(&Self, &T) -> Option<usize>) {
        for (position, old) in self.old.iter().enumerate() {
            if self.partners[position].is_none()
                && is_open(old)
                && let Some(at) = find(self, old).filter(|at| !self.is_taken[*at])
            {
                (self.partners[position], self.is_taken[at]) = (Some(at), true);
            }
        }
    }
}

macro_rules! accessors {
    ($item:ident => $fields:expr, $prose:ident) => {
        fn flag(&self) -> &Text {
            let $item = self;
            &$fields.flag
        }

        fn name(&self) -> &Text {
            let $item = self;
            &$fields.name
        }

        fn prose(&self) -> &str {
            let $item = self;
            &$fields.$prose
        }

        fn history(&self) -> &History {
            let $item = self;
            &$fields.history
        }
    };
}

impl Flagged for Placed<'_> {
    accessors!(placed => placed.entry, summary);

    /// Flags such as `convert-a-to-llvm` and `convert-b-to-llvm` are near, yet unrelated, so one
    /// must have all the words of the other.
    fn is_alike(&self, other: &Self) -> bool {
        let words = |flag: &Text| flag.split(['-', '_']).map(str::to_owned).collect::<HashSet<_>>();
        let (ours, theirs) = (words(&self.entry.flag), words(&other.entry.flag));
        ours.is_subset(&theirs) || theirs.is_subset(&ours)
    }
}

impl Flagged for &OptionDef {
    accessors!(option => option, help);

    fn is_alike(&self, other: &Self) -> bool {
        self.ty == other.ty && self.flag.len() > 2
    }
}

impl Flagged for &EnumValue {
    accessors!(value => value, help);
}
