//! Searches for a plan that reaches the goal, one edit at a time.
//!
//! The search follows the best edit for as long as that brings progress. Taking a lesser edit, or a
//! wider round, has a price, and whatever is cheapest so far goes next.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::time::{Duration, Instant};

use super::Context;
use super::candidates::{self, Candidate, Round};
use super::guards::Guards;
use super::progress::{self, Rank};
use crate::lowering::attempt::Attempt;
use crate::lowering::plan::{Expansion, Plan, Step};
use crate::lowering::runner::{Error, Runner, Sample};

pub const MOST_TRIALS: usize = 5000;
pub const MOST_TIME: Duration = Duration::from_mins(2);
/// How many edits of one round are followed up.
const MOST_BRANCHES: usize = 3;
const PRICE_OF_A_LESSER_EDIT: usize = 2;
const PRICE_OF_A_FAILURE: usize = 1;
/// Of leaving a step of the user's with no work.
const PRICE_OF_IDLING: usize = 3;

/// What all searches for one repair have spent.
#[derive(Clone, Copy)]
pub struct Budget {
    pub trials: usize,
    deadline: Instant,
}

impl Budget {
    pub fn new() -> Self {
        Self { trials: 0, deadline: Instant::now() + MOST_TIME }
    }

    pub fn is_spent(self) -> bool {
        self.trials >= MOST_TRIALS || Instant::now() >= self.deadline
    }
}

pub struct Search<'a> {
    context: &'a Context<'a>,
    runner: &'a Runner<'a>,
    sample: &'a Sample,
    guards: Guards<'a>,
    budget: &'a mut Budget,
}

pub enum Found {
    /// The plan, and the text of it that was run.
    Repair(Plan, String),
    /// The attempt that came nearest, unless that is the user's own.
    Nearest(Option<Box<Attempt>>),
}

impl<'a> Search<'a> {
    pub fn new(
        context: &'a Context<'a>,
        runner: &'a Runner<'a>,
        sample: &'a Sample,
        original: &'a Attempt,
        budget: &'a mut Budget,
    ) -> Self {
        let guards = Guards::new(context, &sample.outline, original);
        Self { context, runner, sample, guards, budget }
    }

    /// Searches from `start`. The declared pipelines in `expansions` keep their names if they can.
    pub fn run(&mut self, start: &Attempt, expansions: &[&Expansion]) -> Result<Found, Error> {
        // The attempt at position 0 is `start`, and the others are `found`.
        let mut found: Vec<Attempt> = Vec::new();
        let mut queue = BinaryHeap::from([(Reverse(0), 0, Round::Likely)]);
        let (mut seen, mut widened) = (HashSet::from([state(start)]), HashSet::new());
        while let Some((Reverse(price), position, round)) = queue.pop() {
            let parent = usize::checked_sub(position, 1).map_or(start, |at| &found[at]);
            if parent.is_success() {
                match self.confirmed(parent.plan.clone(), expansions)? {
                    Some(repair) => return Ok(repair),
                    None => continue,
                }
            } else if self.budget.is_spent() {
                continue;
            }
            let wider = [Round::Broad, Round::Blind].into_iter().find(|wider| *wider > round);
            queue.extend(wider.map(|wider| (Reverse(price + 1), position, wider)));
            // A wide round that did not help with these troubles will not help a second time.
            let troubles = progress::troubles(parent).into_iter();
            let new_troubles = troubles.filter(|it| widened.insert((round, it.clone()))).count();
            if round > Round::Likely && new_troubles == 0 {
                continue;
            }
            let children = self.improvements(parent, round)?.into_iter();
            let children =
                children.filter(|(_, child)| child.is_success() || seen.insert(state(child)));
            for (lesser, (rank, child)) in children.take(MOST_BRANCHES).enumerate() {
                let price = price
                    + lesser * PRICE_OF_A_LESSER_EDIT
                    + rank.idled * PRICE_OF_IDLING
                    + usize::from(child.failure().is_some()) * PRICE_OF_A_FAILURE;
                found.push(child);
                queue.push((Reverse(price), found.len(), Round::Likely));
            }
        }
        let distance = |attempt: &Attempt| progress::distance(start, attempt);
        let nearest = found.into_iter().filter(|it| !it.is_success()).min_by_key(distance);
        Ok(Found::Nearest(nearest.filter(|it| distance(it) < distance(start)).map(Box::new)))
    }

