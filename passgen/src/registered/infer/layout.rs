//! Writes slots as the text of `steps`, with neighbours under one nest and one `if`.

use super::formula::{Fitter, Wanted};
use super::slots::Slot;
use super::values::Finder;
use crate::check::pipeline::nesting::ROOT;
use crate::model::Anchor;
use crate::registered::dump::Pass;

const WIDTH: usize = 96;

#[derive(Clone)]
pub struct Line {
    pass: Pass,
    /// With the trials in which it holds.
    condition: Option<(String, Wanted)>,
}

impl Line {
    /// A slot for which no condition is found is taken as it is by default.
    pub fn of(slot: &Slot, fitter: &mut Fitter, values: &mut Finder) -> Option<Self> {
        let wanted: Wanted = slot.passes.iter().map(|pass| Some(pass.is_some())).collect();
        let condition = wanted.contains(&Some(false)).then(|| fitter.condition(&wanted)).flatten();
        if condition.is_none() && slot.passes[0].is_none() {
            return None;
        }
        Some(Self {
            pass: values.pass(slot, fitter)?,
            condition: condition.map(|text| (text, wanted)),
        })
    }

    /// Whether it is there only in trials for which `allowed` is true.
    fn stays_within(&self, allowed: impl Iterator<Item = bool>) -> bool {
        self.condition.as_ref().is_some_and(|(_, own)| {
            own.iter()
                .zip(allowed)
                .all(|(is_there, is_allowed)| is_allowed || *is_there != Some(true))
        })
    }

    /// As it stands in a branch that the trials take for which `outer` is `taken`.
    fn inside(&self, outer: &Wanted, taken: bool, fitter: &mut Fitter) -> Self {
        let condition = self.condition.as_ref().and_then(|(text, own)| {
            let wanted = own.iter().zip(outer).map(|(own, it)| own.filter(|_| *it == Some(taken)));
            let wanted: Wanted = wanted.collect();
            let text = wanted
                .contains(&Some(false))
                .then(|| fitter.condition(&wanted).unwrap_or(text.clone()));
            Some((text?, wanted))
        });
        Self { pass: self.pass.clone(), condition }
    }
}

/// The steps of a pipeline on `anchor`.
pub fn steps(lines: &[Line], anchor: &Anchor, fitter: &mut Fitter) -> String {
    let here = if let Anchor::Operation(name) = anchor { name } else { ROOT };
    let all = list(lines, 0, fitter);
    // Such a nest would be read as the wrapper of pasted text, unless there is one.
    let looks_wrapped =
        |line: &Line| line.pass.nest.first().is_some_and(|it| [here, "any"].contains(&&**it));
    if lines.iter().any(looks_wrapped) {
        block(&format!("{here}("), &all, ")", 0)
    } else {
        all.join(",\n")
    }
}

/// The steps for `lines`, which are `depth` nests deep.
fn list(mut lines: &[Line], depth: usize, fitter: &mut Fitter) -> Vec<String> {
    let mut steps = Vec::new();
    while let Some(first) = lines.first() {
        let nested = run(lines, |one, next| next.pass.continues(&one.pass, depth));
        let (step, length) = match (&first.condition, first.pass.nest.get(depth)) {
            (Some((condition, wanted)), _) if branch(lines, wanted, true).len() >= nested => {
                branches(condition, wanted, lines, depth, fitter)
            }
            (_, Some(_)) => nests(lines, nested, depth, fitter),
            (_, None) => (call(&first.pass, depth), 1),
        };
        steps.push(step);
        lines = &lines[length..];
    }
    steps
}

/// How many of the first `lines` go together.
fn run(lines: &[Line], go_together: impl FnMut(&Line, &Line) -> bool) -> usize {
    lines.chunk_by(go_together).next().map_or(0, <[Line]>::len)
}

/// The first `lines` that are there only where `wanted` is `taken`.
fn branch<'l>(lines: &'l [Line], wanted: &Wanted, taken: bool) -> &'l [Line] {
    let fits = |line: &&Line| line.stays_within(wanted.iter().map(|it| *it == Some(taken)));
    &lines[..lines.iter().take_while(fits).count()]
}

/// An `if` for the first `lines`, and how many it takes with its `else`.
fn branches(
    condition: &str,
    wanted: &Wanted,
    lines: &[Line],
    depth: usize,
    fitter: &mut Fitter,
) -> (String, usize) {
    let then = branch(lines, wanted, true);
    let otherwise = branch(&lines[then.len()..], wanted, false);
    let length = then.len() + otherwise.len();
    let [then, otherwise] = [(then, true), (otherwise, false)].map(|(lines, taken)| {
        let lines: Vec<_> = lines.iter().map(|line| line.inside(wanted, taken, fitter)).collect();
        list(&lines, depth, fitter)
    });
    let open = format!("if ({condition}) {{");
    if otherwise.is_empty() {
        return (block(&open, &then, "}", depth), length);
    }
    (tall(&open, &then, "}") + &tall(" else {", &otherwise, "}"), length)
}

/// A nest for the first `length` lines, and how many it takes with the nests that repeat its steps.
fn nests(lines: &[Line], length: usize, depth: usize, fitter: &mut Fitter) -> (String, usize) {
    let steps = list(&lines[..length], depth + 1, fitter);
    let (mut anchors, mut taken) = (vec![&*lines[0].pass.nest[depth]], length);
    while let Some(next) = lines.get(taken..taken + length)
        && let Some(anchor) =
            next[0].pass.nest.get(depth).filter(|it| !anchors.contains(&it.as_str()))
        && run(&lines[taken..], |one, next| next.pass.continues(&one.pass, depth)) == length
        && list(next, depth + 1, fitter) == steps
    {
        anchors.push(anchor);
        taken += length;
    }
    (block(&format!("{}(", anchors.join("|")), &steps, ")", depth), taken)
}

fn call(pass: &Pass, depth: usize) -> String {
    let whole = pass.call();
    if whole.len() + 2 * depth <= WIDTH {
        return whole;
    }
    let options = pass.options.iter().map(|(flag, value)| format!("\n  {flag}={value}"));
    format!("{}{{{}\n}}", pass.flag, options.collect::<Vec<_>>().concat())
}

/// `steps` between `open` and `close`, on one line if they fit there.
fn block(open: &str, steps: &[String], close: &str, depth: usize) -> String {
    let gap = if close == "}" { " " } else { "" };
    let whole = format!("{open}{gap}{}{gap}{close}", steps.join(", "));
    if whole.len() + 2 * depth <= WIDTH && !whole.contains('\n') {
        return whole;
    }
    tall(open, steps, close)
}

fn tall(open: &str, steps: &[String], close: &str) -> String {
    format!("{open}\n  {}\n{close}", steps.join(",\n").replace('\n', "\n  "))
}
