//! The steps of a declared pipeline, as the Python function that `expand=True` calls.

use super::syntax::{constant, string, strings};
use crate::check::Checked;
use crate::model::{Argument, Call, Condition, Pipeline, Shape, Source, Step};
use crate::targets::usage::joined;
use crate::targets::writer::{Writer, emit};

pub fn write(out: &mut Writer, model: &Checked, pipeline: &Pipeline) {
    out.line("@staticmethod");
    out.line("def _steps(own: _s.Values) -> _s.Nodes:");
    out.indented(|out| list(out, model, ["return ", ""], &pipeline.steps));
}

fn list(out: &mut Writer, model: &Checked, [before, after]: [&str; 2], steps: &[Step]) {
    out.block(format_args!("{before}["), &format!("]{after}"), |out| {
        for step in steps {
            match step {
                Step::Call(call) if call.arguments.is_empty() => {
                    emit!(out, "_s.Call({}),", string(&call.flag));
                }
                Step::Call(call) => {
                    let arguments: Vec<_> =
                        call.arguments.iter().map(|given| argument(model, call, given)).collect();
                    out.list(format_args!("_s.Call({}, {{", string(&call.flag)), &arguments, "}),");
                }
                Step::Nest { anchor, steps } => {
                    list(out, model, [&format!("_s.Nest({}, ", string(anchor)), "),"], steps);
                }
                Step::If { test, then, otherwise } => {
                    let head = format!("*_s.when({}, ", condition(&test.condition));
                    if otherwise.is_empty() {
                        list(out, model, [&head, "),"], then);
                    } else {
                        list(out, model, [&head, ","], then);
                        list(out, model, ["otherwise=", "),"], otherwise);
                    }
                }
                Step::Hook(name) => emit!(out, "_s.Hook({}),", string(name)),
            }
        }
    });
}

fn argument(model: &Checked, call: &Call, argument: &Argument) -> String {
    let items = match &argument.source {
        Source::Literal(value) => strings(&value.items),
        Source::Test(test) => format!("_s.truth({})", condition(&test.condition)),
        Source::Forward(own) => {
            // An empty list must replace the items that the callee has by default.
            let options =
                model.find(&call.flag).into_iter().flat_map(|found| &found.entry().options);
            let has_items = options
                .filter(|option| *option.flag == argument.option && option.ty.shape == Shape::List)
                .any(|option| option.default.as_ref().is_some_and(|list| !list.items().is_empty()));
            let even_if_empty = if has_items { ", even_if_empty=True" } else { "" };
            format!("own.forward({}{even_if_empty})", string(own))
        }
    };
    format!("{}: {items}", string(&argument.option))
}

fn condition(whole: &Condition) -> String {
    let operand = |part: &Condition| match part {
        Condition::All(_) | Condition::Any(_) => format!("({})", condition(part)),
        _ => condition(part),
    };
    let chain =
        |parts: &[Condition], word| parts.iter().map(operand).collect::<Vec<_>>().join(word);
    match whole {
        Condition::Holds { option } => format!("own.holds({})", string(option)),
        Condition::Compare { option, operator, literal } => {
            let (option, sign) = (string(option), string(operator.sign()));
            format!("own.compare({option}, {sign}, {})", constant(literal))
        }
        Condition::Among { option, flags } => {
            let arguments = [option].into_iter().chain(flags).map(|flag| string(flag));
            format!("own.among({})", joined(arguments))
        }
        Condition::Not(inner) if let Condition::Not(twice) = &**inner => operand(twice),
        Condition::Not(inner) => format!("not {}", operand(inner)),
        Condition::All(parts) => chain(parts, " and "),
        Condition::Any(parts) => chain(parts, " or "),
    }
}
