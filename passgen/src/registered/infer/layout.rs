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

    fn is_opposite_of(&self, other: &Self) -> bool {
        let both = self.condition.as_ref().zip(other.condition.as_ref());
        both.is_some_and(|((_, own), (_, theirs))| {
            own.iter().zip(theirs).all(|(one, other)| one != other)
        })
    }
}

/// The steps of a pipeline on `anchor`.
pub fn steps(lines: &[Line], anchor: &Anchor) -> String {
    let here = if let Anchor::Operation(name) = anchor { name } else { ROOT };
    let all = list(lines, 0);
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
fn list(mut lines: &[Line], depth: usize) -> Vec<String> {
    let mut steps = Vec::new();
    while let Some(first) = lines.first() {
        let nested = run(lines, |one, next| next.pass.continues(&one.pass, depth));
        let alike = run(lines, |one, next| one.condition == next.condition);
        let (step, length) = match (&first.condition, first.pass.nest.get(depth)) {
            (Some((condition, _)), _) if alike >= nested => {
                branches(condition, lines, alike, depth)
            }
            (_, Some(_)) => nests(lines, nested, depth),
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

/// An `if` for the first `length` lines, and how many it takes with its `else`.
fn branches(condition: &str, lines: &[Line], length: usize, depth: usize) -> (String, usize) {
    let inside = |lines: &[Line]| {
        let plain: Vec<_> =
            lines.iter().map(|line| Line { condition: None, ..line.clone() }).collect();
        list(&plain, depth)
    };
    let others = lines[length..].iter().take_while(|line| line.is_opposite_of(&lines[0])).count();
    let (open, then) = (format!("if ({condition}) {{"), inside(&lines[..length]));
    if others == 0 {
        return (block(&open, &then, "}", depth), length);
    }
    let otherwise = inside(&lines[length..length + others]);
    (tall(&open, &then, "}") + &tall(" else {", &otherwise, "}"), length + others)
}

/// A nest for the first `length` lines, and how many it takes with the nests that repeat its steps.
fn nests(lines: &[Line], length: usize, depth: usize) -> (String, usize) {
    let steps = list(&lines[..length], depth + 1);
    let (mut anchors, mut taken) = (vec![&*lines[0].pass.nest[depth]], length);
    while let Some(next) = lines.get(taken..taken + length)
        && let Some(anchor) =
            next[0].pass.nest.get(depth).filter(|it| !anchors.contains(&it.as_str()))
        && run(&lines[taken..], |one, next| next.pass.continues(&one.pass, depth)) == length
        && list(next, depth + 1) == steps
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
