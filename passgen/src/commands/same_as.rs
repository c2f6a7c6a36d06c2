//! Proves each declared pipeline equal to the one that a tool has under its flag.

use std::fmt::Write as _;

use passgen_runtime::suggest::quoted_list;

use super::Session;
use crate::check::Checked;
use crate::check::pipeline::nesting;
use crate::diagnostic::Lint;
use crate::model::Pipeline;
use crate::programs::Tool;
use crate::registered::compare::{self, Comparison, Difference};

/// Gives a line for each pipeline that is the same. `model` knows `tool` as its `opt`.
pub fn run(session: &mut Session, model: &Checked, tool: &Tool) -> String {
    let declared = model.pipelines().map(|(_, pipeline)| pipeline);
    let declared = declared.filter(|pipeline| pipeline.written.is_some() && !pipeline.is_private);
    let (theirs, lacking): (Vec<_>, Vec<_>) =
        declared.partition(|it| model.opt_without(it).is_none());
    if theirs.is_empty() && lacking.is_empty() {
        session.error("`--same-as` compares pipelines that have `steps`, and the inputs have none");
    }
    let reached = theirs.iter().flat_map(|it| it.calls()).flat_map(|call| model.reached_from(call));
    let reached: Vec<_> = reached.map(|call| &call.flag).collect();
    // One that is a step of another is compared as a part of that.
    for Pipeline { entry, .. } in lacking.into_iter().filter(|it| !reached.contains(&&it.flag)) {
        let message = format!("`{tool}` has no pipeline `{}` to compare this with", entry.flag);
        session
            .diagnostics
            .error(entry.flag.span, message)
            .help("if it is only a step, make it `private`");
    }
    let mut report = String::new();
    for pipeline in theirs {
        match compare::run(model, tool, pipeline) {
            Ok(comparison) if comparison.differences.is_empty() => {
                let _ = writeln!(report, "{}", verdict(session, tool, pipeline, &comparison));
            }
            Ok(comparison) => {
                report_difference(session, tool, pipeline, &comparison.differences[0]);
            }
            Err(reason) => {
                let message = format!("`{}` cannot be compared: {reason}", pipeline.flag);
                session.diagnostics.error(pipeline.flag.span, message);
            }
        }
    }
    report
}

fn verdict(
    session: &mut Session,
    tool: &Tool,
    pipeline: &Pipeline,
    comparison: &Comparison,
) -> String {
    let flag = &pipeline.flag;
    let mut warn = |message: String, help| {
        session.diagnostics.warning(Lint::NotCompared, flag.span, message).help(help);
    };
    let hooks: Vec<_> = comparison.hooks.iter().cloned().collect();
    if !hooks.is_empty() {
        let hooks = quoted_list(&hooks, "and");
        let message = format!("what `{tool}` has in the place of {hooks} is not compared");
        warn(message, "a hook is code, so read it yourself");
    }
    let unused: Vec<_> = pipeline.unused.iter().map(ToString::to_string).collect();
    if !unused.is_empty() {
        let message =
            format!("nothing that `{tool}` prints depends on {}", quoted_list(&unused, "and"));
        warn(message, "see in the C++ whether they set what a pass does not print");
    }
    let choices = match comparison.choices {
        1 => "its one choice of options".to_owned(),
        count => format!("{count} choices of options"),
    };
    let same = format!("`{flag}` is the same in `{tool}`, for {choices}.");
    match &[hooks, unused].concat()[..] {
        [] => same,
        unseen => format!("Apart from {}, {same}", quoted_list(unseen, "and")),
    }
}

fn report_difference(
    session: &mut Session,
    tool: &Tool,
    pipeline: &Pipeline,
    difference: &Difference,
) {
    let Difference { options, what } = difference;
    let message = format!("`{}` is not the same in `{tool}`", nesting::call(pipeline, options));
    session.diagnostics.error(pipeline.flag.span, message).help(what);
}
