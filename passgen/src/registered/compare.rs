//! Holds a declared pipeline against the one that a tool has under its flag.
//!
//! For each choice of options, the tool prints its own pipeline and the declared one's expansion. Both
//! then have every default filled in, and every value in the tool's own spelling.

use std::collections::BTreeSet;

use super::dump::{self, Dump, Pass, unwrapped};
use crate::check::pipeline::nesting;
use crate::check::pipeline::samples::{self, Sample};
use crate::check::{Checked, Found};
use crate::model::Pipeline;
use crate::programs::Tool;

#[derive(Default)]
pub struct Comparison {
    /// How many choices of options were compared.
    pub choices: usize,
    /// Those with the fewest options come first.
    pub differences: Vec<Difference>,
    /// The hooks that were reached. What the tool has in their place counts as equal.
    pub hooks: BTreeSet<String>,
}

pub struct Difference {
    /// The option text that shows it.
    pub options: String,
    /// A sentence without its period.
    pub what: String,
}

/// The tool of `--opt` in `model` is `tool`, and has the flag of `pipeline`.
pub fn run(model: &Checked, tool: &Tool, pipeline: &Pipeline) -> Result<Comparison, String> {
    let mut comparison =
        Comparison { differences: of_options(model, tool, pipeline), ..Comparison::default() };
    let samples = samples::covering(model, pipeline).map_err(|error| error.message().to_owned())?;
    let mut texts = Vec::new();
    let mut layouts = Vec::new();
    for Sample { options, expansion } in &samples {
        let declared = dump::passes(expansion)?;
        comparison
            .hooks
            .extend(declared.iter().filter(|it| it.has_hook(model)).map(|it| it.flag.clone()));
        let start = texts.len();
        texts.push(nesting::call(pipeline, options));
        texts.extend(declared.split(|it| it.has_hook(model)).map(|stretch| dump::text(stretch, 0)));
        layouts.push(start..texts.len());
    }
    let dumps = dump::ask(tool, &texts)?;
    let comparer = Comparer { model, tool };
    for (Sample { options, .. }, layout) in samples.into_iter().zip(layouts) {
        let (theirs, stretches) = (&dumps[layout.start], &dumps[layout.start + 1..layout.end]);
        // A value that a pass refuses is refused by both.
        if theirs.is_err() && stretches.iter().any(Result::is_err) && !options.is_empty() {
            continue;
        }
        comparison.choices += 1;
        let what = comparer.of_dumps(theirs, stretches)?;
        comparison.differences.extend(what.map(|what| Difference { options, what }));
    }
    comparison.differences.sort_by_key(|difference| difference.options.matches('=').count());
    Ok(comparison)
}

fn of_options(model: &Checked, tool: &Tool, pipeline: &Pipeline) -> Vec<Difference> {
    let theirs = model.opt.iter().filter_map(|opt| opt.options.get(&*pipeline.flag)).flatten();
    let undeclared = theirs.filter(|flag| pipeline.option(flag).is_none());
    let difference = |flag| Difference {
        options: format!("{flag}=…"),
        what: format!("`{tool}` has the option `{flag}`, which is not declared"),
    };
    undeclared.map(difference).collect()
}

struct Comparer<'a> {
    model: &'a Checked,
    tool: &'a Tool,
}

impl Comparer<'_> {
    /// The first difference between `theirs` and the declared `stretches`, which have hooks between.
    fn of_dumps(&self, theirs: &Dump, stretches: &[Dump]) -> Result<Option<String>, String> {
        let tool = self.tool;
        let theirs = match theirs {
            Ok(passes) => passes,
            Err(refusal) => return Ok(Some(format!("`{tool}` {refusal}"))),
        };
        let mut start = 0;
        for (position, stretch) in stretches.iter().enumerate() {
            let own = match stretch {
                Ok(passes) => passes,
                Err(refusal) => {
                    return Ok(Some(format!("given the declared steps, `{tool}` {refusal}")));
                }
            };
            let latest = theirs.len().saturating_sub(own.len()).max(start);
            let is_there = |at: &usize| {
                own.iter().zip(&theirs[*at..]).all(|(one, other)| one.place() == other.place())
            };
            let is_last = position + 1 == stretches.len();
            start = match position {
                0 => 0,
                _ if is_last => latest,
                _ => (start..=latest).find(is_there).unwrap_or(start),
            };
            let end = if is_last { theirs.len() } else { theirs.len().min(start + own.len()) };
            if let Some(what) = self.of_passes(own, &theirs[start..end], start)? {
                return Ok(Some(what));
            }
            start = end;
        }
        Ok(None)
    }

    /// `theirs` start at `offset` in the tool's pipeline.
    fn of_passes(
        &self,
        own: &[Pass],
        theirs: &[Pass],
        offset: usize,
    ) -> Result<Option<String>, String> {
        let tool = self.tool;
        for at in 0..own.len().max(theirs.len()) {
            let number = offset + at + 1;
            let shown =
                |pass: &Pass| dump::text(&[Pass { options: Vec::new(), ..pass.clone() }], 0);
            let what = match (own.get(at), theirs.get(at)) {
                (Some(one), Some(other)) if one.place() == other.place() => {
                    let Some((option, declared, value)) = self.of_values(one, other)? else {
                        continue;
                    };
                    format!(
                        "pass {number}, `{}`, gets `{option}={declared}`, but `{option}={value}` in `{tool}`",
                        shown(one)
                    )
                }
                (Some(one), Some(other)) if shown(one) == shown(other) => {
                    format!(
                        "pass {number}, `{}`, shares its `any(…)` with other passes than in `{tool}`",
                        shown(one)
                    )
                }
                (Some(one), Some(other)) => {
                    format!("pass {number} is `{}`, but `{}` in `{tool}`", shown(one), shown(other))
                }
                (Some(one), None) => format!("pass {number}, `{}`, is not in `{tool}`", shown(one)),
                (None, other) => {
                    format!(
                        "`{tool}` goes on with pass {number}, `{}`",
                        other.map(shown).unwrap_or_default()
                    )
                }
            };
            return Ok(Some(what));
        }
        Ok(None)
    }

    /// The first option that `own` and `theirs` have different values for, with both.
    fn of_values<'p>(
        &self,
        own: &'p Pass,
        theirs: &'p Pass,
    ) -> Result<Option<(&'p str, &'p str, &'p str)>, String> {
        let entry = self.model.find(&own.flag).map(Found::entry);
        for (option, _) in own.options.iter().chain(&theirs.options) {
            let [one, other] = [own, theirs].map(|pass| pass.value(option).unwrap_or_default());
            let defined = entry.and_then(|entry| entry.option(option));
            // MLIR does not print a list that is at its default, unless text has set it.
            let has_no_default = defined.is_none_or(|it| it.default.is_none());
            if one == other || has_no_default && [one, other].map(unwrapped) == ["", ""] {
                continue;
            }
            // A pass that keeps its steps as a string prints them as they were spelt.
            let inner = own
                .holds_steps(self.model, option)
                .then(|| dump::ask(self.tool, &[one, other].map(|it| unwrapped(it).to_owned())));
            match inner.transpose()?.as_deref() {
                Some([Ok(one), Ok(other)]) if self.of_passes(one, other, 0)?.is_none() => {}
                _ => return Ok(Some((option, one, other))),
            }
        }
        Ok(None)
    }
}
