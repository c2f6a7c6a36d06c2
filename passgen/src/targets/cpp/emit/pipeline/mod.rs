//! The C++ of a declared pipeline.
//!
//! Users call `build<Name>`. Behind it, `passgenPlan<Name>` collects the steps or says why it cannot,
//! and `passgenAdd<Name>` hands them to a pass manager. Option text and C call the latter, since they
//! have a way to report that reason.

mod arguments;
mod help;
mod steps;

use super::option::CppOption;
use super::{allow_deprecated, deprecated, parsing, registration, section, string};
use crate::check::{Checked, Found};
use crate::model::{Anchor, Group, Pipeline};
use crate::targets::c::syntax::literal;
use crate::targets::cpp::names::{self as cpp, PassNames, PipelineNames, Section};
use crate::targets::facts;
use crate::targets::template::template;
use crate::targets::writer::{Writer, emit};

const ALL_BODIES: &str = "GEN_PIPELINE_DEFS";
const MANAGER: &str = "::mlir::OpPassManager &manager";

/// The parameters and results of a pipeline's functions.
struct Signatures {
    build: String,
    plan: String,
    add: String,
}

impl Signatures {
    fn of(name: &str) -> Self {
        let PipelineNames { options, build, plan, add } = PipelineNames::of(name);
        Self {
            build: format!("void {build}({MANAGER}, const {options} &options"),
            plan: format!(
                "std::string {plan}(PASSGEN_SUPPORT::Plan &plan, const {options} &options)"
            ),
            add: format!("std::string {add}({MANAGER}, const {options} &options)"),
        }
    }
}

/// Writes the declarations of all pipelines and then their bodies, which may call each other.
pub fn sections(out: &mut Writer, model: &Checked, group: &Group) {
    for pipeline in &group.pipelines {
        section(out, &Section::Declaration.of(&pipeline.name), |out| {
            declaration(out, model, pipeline);
        });
    }
    for pipeline in &group.pipelines {
        section(out, &Section::Definition.of(&pipeline.name), |out| {
            definition(out, model, group, pipeline);
        });
    }
}

/// Lets one macro stand for the `GEN_PASS_DEF_` of each pipeline that has steps.
pub fn select_all_bodies(out: &mut Writer, group: &Group) {
    if group.pipelines.is_empty() {
        return;
    }
    emit!(out, "\n#ifdef {ALL_BODIES}\n#undef {ALL_BODIES}");
    for pipeline in group.pipelines.iter().filter(|pipeline| pipeline.written.is_some()) {
        emit!(out, "#define {}", Section::Definition.of(&pipeline.name));
    }
    out.line("#endif");
}

/// What `GEN_PASS_DECL` gives.
fn declaration(out: &mut Writer, model: &Checked, pipeline: &Pipeline) {
    let (names, heads) = (PipelineNames::of(&pipeline.name), Signatures::of(&pipeline.name));
    let (options, is_deprecated) =
        (CppOption::all(model, pipeline), pipeline.history.deprecated.is_some());
    out.block(format_args!("struct {} {{", names.options), "};", |out| {
        for member in &options {
            out.line(member.field());
        }
    });
    out.blank();
    if let Some(note) = &pipeline.history.deprecated {
        out.line(deprecated(note));
    }
    emit!(out, "{} = {{}});", heads.build);
    let mut hooks: Vec<_> = pipeline.hooks().map(|hook| cpp::hook(hook)).collect();
    hooks.sort();
    hooks.dedup();
    for hook in hooks {
        emit!(out, "/// A hook of `{}`, which you define.", names.build);
        emit!(out, "void {hook}({MANAGER}, const {} &options);", names.options);
    }

    out.line("\n#ifdef PASSGEN_SUPPORT");
    parsing::functions(out, pipeline, &options);
    out.blank();
    allow_deprecated(out, is_deprecated, |out| match pipeline.written {
        Some(_) => emit!(out, "{};\n{};", heads.plan, heads.add),
        None => without_steps(out, pipeline, &options),
    });
    out.line("#endif");

    for former in &pipeline.former_names {
        let mark = deprecated(&facts::renamed(&names.options));
        emit!(out, "using {} {mark} = {};", PipelineNames::of(former).options, names.options);
        allow_deprecated(out, true, |out| {
            out.line(deprecated(&facts::renamed(&names.build)));
            let head = Signatures::of(former).build;
            emit!(out, "inline {head} = {{}}) {{\n  {}(manager, options);\n}}", names.build);
        });
    }
}

