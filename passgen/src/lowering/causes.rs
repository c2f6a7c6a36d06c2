//! Says why each operation is left, or why a step fails.
//!
//! The story tells where an operation came from. Why it stayed shows in the one edit that removes it,
//! so the likely edits are tried, unless the input is too large for that to be quick.

use super::attempt::{Attempt, Obstacle};
use super::changes::{self, Action, Change};
use super::device;
use super::goal::{Goal, Left};
use super::hints::Relevance;
use super::outline::dialect;
use super::plan::Plan;
use super::repair::candidates::{self, Edit, Round};
use super::repair::search::{Budget, Search};
use super::repair::{Context, mistakes, progress};
use super::runner::{Error, Runner};
use super::trace::Provenance;
use crate::check::Checked;

/// With more operations in the input than this, no edit is tried for an explanation.
pub const MOST_OPERATIONS: usize = 1000;

#[derive(Default)]
pub struct Causes {
    /// Those of the casts come last.
    pub of_left: Vec<Cause>,
    /// What gets the pipeline past its failure, or makes the operation of `--within`.
    pub cure: Option<Cure>,
}

/// Operations that are left for one reason.
pub struct Cause {
    pub left: Vec<Left>,
    /// Not known if the tool has told no story.
    pub provenance: Option<Provenance>,
    pub reason: Reason,
    pub cure: Option<Cure>,
}

/// Each number is the position of a step.
#[derive(Clone, Copy, PartialEq)]
pub enum Reason {
    /// They are casts, and other operations are left too.
    Symptom,
    NoStep,
    /// The step that lowers them runs before the one that makes them.
    TooEarly(usize),
    /// The step that lowers them stands under a nest that does not reach them.
    NestMisses(usize),
    MissingOption(usize),
    /// The step must run elsewhere.
    Misplaced(usize),
    /// They are on tensors, and what lowers them takes buffers.
    OnTensors,
    /// The step is there for their dialect, sees them, and leaves them.
    Skipped(usize),
}

#[derive(Clone, PartialEq)]
pub struct Cure {
    pub changes: Vec<Change>,
    /// Whether it was run, and not only guessed.
    pub is_tried: bool,
}

/// With `may_try`, the tool is run again.
pub fn find(
    model: &Checked,
    runner: &Runner,
    goal: &Goal,
    attempt: &Attempt,
    may_try: bool,
) -> Result<Causes, Error> {
    if attempt.is_success() {
        return Ok(Causes::default());
    }
    if let Some((head, head_goal)) = device::preparation(attempt)
        && attempt.trace.finished() == head.steps.len()
    {
        let head = Attempt::watch(runner, head, &head_goal)?;
        if !head.left.is_empty() {
            return find(model, runner, &head_goal, &head, may_try);
        }
    }
    let size = attempt.trace.censuses.first().map(|census| census.values().sum::<usize>());
    let is_quick = may_try && size.is_some_and(|size| size <= MOST_OPERATIONS);
    let sample = if is_quick { runner.sample(&attempt.plan.root)? } else { None };
    let ir = sample.as_ref().map_or("", |sample| &sample.ir);
    let context = Context::new(model, &attempt.plan.root, goal, ir);
    let tried = sample.as_ref().map(|sample| {
        let mut budget = Budget::new();
        let mut search = Search::new(&context, runner, sample, attempt, &mut budget);
        let ranked = search.improvements(attempt, Round::Likely);
        ranked.map(|all| all.into_iter().map(|(_, child)| child).collect())
    });
    let finder = Finder { context: &context, attempt, tried: tried.transpose()? };
    Ok(finder.causes())
}

struct Finder<'a> {
    context: &'a Context<'a>,
    attempt: &'a Attempt,
    /// The edits that helped, the best first.
    tried: Option<Vec<Attempt>>,
}

