//! Chooses values for the options of a declared pipeline, so that its conditions come out in every
//! way that they can.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use passgen_runtime::{Error, Settings, Value};

use super::options::Signature;
use super::{Checker, Hooks, Style};
use crate::check::{Checked, Item};
use crate::diagnostic::Diagnostics;
use crate::limits::PIPELINE_DEPTH;
use crate::model::{self, Call, Kind, OptionDef, Pipeline, Predicate, Source, Step};

/// Beyond this many combinations, the rest is not tried.
const MOST_COMBINATIONS: usize = 4096;
const RANDOM_SAMPLES: usize = 200;
const MOST_WORDS_OF_HELP: usize = 40;

/// By the position of an option, items that it may be given.
type Candidates = BTreeMap<usize, BTreeSet<String>>;

/// Option text for each combination of the options that decide whether the steps that `matter` run,
/// and with what. Some may break a constraint.
pub(super) fn deciding(
    model: &Checked,
    signature: &Signature,
    pipeline: &Pipeline,
    matters: &dyn Fn(&Call) -> bool,
) -> Vec<String> {
    combinations(signature, &Gatherer { model, matters, depth: 0 }.of(pipeline))
}

fn combinations(signature: &Signature, candidates: &Candidates) -> Vec<String> {
    let mut samples = vec![String::new()];
    for given in assignments(signature, candidates) {
        let with = |text: &String| samples.iter().map(|rest| format!("{rest} {text}")).collect();
        let more: Vec<Vec<_>> = given.iter().map(with).collect();
        samples.extend(more.into_iter().flatten());
        samples.truncate(MOST_COMBINATIONS);
    }
    samples
}

/// For each option, the text of each of its candidates but its default.
fn assignments(signature: &Signature, candidates: &Candidates) -> Vec<Vec<String>> {
    let each = candidates.iter().map(|(&position, items)| {
        let (option, descriptor) =
            (&signature.found.entry().options[position], &signature.descriptor.options[position]);
        let default = option.default.as_ref().map(|it| Value::all(it.items()));
        let values = items.iter().map(Value::one).filter(|value| Some(value) != default.as_ref());
        let values = values.filter(|_| !option.code_only && option.ty.shape.key().is_none());
        values.filter_map(|value| descriptor.assignment(&value)).collect()
    });
    each.collect()
}

/// Options that a pipeline takes, with what it then expands to. Each hook is `@name`.
pub struct Sample {
    pub options: String,
    pub expansion: String,
}

/// The defaults, each option alone, options that take each branch, and a seeded mix. Every option also
/// gets a telltale value, which shows where it goes. Fails if the pipeline takes none of them.
pub fn covering(model: &Checked, pipeline: &Pipeline) -> Result<Vec<Sample>, Error> {
    let (Some(found), Some(text)) = (model.find(&pipeline.flag), &pipeline.written) else {
        return Ok(Vec::new());
    };
    let mut unheard = Diagnostics::default();
    let mut checker = Checker::new(model, text, &mut unheard);
    checker.style = Style { expands: true, hooks: Hooks::Named, ..Style::default() };
    let signature = checker.signature_of(found);

    let mut candidates = Gatherer { model, matters: &|_| true, depth: 0 }.of(pipeline);
    for (position, option) in pipeline.options.iter().enumerate() {
        candidates.entry(position).or_default().extend(telltales(model, option, position));
    }
    let alone = assignments(&signature, &candidates);
    let required = pipeline.options.iter().zip(&alone).filter(|(option, _)| option.required);
    let required: Vec<_> = required.filter_map(|(_, all)| all.first().cloned()).collect();
    let mut dice = Dice::default();
    let mut mix = || {
        let given = alone.iter().filter_map(|all| all.get(dice.below(all.len() + 1)).cloned());
        given.collect::<Vec<_>>().join(" ")
    };
    let mut sure: Vec<_> = [String::new()].into_iter().chain(alone.concat()).collect();
    let texts = pipeline.options.iter().enumerate();
    let texts = texts.filter(|(_, option)| model.item(option).kind() == Some(Kind::Text));
    let words = texts.map(|(at, option)| (at, words_of(&option.help).into_iter().collect()));
    sure.extend(assignments(&signature, &words.collect()).concat());
    sure.extend((0..RANDOM_SAMPLES).map(|_| mix()));
    let of_call = |call: &Call| {
        Gatherer { model, matters: &|other| std::ptr::eq(call, other), depth: 0 }.of(pipeline)
    };
    let of_branches: BTreeSet<_> = pipeline.calls().map(of_call).collect();
    let of_branches =
        of_branches.iter().flat_map(|candidates| combinations(&signature, candidates));

    let (mut samples, mut refusal) = (Vec::new(), None);
    let (mut tried, mut expansions) = (HashSet::new(), HashSet::new());
    for (text, is_sure) in
        sure.into_iter().map(|it| (it, true)).chain(of_branches.map(|it| (it, false)))
    {
        let text = format!("{} {text}", required.join(" "));
        let Ok(given) = Settings::parse(signature.descriptor, &text, &mut Vec::new()) else {
            continue;
        };
        let options = signature.respell(&given, false, "").filter(|it| tried.insert(it.clone()));
        let Some(options) = options else { continue };
        checker.expansion = super::expand::Progress::default();
        match checker.expanded_whole(&signature, &given) {
            Ok(expansion) if expansions.insert(expansion.clone()) || is_sure => {
                samples.push(Sample { options, expansion });
            }
            Ok(_) => {}
            Err(error) => _ = refusal.get_or_insert(error),
        }
    }
    refusal.filter(|_| samples.is_empty()).map_or(Ok(samples), Err)
}

