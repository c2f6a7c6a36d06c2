//! Says how a plan differs from the user's.

use std::fmt;

use similar::{Algorithm, DiffOp, capture_diff_slices};

use super::plan::{Plan, Step};

#[derive(Clone, PartialEq)]
pub struct Change {
    /// The position of the first of the user's steps. One that is added has none.
    pub origin: Option<usize>,
    /// The flags of the user's steps, or the whole of an added one.
    pub subject: String,
    pub action: Action,
}

#[derive(Clone, PartialEq)]
pub enum Action {
    /// After the step with this flag, or else first.
    Add(Option<String>),
    Move(Option<String>),
    Nest(Vec<String>),
    Set(String),
    /// By these steps.
    Replace(String),
    /// The step is no more, and the plan has this successor anyway.
    Merge(String),
}

/// What makes `edited` of `plan`. A step that is gone has been merged into its `successor`.
pub fn between(plan: &Plan, edited: &Plan, successor: impl Fn(&str) -> String) -> Vec<Change> {
    let mut origins: Vec<_> = edited.steps.iter().filter_map(|step| step.origin).collect();
    origins.dedup();
    let all: Vec<_> = (0..plan.steps.len()).collect();
    let unmoved = capture_diff_slices(Algorithm::Myers, &all, &origins).into_iter();
    let unmoved = unmoved.filter(|op| matches!(op, DiffOp::Equal { .. }));
    let unmoved: Vec<_> = unmoved.flat_map(|op| op.old_range()).collect();

    let (mut changes, mut previous) = (Vec::new(), None);
    for steps in
        edited.steps.chunk_by(|one, next| one.origin.is_some() && one.origin == next.origin)
    {
        let after = previous.replace(steps[steps.len() - 1].flag.clone());
        let Some(origin) = steps[0].origin else {
            let subject = steps[0].to_string();
            changes.push(Change { origin: None, subject, action: Action::Add(after) });
            continue;
        };
        let moved = (!unmoved.contains(&origin)).then_some(Action::Move(after));
        let actions = of_step(&plan.steps[origin], steps).into_iter().chain(moved);
        changes.extend(actions.map(|action| Change::of(plan, origin, action)));
    }
    let gone = all.into_iter().filter(|origin| !origins.contains(origin));
    changes.extend(
        gone.map(|at| Change::of(plan, at, Action::Merge(successor(&plan.steps[at].flag)))),
    );
    changes.dedup_by(|next, kept| kept.absorbs(next));
    changes
}

fn of_step(old: &Step, new: &[Step]) -> Vec<Action> {
    match new {
        [new] if new.flag == old.flag => {
            let nest = (new.nest != old.nest).then(|| Action::Nest(new.nest.clone()));
            let set = new.assignments().filter(|given| old.value(given.flag) != Some(given.value));
            let set = set.map(|given| Action::Set(new.options[given.span].trim().to_owned()));
            nest.into_iter().chain(set).collect()
        }
        _ => vec![Action::Replace(new.iter().map(Step::to_string).collect::<Vec<_>>().join(","))],
    }
}

impl Change {
    /// Takes in the `next` change, if the two steps go to the same place.
    fn absorbs(&mut self, next: &Self) -> bool {
        let last = self.subject.rsplit(',').next();
        let go_together = match (&self.action, &next.action) {
            (Action::Nest(own), Action::Nest(other)) => own == other,
            (Action::Move(_), Action::Move(after)) => after.as_deref() == last,
            _ => false,
        };
        if go_together {
            self.subject.extend([",", &next.subject]);
        }
        go_together
    }

    fn of(plan: &Plan, origin: usize, action: Action) -> Self {
        Self { origin: Some(origin), subject: plan.steps[origin].flag.clone(), action }
    }
}

/// Prints an instruction.
impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let subject = &self.subject;
        match &self.action {
            Action::Add(Some(after)) => write!(f, "add `{subject}` after `{after}`"),
            Action::Add(None) => write!(f, "add `{subject}` at the start"),
            Action::Move(Some(after)) => write!(f, "move `{subject}` after `{after}`"),
            Action::Move(None) => write!(f, "move `{subject}` to the start"),
            Action::Nest(nest) if nest.is_empty() => write!(f, "take `{subject}` out of its nest"),
            Action::Nest(nest) => {
                write!(f, "nest `{subject}` as `{}`", Step::new(nest.clone(), "…"))
            }
            Action::Set(assignment) => write!(f, "set `{assignment}` on `{subject}`"),
            Action::Replace(steps) => write!(f, "replace `{subject}` by `{steps}`"),
            Action::Merge(successor) => write!(f, "leave the work of `{subject}` to `{successor}`"),
        }
    }
}
