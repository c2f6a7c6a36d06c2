//! Checks the examples in definitions, and runs them in a real tool.

use passgen_runtime::{Pipeline, Settings, Step};

use crate::check::Checked;
use crate::check::pipeline::{descriptors, nesting};
use crate::diagnostic::{Diagnostics, Lint, Severity};
use crate::model::{Entry, Example};
use crate::programs::{self, Failure, Tool};
use crate::source::Text;
use crate::views::site::Outputs;

/// Checks the option text of every example, and runs those that pass if there is a `tool`.
pub fn check(model: &Checked, tool: Option<&Tool>, diagnostics: &mut Diagnostics) -> Outputs {
    let mut outputs = Outputs::new();
    for (_, pass) in model.entries() {
        for (position, example) in pass.examples.iter().enumerate() {
            let options = example.options.as_ref();
            let is_sound = options.is_none_or(|text| check_options(model, pass, text, diagnostics));
            let Some(tool) = tool.filter(|_| is_sound) else { continue };
            let pipeline = nesting::example(model, pass, options.map_or("", |text| text));
            match run(tool, &pipeline, &example.input) {
                Ok(output) => {
                    check_output(pass, example, &output, diagnostics);
                    outputs.insert((pass.flag.to_string(), position), output);
                }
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
    for (_, pass) in model.entries() {
        for (position, example) in pass.examples.iter().enumerate() {
            match run(tool, NO_PASS, &example.input) {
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

fn run(tool: &Tool, pipeline: &str, input: &str) -> Result<String, Failure> {
    let mut command = tool.command();
    command.arg(format!("--pass-pipeline={pipeline}")).arg("-");
    Ok(programs::run(&mut command, input, tool.time_limit)?.stdout)
}

/// Whether `pass` takes `text`.
fn check_options(
    model: &Checked,
    pass: &Entry,
    text: &Text,
    diagnostics: &mut Diagnostics,
) -> bool {
    let (mut errors, mut warnings) = (Vec::new(), Vec::new());
    Settings::parse_all(descriptors::pass(model, pass), text, &mut errors, &mut warnings);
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
