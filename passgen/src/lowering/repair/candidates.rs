//! Proposes single edits of a plan that fell short, in rounds from the likely to the blind.

use std::collections::HashSet;
use std::iter;
use std::ops::Range;

use super::choices::{Choices, INDEX_WIDTH};
use super::{Context, nests};
use crate::check::Found;
use crate::lowering::attempt::{Attempt, Obstacle};
use crate::lowering::hints::{RECONCILE, Relevance};
use crate::lowering::outline::dialect;
use crate::lowering::plan::{Plan, Step};

/// Most passes also fold. Where folding is all that helps, these are to have the credit.
const FOLDERS: [&str; 2] = ["canonicalize", "cse"];
/// How many passes the likely round tries to add for one operation.
const MOST_LIKELY_PASSES: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Round {
    /// What the hints and the story point to.
    Likely,
    /// The hinted passes anywhere and with options, and moves and options of every step.
    Broad,
    /// Every pass of the tool.
    Blind,
}

/// The kinds of edit, from the one that stays closest to what the user wrote.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Edit {
    Set,
    Move,
    Nest,
    Add,
    /// Adds a pass that the plan has elsewhere.
    Repeat,
}

impl Edit {
    /// Such an edit must leave each step its work: one that stands where it has none is as good as
    /// dropped. An added pass, on the other hand, may take work over.
    pub fn displaces(self) -> bool {
        matches!(self, Self::Move | Self::Nest)
    }
}

pub struct Candidate {
    pub plan: Plan,
    pub edit: Edit,
}

/// Each plan once. Of those that do equally well, the earlier is the better.
pub fn of(context: &Context, attempt: &Attempt, round: Round) -> Vec<Candidate> {
    let choices = Choices::new(context, &attempt.plan);
    let (all, seen) = (Vec::new(), HashSet::from([attempt.plan.to_string()]));
    let mut proposer = Proposer { context, attempt, choices, all, seen };
    let obstacles = attempt.obstacles();
    match round {
        Round::Likely => proposer.likely(&obstacles),
        Round::Broad => proposer.broad(&obstacles),
        Round::Blind => proposer.blind(&obstacles),
    }
    proposer.all
}

/// The steps that are there to lower `obstacle`, as far as the hints and the story tell.
pub fn handlers(context: &Context, attempt: &Attempt, obstacle: &Obstacle) -> Vec<usize> {
    let handles = |&at: &usize| {
        context.hints.relevance(&attempt.plan.steps[at].flag, &obstacle.left).is_some()
            || attempt.trace.reduced(at, dialect(&obstacle.left.name))
    };
    (0..attempt.plan.steps.len()).filter(handles).collect()
}

struct Proposer<'a> {
    context: &'a Context<'a>,
    attempt: &'a Attempt,
    choices: Choices<'a>,
    all: Vec<Candidate>,
    seen: HashSet<String>,
}

