//! What each step of a run did, by dialect.

use std::collections::BTreeSet;

use super::attempt::Attempt;
use super::outline::{CAST, dialect};
use super::trace::Census;

/// Casts come and go with every conversion, so they count as a dialect of their own.
const CASTS: &str = "casts";

pub enum Effect<'a> {
    NotRun,
    Failed,
    /// Its nest matched no operation.
    Missed,
    Nothing,
    /// With all lists empty, it changed only attributes, types or the order.
    Changed(Dialects<'a>),
}

#[derive(Default)]
pub struct Dialects<'a> {
    pub removed: Vec<&'a str>,
    /// Those that have fewer of some operation, and are still there.
    pub reduced: Vec<&'a str>,
    /// Those that are new, or have more of some operation.
    pub added: Vec<&'a str>,
}

/// One for each step, or none at all if the tool has told no story.
pub fn effects(attempt: &Attempt) -> Vec<Effect<'_>> {
    let trace = &attempt.trace;
    let failed = attempt.failure().and_then(|failure| failure.step);
    let is_told = failed.is_some() || trace.censuses.len() == attempt.plan.steps.len() + 1;
    let effect = |at: usize| match trace.censuses.get(at..=at + 1) {
        _ if failed == Some(at) => Effect::Failed,
        Some(_) if trace.missed(at) => Effect::Missed,
        Some([before, after]) if trace.changed(at) => Effect::Changed(compare(before, after)),
        Some(_) => Effect::Nothing,
        None => Effect::NotRun,
    };
    (0..attempt.plan.steps.len()).filter(|_| is_told).map(effect).collect()
}

fn compare<'a>(before: &'a Census, after: &'a Census) -> Dialects<'a> {
    let remaining: BTreeSet<_> = after.keys().map(|name| group(name)).collect();
    let (reduced, removed) =
        more_in(before, after).into_iter().partition(|it| remaining.contains(it));
    Dialects { removed, reduced, added: more_in(after, before).into_iter().collect() }
}

/// The dialects of which `one` has more of some operation than `other` has.
fn more_in<'a>(one: &'a Census, other: &Census) -> BTreeSet<&'a str> {
    let more = one.iter().filter(|(name, count)| other.get(*name).is_none_or(|own| own < count));
    more.map(|(name, _)| group(name)).collect()
}

fn group(operation: &str) -> &str {
    if operation == CAST { CASTS } else { dialect(operation) }
}
