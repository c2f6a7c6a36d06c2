//! Finds steps that give what one of a tool's pipelines does, by turning its options.
//!
//! [`knobs`] finds each option's default and the values worth trying. The tool's dumps for many
//! choices of those are merged into one list of [`slots`]. Each slot then gets the condition under
//! which it is there ([`formula`]) and the source of each of its [`values`], and [`layout`] writes
//! them as steps. The result is a guess until it has been compared with the tool.

mod formula;
mod knobs;
mod layout;
mod slots;
mod values;

use std::collections::BTreeSet;

use self::formula::Fitter;
use self::knobs::{Choice, Knob};
use self::layout::Line;
use self::slots::Pinned;
use super::dump::{self, Defaults, Pass, Refusal};
use crate::check::Checked;
use crate::check::pipeline::nesting;
use crate::check::pipeline::samples::Dice;
use crate::model::{Entry, OptionDef};
use crate::programs::Tool;

const RANDOM_CHOICES: usize = 120;

pub struct Inferred {
    pub options: Vec<OptionDef>,
    pub steps: String,
    /// The options that change nothing that the tool prints, so that even their default is a guess.
    pub inert: Vec<String>,
}

/// One choice of options, with the passes that the tool has for it.
struct Trial {
    choice: Choice,
    passes: Vec<Pass>,
}

/// `model` is what `tool` has told, and has the `pipeline`.
pub fn run(model: &Checked, tool: &Tool, pipeline: &Entry) -> Result<Inferred, String> {
    let refused =
        |refusal: &Refusal| format!("`{}` cannot be imported: `{tool}` {refusal}", pipeline.flag);
    let by_default =
        dump::ask(tool, &[pipeline.flag.to_string()])?.remove(0).map_err(|it| refused(&it))?;
    refuse_unregistered(model, by_default.iter()).map_err(|it| refused(&it))?;

    let knobs = knobs::find(model, tool, pipeline)?;
    let trials = trials(model, tool, pipeline, &knobs)?;
    let defaults = Defaults::of(tool, trials.iter().flat_map(|trial| &trial.passes))?;
    let mut fitter = Fitter::new(&knobs, &trials);
    let mut pinned = Pinned::new();
    let (lines, lists) = loop {
        let slots = slots::merge(&trials, &pinned);
        let mut values = values::Finder::new(model, &knobs, &trials, &defaults);
        let lines: Vec<_> =
            slots.iter().filter_map(|slot| Line::of(slot, &mut fitter, &mut values)).collect();
        // Two calls of a pass that differ in an option are two slots.
        let before = pinned.len();
        pinned.extend(values.unexplained);
        if pinned.len() == before {
            break (lines, values.lists);
        }
    };
    let inert =
        knobs.iter().filter(|knob| knob.is_inert).map(|knob| knob.flag().to_owned()).collect();
    let options = knobs.iter().map(|knob| knob.declaration(lists.contains(knob.flag()))).collect();
    Ok(Inferred { options, steps: layout::steps(&lines, &pipeline.anchor, &mut fitter), inert })
}

fn refuse_unregistered<'p>(
    model: &Checked,
    passes: impl Iterator<Item = &'p Pass>,
) -> Result<(), Refusal> {
    let unknown: BTreeSet<_> =
        passes.map(|pass| &pass.flag).filter(|it| model.find(it).is_none()).collect();
    if unknown.is_empty() {
        Ok(())
    } else {
        Err(Refusal::Unregistered(unknown.into_iter().cloned().collect()))
    }
}

/// The defaults, each other value alone, and then several at once. What the tool refuses is left out.
fn trials(
    model: &Checked,
    tool: &Tool,
    pipeline: &Entry,
    knobs: &[Knob],
) -> Result<Vec<Trial>, String> {
    let by_default = vec![0; knobs.len()];
    let mut choices = vec![by_default.clone()];
    for (at, knob) in knobs.iter().enumerate() {
        for value in 1..knob.values.len() {
            choices.push_mut(by_default.clone())[at] = value;
        }
    }
    choices.push(knobs.iter().map(|knob| knob.telltale().unwrap_or(0)).collect());
    let mut dice = Dice::default();
    for _ in 0..RANDOM_CHOICES {
        choices.push(knobs.iter().map(|knob| dice.below(knob.values.len())).collect());
    }
    let mut seen = BTreeSet::new();
    choices.retain(|choice| seen.insert(choice.clone()));

    let call = |choice: &Choice| {
        let given = knobs.iter().zip(choice).filter(|(_, value)| **value > 0);
        let given: Vec<_> =
            given.map(|(knob, &value)| knob.assignment(&knob.values[value])).collect();
        nesting::call(pipeline, &given.join(" "))
    };
    let dumps = dump::ask(tool, &choices.iter().map(call).collect::<Vec<_>>())?;
    let usable = choices.into_iter().zip(dumps).filter_map(|(choice, dump)| {
        let passes =
            dump.ok().filter(|passes| refuse_unregistered(model, passes.iter()).is_ok())?;
        Some(Trial { choice, passes })
    });
    Ok(usable.collect())
}