impl Proposer<'_> {
    fn likely(&mut self, obstacles: &[Obstacle]) {
        for obstacle in obstacles {
            let (birth, positions) = (self.birth(obstacle), self.milestones(obstacle));
            for at in handlers(self.context, self.attempt, obstacle) {
                self.set_options(at);
                let block = self.blocks().into_iter().find(|block| block.contains(&at));
                for range in iter::once(at..at + 1).chain(block) {
                    self.renest(range, &obstacle.left.holders);
                }
                for &to in [birth].iter().chain(&positions) {
                    self.shift(at..at + 1, to);
                }
                self.shift(birth.saturating_sub(1)..birth, at);
            }
            for &at in &positions {
                self.likely_steps(obstacle, at).into_iter().for_each(|step| self.add(at, step));
            }
            self.mend_missed_nests(&obstacle.left.holders);
        }
        if let Some(failed) = self.failed_step() {
            self.around_failure(failed);
        }
        self.align_widths();
    }

    fn broad(&mut self, obstacles: &[Obstacle]) {
        let length = self.attempt.plan.steps.len();
        (0..length).for_each(|at| self.set_options(at));
        for obstacle in obstacles {
            self.add_hinted(obstacle);
            self.add_pairs(obstacle);
        }
        // Near moves come first, so that a limit cuts off the far ones.
        for distance in 1..length {
            for at in 0..length - distance {
                self.shift(at..at + 1, at + distance + 1);
                self.shift(at + distance..at + distance + 1, at);
            }
        }
    }

    /// Adds the likely passes at every position and with each option, and the others at the best ones.
    fn add_hinted(&mut self, obstacle: &Obstacle) {
        let (holders, milestones) = (&obstacle.left.holders, self.milestones(obstacle));
        for (relevance, found) in self.context.hints.lowering(&obstacle.left, self.context.goal) {
            let is_likely = relevance < Relevance::Remote;
            let positions = (self.birth(obstacle)..=obstacle.deadline).rev();
            for at in positions.filter(|at| is_likely || milestones.contains(at)) {
                for step in self.steps_for(found, holders, at) {
                    if is_likely && milestones.contains(&at) {
                        self.add_with_options(at, &step);
                    }
                    self.add(at, step);
                }
            }
        }
    }

    fn blind(&mut self, obstacles: &[Obstacle]) {
        let mut places: Vec<_> =
            obstacles.iter().map(|it| (self.birth(it), it.left.holders.clone())).collect();
        places.truncate(2);
        if let Some(failed) = self.failed_step() {
            places.push((failed, self.attempt.plan.steps[failed].nest.clone()));
        }
        if places.is_empty() {
            places.push((0, Vec::new()));
        }
        for (at, holders) in places {
            let folders = FOLDERS.iter().filter_map(|flag| self.context.model.find(flag));
            for found in folders.chain(self.context.hints.all()) {
                self.steps_for(found, &holders, at).into_iter().for_each(|step| self.add(at, step));
            }
        }
    }

    fn likely_steps(&self, obstacle: &Obstacle, at: usize) -> Vec<Step> {
        let hinted = self.context.hints.lowering(&obstacle.left, self.context.goal).into_iter();
        let likely = hinted.filter(|(relevance, _)| *relevance < Relevance::Remote);
        let best_nested =
            |(_, found)| self.steps_for(found, &obstacle.left.holders, at).into_iter().next();
        likely.filter_map(best_nested).take(MOST_LIKELY_PASSES).collect()
    }

    /// One pass may only prepare for another, as by unrolling, so that neither helps alone.
    fn add_pairs(&mut self, obstacle: &Obstacle) {
        let at = self.birth(obstacle);
        let steps = self.likely_steps(obstacle, at);
        for second in &steps {
            for first in steps.iter().filter(|first| *first != second) {
                let pair = [first.clone(), second.clone()];
                self.propose(self.attempt.plan.with(|all| _ = all.splice(at..at, pair)), Edit::Add);
            }
        }
    }

    fn failed_step(&self) -> Option<usize> {
        self.attempt.failure()?.step
    }

    /// The first position at which a step would see all of `obstacle`.
    fn birth(&self, obstacle: &Obstacle) -> usize {
        self.attempt.trace.provenance(obstacle.deadline, &obstacle.left.name).birth()
    }

    /// The positions that most often suit a step for `obstacle`, the latest first. A late step has
    /// the more to lower.
    fn milestones(&self, obstacle: &Obstacle) -> Vec<usize> {
        let Attempt { plan, trace, .. } = self.attempt;
        let (birth, deadline) = (self.birth(obstacle), obstacle.deadline);
        // Once the judged operation exists, a step can be nested in it, and leave the rest alone.
        let within =
            self.context.goal.within.iter().filter(|it| obstacle.left.holders.contains(it));
        let exists = |at: &usize| within.clone().all(|name| trace.count(*at, name) > 0);
        let birth = (birth..=deadline).find(exists).unwrap_or(birth);
        let reconcile = (birth..deadline).rfind(|&at| {
            plan.steps[at].flag == RECONCILE
                && obstacle.left.holders.starts_with(&plan.steps[at].nest)
        });
        let last = reconcile.filter(|_| !obstacle.left.is_cast()).unwrap_or(deadline);
        let handlers = handlers(self.context, self.attempt, obstacle).into_iter();
        let bufferized = (birth..deadline).filter(|&at| plan.steps[at].flag.contains("bufferiz"));
        let mut all: Vec<_> = handlers.flat_map(|at| [at, at + 1]).collect();
        all.extend(bufferized.flat_map(|at| [at, at + 1]).chain([birth, last]));
        all.extend((birth..deadline).find(|&at| trace.missed(at)));
        let holds_it =
            |nest: &[String]| !nest.is_empty() && obstacle.left.holders.starts_with(nest);
        all.extend((birth..deadline).find(|&at| holds_it(&plan.steps[at].nest)));
        all.retain(|at| (birth..=last).contains(at));
        all.sort_unstable_by(|one, other| other.cmp(one));
        all.dedup();
        all
    }

    /// Each run of neighbours that have the same nest.
    fn blocks(&self) -> Vec<Range<usize>> {
        let blocks = self.attempt.plan.steps.chunk_by(|one, next| one.nest == next.nest);
        let mut end = 0;
        blocks
            .map(|block| {
                end += block.len();
                end - block.len()..end
            })
            .collect()
    }

    /// Moves each run of steps whose nest matched nothing to where it would, or changes the nest.
    fn mend_missed_nests(&mut self, holders: &[String]) {
        let Attempt { plan, trace, .. } = self.attempt;
        for range in self.blocks() {
            let nest = &plan.steps[range.start].nest;
            let Some(anchor) = nest.last().filter(|_| trace.missed(range.start)) else {
                continue;
            };
            let exists = |&at: &usize| trace.count(at, anchor) > 0;
            if let Some(before) = (0..range.start).rfind(exists) {
                self.shift(before..before + 1, range.end);
                self.shift(range.clone(), before);
            }
            if let Some(after) = (range.end + 1..=plan.steps.len()).find(exists) {
                self.shift(after - 1..after, range.start);
                self.shift(range.clone(), after);
            }
            self.renest(range, holders);
        }
    }

    fn around_failure(&mut self, failed: usize) {
        let Attempt { plan, trace, .. } = self.attempt;
        self.set_options(failed);
        self.renest(failed..failed + 1, &[]);
        for later in failed + 1..plan.steps.len() {
            self.shift(later..later + 1, failed);
            self.shift(failed..failed + 1, later + 1);
        }
        for earlier in (0..failed).rev() {
            self.shift(failed..failed + 1, earlier);
            if !trace.recounted(earlier) {
                self.shift(earlier..earlier + 1, failed);
            }
        }
        self.mend_missed_nests(&[]);
    }

    /// Steps that lower `index` to different widths leave casts that cannot cancel.
    fn align_widths(&mut self) {
        let model = self.context.model;
        let has_width = |step: &&mut Step| {
            model.find(&step.flag).is_some_and(|found| found.entry().option(INDEX_WIDTH).is_some())
        };
        for width in self.choices.widths() {
            let plan = self.attempt.plan.with(|steps| {
                let assignment = format!("{INDEX_WIDTH}={width}");
                let others = steps.iter_mut().filter(|step| step.value(INDEX_WIDTH) != Some(width));
                others.filter(has_width).for_each(|step| step.set(&assignment));
            });
            self.propose(plan, Edit::Set);
        }
    }

    fn steps_for(&self, found: Found, holders: &[String], at: usize) -> Vec<Step> {
        let Some(census) = self.attempt.trace.censuses.get(at) else { return Vec::new() };
        let nests = nests::reaching(self.context, found.entry(), holders, census).into_iter();
        nests.filter_map(|nest| self.choices.step(found, nest)).collect()
    }

    fn add(&mut self, at: usize, step: Step) {
        let plan = &self.attempt.plan;
        let is_new = plan.steps.iter().all(|other| other.flag != step.flag);
        if let Some(plan) = plan.with_step(at, step) {
            self.propose(plan, if is_new { Edit::Add } else { Edit::Repeat });
        }
    }

    fn add_with_options(&mut self, at: usize, step: &Step) {
        self.add(at, step.clone());
        for assignment in self.choices.assignments(step) {
            let mut step = step.clone();
            step.set(&assignment);
            self.add(at, step);
        }
    }

    fn set_options(&mut self, at: usize) {
        let plan = &self.attempt.plan;
        for assignment in self.choices.assignments(&plan.steps[at]) {
            self.propose(plan.with(|steps| steps[at].set(&assignment)), Edit::Set);
        }
    }

    /// Moves the steps in `range` to stand before the one that is now at `to`.
    fn shift(&mut self, range: Range<usize>, to: usize) {
        let plan = self.attempt.plan.with(|steps| match to {
            to if to < range.start => steps[to..range.end].rotate_right(range.len()),
            to if to > range.end => steps[range.start..to].rotate_left(range.len()),
            _ => {}
        });
        self.propose(plan, Edit::Move);
    }

    fn renest(&mut self, range: Range<usize>, holders: &[String]) {
        let Attempt { plan, trace, .. } = self.attempt;
        let nest = &plan.steps[range.start].nest;
        let Some(census) = trace.censuses.get(range.start).filter(|_| !nest.is_empty()) else {
            return;
        };
        for other in nests::instead_of(nest, holders, census) {
            let renest = |step: &mut Step| step.nest.clone_from(&other);
            let plan = plan.with(|steps| steps[range.clone()].iter_mut().for_each(renest));
            self.propose(plan, Edit::Nest);
        }
    }

    fn propose(&mut self, plan: Plan, edit: Edit) {
        if self.seen.insert(plan.to_string()) {
            self.all.push(Candidate { plan, edit });
        }
    }
}
