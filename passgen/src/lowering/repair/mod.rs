//! Finds a pipeline near the user's that reaches the goal, by trying edits in the real tool.

pub mod candidates;
mod choices;
mod guards;
pub mod mistakes;
mod nests;
pub mod progress;
pub mod search;

use self::search::{Found, Search};
use super::attempt::Attempt;
use super::changes::{self, Change};
use super::goal::Goal;
use super::hints::Hints;
use super::plan::{Expansion, Plan};
use super::runner::{Error, Runner};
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

/// Repairs the plan of `written`, in which `expansions` stand for declared pipelines. `report` hears
/// how many plans have been tried.
pub fn run(
    model: &Checked,
    runner: &Runner,
    goal: &Goal,
    (written, expansions): (&Attempt, &[Expansion]),
    report: impl Fn(usize),
) -> Result<Repair, Error> {
    let root = &written.plan.root;
    let (Some(plan), Some(sample)) = (mistakes::mended(model, &written.plan), runner.sample(root)?)
    else {
        return Ok(Repair::without_search(None));
    };
    // Even with the same steps, the text may differ from the user's, which may lack its wrapper.
    let mended = match written.trace.censuses.first() {
        Some(_) if plan == written.plan && written.failure().is_none_or(|it| it.step.is_some()) => {
            None
        }
        _ => Some(Attempt::new(plan.clone(), runner.watch(&plan.to_string(), &plan)?, goal)),
    };
    let start = mended.as_ref().unwrap_or(written);
    let context = Context::new(model, root, goal, &sample.ir);
    let in_tool = |it: &&Expansion| !it.step.is_only_declared(model, root);
    let expansions: Vec<_> = expansions.iter().filter(in_tool).collect();
    let mut search = Search::new(&context, runner, &sample, start);
    let found = if start.is_success() {
        search.confirmed(plan, &expansions)?.unwrap_or(Found::Nearest(None))
    } else {
        search.run(start, &expansions, report)?
    };
    let (trials, is_at_limit) = (search.trials, search.is_at_limit());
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
