//! Writes the statements that collect the steps of a pipeline, by the C++ in `support/steps.h`.

use super::arguments::Setting;
use super::callee::{Route, Target};
use crate::check::{Checked, Item};
use crate::model::{Call, Condition, Group, Kind, Pipeline, Shape, Step};
use crate::targets::c::syntax::literal;
use crate::targets::cpp::emit::option::CppOption;
use crate::targets::cpp::names::{self as cpp, PassNames, PipelineNames};
use crate::targets::writer::{Writer, emit};

/// The function of one pipeline, in which `options` are its options and `steps` collects.
#[derive(Clone, Copy)]
pub struct Body<'a> {
    pub model: &'a Checked,
    pub group: &'a Group,
    pub pipeline: &'a Pipeline,
    pub options: &'a [CppOption<'a>],
}

impl<'a> Body<'a> {
    pub fn steps(self, out: &mut Writer, steps: &[Step]) {
        for step in steps {
            match step {
                Step::Call(call) if call.arguments.is_empty() => self.call(out, call),
                Step::Call(call) => out.block("{", "}", |out| self.call(out, call)),
                Step::Nest { anchor, steps } => {
                    let head = format!("steps.nest({}, [&] {{", literal(anchor));
                    out.block(head, "});", |out| self.steps(out, steps));
                }
                Step::If { test, then, otherwise } => {
                    emit!(out, "if ({}) {{", self.condition(&test.condition));
                    out.indented(|out| self.steps(out, then));
                    if !otherwise.is_empty() {
                        out.line("} else {");
                        out.indented(|out| self.steps(out, otherwise));
                    }
                    out.line("}");
                }
                Step::Hook(name) => {
                    let options = PipelineNames::of(&self.pipeline.name).options;
                    emit!(out, "steps.code<{options}>({}, options);", cpp::hook(name));
                }
            }
        }
    }

    /// Sets what it can in the callee's struct, which is called `step`, and the rest by text.
    fn call(self, out: &mut Writer, call: &Call) {
        let target = Target::of(self.model, self.group, &call.flag);
        let (entry, flag) = (target.entry, literal(&target.entry.flag));
        let settings: Vec<_> =
            call.arguments.iter().map(|argument| Setting::new(self, &target, argument)).collect();
        let has_struct = match target.route {
            // A create function refuses a struct that lacks a required option.
            Route::Create(_) => {
                settings.iter().any(Setting::has_expression)
                    && settings.iter().all(|one| one.has_expression() || !one.is_required())
            }
            Route::Plan => !settings.is_empty(),
            Route::Constructor(_) | Route::Builder(_) | Route::Registry => false,
        };
        let PassNames { options, parse, .. } = PassNames::of(&entry.name);
        if has_struct {
            emit!(out, "{}{options} step;", target.qualifier);
        }
        for setting in &settings {
            if has_struct && setting.has_expression() {
                setting.assign(out);
            } else {
                setting.spell(out);
            }
        }
        match &target.route {
            Route::Create(create) => {
                let argument = if has_struct { "step" } else { "" };
                emit!(out, "steps.pass({flag}, {create}({argument}));");
            }
            Route::Constructor(create) => emit!(out, "steps.pass({flag}, {create});"),
            Route::Plan => {
                if !settings.iter().all(Setting::has_expression) {
                    let head = format!("steps.parsed({flag}, [&](auto text, auto refuse) {{");
                    out.block(head, "});", |out| emit!(out, "return {parse}(text, step, refuse);"));
                }
                let argument = if has_struct { "step" } else { "{}" };
                emit!(
                    out,
                    "steps.fail({}(plan, {argument}));",
                    PipelineNames::of(&entry.name).plan
                );
            }
            Route::Builder(build) => emit!(out, "steps.mlirPipeline({flag}, {build});"),
            Route::Registry => emit!(out, "steps.registered({flag});"),
        }
    }

    /// The pipeline's option `flag`, with the expression for its value.
    pub fn own(self, flag: &str) -> (CppOption<'a>, String) {
        let member = self.options.iter().find(|member| member.option.flag.value == flag);
        let member = *member.expect("a checked step names an option of its pipeline");
        let field = format!("options.{}", member.option.name);
        (member, if member.is_wrapped() { format!("(*{field})") } else { field })
    }

    pub fn condition(self, condition: &Condition) -> String {
        let joined = |parts: &[Condition], sign| {
            parts.iter().map(|part| self.operand(part)).collect::<Vec<_>>().join(sign)
        };
        match condition {
            Condition::Holds { option } => {
                let (member, value) = self.own(option);
                match (member.option.ty.shape, member.item.kind() == Some(Kind::Bool)) {
                    (Shape::One, true) => value,
                    (Shape::Optional, true) => format!("{value}.value_or(false)"),
                    (Shape::Optional, false) => format!("{value}.has_value()"),
                    (Shape::One, false) | (Shape::List, _) => format!("!{value}.empty()"),
                }
            }
            Condition::Compare { option, operator, literal } => {
                let (member, value) = self.own(option);
                format!("steps.order({value}, {}) {} 0", member.value(literal), operator.sign())
            }
            Condition::Among { option, flags } => {
                let (member, value) = self.own(option);
                let all =
                    if let Item::Enum(declared) = member.item { &declared.values[..] } else { &[] };
                let among = all.iter().filter(|known| flags.contains(&known.flag.value));
                let tests: Vec<_> =
                    among.map(|known| format!("{value} == {}", member.enumerator(known))).collect();
                if tests.is_empty() { "false".to_owned() } else { tests.join(" || ") }
            }
            Condition::Not(inner) => format!("!{}", self.operand(inner)),
            Condition::All(parts) => joined(parts, " && "),
            Condition::Any(parts) => joined(parts, " || "),
        }
    }

    fn operand(self, condition: &Condition) -> String {
        match condition {
            Condition::Holds { .. } | Condition::Not(_) => self.condition(condition),
            _ => format!("({})", self.condition(condition)),
        }
    }
}
