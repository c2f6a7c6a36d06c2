//! Runs a pipeline on real IR, says why it did not lower, and repairs it on request.

use std::io::{self, Read as _};
use std::path::PathBuf;
use std::{fs, mem};

use passgen_runtime::Pipeline;

use super::{Session, pipeline};
use crate::check::Checked;
use crate::check::pipeline::{Checker, Hooks, Style};
use crate::diagnostic::Diagnostics;
use crate::lowering::attempt::Attempt;
use crate::lowering::goal::Goal;
use crate::lowering::plan::{Expansion, Plan};
use crate::lowering::repair::{self, Repair, mistakes};
use crate::lowering::runner::{How, Runner};
use crate::lowering::{causes, runner};
use crate::output::cannot;
use crate::programs::Tool;
use crate::read::{OptScope, Request};
use crate::views::explanation::Explanation;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub struct Job {
    /// As for [`pipeline::read`].
    pub pipeline: Vec<String>,
    pub input: PathBuf,
    pub root: String,
    pub goal: Goal,
    pub repairs: bool,
    pub is_json: bool,
    /// The number or the flag of the step whose IR is to be printed, in place of an explanation.
    pub print_after: Option<String>,
}

#[derive(Default)]
pub struct Printed {
    pub result: String,
    /// What goes with the result, and is no part of it.
    pub remarks: String,
}

/// The user's pipeline, read and checked.
struct Written {
    text: String,
    /// What the tool is given, which has the steps of any pipeline that it lacks.
    runnable: String,
    plan: Plan,
    expansions: Vec<Expansion>,
    /// What the check has found. A repair may make it moot.
    diagnostics: Diagnostics,
}

pub fn run(session: &mut Session, definitions: Request, mut job: Job) -> Option<Printed> {
    let (tool, progress) = (definitions.opt_tool()?, definitions.tool_run.progress);
    let (name, input) = session.ok(read_input(&job))?;
    let model = pipeline::load(session, definitions, OptScope::Passes)?;
    let (written, leaves) = read_pipeline(session, &model, &tool, &job)?;
    if job.goal.leaves.is_empty() {
        job.goal = Goal { within: job.goal.within.or(leaves.within), ..leaves };
    }
    if job.goal.leaves.is_empty() && job.goal.within.is_some() {
        session.error("`--within` needs a goal: give `--leaves`, or give the pipeline `leaves`");
        return None;
    }
    let input = input.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&input);
    let runner = Runner { tool: &tool, input, name: &name, progress };
    let printed = match &job.print_after {
        Some(step) => print_after(session, &runner, written, step),
        None => explain(session, &model, &runner, written, &job),
    };
    progress("");
    session.ok(printed)
}

/// What messages call the input, and its bytes.
fn read_input(job: &Job) -> Result<(String, Vec<u8>), String> {
    if job.input.as_os_str() != "-" {
        let bytes = fs::read(&job.input).map_err(cannot("read", &job.input))?;
        return Ok((job.input.display().to_string(), bytes));
    }
    if job.pipeline == ["-"] {
        return Err("standard input can hold the pipeline or the IR, but not both".to_owned());
    }
    let mut bytes = Vec::new();
    io::stdin()
        .read_to_end(&mut bytes)
        .map_err(|cause| format!("cannot read standard input: {cause}"))?;
    Ok(("<stdin>".to_owned(), bytes))
}

