//! Finds where each option of a slot gets its value: from a constant, from an option of the pipeline,
//! from text with options in it, or from a condition.

use std::collections::BTreeSet;

use super::Trial;
use super::formula::Fitter;
use super::knobs::{Knob, Sort, is_same};
use super::slots::{Pinned, Slot};
use crate::check::{Checked, Item};
use crate::model::{Kind, OptionDef, Shape};
use crate::registered::dump::{Defaults, Pass, unwrapped};

/// With more values than this, an option is computed, and is not chosen by a few conditions.
const MOST_ALTERNATIVES: usize = 4;

pub struct Finder<'a> {
    model: &'a Checked,
    knobs: &'a [Knob<'a>],
    trials: &'a [Trial],
    defaults: &'a Defaults,
    /// The options that have a few values, and no source.
    pub unexplained: Pinned,
    /// The pipeline's strings that go to a list, and so are lists.
    pub lists: BTreeSet<&'a str>,
}

/// One option of a slot: for each trial that has the slot, its position and the value.
type Seen<'s> = Vec<(usize, &'s str)>;

impl<'a> Finder<'a> {
    pub fn new(
        model: &'a Checked,
        knobs: &'a [Knob<'a>],
        trials: &'a [Trial],
        defaults: &'a Defaults,
    ) -> Self {
        Self { model, knobs, trials, defaults, unexplained: Pinned::new(), lists: BTreeSet::new() }
    }

    /// The pass of `slot` with its options as steps spell them, and none that has its default.
    pub fn pass(&mut self, slot: &Slot, fitter: &mut Fitter) -> Option<Pass> {
        let present: Vec<_> =
            slot.passes.iter().enumerate().filter_map(|(at, it)| Some((at, (*it)?))).collect();
        let first = present.first()?.1;
        let entry = self.model.find(&first.flag)?.entry();
        let options = entry.options.iter().filter_map(|option| {
            let value = |pass: &'_ Pass| pass.value(&option.flag).is_some();
            let seen = present
                .iter()
                .map(|(at, pass)| (*at, pass.value(&option.flag).unwrap_or_default()));
            let seen: Seen = seen.collect();
            let distinct: BTreeSet<_> = seen.iter().map(|(_, value)| *value).collect();
            let varies = distinct.len() > 1 || self.knobs.iter().any(|it| it.shows_in(seen[0].1));
            let source = varies.then(|| self.source(option, &seen, fitter));
            if source == Some(None) && distinct.len() <= MOST_ALTERNATIVES {
                self.unexplained.insert((first.flag.clone(), option.flag.to_string()));
            }
            let is_said = value(first) && !self.defaults.has(&first.flag, &option.flag, seen[0].1);
            Some((
                option.flag.to_string(),
                source.flatten().or(is_said.then(|| constant(seen[0].1)))?,
            ))
        });
        Some(Pass { options: options.collect(), ..first.clone() })
    }

    fn source(&mut self, target: &OptionDef, seen: &Seen, fitter: &mut Fitter) -> Option<String> {
        let has_it = |at: usize| {
            seen.iter().all(|&(trial, it)| is_same(unwrapped(it), self.value(trial, at)))
        };
        let mut forwarded =
            (0..self.knobs.len()).filter(|&at| has_it(at)).map(|at| &self.knobs[at]);
        if let Some(knob) = forwarded.find(|knob| self.fits(knob, target)) {
            self.lists.extend(
                (knob.sort == Sort::Text && target.ty.shape == Shape::List).then(|| knob.flag()),
            );
            return Some(format!("${}", knob.flag()));
        }
        if self.model.item(target).kind() == Some(Kind::Bool) && target.ty.shape == Shape::One {
            let mut wanted = vec![None; self.trials.len()];
            for &(trial, value) in seen {
                wanted[trial] = Some(value == "true");
            }
            return fitter.condition(&wanted).map(|condition| format!("$({condition})"));
        }
        self.text(target, seen)
    }

    fn value(&self, trial: usize, knob: usize) -> &'a str {
        &self.knobs[knob].values[self.trials[trial].choice[knob]]
    }

    /// Whether a step can forward `knob` to `target`.
    fn fits(&self, knob: &Knob, target: &OptionDef) -> bool {
        match (self.model.item(knob.option), self.model.item(target)) {
            _ if target.has_unknown_type() => knob.sort != Sort::List,
            _ if knob.sort == Sort::List && target.ty.shape != Shape::List => false,
            (Item::Enum(own), Item::Enum(theirs)) => {
                own.values.iter().all(|value| theirs.values.iter().any(|it| it.flag == value.flag))
            }
            (Item::Builtin(own), Item::Builtin(theirs)) => own.kind() == theirs.kind(),
            _ => false,
        }
    }

    /// The value as text or a list that has options in it.
    fn text(&self, target: &OptionDef, seen: &Seen) -> Option<String> {
        let can_stand = |knob: &Knob| matches!(knob.sort, Sort::Integer | Sort::Text);
        let told = self.knobs.iter().enumerate().filter(|(_, knob)| can_stand(knob));
        let told: Vec<_> =
            told.filter_map(|(at, knob)| Some((at, &knob.values[knob.telltale()?]))).collect();
        let telltales =
            |value: &str| told.iter().filter(|(_, it)| value.contains(it.as_str())).count();
        let richest =
            seen.iter().map(|(_, value)| unwrapped(value)).max_by_key(|value| telltales(value))?;
        let replaced = |by: &dyn Fn(usize) -> String| {
            told.iter()
                .fold(richest.to_owned(), |text, (at, telltale)| text.replace(*telltale, &by(*at)))
        };
        let is_always_so = seen.iter().all(|&(trial, value)| {
            replaced(&|at| self.value(trial, at).to_owned()) == unwrapped(value)
        });
        let text = Some(replaced(&|at| format!("${{{}}}", self.knobs[at].flag())))
            .filter(|_| is_always_so)?;
        if self.model.item(target).kind().is_none_or(|kind| kind == Kind::Text) {
            return Some(if text.contains(' ') { format!("{{{text}}}") } else { text });
        }
        (target.ty.shape == Shape::List).then(|| text.replace(['{', '}'], ""))
    }
}

/// `value`, as a tool printed it, for a step.
fn constant(value: &str) -> String {
    let inside = unwrapped(value);
    let is_plain = !inside.is_empty()
        && inside.chars().all(|c| c.is_ascii_alphanumeric() || "+-_.,".contains(c));
    match value {
        _ if is_plain => inside.to_owned(),
        _ if value.contains('$') && !value.starts_with(['"', '\'']) => format!("\"{inside}\""),
        _ => value.to_owned(),
    }
}
