//! The sentences that comments in every language share, as plain text.

use crate::check::Checked;
use crate::check::pipeline::nesting;
use crate::model::{Anchor, Argument, Call, Callee, OptionDef, Part, Piece, Source, Step};
use crate::source::Text;
use crate::upstream::classes::Unnamed;

/// What a pass or a pipeline runs on.
pub fn anchor(callee: Callee) -> String {
    let unnamed = if let Callee::Pass(pass) = callee { Unnamed::anchor_of(pass) } else { None };
    match &callee.entry().anchor {
        Anchor::Any => match unnamed {
            Some(Unnamed::Class(class)) => format!("It runs on {class}."),
            Some(Unnamed::Base(base)) => format!("Its base class {base} decides what it runs on."),
            None => "It runs on any operation.".to_owned(),
        },
        Anchor::Unknown => "What it runs on is not known.".to_owned(),
        Anchor::Operation(name) => format!("It runs on {}.", name.value),
        Anchor::Interface(name) => format!("It runs on operations that implement {}.", name.value),
    }
}

/// The default and the allowed values of `option`; empty if it has neither.
pub fn values(model: &Checked, option: &OptionDef) -> String {
    let default = model.shown_default(option).or(option.rust_default.as_ref().map(Text::to_string));
    let default = default.map(|text| format!("Default: {text}."));
    let default = default.or(option.required.then(|| "Required.".to_owned()));
    let one_of: Vec<_> = option.constraint.one_of.iter().map(ToString::to_string).collect();
    let allowed = match one_of.as_slice() {
        [] => option.constraint.with_runtime(|range| range.to_string()),
        values => values.join(", "),
    };
    let allowed = (!allowed.is_empty()).then(|| format!("Allowed: {allowed}."));
    default.into_iter().chain(allowed).collect::<Vec<_>>().join(" ")
}

/// What the step `call` gives one option, as `steps` spells it.
pub fn argument(model: &Checked, call: &Call, Argument { option, source }: &Argument) -> String {
    match source {
        Source::Forward(forward) => format!("{option}=${}", forward.option),
        Source::Test(test) => format!("{option}=$({})", test.written),
        Source::Parts(parts) => {
            let parts = parts.iter().map(|it| part(model, it)).collect::<Vec<_>>().join(",");
            let needs_braces = parts.contains(' ') || call.held().next().is_some();
            if needs_braces { format!("{option}={{{parts}}}") } else { format!("{option}={parts}") }
        }
        Source::Literal(value) => {
            format!("{option}={}", model.value_text(option.of(model.callee(call).entry()), value))
        }
    }
}

fn part(model: &Checked, part: &Part) -> String {
    let piece = |piece: &Piece| match piece {
        Piece::Text(text) => text.clone(),
        Piece::Option(own) => format!("${{{own}}}"),
    };
    match part {
        Part::Text(pieces) => pieces.iter().map(piece).collect(),
        Part::Option(own, _) => format!("${own}"),
        Part::Steps { wrapper: None, steps: all } => steps(model, all),
        Part::Steps { wrapper: Some(anchor), steps: all } => {
            format!("{anchor}({})", steps(model, all))
        }
    }
}

/// `call` as `steps` spells it.
pub fn call(model: &Checked, call: &Call) -> String {
    let arguments = call.arguments.iter().map(|given| argument(model, call, given));
    nesting::call(model.callee(call).entry(), &arguments.collect::<Vec<_>>().join(" "))
}

/// `all` on one line.
fn steps(model: &Checked, all: &[Step]) -> String {
    let texts = all.iter().map(|step| match step {
        Step::Call(own) => call(model, own),
        Step::Nest { anchor, steps: inner } => format!("{anchor}({})", steps(model, inner)),
        Step::If { test, then, otherwise } => {
            let rest =
                (!otherwise.is_empty()).then(|| format!(" else {{ {} }}", steps(model, otherwise)));
            format!(
                "if ({}) {{ {} }}{}",
                test.written,
                steps(model, then),
                rest.unwrap_or_default()
            )
        }
        Step::Hook(name) => format!("@{name}"),
    });
    texts.collect::<Vec<_>>().join(", ")
}

/// The note on a former name of what is now called `current`.
pub fn renamed(current: &str) -> String {
    format!("use `{current}`")
}
