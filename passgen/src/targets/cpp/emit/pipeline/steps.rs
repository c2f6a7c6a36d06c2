//! Writes the statements that collect the steps of a pipeline, by `Steps` of the support header.

use std::collections::HashSet;

use super::arguments::Setting;
use crate::check::Checked;
use crate::model::{Call, Condition, Group, OptionRef, Pipeline, Predicate, Shape, Step};
use crate::targets::branches;
use crate::targets::c::syntax::literal;
use crate::targets::cpp::callee::{Route, Target};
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
                Step::If { .. } => {
                    let condition = |test: &Condition| format!("({})", self.condition(test));
                    branches::write(out, step, condition, |out, steps| self.steps(out, steps));
                }
                Step::Hook(name) => {
                    let options = PipelineNames::of(&self.pipeline.name).options;
                    emit!(out, "steps.code<{options}>({}, options);", cpp::hook(name));
                }
            }
        }
    }

    fn call(self, out: &mut Writer, call: &Call) {
        let target = self.target(call);
        let (entry, flag) = (target.entry, literal(&target.entry.flag));
        let settings: Vec<_> =
            call.arguments.iter().map(|argument| Setting::new(self, &target, argument)).collect();
        let has_fields = settings.iter().any(Setting::is_field);
        let PassNames { options, parse, .. } = PassNames::of(&entry.name);
        if has_fields || (matches!(target.route, Route::Plan) && !settings.is_empty()) {
            emit!(out, "{options} step;");
        }
        for setting in &settings {
            setting.write(out);
        }
        match &target.route {
            Route::Create(_) if has_fields => {
                emit!(out, "steps.pass({flag}, {}, step);", cpp::create_step(&entry.name));
            }
            Route::Create(create) if target.is_generated || target.built_in.is_some() => {
                emit!(out, "steps.pass({flag}, {create});");
            }
            Route::Create(create) => emit!(out, "steps.knownPass({flag}, {create});"),
            Route::Plan => {
                if !settings.iter().all(Setting::is_field) {
                    let head = format!("steps.parsed({flag}, [&](auto text, auto refuse) {{");
                    out.block(head, "});", |out| emit!(out, "return {parse}(text, step, refuse);"));
                }
                let argument = if settings.is_empty() { "{}" } else { "step" };
                let plan = PipelineNames::of(&entry.name).plan;
                emit!(out, "steps.fail({plan}(plan, {argument}));");
            }
            Route::Builder(build) => emit!(out, "steps.mlirPipeline({flag}, {build});"),
            Route::Registry => emit!(out, "steps.registered({flag});"),
        }
    }

    /// Registers the passes that stand in options, since MLIR seeks those in its registry alone. That
    /// takes a create function, which is sure to be declared only in the header of some step.
    pub fn offer_inner_passes(self, out: &mut Writer) {
        let header = |target: &Target| target.built_in?.header;
        let included = self.pipeline.calls().filter_map(|call| header(&self.target(call)));
        let included: HashSet<_> = included.collect();
        let inner = self.pipeline.inner_flags.iter().filter_map(|flag| self.model.find(flag));
        for target in inner.map(|found| Target::of(self.model, self.group, found)) {
            if let Route::Create(create) = &target.route
                && header(&target).is_some_and(|header| included.contains(header))
            {
                emit!(
                    out,
                    "steps.offer({}, [] {{ return {create}; }});",
                    literal(&target.entry.flag)
                );
            }
        }
    }

    fn target(self, call: &Call) -> Target<'a> {
        Target::of(self.model, self.group, self.model.callee(call))
    }

    /// One of the pipeline's options, with the expression for its value.
    pub fn own(self, option: &OptionRef) -> (CppOption<'a>, String) {
        let member = self.options[option.position()];
        let field = format!("options.{}", member.option.name);
        (member, if member.is_wrapped() { format!("(*{field})") } else { field })
    }

    pub fn condition(self, condition: &Condition) -> String {
        condition.print(&branches::CONNECTIVES, &|option, predicate| {
            let (member, value) = self.own(option);
            match predicate {
                Predicate::IsTrue if member.shape == Shape::Optional => {
                    format!("{value}.value_or(false)")
                }
                Predicate::IsTrue => value,
                Predicate::IsPresent => format!("{value}.has_value()"),
                Predicate::HasNoItems | Predicate::IsEmptyText => format!("{value}.empty()"),
                Predicate::Compare(operator, literal) => {
                    format!("steps.order({value}, {}) {} 0", member.value(literal), operator.sign())
                }
                Predicate::IsAmong(flags) if flags.len() > 1 => {
                    format!("({})", member.is_among(&value, flags))
                }
                Predicate::IsAmong(flags) => member.is_among(&value, flags),
            }
        })
    }
}