/// A tool's pipeline may compare a string with any word. The option's `help` most often lists those.
pub fn words_of(help: &str) -> Vec<String> {
    let mut seen = HashSet::new();
    let words = help.split(|c: char| !c.is_ascii_alphanumeric() && !"-_".contains(c));
    let new = words.filter(|word| word.starts_with(char::is_alphabetic) && seen.insert(*word));
    new.take(MOST_WORDS_OF_HELP).map(str::to_owned).collect()
}

/// The same numbers in every run.
#[derive(Default)]
pub struct Dice(u32);

impl Dice {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
        ((self.0 ^ (self.0 >> 15)).wrapping_mul(277_803_737) >> 12) as usize % bound
    }
}

#[derive(Clone, Copy)]
struct Gatherer<'a> {
    model: &'a Checked,
    matters: &'a dyn Fn(&Call) -> bool,
    /// How many pipelines stand around the one that is looked at.
    depth: usize,
}

impl Gatherer<'_> {
    fn of(self, pipeline: &Pipeline) -> Candidates {
        let mut candidates = Candidates::new();
        self.steps(pipeline, &pipeline.steps, &mut candidates);
        candidates
    }

    /// Returns whether any of `steps` matters.
    fn steps(self, owner: &Pipeline, steps: &[Step], candidates: &mut Candidates) -> bool {
        let mut any_matters = false;
        for step in steps {
            let (test, lists) = match step {
                Step::Call(call) => {
                    any_matters |= self.call(owner, call, candidates);
                    (None, call.held().collect())
                }
                Step::Nest { steps, .. } => (None, vec![&steps[..]]),
                Step::If { test, then, otherwise } => (Some(test), vec![&then[..], otherwise]),
                Step::Hook(_) => continue,
            };
            if lists.into_iter().filter(|list| self.steps(owner, list, candidates)).count() > 0 {
                any_matters = true;
                if let Some(test) = test {
                    self.test(owner, test, candidates);
                }
            }
        }
        any_matters
    }

    /// Adds what the conditions of a declared callee ask of the options that reach them.
    fn call(self, owner: &Pipeline, call: &Call, candidates: &mut Candidates) -> bool {
        if !(self.matters)(call) {
            return false;
        }
        let callee = self.model.with_steps(self.model.callee(call));
        let is_decided =
            |it: &&Pipeline| self.depth < PIPELINE_DEPTH.most && !it.options.is_empty();
        let Some(callee) = callee.filter(is_decided).filter(|_| !call.arguments.is_empty()) else {
            return true;
        };
        let asked = Gatherer { matters: &|_| true, depth: self.depth + 1, ..self }.of(callee);
        for argument in &call.arguments {
            match (&argument.source, asked.get(&argument.option.position())) {
                (Source::Forward(forward), Some(items)) => {
                    candidates.entry(forward.option.position()).or_default().extend(items.clone());
                }
                (Source::Test(test), Some(_)) => self.test(owner, test, candidates),
                _ => {}
            }
        }
        true
    }

    fn test(self, owner: &Pipeline, test: &model::Test, candidates: &mut Candidates) {
        let predicates = test.condition.predicates();
        for (option, predicate) in &predicates {
            let items = candidates.entry(option.position()).or_default();
            match (listed(self.model, option.of(owner)), predicate) {
                (Some(all), _) => items.extend(all),
                (None, Predicate::Compare(_, literal)) => items.extend(around(literal)),
                (None, Predicate::CompareWith(..)) => {
                    let both = predicates.iter().filter(|(_, other)| other == predicate);
                    let defaults = both.filter_map(|(one, _)| one.of(owner).default.as_deref());
                    items.extend(defaults.flat_map(around).chain(["1".to_owned(), "2".to_owned()]));
                }
                // A digit is a number, a text and an item of a list.
                (None, _) => items.extend([String::new(), "1".to_owned()]),
            }
        }
    }
}

/// Every item that `option` may have, if there are few.
fn listed(model: &Checked, option: &OptionDef) -> Option<Vec<String>> {
    let one_of = option.constraint.one_of.iter().map(|value| value.items()[0].to_string());
    match (model.item(option), model.item(option).kind()) {
        _ if !option.constraint.one_of.is_empty() => Some(one_of.collect()),
        (Item::Enum(declared), _) => {
            Some(declared.values.iter().map(|it| it.flag.to_string()).collect())
        }
        (_, Some(Kind::Bool)) => Some(["false", "true"].map(str::to_owned).into()),
        _ => None,
    }
}

/// Items on each side of `literal`.
fn around(literal: &model::Value) -> Vec<String> {
    match literal {
        model::Value::Integer(number) => {
            [-1, 0, 1].map(|offset| number.saturating_add(offset).to_string()).into()
        }
        model::Value::Float(number) => {
            [number - 0.25, *number, number + 0.25].map(|it| it.to_string()).into()
        }
        text => vec![String::new(), text.to_string(), format!("{text}0")],
    }
}

/// Items of `option` that no other option has, and those that code often tests for.
fn telltales(model: &Checked, option: &OptionDef, position: usize) -> Vec<String> {
    let bounds = [&option.constraint.min, &option.constraint.max].into_iter().flatten();
    let mut items: Vec<_> = bounds.map(|bound| bound.value.to_string()).collect();
    items.extend(listed(model, option).unwrap_or_else(|| match model.item(option).kind() {
        Some(Kind::Integer) => [0, 1, 2, 3, 41 + position].map(|it| it.to_string()).into(),
        Some(Kind::Float) => vec!["0".to_owned(), format!("{}.25", 41 + position)],
        Some(Kind::Text) => vec![String::new(), format!("sample{position}")],
        _ => Vec::new(),
    }));
    items
}
