//! The steps of a declared pipeline, as the Python function that `expand=True` calls.

use std::collections::HashMap;

use super::known;
use super::syntax::{constant, string, strings};
use crate::check::Checked;
use crate::model::{
    Argument, Call, Condition, Connectives, Empty, Entry, Forward, IfEmpty, Part, Piece, Pipeline,
    Predicate, Source, Step,
};
use crate::targets::writer::{Writer, emit};

/// Python's parser gives up at 200 open brackets, so a list that stands this deep gets a variable.
const MOST_DEPTH: usize = 12;

pub fn write(out: &mut Writer, model: &Checked, pipeline: &Pipeline) {
    out.line("@staticmethod");
    out.line("def _steps(own: _s.Values) -> _s.Nodes:");
    out.indented(|out| {
        let mut body = Body { model, variables: HashMap::new() };
        body.name_deep_lists(out, &pipeline.steps, 0);
        body.list(out, ["return ", ""], &pipeline.steps);
    });
}

/// Writes the method that gives the reason why options are refused.
pub fn write_rules(out: &mut Writer, owner: &Entry) {
    out.line("@staticmethod");
    out.line("def _broken_rule(own: _s.Values) -> str | None:");
    out.indented(|out| {
        for rule in &owner.rules {
            emit!(out, "if not ({}):", condition(&rule.test.condition));
            emit!(out, "    return {}", string(&owner.refusal(rule)));
        }
        out.line("return None");
    });
}

struct Body<'a> {
    model: &'a Checked,
    /// The name of each list that has one, by the address of its first step.
    variables: HashMap<*const Step, String>,
}

impl Body<'_> {
    /// Writes the variables that the list `steps` needs, innermost first.
    fn name_deep_lists(&mut self, out: &mut Writer, steps: &[Step], depth: usize) {
        for step in steps {
            let lists = match step {
                Step::Call(call) => call.held().collect(),
                Step::Nest { steps, .. } => vec![&steps[..]],
                Step::If { then, otherwise, .. } => vec![&then[..], otherwise],
                Step::Hook(_) => Vec::new(),
            };
            for inner in lists {
                self.name_deep_lists(out, inner, depth + 1);
            }
        }
        if depth > 0 && depth.is_multiple_of(MOST_DEPTH) && !steps.is_empty() {
            let name = format!("steps_{}", self.variables.len());
            self.list(out, [&format!("{name}: _s.Nodes = "), ""], steps);
            self.variables.insert(steps.as_ptr(), name);
        }
    }

    fn list(&self, out: &mut Writer, [before, after]: [&str; 2], steps: &[Step]) {
        if let Some(name) = self.variables.get(&steps.as_ptr()) {
            return emit!(out, "{before}{name}{after}");
        }
        out.block(format_args!("{before}["), &format!("]{after}"), |out| {
            for step in steps {
                self.step(out, step);
            }
        });
    }

    fn step(&self, out: &mut Writer, step: &Step) {
        match step {
            Step::Call(call) => self.call(out, call),
            Step::Nest { anchor, steps } => {
                self.list(out, [&format!("_s.Nest({}, ", string(anchor)), "),"], steps);
            }
            Step::If { test, then, otherwise } => {
                let head = format!("*_s.when({}, ", condition(&test.condition));
                if otherwise.is_empty() {
                    self.list(out, [&head, "),"], then);
                } else {
                    self.list(out, [&head, ","], then);
                    self.list(out, ["otherwise=", "),"], otherwise);
                }
            }
            Step::Hook(name) => emit!(out, "_s.Hook({}),", string(name)),
        }
    }

    fn call(&self, out: &mut Writer, call: &Call) {
        let key = known::key(self.model, self.model.callee(call));
        if call.arguments.is_empty() {
            return emit!(out, "_s.Call({}),", string(&key));
        }
        let arguments: Vec<_> = call.arguments.iter().map(|given| self.argument(given)).collect();
        out.list(format_args!("_s.Call({}, {{", string(&key)), &arguments, "}),");
    }

    fn argument(&self, argument: &Argument) -> String {
        let items = match &argument.source {
            Source::Literal(value) => strings(&value.items),
            Source::Test(test) => format!("_s.truth({})", condition(&test.condition)),
            Source::Forward(forward) => forwarded(forward),
            Source::Parts(parts) => {
                let parts: Vec<_> = parts.iter().map(|part| self.part(part)).collect();
                format!("({}{})", parts.join(", "), if parts.len() == 1 { "," } else { "" })
            }
        };
        format!("{}: {items}", string(&argument.option))
    }

    fn part(&self, part: &Part) -> String {
        let piece = |piece: &Piece| match piece {
            Piece::Text(text) => string(text),
            Piece::Option(own) => format!("own.text({})", string(own)),
        };
        match part {
            Part::Text(pieces) => pieces.iter().map(piece).collect::<Vec<_>>().join(" + "),
            Part::Option(own, _) => format!("*own.each({})", string(own)),
            Part::Steps { wrapper, steps } => {
                let wrapper = wrapper.as_deref().map_or("None".to_owned(), string);
                let mut out = Writer::new("");
                self.list(&mut out, [&format!("_s.Held({wrapper}, "), ")"], steps);
                out.finish().lines().collect::<Vec<_>>().join(" ")
            }
        }
    }
}

fn forwarded(Forward { option, exception, .. }: &Forward) -> String {
    let own = string(option);
    let Some((empty, if_empty)) = exception else { return format!("own.items({own})") };
    let method = if *empty == Empty::ZeroChar { "char_or" } else { "items_or" };
    let instead = match if_empty {
        IfEmpty::Omit => "None".to_owned(),
        IfEmpty::Instead(value) => strings(&value.items),
        IfEmpty::Refuse(reason) => format!("_s.Refusal({})", string(reason)),
    };
    format!("own.{method}({own}, {instead})")
}

fn condition(condition: &Condition) -> String {
    condition.print(&Connectives(["not ", " and ", " or "]), &|option, predicate| {
        let option = string(option);
        match predicate {
            Predicate::IsTrue => format!("own.is_true({option})"),
            Predicate::IsPresent => format!("own.is_present({option})"),
            Predicate::HasNoItems => format!("own.is_empty({option})"),
            Predicate::IsEmptyText => format!("own.is_empty_text({option})"),
            Predicate::Compare(operator, literal) => {
                format!("own.compare({option}, {}, {})", string(operator.sign()), constant(literal))
            }
            Predicate::CompareWith(operator, other) => {
                format!(
                    "own.compare_with({option}, {}, {})",
                    string(operator.sign()),
                    string(other)
                )
            }
            Predicate::IsAmong(flags) => format!("own.is_among({option}, {})", strings(flags)),
        }
    })
}
