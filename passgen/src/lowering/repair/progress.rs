//! Says whether an edit brought a plan nearer to the goal, and which of several did best.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::candidates::Edit;
use crate::lowering::attempt::Attempt;
use crate::lowering::goal::Left;
use crate::lowering::outline::dialect;

/// Lower is better. The fields are in the order of their weight.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    fails: bool,
    /// The user's steps that have lost their work.
    pub idled: usize,
    falls_short: bool,
    /// With a failure, the steps after the one that fails.
    unreached: usize,
    cleared_dialects: Reverse<usize>,
    dialects: usize,
    kinds: usize,
    edit: Edit,
    casts: usize,
    /// How often the nest changes from one step to the next.
    nests: usize,
    /// Where the edit is, if it makes new operations. The earlier, the more steps can lower those.
    position: usize,
}

/// How `child`, which `edit` made of `parent`, ranks among its siblings. `None` if it is no progress.
pub fn rank(parent: &Attempt, child: &Attempt, edit: Edit) -> Option<Rank> {
    let failed = child.failure().map(|failure| failure.step);
    let is_progress = match (parent.failure(), failed) {
        (_, Some(None)) => false,
        (Some(failure), _) => passes_failure(parent, failure.step?, child, edit),
        // A step of the user's may fail once it is reached, and the next edit may mend that.
        (None, Some(Some(at))) => child.plan.steps[at].origin.is_some(),
        (None, None) if parent.missing.is_some() => child.missing.is_none(),
        (None, None) => parent.to_blame().any(|left| shrinks(left, child)),
    };
    let (before, after) = (dialects(parent), dialects(child));
    let casts = child.left.iter().find(|left| left.is_cast());
    let is_new = |now: &Left| parent.left.iter().all(|left| left.name != now.name);
    let unchanged =
        parent.plan.steps.iter().zip(&child.plan.steps).take_while(|(old, new)| old == new);
    let idled = idled(parent, child);
    (is_progress && (idled == 0 || !edit.displaces())).then(|| Rank {
        fails: failed.is_some(),
        idled,
        falls_short: !child.is_success(),
        unreached: failed.flatten().map_or(0, |at| child.plan.steps.len() - at),
        cleared_dialects: Reverse(before.difference(&after).count()),
        dialects: after.len(),
        kinds: child.left.iter().map(|left| 1 + usize::from(left.is_on_tensors)).sum(),
        edit,
        casts: casts.filter(|_| child.left.len() == 1).map_or(0, |casts| casts.count),
        nests: child.plan.steps.chunk_by(|one, next| one.nest == next.nest).count(),
        position: if child.to_blame().any(is_new) { unchanged.count() } else { 0 },
    })
}

fn dialects(attempt: &Attempt) -> BTreeSet<&str> {
    attempt.left.iter().filter(|left| !left.is_cast()).map(|left| dialect(&left.name)).collect()
}

fn shrinks(left: &Left, child: &Attempt) -> bool {
    clears(left, child)
        || child.left.iter().any(|now| now.name == left.name && now.count < left.count)
}

/// Whether `left` is gone from the output of `child`, or at least is on buffers there.
pub fn clears(left: &Left, child: &Attempt) -> bool {
    let now = child.left.iter().find(|now| now.name == left.name);
    child.output.is_ok() && now.is_none_or(|now| left.is_on_tensors && !now.is_on_tensors)
}

/// Whether `child` gets past what made the step at `failed` of `parent` fail.
fn passes_failure(parent: &Attempt, failed: usize, child: &Attempt, edit: Edit) -> bool {
    let Some(at) = position_in(child, parent, failed) else { return false };
    match child.failure().and_then(|failure| failure.step) {
        Some(now) if now == at => child.blamed() != parent.blamed(),
        Some(now) if now < at => false,
        _ => !edit.displaces() || child.trace.recounted(at),
    }
}

/// Where `child` has the step that `parent` has at `position`.
fn position_in(child: &Attempt, parent: &Attempt, position: usize) -> Option<usize> {
    let step = &parent.plan.steps[position];
    child.plan.steps.iter().position(|now| (now.origin, &now.flag) == (step.origin, &step.flag))
}

fn idled(parent: &Attempt, child: &Attempt) -> usize {
    // A step that fails has found work.
    let failed = parent
        .failure()
        .and_then(|failure| failure.step)
        .filter(|&at| at == parent.trace.finished());
    let worked = |&at: &usize| {
        parent.plan.steps[at].origin.is_some() && (parent.trace.recounted(at) || failed == Some(at))
    };
    let now =
        (0..parent.plan.steps.len()).filter(worked).filter_map(|at| position_in(child, parent, at));
    now.filter(|&at| at < child.trace.finished() && !child.trace.recounted(at)).count()
}

/// What stands between `attempt` and the goal. Two attempts with the same troubles are alike.
pub fn troubles(attempt: &Attempt) -> Vec<String> {
    if let Some(failure) = attempt.failure() {
        let step = failure.step.map(|at| &attempt.plan.steps[at].flag);
        return vec![format!("{step:?} fails on {:?}", attempt.blamed())];
    }
    let left = attempt.to_blame().map(|left| format!("{} {}", left.name, left.is_on_tensors));
    left.chain(attempt.missing.clone()).collect()
}

/// Orders the attempts that came of `start` by how near they are to the goal.
pub fn distance(start: &Attempt, attempt: &Attempt) -> impl Ord + use<> {
    let unreached = attempt.plan.steps.len().saturating_sub(attempt.trace.finished());
    let uncleared = start.to_blame().filter(|left| !clears(left, attempt)).count();
    (attempt.is_stuck(), unreached, uncleared, attempt.left.len())
}