/// Gives the pipeline, and the goal that its definition sets.
fn read_pipeline(
    session: &mut Session,
    model: &Checked,
    tool: &Tool,
    job: &Job,
) -> Option<(Written, Goal)> {
    let texts = pipeline::read(session, model, &job.pipeline, &job.root)?;
    let [text] = &texts[..] else {
        let count = texts.len();
        if !session.has_failed() {
            session.error(format!("one pipeline can be explained at a time, and here are {count}"));
        }
        return None;
    };
    let parsed = text.parse::<Pipeline>().ok();
    let plan = Plan::new(&parsed.clone().unwrap_or_default(), &job.root);
    let needs_expanding =
        |plan: &Plan| plan.steps.iter().any(|step| step.is_only_declared(model, &job.root));
    let (expanded, expansions) = plan.expanded(model, tool);
    let expands = needs_expanding(&plan);
    // A hook is a mistake only if the tool could not tell what it adds.
    let hooks = if expands && needs_expanding(&expanded) { Hooks::Refused } else { Hooks::Named };
    let mut diagnostics = Diagnostics::default();
    Checker::new(model, text, &mut diagnostics)
        .pipeline(&job.root, Style { expands, hooks, ..Style::default() });
    if parsed.is_none() || session.has_failed() {
        session.diagnostics.append(diagnostics);
        return None;
    }
    let goal = plan.steps.last().and_then(|last| {
        let leaves = model.find(&last.flag)?.callee.leaves().iter().map(ToString::to_string);
        Some(Goal { leaves: leaves.collect(), within: last.nest.last().cloned() })
    });
    let goal = goal.filter(|goal| !goal.leaves.is_empty()).unwrap_or_default();
    let (plan, text) = (expanded, text.trim().to_owned());
    let in_tool = expansions.iter().filter(|it| !it.step.is_only_declared(model, &job.root));
    let runnable = if expands { plan.collapsed(in_tool).to_string() } else { text.clone() };
    Some((Written { text, runnable, plan, expansions, diagnostics }, goal))
}

fn explain(
    session: &mut Session,
    model: &Checked,
    runner: &Runner,
    mut written: Written,
    job: &Job,
) -> Result<Printed, runner::Error> {
    let (goal, plan) = (&job.goal, &written.plan);
    let mut attempt = Attempt::new(plan.clone(), runner.watch(&written.runnable, plan)?, goal);
    let has_mistakes = written.diagnostics.has_errors();
    if let Err(failure) = &mut attempt.output
        && has_mistakes
        && !matches!(failure.how, How::BadInput)
    {
        // A tool refuses a step before any probe has run, and a missing wrapper is in no step.
        let refused = plan.steps.iter().position(|it| mistakes::is_refused(model, &job.root, it));
        failure.step = refused.map(|refused| failure.step.unwrap_or(refused));
    }
    let is_sound = attempt.is_success() && !has_mistakes;
    let repair = match job.repairs {
        true if is_sound => Some(Repair::without_search(Some(mem::take(&mut written.text)))),
        true => {
            Some(repair::run(model, runner, goal, (&attempt, &written.expansions), has_mistakes)?)
        }
        false => None,
    };
    let causes = causes::find(model, runner, goal, &attempt, !job.repairs || job.is_json)?;
    if repair.as_ref().is_none_or(|repair| is_sound || repair.pipeline.is_none()) {
        session.diagnostics.append(written.diagnostics);
    }

    let (tool, misorders) = (&runner.tool.to_string(), &plan.misorders(model));
    let (attempt, causes, repair) = (&attempt, &causes, repair.as_ref());
    let explanation = Explanation { tool, goal, attempt, causes, misorders, repair };
    explanation.error().into_iter().for_each(|error| session.error(error));
    let result = match repair {
        _ if job.is_json => explanation.json(),
        Some(repair) => repair.pipeline.iter().flat_map(|text| [text, "\n"]).collect(),
        None => explanation.text(),
    };
    Ok(Printed { result, remarks: explanation.repair_text() })
}

/// The IR after the step that has the number or the flag `wanted`.
fn print_after(
    session: &mut Session,
    runner: &Runner,
    Written { plan, diagnostics, .. }: Written,
    wanted: &str,
) -> Result<Printed, String> {
    session.diagnostics.append(diagnostics);
    let numbers = 1..=plan.steps.len();
    let named: Vec<_> = numbers.filter(|number| plan.steps[number - 1].flag == wanted).collect();
    let count = match (wanted.parse::<usize>(), &named[..]) {
        (Ok(number), _) if number <= plan.steps.len() => number,
        (Ok(_), _) => return Err(format!("the pipeline has {} steps", plan.steps.len())),
        (_, [only]) => *only,
        (_, []) => return Err(format!("no step is `{wanted}`; give its flag or its number")),
        (_, all) => {
            let numbers: Vec<_> = all.iter().map(ToString::to_string).collect();
            return Err(format!("`{wanted}` is steps {}; give a number", numbers.join(" and ")));
        }
    };
    match runner.print(&plan.with(|steps| steps.truncate(count)).to_string(), &[])? {
        Ok(result) => Ok(Printed { result, ..Printed::default() }),
        Err(failure) => {
            Err(format!("`{}` does not get that far\n{}", runner.tool, failure.message.trim_end()))
        }
    }
}
