//! Finds a pipeline near the user's that reaches the goal, by trying edits in the real tool.

pub mod candidates;
mod choices;
mod guards;
pub mod mistakes;
mod nests;
pub mod progress;
pub mod search;

use self::search::{Budget, Found, Search};
use super::attempt::Attempt;
use super::changes::{self, Change};
use super::device;
use super::goal::Goal;
use super::hints::Hints;
use super::plan::{Expansion, Plan};
use super::runner::{Error, Runner, Sample};
use crate::check::Checked;

/// What holds for all edits of one pipeline.
pub struct Context<'a> {
    pub model: &'a Checked,
    pub root: &'a str,
    pub goal: &'a Goal,
    pub hints: Hints<'a>,
    input_targets: Vec<usize>,
}

impl<'a> Context<'a> {
    /// `ir` is the input in generic form, as far as it is known.
    pub fn new(model: &'a Checked, root: &'a str, goal: &'a Goal, ir: &str) -> Self {
        Self { model, root, goal, hints: Hints::new(model), input_targets: choices::targets_in(ir) }
    }
}

pub struct Repair {
    /// The text that was run and reached the goal, if any did.
    pub pipeline: Option<String>,
    /// What leads to that text, or else to the `nearest` attempt.
    pub changes: Vec<Change>,
    pub nearest: Option<Box<Attempt>>,
    pub trials: usize,
    pub is_at_limit: bool,
}

impl Repair {
    /// With no search: `pipeline` works as it is, or else nothing could be tried.
    pub fn without_search(pipeline: Option<String>) -> Self {
        Self { pipeline, changes: Vec::new(), nearest: None, trials: 0, is_at_limit: false }
    }
}

/// Repairs the plan of `written`, in which `expansions` stand for declared pipelines. If the text
/// `has_mistakes`, what was run may not be that plan.
pub fn run(
    model: &Checked,
    runner: &Runner,
    goal: &Goal,
    (written, expansions): (&Attempt, &[Expansion]),
    has_mistakes: bool,
) -> Result<Repair, Error> {
    let root = &written.plan.root;
    let (Some(plan), Some(sample)) = (mistakes::mended(model, &written.plan), runner.sample(root)?)
    else {
        return Ok(Repair::without_search(None));
    };
    let expansions =
        expansions.iter().filter(|it| !it.step.is_only_declared(model, root)).collect();
    let budget = Budget::new();
    let mut repairer = Repairer { model, runner, sample, expansions, budget };
    let mended = has_mistakes.then(|| Attempt::watch(runner, plan, goal)).transpose()?;
    let found = repairer.repair(mended.as_ref().unwrap_or(written), goal)?;

    let (trials, is_at_limit) = (repairer.budget.trials, repairer.budget.is_spent());
    let changes = |plan: &Plan| changes::between(&written.plan, plan, mistakes::successor);
    Ok(match found {
        Found::Repair(plan, text) => {
            Repair { changes: changes(&plan), trials, ..Repair::without_search(Some(text)) }
        }
        Found::Nearest(nearest) => {
            let nearest = nearest.or(mended.map(Box::new));
            let changes = nearest.as_ref().map(|it| changes(&it.plan)).unwrap_or_default();
            Repair { pipeline: None, changes, nearest, trials, is_at_limit }
        }
    })
}

struct Repairer<'a> {
    model: &'a Checked,
    runner: &'a Runner<'a>,
    sample: Sample,
    /// Those of the pipelines that the tool has.
    expansions: Vec<&'a Expansion>,
    budget: Budget,
}

impl Repairer<'_> {
    /// Repairs the steps that prepare kernels for their compiler first, and then the whole.
    fn repair(&mut self, start: &Attempt, goal: &Goal) -> Result<Found, Error> {
        let Some((head, head_goal)) = device::preparation(start) else {
            return self.search(start, goal);
        };
        let tail = &start.plan.steps[head.steps.len()..];
        let whole = |head: &Plan| head.with(|steps| steps.extend_from_slice(tail));
        match self.search(&Attempt::watch(self.runner, head, &head_goal)?, &head_goal)? {
            Found::Repair(head, _) => {
                let prepared = Attempt::watch(self.runner, whole(&head), goal)?;
                Ok(match self.search(&prepared, goal)? {
                    Found::Nearest(None) => Found::Nearest(Some(prepared.into())),
                    found => found,
                })
            }
            Found::Nearest(mut nearest) => {
                if let Some(attempt) = &mut nearest {
                    attempt.plan = whole(&attempt.plan);
                }
                Ok(Found::Nearest(nearest))
            }
        }
    }

    fn search(&mut self, start: &Attempt, goal: &Goal) -> Result<Found, Error> {
        let context = Context::new(self.model, &start.plan.root, goal, &self.sample.ir);
        let mut search = Search::new(&context, self.runner, &self.sample, start, &mut self.budget);
        search.run(start, &self.expansions)
    }
}