impl Finder<'_> {
    fn causes(&self) -> Causes {
        let mut of_left: Vec<Cause> = Vec::new();
        let (casts, others): (Vec<_>, Vec<_>) =
            self.attempt.left.iter().partition(|it| it.is_cast());
        for left in others.into_iter().chain(casts) {
            let cause = self.cause(left);
            let is_alike = |other: &&mut Cause| {
                (&other.provenance, other.reason, &other.cure)
                    == (&cause.provenance, cause.reason, &cause.cure)
            };
            match of_left.iter_mut().find(is_alike) {
                Some(alike) => alike.left.extend(cause.left),
                None => of_left.push(cause),
            }
        }
        let best = self.tried.iter().flatten().next().filter(|_| self.attempt.is_stuck());
        Causes { of_left, cure: best.map(|it| self.cure(&it.plan, true)) }
    }

    fn cause(&self, left: &Left) -> Cause {
        let Attempt { plan, trace, .. } = self.attempt;
        let obstacle = Obstacle { left: left.clone(), deadline: plan.steps.len() };
        let has_story = trace.censuses.len() == plan.steps.len() + 1;
        let provenance = has_story.then(|| trace.provenance(plan.steps.len(), &left.name));
        if self.attempt.to_blame().all(|blamed| blamed.name != left.name) {
            return Cause {
                left: vec![obstacle.left],
                provenance,
                reason: Reason::Symptom,
                cure: None,
            };
        }
        let birth = provenance.as_ref().map_or(0, Provenance::birth);
        let helper = self.tried.iter().flatten().find(|child| progress::clears(left, child));
        let seen = self.seen_reason(&obstacle, birth);
        let (reason, cure) = match helper {
            Some(helper) => {
                let cure = self.cure(&helper.plan, true);
                (self.tried_reason(left, helper, &cure, seen), Some(cure))
            }
            None if self.tried.is_none() && seen == Reason::NoStep => (seen, self.guess(left)),
            None => (seen, None),
        };
        Cause { left: vec![obstacle.left], provenance, reason, cure }
    }

    fn cure(&self, edited: &Plan, is_tried: bool) -> Cure {
        Cure {
            changes: changes::between(&self.attempt.plan, edited, mistakes::successor),
            is_tried,
        }
    }

    /// The reason that the story and the hints suggest.
    fn seen_reason(&self, obstacle: &Obstacle, birth: usize) -> Reason {
        let Attempt { plan, trace, .. } = self.attempt;
        let relevance =
            |at: usize| self.context.hints.relevance(&plan.steps[at].flag, &obstacle.left);
        let handlers = candidates::handlers(self.context, self.attempt, obstacle).into_iter();
        // Of two that are alike, the later has the better chance.
        let handler = handlers.rev().min_by_key(|&at| relevance(at).unwrap_or(Relevance::Remote));
        let modules =
            |nest: &[String]| nest.iter().filter(|it| dialect(it) == "gpu").count().min(1);
        match handler {
            Some(at) if trace.missed(at) => Reason::NestMisses(at),
            Some(at) if at + 1 < birth && relevance(at) == Some(Relevance::Removes) => {
                Reason::TooEarly(at)
            }
            Some(at)
                if !plan.steps[at].nest.is_empty()
                    && modules(&plan.steps[at].nest) != modules(&obstacle.left.holders) =>
            {
                Reason::NestMisses(at)
            }
            Some(at)
                if at + 1 >= birth && relevance(at).is_some_and(|it| it < Relevance::Remote) =>
            {
                Reason::Skipped(at)
            }
            _ => Reason::NoStep,
        }
    }

    /// The reason that shows in `cure`, which made `helper`.
    fn tried_reason(&self, left: &Left, helper: &Attempt, cure: &Cure, seen: Reason) -> Reason {
        let Attempt { plan, trace, .. } = self.attempt;
        let Some(change) = cure.changes.first() else { return seen };
        if let (Action::Set(_), Some(at)) = (&change.action, change.origin) {
            return Reason::MissingOption(at);
        }
        if helper.left.iter().any(|still| still.name == left.name) {
            return Reason::OnTensors;
        }
        // The step that took the last of them in the edited plan, as the user's plan has it.
        let count = |at: usize| helper.trace.count(at, &left.name);
        let lowerer = (0..helper.plan.steps.len()).rfind(|&at| count(at + 1) < count(at));
        let written = lowerer.map(|at| &helper.plan.steps[at]).and_then(|step| {
            step.origin.or_else(|| plan.steps.iter().rposition(|own| own.flag == step.flag))
        });
        let birth = trace.provenance(plan.steps.len(), &left.name).birth();
        match (written, &change.action) {
            (Some(at), _) if trace.missed(at) => Reason::NestMisses(at),
            (Some(at), Action::Nest(_)) => Reason::NestMisses(at),
            (Some(at), _) if at + 1 < birth => Reason::TooEarly(at),
            (Some(at), Action::Move(_)) => Reason::Misplaced(at),
            (None, Action::Move(_)) => change.origin.map_or(seen, Reason::Misplaced),
            (Some(at), _) if seen == Reason::NestMisses(at) => seen,
            _ if matches!(seen, Reason::Skipped(_)) => seen,
            _ => Reason::NoStep,
        }
    }

    /// The first pass that a repair would try to add for `left`.
    fn guess(&self, left: &Left) -> Option<Cure> {
        let is_for_it = |plan: &Plan| {
            let mut added = plan.steps.iter().filter(|step| step.origin.is_none());
            added.any(|step| {
                self.context.hints.relevance(&step.flag, left) == Some(Relevance::Removes)
            })
        };
        let mut all = candidates::of(self.context, self.attempt, Round::Likely).into_iter();
        let first =
            all.find(|candidate| candidate.edit == Edit::Add && is_for_it(&candidate.plan))?;
        Some(self.cure(&first.plan, false))
    }
}
