//! Decides which new entry, option or enum value continues which old one.

use std::collections::{HashMap, HashSet};

use passgen_runtime::suggest;

use super::entries::Placed;
use crate::model::{Entry, EnumValue, History, OptionDef, Removed};
use crate::source::Text;

/// Above this many candidate pairs, looking for similar flags takes too long to be worth it.
const MOST_GUESSES: usize = 1_000_000;

/// What an entry, an option and an enum value all have.
#[derive(Clone, Copy)]
pub struct Facts<'a> {
    pub flag: &'a Text,
    name: &'a Text,
    prose: &'a str,
    pub history: &'a History,
}

/// An item that pipeline text names by a flag.
pub trait Flagged: Copy {
    fn facts(&self) -> Facts<'_>;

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
    let old = old.iter().map(|item| (*item, None)).collect();
    let mut pairs = Pairs { old, new, is_taken: vec![false; new.len()], gone: HashSet::new() };
    pairs.by_key(|old| old.flag, |new| vec![new.flag]);
    pairs.by_key(
        |old| old.flag,
        |new| new.history.former_flags.iter().map(|flag| flag.as_str()).collect(),
    );

    pairs.gone.extend(removed.into_iter().map(|removal| &removal.flag));
    pairs.by_key(|old| old.name, |new| vec![new.name]);
    pairs.by_key(|old| old.prose, |new| vec![new.prose]);
    pairs.by_similar_flag();

    Pairing { added: pairs.unpaired_new().map(|(_, item)| *item).collect(), old: pairs.old }
}

struct Pairs<'a, T> {
    old: Vec<(T, Option<T>)>,
    new: &'a [T],
    is_taken: Vec<bool>,
    /// The flags of old items that are to stay unpaired.
    gone: HashSet<&'a Text>,
}

impl<'a, T: Flagged> Pairs<'a, T> {
    fn unpaired_new(&self) -> impl Iterator<Item = (usize, &'a T)> {
        self.new.iter().enumerate().filter(|(at, _)| !self.is_taken[*at])
    }

    /// Pairs each unpaired old item with the unpaired new item that has its key, unless several have.
    fn by_key(&mut self, old_key: fn(Facts<'_>) -> &str, new_keys: fn(Facts<'_>) -> Vec<&str>) {
        let mut owners: HashMap<_, Vec<_>> = HashMap::new();
        for (at, item) in self.unpaired_new() {
            for key in new_keys(item.facts()) {
                owners.entry(key).or_default().push(at);
            }
        }
        owners.remove("");
        self.settle(|_, old| match owners.get(old_key(old.facts()))?.as_slice() {
            [only] => Some(*only),
            _ => None,
        });
    }

    fn by_similar_flag(&mut self) {
        let open = self.old.iter().filter(|(_, partner)| partner.is_none()).count();
        if open * self.unpaired_new().count() > MOST_GUESSES {
            return;
        }
        self.settle(|pairs, old| {
            let alike = pairs.unpaired_new().filter(|(_, new)| old.is_alike(new));
            let flags: Vec<_> = alike.map(|(at, new)| (at, new.facts().flag.as_str())).collect();
            let nearest = suggest::nearest(old.facts().flag, flags.iter().map(|(_, flag)| *flag))?;
            flags.iter().find(|(_, flag)| *flag == nearest).map(|(at, _)| *at)
        });
    }

    /// Pairs each unpaired old item with the new item whose position `find` gives.
    fn settle(&mut self, find: impl Fn(&Self, &T) -> Option<usize>) {
        for position in 0..self.old.len() {
            if let (old, None) = &self.old[position]
                && !self.gone.contains(old.facts().flag)
                && let Some(at) = find(self, old).filter(|at| !self.is_taken[*at])
            {
                (self.old[position].1, self.is_taken[at]) = (Some(self.new[at]), true);
            }
        }
    }
}

impl Flagged for Placed<'_> {
    fn facts(&self) -> Facts<'_> {
        let Entry { flag, name, summary, history, .. } = self.entry;
        Facts { flag, name, prose: summary, history }
    }

    /// Flags such as `convert-a-to-llvm` and `convert-b-to-llvm` are near, yet unrelated, so one
    /// must have all the words of the other.
    fn is_alike(&self, other: &Self) -> bool {
        let words = |flag: &Text| flag.split(['-', '_']).map(str::to_owned).collect::<HashSet<_>>();
        let (ours, theirs) = (words(&self.entry.flag), words(&other.entry.flag));
        ours.is_subset(&theirs) || theirs.is_subset(&ours)
    }
}

impl Flagged for &OptionDef {
    fn facts(&self) -> Facts<'_> {
        Facts { flag: &self.flag, name: &self.name, prose: &self.help, history: &self.history }
    }

    fn is_alike(&self, other: &Self) -> bool {
        self.ty == other.ty && self.flag.len() > 2
    }
}

impl Flagged for &EnumValue {
    fn facts(&self) -> Facts<'_> {
        Facts { flag: &self.flag, name: &self.name, prose: &self.help, history: &self.history }
    }
}