/// Writes what stands before a build function of the user's. It is inline, so that such a pipeline
/// needs no `GEN_PASS_DEF_` macro.
fn without_steps(out: &mut Writer, pipeline: &Pipeline, options: &[CppOption]) {
    let (names, heads) = (PipelineNames::of(&pipeline.name), Signatures::of(&pipeline.name));
    let build = format!("{}(manager, options);", names.build);
    out.block(format_args!("inline {} {{", heads.plan), "}", |out| {
        check_options(out, pipeline, options);
        emit!(out, "plan.push_back({{[options]({MANAGER}) {{ {build} }}, {{}}}});");
        out.line("return {};");
    });
    out.block(format_args!("inline {} {{", heads.add), "}", |out| {
        check_options(out, pipeline, options);
        out.line(&build);
        out.line("return {};");
    });
}

/// Writes the statements that return the reason why `options` are not allowed.
fn check_options(out: &mut Writer, pipeline: &Pipeline, options: &[CppOption]) {
    if parsing::has_checks(pipeline, options) {
        parsing::find_reason(out, &(cpp::text_of(&pipeline.name) + "::"), pipeline, options);
        out.line("if (!reason.empty())");
        out.line("  return reason;");
    }
}

/// What `GEN_PASS_DEF_<NAME>` gives.
fn definition(out: &mut Writer, model: &Checked, group: &Group, pipeline: &Pipeline) {
    if pipeline.written.is_none() {
        return;
    }
    let (names, heads) = (PipelineNames::of(&pipeline.name), Signatures::of(&pipeline.name));
    let options = CppOption::all(model, pipeline);
    // The check has warned of each deprecated step, at its place in the definition.
    let mut callees = pipeline.calls().filter_map(|call| model.find(&call.flag));
    let is_deprecated = callees.any(|found| found.entry().history.deprecated.is_some());
    allow_deprecated(out, is_deprecated, |out| {
        out.block(format_args!("{} {{", heads.plan), "}", |out| {
            check_options(out, pipeline, &options);
            if !parsing::has_checks(pipeline, &options) {
                out.line("(void)options;");
            }
            out.line("PASSGEN_SUPPORT::Steps steps(plan);");
            let body = steps::Body { model, group, pipeline, options: &options };
            body.offer_inner_passes(out);
            body.steps(out, &pipeline.steps);
            out.line("return steps.reason;");
        });
    });
    let anchor = if let Anchor::Operation(name) = &pipeline.anchor { name } else { "" };
    let (flag, anchor) = (literal(&pipeline.flag), literal(anchor));
    let (PipelineNames { plan, add, .. }, Signatures { add: add_head, build, .. }) = (names, heads);
    out.blank();
    template! {out, "
        {add_head} {{
          return PASSGEN_SUPPORT::Steps::add({plan}, options, manager, {flag}, {anchor});
        }}

        {build}) {{
          PASSGEN_SUPPORT::Steps::addRefusal(manager, {add}(manager, options));
        }}"}
}

/// Writes the statements that make pipeline text know the flag.
pub fn register(out: &mut Writer, model: &Checked, pipeline: &Pipeline) {
    let PipelineNames { options, add, .. } = PipelineNames::of(&pipeline.name);
    let parse = PassNames::of(&pipeline.name).parse;
    let head = format!("auto add = []({MANAGER}, ::llvm::StringRef text, auto refuse) {{");
    out.block(head, "};", |out| {
        if let Some(note) = &pipeline.history.deprecated {
            parsing::warn(out, &format!("pipeline `{}` is deprecated: {note}", pipeline.flag));
        }
        template! {out, "
            {options} options;
            if (::llvm::failed({parse}(text, options, refuse)))
              return ::llvm::failure();
            std::string reason = {add}(manager, options);
            return reason.empty() ? ::llvm::success() : refuse(reason);"}
    });
    out.block("auto describe = [](auto show) {", "};", |out| {
        help::write(out, &CppOption::all(model, pipeline));
    });
    let (flag, summary) = (literal(&pipeline.flag), string(&pipeline.summary));
    // Text would run MLIR's steps under this flag, and a register function cannot return an error.
    if model.find(&pipeline.flag).is_some_and(Found::replaces_mlirs) {
        let reason = format!("MLIR's own `{}` is registered, and has other steps", pipeline.flag);
        let reason = literal(&reason);
        template! {out, "
            static bool isOurs = false;
            if (!isOurs && (::mlir::PassPipelineInfo::lookup({flag}) || ::mlir::PassInfo::lookup({flag})))
              ::llvm::report_fatal_error({reason}, false);
            isOurs = true;"}
    }
    registration::if_free(out, &pipeline.flag, |out| {
        emit!(out, "::mlir::registerPassPipeline({flag}, {summary}, add, describe);");
    });
}
