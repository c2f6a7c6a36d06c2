//! Merges the passes of all trials into one list, in which each trial's are found in their order.

use std::collections::{BTreeSet, HashMap};

use similar::{Algorithm, DiffOp, capture_diff_slices};

use super::Trial;
use crate::registered::dump::Pass;

/// The flags of a pass and of an option, for each option whose value tells two calls apart.
pub type Pinned = BTreeSet<(String, String)>;

/// One place in the pipeline's code that adds a pass.
pub struct Slot<'t> {
    /// The same for passes that can fill the same slot.
    key: usize,
    /// For each trial, the pass that it has here.
    pub passes: Vec<Option<&'t Pass>>,
}

/// The first trial has the defaults, and those that turn one option come before the rest.
pub fn merge<'t>(trials: &'t [Trial], pinned: &Pinned) -> Vec<Slot<'t>> {
    let (mut slots, mut keys) = (Vec::<Slot>::new(), HashMap::new());
    for (at, trial) in trials.iter().enumerate() {
        let own: Vec<_> = (trial.passes.iter())
            .map(|pass| {
                let telling = pinned.iter().filter(|(flag, _)| *flag == pass.flag);
                let values: Vec<_> = telling.map(|(_, option)| pass.value(option)).collect();
                let next = keys.len();
                *keys.entry((pass.place(), values)).or_insert(next)
            })
            .collect();
        let places = places(&slots, &expected(&slots, trials, at), &own);
        let mut old = slots.into_iter().enumerate().peekable();
        slots = Vec::new();
        for ((pass, key), place) in trial.passes.iter().zip(own).zip(places) {
            slots.extend(
                std::iter::from_fn(|| old.next_if(|(index, _)| *index < place.index))
                    .map(|(_, it)| it),
            );
            let slot = old.next_if(|_| place.is_old).map(|(_, slot)| slot);
            let slot = slots
                .push_mut(slot.unwrap_or_else(|| Slot { key, passes: vec![None; trials.len()] }));
            slot.passes[at] = Some(pass);
        }
        slots.extend(old.map(|(_, slot)| slot));
    }
    slots
}

/// The slots that the trial `at` would have if each of its options acted as it does alone. Most
/// pipelines repeat a few passes, so the names alone would leave several ways to match them.
fn expected(slots: &[Slot], trials: &[Trial], at: usize) -> Vec<usize> {
    let is_part = |earlier: &usize| {
        let mut turned =
            trials[*earlier].choice.iter().zip(&trials[at].choice).filter(|(value, _)| **value > 0);
        turned.next().is_some_and(|(value, own)| value == own) && turned.next().is_none()
    };
    let parts: Vec<_> = (1..at).filter(is_part).collect();
    let is_expected = |slot: &Slot| {
        let by_default = slot.passes[0].is_some();
        by_default != parts.iter().any(|&part| slot.passes[part].is_some() != by_default)
    };
    (0..slots.len()).filter(|&index| is_expected(&slots[index])).collect()
}

/// The slot that a pass fills, or else the one before which it gets a new slot.
#[derive(Clone, Copy)]
struct Place {
    index: usize,
    is_old: bool,
}

/// Matches the keys `own` with the `expected` slots, and what is left with the slots between those.
fn places(slots: &[Slot], expected: &[usize], own: &[usize]) -> Vec<Place> {
    let mut filled = matches(slots, expected, own);
    let (mut start, mut first_free) = (0, 0);
    for end in 0..=own.len() {
        let Some(bound) = filled.get(end).copied().unwrap_or(Some(slots.len())) else { continue };
        if start < end {
            let between: Vec<_> = (first_free..bound).collect();
            filled.splice(start..end, matches(slots, &between, &own[start..end]));
        }
        (start, first_free) = (end + 1, bound + 1);
    }
    let mut next = slots.len();
    let places = filled.iter().rev().map(|index| {
        next = index.unwrap_or(next);
        Place { index: next, is_old: index.is_some() }
    });
    places.collect::<Vec<_>>().into_iter().rev().collect()
}

/// For each of the keys `own`, which of the slots at `indices` it is matched with.
fn matches(slots: &[Slot], indices: &[usize], own: &[usize]) -> Vec<Option<usize>> {
    let keys: Vec<_> = indices.iter().map(|&index| slots[index].key).collect();
    let mut matched = vec![None; own.len()];
    for op in capture_diff_slices(Algorithm::Myers, &keys, own) {
        if matches!(op, DiffOp::Equal { .. }) {
            op.old_range()
                .zip(op.new_range())
                .for_each(|(old, new)| matched[new] = Some(indices[old]));
        }
    }
    matched
}
