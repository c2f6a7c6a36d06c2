//! Mends what the check of pipeline text refuses, so that the plan can run: flags that are gone or
//! misspelt, misspelt options, and passes under an operation that they cannot run on.

use passgen_runtime::{Pipeline, suggest};

use super::nests::Nest;
use crate::check::pipeline::{Style, nesting};
use crate::check::{Checked, Found};
use crate::diagnostic::{Lint, Severity};
use crate::lowering::plan::{Plan, Step};
use crate::model::{Anchor, Entry};
use crate::upstream::{former, operations};

pub fn is_refused(model: &Checked, root: &str, step: &Step) -> bool {
    step.checked(model, root, Style::default()).1.has_errors()
}

/// `None` if a mistake has no likely correction.
pub fn mended(model: &Checked, plan: &Plan) -> Option<Plan> {
    let mut steps: Vec<Step> = Vec::new();
    for step in &plan.steps {
        let successors = match model.find(&step.flag) {
            _ if !is_refused(model, &plan.root, step) => {
                steps.push(step.clone());
                continue;
            }
            Some(_) => vec![step.clone()],
            None => successors(model, step)?,
        };
        let entries: Option<Vec<_>> =
            successors.iter().map(|it| model.find(&it.flag).map(Found::entry)).collect();
        let entries = entries?;
        let mut successors = with_options(step, successors, &entries)?;
        for (successor, entry) in successors.iter_mut().zip(entries) {
            successor.nest = nest(model, &plan.root, successor, entry)?;
        }
        steps.extend(successors);
    }
    merge_successors(plan, &mut steps);
    Some(Plan { root: plan.root.clone(), steps })
}

/// The flags of what took the place of `flag`, for a message.
pub fn successor(flag: &str) -> String {
    former::find(flag).and_then(|gone| gone.heir()).unwrap_or_default().to_owned()
}

/// What the unknown flag of `step` stands for today, or was meant to be.
fn successors(model: &Checked, step: &Step) -> Option<Vec<Step>> {
    let origin = step.origin;
    if let Some(gone) = former::find(&step.flag) {
        let heirs = Plan::new(&gone.heir()?.parse::<Pipeline>().ok()?, "").steps;
        return Some(heirs.into_iter().map(|heir| Step { origin, ..heir }).collect());
    }
    // A flag that the project has removed is no slip of the pen.
    let flags = model.available_flags().filter(|_| model.removal(&step.flag).is_none());
    let meant = suggest::nearest(&step.flag, flags)?;
    Some(vec![Step { origin, ..Step::new(step.nest.clone(), meant) }])
}

/// Gives each option of `old` to those of its `successors` that have it, or one spelt nearly so.
fn with_options(old: &Step, mut successors: Vec<Step>, entries: &[&Entry]) -> Option<Vec<Step>> {
    for successor in successors.iter_mut().filter(|successor| successor.flag == old.flag) {
        successor.options.clear();
    }
    let known =
        || entries.iter().flat_map(|entry| &entry.options).map(|option| option.flag.as_str());
    for given in old.assignments() {
        let is_known = entries.iter().any(|entry| entry.option(given.flag).is_some());
        let flag = if is_known { given.flag } else { suggest::nearest(given.flag, known())? };
        let assignment = format!("{flag}{}", &old.options[given.span][given.flag.len()..]);
        for (successor, entry) in successors.iter_mut().zip(entries) {
            if entry.option(flag).is_some() {
                // A list may be given in parts, so nothing is replaced.
                let gap = if successor.options.is_empty() { "" } else { " " };
                successor.options.extend([gap, &assignment]);
            }
        }
    }
    Some(successors)
}

/// The nest nearest to that of `step` in which `entry` can run.
fn nest(model: &Checked, root: &str, step: &Step, entry: &Entry) -> Option<Nest> {
    let outer = (0..=step.nest.len()).rev().map(|length| step.nest[..length].to_vec());
    let inner = outer.clone().filter_map(|mut nest| {
        let function = || operations::own_function(model, nest.last()?).map(|it| it.name.as_str());
        let anchor = match &entry.anchor {
            Anchor::Operation(name) => name,
            Anchor::Interface(_) => function().unwrap_or("func.func"),
            Anchor::Any | Anchor::Unknown => return None,
        };
        nest.push(anchor.to_owned());
        Some(nest)
    });
    let usual = nesting::path(model, entry).into_iter().map(str::to_owned).collect();
    outer.chain(inner).chain([usual]).find(|nest| {
        let placed = Step { nest: nest.clone(), ..step.clone() };
        let diagnostics = placed.checked(model, root, Style::default()).1;
        !diagnostics.has_errors() && !diagnostics.has(Severity::Warning(Lint::RunsNothing))
    })
}

/// Several former passes may have one successor, which need run only once. A step of the user's with
/// that flag stays, or else the first successor, and takes the options of the others.
fn merge_successors(plan: &Plan, steps: &mut Vec<Step>) {
    let is_heir = |step: &Step| {
        let written = step.origin.map(|origin| &plan.steps[origin].flag);
        written.is_some_and(|flag| *flag != step.flag && former::find(flag).is_some())
    };
    for at in (0..steps.len()).rev() {
        let others =
            (0..steps.len()).filter(|&other| other != at && steps[other].flag == steps[at].flag);
        let kept = others
            .filter(|&other| other < at || !is_heir(&steps[other]))
            .min_by_key(|&other| is_heir(&steps[other]));
        if let Some(kept) = kept.filter(|_| is_heir(&steps[at])) {
            let merged = steps[at].clone();
            merged.assignments().for_each(|given| steps[kept].set(&merged.options[given.span]));
            steps.remove(at);
        }
    }
}
