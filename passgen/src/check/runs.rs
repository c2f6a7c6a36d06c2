//! Checks what each pass says that it `runs` inside itself, and works out what it inherits.
//!
//! MLIR loads dialects before the first pass runs, and cannot see the passes inside another.

use std::collections::HashSet;

use super::{Checked, Origin};
use crate::diagnostic::{Diagnostics, Lint, Severity};
use crate::model::{Callee, Inherited, Pass};
use crate::source::Text;
use crate::upstream::passes;

/// Needs the steps of pipelines to be checked already.
pub fn check(model: &mut Checked, diagnostics: &mut Diagnostics) {
    for flag in model.passes().flat_map(|(_, pass)| &pass.runs) {
        check_flag(model, flag, diagnostics);
    }
    let all: Vec<_> = model.passes().map(|(_, pass)| inherited(model, pass)).collect();
    let passes = model.model.groups.iter_mut().flat_map(|group| &mut group.passes);
    for (pass, inherited) in passes.zip(all) {
        pass.inherited = inherited;
    }
}

pub(super) fn check_flag(model: &Checked, flag: &Text, diagnostics: &mut Diagnostics) {
    if model.is_ambiguous(flag, flag.span, diagnostics) {
        return;
    }
    match model.find(flag).map(|found| &found.entry().flag) {
        Some(current) if current != flag => {
            diagnostics
                .warning(Lint::Deprecated, flag.span, format!("`{flag}` was renamed"))
                .help(format!("use `{current}`"));
        }
        None if !model.incomplete => {
            let error = model.unknown_flag(flag, diagnostics.may_search());
            diagnostics.report(Severity::Error, Some(flag.span), &error);
        }
        _ => {}
    }
}

/// Follows `runs` and steps to their end. A pass may run itself, as on a nested module.
fn inherited(model: &Checked, pass: &Pass) -> Inherited {
    let mut inherited = Inherited::default();
    let mut visited = HashSet::from([(Origin::Own, pass.flag.as_str())]);
    let mut dialects: HashSet<_> = pass.dialects.iter().map(|name| name.as_str()).collect();
    for written in &pass.runs {
        let placed = |text: &Text| written.span.holding(text.value.clone());
        let mut pending = vec![(Origin::Own, written.as_str())];
        while let Some((origin, flag)) = pending.pop() {
            let found = model.find_from(origin, flag);
            let Some(found) = found.filter(|new| visited.insert((new.origin, &new.entry().flag)))
            else {
                continue;
            };
            let from_there = |flag| (found.origin, flag);
            match found.callee {
                Callee::Pass(inner) => {
                    inherited.passes.push(placed(&inner.flag));
                    let new = inner.dialects.iter().filter(|name| dialects.insert(name));
                    inherited.dialects.extend(new.map(placed));
                    pending.extend(inner.runs.iter().map(|flag| from_there(flag.as_str())));
                }
                // A project may describe one of MLIR's pipelines, and leave its steps to MLIR.
                Callee::Pipeline(inner) if inner.written.is_none() => {
                    pending.extend(passes::find(flag).map(|_| (Origin::Mlir, flag)));
                }
                Callee::Pipeline(inner) => {
                    let called = inner.calls().map(|call| &call.flag.value);
                    pending.extend(called.chain(&inner.inner_flags).map(|flag| from_there(flag)));
                }
            }
        }
    }
    inherited
}