    /// The edits of `round` that bring `parent` nearer to the goal, the best first.
    pub fn improvements(
        &mut self,
        parent: &Attempt,
        round: Round,
    ) -> Result<Vec<(Rank, Attempt)>, Error> {
        let misorders = |plan: &Plan| plan.misorders(self.context.model).len();
        let before = misorders(&parent.plan);
        let mut all = candidates::of(self.context, parent, round);
        all.retain(|candidate| misorders(&candidate.plan) <= before);
        all.truncate(MOST_TRIALS.saturating_sub(self.budget.trials));
        let (plans, edits): (Vec<_>, Vec<_>) =
            all.into_iter().map(|Candidate { plan, edit }| (plan, edit)).unzip();
        let ranked = self.try_all(plans)?.into_iter().zip(edits).filter_map(|(child, edit)| {
            let child = child?;
            Some((progress::rank(parent, &child, edit)?, child))
        });
        let mut ranked: Vec<_> = ranked.collect();
        ranked.sort_by(|(one, _), (other, _)| one.cmp(other));
        Ok(ranked)
    }

    /// The attempt at each of `plans`, if it ended and the guards allow it.
    fn try_all(&mut self, plans: Vec<Plan>) -> Result<Vec<Option<Attempt>>, Error> {
        (self.runner.progress)(&format!(
            "Trying {} edits, after {}",
            plans.len(),
            self.budget.trials
        ));
        self.budget.trials += plans.len();
        let outcomes = self.runner.try_all(self.sample, &plans, self.budget.deadline)?;
        let attempts = plans.into_iter().zip(outcomes).map(|(plan, outcome)| {
            Some(Attempt::new(plan, outcome?, self.context.goal)).filter(|it| self.guards.allow(it))
        });
        Ok(attempts.collect())
    }

    /// `plan` with no needless step, if it also reaches the goal when it is run as a user would.
    fn confirmed(&mut self, plan: Plan, expansions: &[&Expansion]) -> Result<Option<Found>, Error> {
        let mut plan = self.trimmed(plan)?;
        for expansion in expansions {
            let mut whole = self.try_all(plan.around(expansion))?.into_iter().flatten();
            plan = whole.find(Attempt::is_success).map_or(plan, |it| it.plan);
        }
        let text = plan.collapsed(expansions.iter().copied()).to_string();
        let outcome = self.runner.watch(&text, &plan)?;
        let watched = Attempt::new(plan, outcome, self.context.goal);
        let is_sound = self.guards.allow(&watched) && self.guards.keeps_attributes(&watched);
        Ok((watched.is_success() && is_sound).then_some(Found::Repair(watched.plan, text)))
    }

    /// A later edit may have made an added step needless.
    fn trimmed(&mut self, mut plan: Plan) -> Result<Plan, Error> {
        loop {
            let is_added = |(_, step): &(usize, &Step)| step.origin.is_none();
            let added = plan.steps.iter().enumerate().filter(is_added);
            let shorter = added.map(|(at, _)| plan.with(|steps| _ = steps.remove(at))).collect();
            match self.try_all(shorter)?.into_iter().flatten().find(Attempt::is_success) {
                Some(attempt) => plan = attempt.plan,
                None => return Ok(plan),
            }
        }
    }
}

/// Attempts with the same state need not both be followed up.
fn state(attempt: &Attempt) -> (Vec<String>, usize) {
    (progress::troubles(attempt), attempt.to_blame().map(|left| left.count).sum())
}
