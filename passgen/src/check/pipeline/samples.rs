//! Chooses values for the options of a declared pipeline, so that its conditions come out in every
//! way that they can.

use std::collections::{BTreeMap, BTreeSet};

use passgen_runtime::Value;

use super::options::Signature;
use crate::check::{Checked, Item};
use crate::model::{self, Kind, OptionDef, Pipeline, Predicate, Source, Step};

/// Beyond this many combinations, the rest is not tried.
const MOST_SAMPLES: usize = 4096;

/// Option text for each combination of the options that decide whether the steps that `matter` run,
/// and with what. Some may break a constraint.
pub fn deciding(
    model: &Checked,
    signature: &Signature,
    pipeline: &Pipeline,
    matters: &impl Fn(&model::Call) -> bool,
) -> Vec<String> {
    let mut asked = Asked::new();
    gather(model, &pipeline.steps, matters, &mut asked);
    let mut samples = vec![String::new()];
    for (position, predicates) in asked {
        let items = items(model, &pipeline.options[position], &predicates);
        let descriptor = &signature.descriptor.options[position];
        let given = items.iter().filter_map(|item| descriptor.assignment(&Value::one(item)));
        let given: Vec<_> = given.collect();
        let with = |text: &String| samples.iter().map(|rest| format!("{rest} {text}")).collect();
        let more: Vec<Vec<_>> = given.iter().map(with).collect();
        samples.extend(more.into_iter().flatten());
        samples.truncate(MOST_SAMPLES);
    }
    samples
}

/// By the position of an option, what conditions ask of it.
type Asked<'a> = BTreeMap<usize, Vec<&'a Predicate>>;

/// Returns whether any of `steps` matters.
fn gather<'a>(
    model: &Checked,
    steps: &'a [Step],
    matters: &impl Fn(&model::Call) -> bool,
    asked: &mut Asked<'a>,
) -> bool {
    let note = |test: &'a model::Test, asked: &mut Asked<'a>| {
        for (option, predicate) in test.condition.predicates() {
            asked.entry(option.position()).or_default().push(predicate);
        }
    };
    let mut any_matters = false;
    for step in steps {
        match step {
            Step::Call(call) if matters(call) => {
                any_matters = true;
                let has_steps = model.with_steps(model.callee(call)).is_some();
                for argument in call.arguments.iter().filter(|_| has_steps) {
                    match &argument.source {
                        Source::Forward(own) => _ = asked.entry(own.option.position()).or_default(),
                        Source::Test(test) => note(test, asked),
                        Source::Literal(_) => {}
                    }
                }
            }
            Step::Nest { steps, .. } => any_matters |= gather(model, steps, matters, asked),
            Step::If { test, then, otherwise } => {
                let branches = [then, otherwise].map(|steps| gather(model, steps, matters, asked));
                if branches.contains(&true) {
                    any_matters = true;
                    note(test, asked);
                }
            }
            Step::Call(_) | Step::Hook(_) => {}
        }
    }
    any_matters
}

/// Values of `option`, other than its default, on each side of each of `predicates`.
fn items(model: &Checked, option: &OptionDef, predicates: &[&Predicate]) -> BTreeSet<String> {
    let mut items: BTreeSet<_> = match (model.item(option), model.item(option).kind()) {
        (Item::Enum(declared), _) => declared.values.iter().map(|it| it.flag.to_string()).collect(),
        (_, Some(Kind::Bool)) => ["false", "true"].map(str::to_owned).into(),
        _ if !option.constraint.one_of.is_empty() => {
            option.constraint.one_of.iter().map(|it| it.items()[0].to_string()).collect()
        }
        _ => predicates.iter().flat_map(|predicate| around(predicate)).collect(),
    };
    if let Some([default]) = option.default.as_ref().map(|default| default.items()).as_deref() {
        items.remove(&default.to_string());
    }
    items
}

fn around(predicate: &Predicate) -> Vec<String> {
    match predicate {
        Predicate::Compare(_, model::Value::Integer(number)) => {
            [-1, 0, 1].map(|offset| number.saturating_add(offset).to_string()).into()
        }
        Predicate::Compare(_, model::Value::Float(number)) => {
            [number.next_down(), *number, number.next_up()].map(|near| near.to_string()).into()
        }
        Predicate::Compare(_, text) => vec![String::new(), text.to_string(), format!("{text}0")],
        // A digit is a number, a text and an item of a list.
        _ => vec![String::new(), "1".to_owned()],
    }
}
