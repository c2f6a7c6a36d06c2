//! Writes the statements that collect the steps of a pipeline, by `Steps` of the support header.

use std::collections::HashSet;

use super::arguments::Setting;
use crate::check::Checked;
use crate::model::{Call, Condition, Group, OptionRef, Pipeline, Step};
use crate::targets::branches;
use crate::targets::c::syntax::literal;
use crate::targets::cpp::callee::{Route, Target};
use crate::targets::cpp::emit::option::CppOption;
use crate::targets::cpp::emit::{conditions, filled_constructor};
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
        let qualifier = &target.qualifier;
        if has_fields || (matches!(target.route, Route::Plan) && !settings.is_empty()) {
            emit!(out, "{qualifier}{options} step;");
        }
        for setting in &settings {
            setting.write(out);
        }
        match &target.route {
            Route::Create(_) if has_fields => {
                emit!(
                    out,
                    "steps.pass({flag}, {qualifier}{}, step);",
                    cpp::create_step(&entry.name)
                );
            }
            Route::Create(create) => {
                let given =
                    |flag: &str| settings.iter().find_map(|it| it.constructor_argument(flag));
                let create = filled_constructor(self.model, target.entry, create, given);
                let is_sure = target.is_generated || target.built_in.is_some();
                emit!(
                    out,
                    "steps.{}({flag}, {create});",
                    if is_sure { "pass" } else { "knownPass" }
                );
            }
            Route::Plan => {
                if !settings.iter().all(Setting::is_field) {
                    let head = format!("steps.parsed({flag}, [&](auto text, auto refuse) {{");
                    out.block(head, "});", |out| {
                        emit!(out, "return {qualifier}{parse}(text, step, refuse);");
                    });
                }
                let argument = if settings.is_empty() { "{}" } else { "step" };
                let plan = PipelineNames::of(&entry.name).plan;
                emit!(out, "steps.fail({qualifier}{plan}(plan, {argument}));");
            }
            Route::Builder(build) => emit!(out, "steps.mlirPipeline({flag}, {build});"),
            Route::Registry => emit!(out, "steps.registered({flag});"),
        }
    }

    /// Registers the passes that stand in options, since MLIR seeks those in its registry alone. That
    /// takes a create function. For a literal, that is sure to be declared only in the header of some
    /// step.
    pub fn offer_inner_passes(self, out: &mut Writer) {
        let header = |target: &Target| target.built_in?.header;
        let included = self.pipeline.calls().filter_map(|call| header(&self.target(call)));
        let included: HashSet<_> = included.collect();
        let literals = self.pipeline.inner_flags.iter().filter_map(|flag| self.model.find(flag));
        let literals = literals.map(|found| Target::of(self.model, self.group, found));
        let literals =
            literals.filter(|target| header(target).is_some_and(|it| included.contains(it)));
        let held = self.pipeline.calls().flat_map(Call::held).flat_map(Step::calls);
        let held =
            held.flat_map(|call| self.model.reached_from(call)).map(|call| self.target(call));
        let mut offered = HashSet::new();
        for target in literals.chain(held).filter(|target| offered.insert(&target.entry.flag)) {
            if let Route::Create(create) = &target.route {
                let create = filled_constructor(self.model, target.entry, create, |_| None);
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
        conditions::own(self.options, option)
    }

    pub fn condition(self, condition: &Condition) -> String {
        conditions::expression(self.options, condition)
    }
}
