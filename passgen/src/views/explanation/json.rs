//! An explanation for a program. Steps are counted from 1, as in the text.

use serde_json::{Value, json};

use super::{Explanation, sentences};
use crate::lowering::attempt::Attempt;
use crate::lowering::causes::{Cause, Cure, Reason};
use crate::lowering::changes::Change;
use crate::lowering::repair::Repair;
use crate::lowering::story::{self, Dialects, Effect};

impl Explanation<'_> {
    pub fn json(self) -> String {
        let Self { attempt, causes, .. } = self;
        let failure = attempt.failure().map(|failure| {
            json!({
                "step": failure.step.map(number),
                "text": sentences::failure(self.tool, &attempt.plan, failure),
                "message": failure.message,
                "cure": causes.cure.as_ref().map(cure),
            })
        });
        let steps = attempt.plan.steps.iter().zip(story::effects(attempt));
        let mut all = json!({
            "success": attempt.is_success(),
            "left": names(attempt),
            "causes": causes.of_left.iter().flat_map(|it| cause(attempt, it)).collect::<Value>(),
            "failure": failure,
            "missing": attempt.missing,
            "steps": steps.map(|(own, effect)| step(&own.to_string(), &effect)).collect::<Value>(),
        });
        if let Some(found) = self.repair {
            all["repair"] = repair(found, attempt);
        }
        format!("{all:#}\n")
    }
}

fn number(position: usize) -> usize {
    position + 1
}

fn names(attempt: &Attempt) -> Value {
    attempt.left.iter().map(|left| left.name.as_str()).collect()
}

/// One object for each operation.
fn cause(attempt: &Attempt, cause: &Cause) -> impl Iterator<Item = Value> {
    let (reason, step) = match cause.reason {
        Reason::Symptom => ("symptom", None),
        Reason::NoStep => ("no-step", None),
        Reason::TooEarly(at) => ("too-early", Some(at)),
        Reason::NestMisses(at) => ("nest-misses", Some(at)),
        Reason::MissingOption(at) => ("missing-option", Some(at)),
        Reason::Misplaced(at) => ("misplaced", Some(at)),
        Reason::OnTensors => ("on-tensors", None),
        Reason::Skipped(at) => ("skipped", Some(at)),
    };
    let provenance = cause.provenance.as_ref();
    cause.left.iter().map(move |left| {
        json!({
            "operation": left.name,
            "count": left.count,
            "location": left.location,
            "in-input": provenance.map(|it| it.is_in_input),
            "made-by": provenance.map(|it| it.makers.iter().copied().map(number).collect::<Value>()),
            "reason": reason,
            "step": step.map(number),
            "text": sentences::reason(attempt, cause),
            "cure": cause.cure.as_ref().map(cure),
        })
    })
}

fn cure(cure: &Cure) -> Value {
    json!({ "changes": changes(&cure.changes), "tried": cure.is_tried })
}

fn changes(all: &[Change]) -> Value {
    all.iter().map(ToString::to_string).collect()
}

fn step(text: &str, effect: &Effect) -> Value {
    let none = Dialects::default();
    let (name, Dialects { removed, reduced, added }) = match effect {
        Effect::NotRun => ("not-run", &none),
        Effect::Failed => ("failed", &none),
        Effect::Missed => ("matched-nothing", &none),
        Effect::Nothing => ("changed-nothing", &none),
        Effect::Changed(dialects) => ("changed", dialects),
    };
    json!({ "step": text, "effect": name, "removed": removed, "reduced": reduced, "added": added })
}

fn repair(repair: &Repair, written: &Attempt) -> Value {
    let nearest = repair.nearest.as_deref().unwrap_or(written);
    json!({
        "pipeline": repair.pipeline,
        "changes": changes(&repair.changes),
        "left": if repair.pipeline.is_some() { json!([]) } else { names(nearest) },
        "trials": repair.trials,
    })
}
