//! Finds the steps that stand in an option of a step, as in `wrapper{pipeline={ STEPS }}`.
//!
//! A value that is plain pipeline text stays a literal, which the pass looks up in its registry. One
//! that only passgen can read becomes steps, of which each language makes such text.

use passgen_runtime::Error;
use passgen_runtime::pipeline_text::{Assignment, unquoted};

use super::syntax::{Call, Held, Prepared, Step};
use crate::check::{Checked, Found};
use crate::model::{Entry, Shape};
use crate::upstream::passes::{self, InnerPipeline};

const MOST_DEPTH: usize = 16;

/// Moves each value that has steps out of the option text of its call, at any depth.
pub fn separate(
    model: &Checked,
    prepared: &Prepared,
    steps: &mut [Step],
    depth: usize,
) -> Result<(), Error> {
    steps.iter_mut().try_for_each(|step| match step {
        Step::Call(call) => separate_in(model, prepared, call, depth),
        Step::Nest { steps, .. } => separate(model, prepared, steps, depth),
        Step::If { then, otherwise, .. } => separate(model, prepared, then, depth)
            .and_then(|()| separate(model, prepared, otherwise, depth)),
        Step::Hook(_) => Ok(()),
    })
}

fn separate_in(
    model: &Checked,
    prepared: &Prepared,
    Call { text: call, held }: &mut Call,
    depth: usize,
) -> Result<(), Error> {
    let Some(callee) = model.find(&call.flag).map(Found::entry) else { return Ok(()) };
    let written = call.options.clone();
    for given in Assignment::all(&call.flag, &written).flatten() {
        if !takes_steps(callee, given.flag) || !needs_passgen(model, given.value) {
            continue;
        }
        let whole = call.options_offset + given.span.start..call.options_offset + given.span.end;
        if depth == MOST_DEPTH {
            let message = format!("steps stand at most {MOST_DEPTH} options deep");
            return Err(Error::new(message).at(whole).with_help("declare some as a pipeline"));
        }
        let braces = usize::from(given.value.starts_with('{') && given.value.ends_with('}'));
        let count = |mark| unquoted(given.value).filter(|(_, c)| *c == mark).count();
        if braces == 0 && count('(') > count(')') {
            let help = format!("put braces around the steps: `{}={{…}}`", given.flag);
            return Err(Error::new("a space ends this value").at(whole).with_help(help));
        }
        let mut steps =
            prepared.steps_at(whole.end - given.value.len() + braces..whole.end - braces)?;
        separate(model, prepared, &mut steps, depth + 1)?;
        held.push(Held { flag: whole.start..whole.start + given.flag.len(), steps });
        call.options.replace_range(given.span.clone(), &" ".repeat(given.span.len()));
    }
    Ok(())
}

/// In a list, only a wrapper around each item tells where that ends.
fn takes_steps(callee: &Entry, flag: &str) -> bool {
    callee.option(flag).is_some_and(|option| {
        match (passes::inner_pipeline(callee, option), &option.ty.shape) {
            (None, _) | (_, Shape::Map(_)) => false,
            (Some(kind), shape) => kind == InnerPipeline::Wrapped || *shape != Shape::List,
        }
    })
}

/// Whether `value` has what plain pipeline text lacks. A value that starts with `$` is a forward.
fn needs_passgen(model: &Checked, value: &str) -> bool {
    let outside_quotes: String = unquoted(value).map(|(_, c)| c).collect();
    let mut words = outside_quotes.split(|c: char| c.is_whitespace() || ",(){}=".contains(c));
    let is_passgens = |word: &str| {
        ["if", ".."].contains(&word)
            || word.starts_with('@')
            || word.contains(['$', '|'])
            || model.find(word).is_some_and(|found| found.callee.is_private())
    };
    let tight: String = outside_quotes.split_whitespace().collect();
    !value.starts_with('$')
        && (words.any(is_passgens) || tight.contains(",}") || tight.contains(",)"))
}
