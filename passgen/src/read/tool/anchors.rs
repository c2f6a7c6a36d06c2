//! Works out what a tool's passes and pipelines run on, from where the tool refuses them.

use std::collections::{BTreeSet, HashMap};

use passgen_runtime::{Pipeline, Step};

use super::help::Listed;
use super::questions::{self, Answers, Question};
use crate::model::Anchor;
use crate::programs::Tool;
use crate::source::Span;

/// The anchor of each of `entries`, by flag. `steps` has those of the pipelines.
pub fn find<'e>(
    tool: &Tool,
    entries: &'e [Listed],
    steps: &HashMap<&str, Pipeline>,
) -> Result<HashMap<&'e str, Anchor>, String> {
    let flags = |is_pipeline| {
        let of_kind = entries.iter().filter(move |entry| entry.is_pipeline == is_pipeline);
        of_kind.map(|entry| entry.flag.as_str())
    };
    let mut anchors = operations(tool, flags(false))?;

    // A pipeline that adds a pass under the wrong operation aborts the tool, and each new start
    // takes time. So a pipeline is asked for only if its passes do not tell.
    let outer_passes = |flag| {
        let outer = steps.get(flag).into_iter().flat_map(|pipeline| &pipeline.steps);
        outer.filter_map(|step| if let Step::Pass(call) = step { Some(&*call.flag) } else { None })
    };
    let mut untold = Vec::new();
    for flag in flags(true) {
        let needed =
            outer_passes(flag).filter_map(|pass| anchors.get(pass)?.operation().map(str::to_owned));
        match Vec::from_iter(needed.collect::<BTreeSet<_>>()).as_slice() {
            [] => untold.push(flag),
            [only] => drop(anchors.insert(flag, operation(only))),
            // It works only as a bare flag, which nests each pass by itself.
            _ => drop(anchors.insert(flag, Anchor::Unknown)),
        }
    }
    anchors.extend(operations(tool, untold.into_iter())?);

    let free = anchors.iter().filter(|(_, anchor)| **anchor == Anchor::Any);
    let mut free: Vec<_> = free.map(|(flag, _)| *flag).collect();
    free.sort_unstable();
    let questions: Vec<_> = free.iter().flat_map(|flag| on_module_and_function(flag)).collect();
    let answers = questions::ask(tool, &[], &questions)?;
    anchors.extend(free.into_iter().map(|flag| (flag, interface(flag, &answers))));
    Ok(anchors)
}

/// The operation that each of `flags` needs, or [`Anchor::Any`] if it needs no particular one.
fn operations<'e>(
    tool: &Tool,
    flags: impl Iterator<Item = &'e str> + Clone,
) -> Result<HashMap<&'e str, Anchor>, String> {
    let questions: Vec<_> = flags.clone().map(Question::unnested).collect();
    let answers = questions::ask(tool, &[], &questions)?;
    let anchor = |question| {
        let answer = answers.get(question)?;
        // MLIR words the first refusal, and a pipeline that passgen generated the second.
        let quoted = [("restricted to '", '\''), ("` runs on `", '`')].into_iter();
        let mut names =
            quoted.filter_map(|(open, close)| answer.text.split_once(open)?.1.split_once(close));
        match names.next() {
            Some((name, _)) => Some(operation(name)),
            None => (!answer.has_crashed && !answer.text.contains("failed to add"))
                .then_some(Anchor::Any),
        }
    };
    Ok(flags
        .zip(questions.iter().map(|question| anchor(question).unwrap_or(Anchor::Unknown)))
        .collect())
}

fn operation(name: &str) -> Anchor {
    Anchor::Operation(Span::BUILT_IN.holding(name.to_owned()))
}

fn on_module_and_function(flag: &str) -> [Question; 2] {
    // MLIR checks a nest only if the dialect of its operation is loaded.
    let on_function =
        Question::in_inner_module(&format!("func.func({flag})"), "func.func private @f()");
    [Question::in_inner_module(flag, ""), on_function]
}

/// No tool names the interface that a pass needs, but one that suits a function and no module is
/// that of functions.
fn interface(flag: &str, answers: &Answers) -> Anchor {
    let suits = |question| {
        // A tool that lacks the dialect `func` cannot say.
        let answer =
            answers.whole(&question).filter(|text| !text.contains("custom op 'func.func'"))?;
        Some(!answer.contains("unable to schedule"))
    };
    match on_module_and_function(flag).map(suits) {
        [Some(true), Some(true) | None] => Anchor::Any,
        [Some(false), Some(true)] => {
            Anchor::Interface(Span::BUILT_IN.holding("FunctionOpInterface".to_owned()))
        }
        _ => Anchor::Unknown,
    }
}
