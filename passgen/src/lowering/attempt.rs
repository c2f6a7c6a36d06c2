//! A plan that was run, and how it falls short of the goal.

use super::goal::{self, Goal, Left};
use super::outline::{self, Outline};
use super::plan::Plan;
use super::runner::{Error, Failure, Outcome, Runner};
use super::trace::Trace;

pub struct Attempt {
    pub plan: Plan,
    pub trace: Trace,
    pub output: Result<Outline, Failure>,
    /// What must not remain, sorted by name.
    pub left: Vec<Left>,
    /// The operation of `--within`, if there never was one. Nothing was judged then.
    pub missing: Option<String>,
}

/// Operations that must be gone, for the goal or for a step that fails on them.
pub struct Obstacle {
    pub left: Left,
    /// The position of the step that must not see them, or the end of the plan.
    pub deadline: usize,
}

impl Attempt {
    pub fn new(plan: Plan, Outcome { trace, output }: Outcome, goal: &Goal) -> Self {
        let printed = output.as_ref().map_or_else(|failure| failure.output.as_ref(), Some);
        let left = printed.map(|outline| goal.left(outline)).unwrap_or_default();
        let never_was = |name: &String| {
            let is_absent = |outline: &Outline| outline.kinds.iter().all(|kind| kind.name != *name);
            output.as_ref().is_ok_and(is_absent) && !trace.ever_had(name)
        };
        Self { missing: goal.within.clone().filter(never_was), plan, trace, output, left }
    }

    /// Runs `plan` as a user would, and with probes.
    pub fn watch(runner: &Runner, plan: Plan, goal: &Goal) -> Result<Self, Error> {
        let outcome = runner.watch(&plan.to_string(), &plan)?;
        Ok(Self::new(plan, outcome, goal))
    }

    pub fn is_success(&self) -> bool {
        self.output.is_ok() && self.left.is_empty() && self.missing.is_none()
    }

    /// Whether it failed, or never made what is to be judged.
    pub fn is_stuck(&self) -> bool {
        self.failure().is_some() || self.missing.is_some()
    }

    pub fn failure(&self) -> Option<&Failure> {
        self.output.as_ref().err()
    }

    /// What is left, apart from casts. Those go with the rest, and count only if there is no rest.
    pub fn to_blame(&self) -> impl Iterator<Item = &Left> {
        self.left.iter().filter(|left| !left.is_cast() || self.left.len() == 1)
    }

    /// The first operation that the tool's message names, of those that the failed step was given.
    pub fn blamed(&self) -> Option<&str> {
        let Failure { step, message, .. } = self.failure()?;
        let given = self.trace.censuses.get((*step)?)?;
        let quoted = message.split(['\'', '"']).filter(|name| *name != self.plan.root);
        quoted.filter_map(|name| given.get_key_value(name)).map(|(name, _)| name.as_str()).next()
    }

    pub fn obstacles(&self) -> Vec<Obstacle> {
        let at_end = |left| Obstacle { left, deadline: self.plan.steps.len() };
        match (&self.output, &self.missing) {
            (Ok(_), None) => self.to_blame().cloned().map(at_end).collect(),
            // A `gpu.module` is made from other operations of its dialect.
            (Ok(outline), Some(missing)) => {
                let is_kin =
                    |name: &str, _: &[&str]| outline::covers(outline::dialect(missing), name);
                goal::found(outline, is_kin).into_iter().map(at_end).collect()
            }
            (Err(failure), _) => {
                let blamed = self.blamed().zip(failure.step).map(|(name, deadline)| {
                    let left = Left {
                        name: name.to_owned(),
                        count: self.trace.count(deadline, name),
                        location: None,
                        holders: self.plan.steps[deadline].nest.clone(),
                        is_on_tensors: failure.message.contains("tensor<"),
                    };
                    Obstacle { left, deadline }
                });
                blamed.into_iter().collect()
            }
        }
    }
}
