//! Checks the examples in definitions, and runs them in a real tool.

use std::process::ExitStatus;

use passgen_runtime::suggest::quoted_list;
use passgen_runtime::{Pipeline, Settings, Step};

use crate::check::Checked;
use crate::check::pipeline::{check_rules, descriptors, nesting};
use crate::diagnostic::{Diagnostics, Lint, Severity};
use crate::lowering::goal::{self, Goal, Left};
use crate::lowering::messages;
use crate::lowering::outline::{self, Outline};
use crate::model::{Anchor, Callee, Entry, Example, Group};
use crate::programs::{self, Failure, Printed, Tool};
use crate::source::Text;
use crate::views::site::Outputs;

/// Checks the option text of every example, and runs those that pass if there is a `tool`.
pub fn check(model: &Checked, tool: Option<&Tool>, diagnostics: &mut Diagnostics) -> Outputs {
    let mut outputs = Outputs::new();
    for callee in model.groups.iter().flat_map(Group::public) {
        let pass = callee.entry();
        for (position, example) in pass.examples.iter().enumerate() {
            let options = example.options.as_ref();
            let is_sound = options.is_none_or(|text| check_options(model, pass, text, diagnostics));
            let Some(tool) = tool.filter(|_| is_sound) else { continue };
            let pipeline = nesting::example(model, pass, options.map_or("", |text| text));
            let checked = run(tool, &pipeline, &example.input, &[]).and_then(|output| {
                check_output(pass, example, &output, diagnostics);
                check_contracts(callee, example, (tool, &pipeline), diagnostics)?;
                Ok(output)
            });
            match checked {
                Ok(output) => _ = outputs.insert((pass.flag.to_string(), position), output),
                Err(failure) => {
                    let message = format!("the example of `{}` fails", pass.flag);
                    diagnostics
                        .error(example.input.span, message)
                        .help(format!("`{tool} --pass-pipeline='{pipeline}'` {failure}"));
                }
            }
        }
    }
    outputs
}

/// The input of every example as `tool` prints it when no pass runs.
pub fn printed_inputs(model: &Checked, tool: &Tool, diagnostics: &mut Diagnostics) -> Outputs {
    const NO_PASS: &str = "builtin.module()";
    let mut inputs = Outputs::new();
    for (_, pass) in model.public() {
        for (position, example) in pass.examples.iter().enumerate() {
            match run(tool, NO_PASS, &example.input, &[]) {
                Ok(input) => _ = inputs.insert((pass.flag.to_string(), position), input),
                Err(failure) => {
                    diagnostics
                        .error(example.input.span, "the tool cannot print this input by itself")
                        .help(format!("`{tool} --pass-pipeline='{NO_PASS}'` {failure}"));
                }
            }
        }
    }
    inputs
}

fn run(tool: &Tool, pipeline: &str, input: &str, flags: &[&str]) -> Result<String, Failure> {
    let mut command = tool.command();
    command.arg(format!("--pass-pipeline={pipeline}")).args(flags).arg("-");
    let Printed { stdout, stderr } = programs::run(&mut command, input, tool.time_limit)?;
    // A pass may report an error, and forget to fail.
    if messages::has_error(&stderr) {
        return Err(Failure::Ended(ExitStatus::default(), stderr));
    }
    Ok(stdout)
}

/// Whether `pass` takes `text`.
fn check_options(
    model: &Checked,
    pass: &Entry,
    text: &Text,
    diagnostics: &mut Diagnostics,
) -> bool {
    let (mut errors, mut warnings) = (Vec::new(), Vec::new());
    let given =
        Settings::parse_all(descriptors::pass(model, pass), text, &mut errors, &mut warnings);
    let found = model.find(&pass.flag).filter(|_| errors.is_empty());
    errors.extend(found.and_then(|found| check_rules(model, found, &given).err()));
    let call = nesting::call(pass, text).parse::<Pipeline>();
    if errors.is_empty() && !call.is_ok_and(|parsed| matches!(parsed.steps[..], [Step::Pass(_)])) {
        diagnostics
            .error(text.span, "these options cannot stand between the braces of a pipeline")
            .help("put a value that holds `}` in quotes");
        return false;
    }
    let warnings = warnings.iter().map(|found| (Severity::Warning(Lint::of_text(found)), found));
    for (severity, found) in errors.iter().map(|found| (Severity::Error, found)).chain(warnings) {
        diagnostics.report(severity, Some(text.span), found);
    }
    errors.is_empty()
}

fn check_output(pass: &Entry, example: &Example, output: &str, diagnostics: &mut Diagnostics) {
    for missing in example.expect.iter().filter(|text| !output.contains(text.as_str())) {
        diagnostics
            .error(missing.span, format!("the output of `{}` lacks `{missing}`", pass.flag))
            .help(format!("the output is:\n{}", output.trim_end()));
    }
}

/// Holds the output of `example` to the `removes` or the `leaves` of its `callee`.
fn check_contracts(
    callee: Callee,
    example: &Example,
    (tool, pipeline): (&Tool, &str),
    diagnostics: &mut Diagnostics,
) -> Result<(), Failure> {
    let (flag, removes, leaves) = (&callee.entry().flag, callee.removes(), callee.leaves());
    if removes.is_empty() && leaves.is_empty() {
        return Ok(());
    }
    let output = Outline::read(&run(tool, pipeline, &example.input, &outline::FLAGS)?);
    // A pass answers only for what is inside the operation that it runs on.
    let within = match &callee.entry().anchor {
        Anchor::Operation(name) if name.value != nesting::ROOT => Some(name.to_string()),
        _ => None,
    };
    let mut report = |promise: &Text, left: Vec<Left>, key: &str| {
        let names: Vec<_> = left.iter().map(|left| &left.name).collect();
        if !names.is_empty() {
            let message = format!("the example of `{flag}` leaves {}", quoted_list(&names, "and"));
            diagnostics
                .error(example.input.span, message)
                .related(promise.span, format!("`{key}` promises otherwise"))
                .help(format!("correct `{key}`, or see why with `passgen explain '{pipeline}'`"));
        }
    };
    for name in removes {
        let is_inside = |holders: &[&str]| within.as_deref().is_none_or(|it| holders.contains(&it));
        let left =
            goal::found(&output, |own, holders| outline::covers(name, own) && is_inside(holders));
        report(name, left, "removes");
    }
    if let Some(first) = leaves.first() {
        let goal = Goal { leaves: leaves.iter().map(Text::to_string).collect(), within };
        report(first, goal.left(&output), "leaves");
    }
    Ok(())
}
