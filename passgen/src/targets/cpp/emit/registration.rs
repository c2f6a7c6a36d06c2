//! What `GEN_PASS_REGISTRATION` gives.

use super::parsing::warn;
use super::pass::CppPass;
use super::{OWNED_PASS, allow_deprecated, constructor, deprecated, string};
use crate::check::Checked;
use crate::model::{Callee, Group, Pipeline, Removed};
use crate::targets::c::syntax::literal;
use crate::targets::cpp::names::{self as cpp, PassNames};
use crate::targets::facts;
use crate::targets::writer::{Writer, emit};

pub fn pass(out: &mut Writer, model: &Checked, own: &CppPass) {
    let CppPass { pass, names: PassNames { register, register_pass, .. }, .. } = own;
    allow_deprecated(out, pass.history.deprecated.is_some(), |out| {
        out.block(format_args!("inline void {register}() {{"), "}", |out| {
            out.block(format_args!("::mlir::registerPass([]() -> {OWNED_PASS} {{"), "});", |out| {
                emit!(out, "return {};", constructor(model, pass));
            });
            former_flags(out, Callee::Pass(pass));
        });
    });
    emit!(out, "inline void {register_pass}() {{ {register}(); }}");

    // `registerFooPass` is a name of both `Foo` and `FooPass`.
    let mut taken = Vec::new();
    for names in pass.former_names.iter().map(|name| PassNames::of(name)) {
        for former in [names.register, names.register_pass] {
            if ![register, register_pass].contains(&&former) && !taken.contains(&former) {
                former_function(out, &former, register);
                taken.push(former);
            }
        }
    }
}

pub fn pipeline(out: &mut Writer, model: &Checked, pipeline: &Pipeline) {
    let register = cpp::register(&pipeline.name);
    out.block(format_args!("inline void {register}() {{"), "}", |out| {
        super::pipeline::register(out, model, pipeline);
        former_flags(out, Callee::Pipeline(pipeline));
    });
    for former in &pipeline.former_names {
        former_function(out, &cpp::register(former), &register);
    }
}

pub fn group(out: &mut Writer, group: &Group, name: &str) {
    out.block(format_args!("inline void {}() {{", cpp::register_group(name)), "}", |out| {
        for callee in group.public() {
            emit!(out, "{}();", cpp::register(&callee.entry().name));
        }
        for Removed { flag, advice } in &group.removed_passes {
            let message = string(&format!("pass `{flag}` was removed: {advice}"));
            let parameters = "::mlir::OpPassManager &, ::llvm::StringRef, auto refuse";
            stand_in(out, flag, &format!("Removed: {advice}"), parameters, |out| {
                emit!(out, "return refuse({message});");
            });
        }
    });
    let register = cpp::register_group(name);
    for former in group.former_names.iter().filter(|former| former.value != name) {
        former_function(out, &cpp::register_group(former), &register);
    }
}

fn former_function(out: &mut Writer, former: &str, current: &str) {
    out.line(deprecated(&facts::renamed(current)));
    emit!(out, "inline void {former}() {{ {current}(); }}");
}

fn former_flags(out: &mut Writer, callee: Callee) {
    let parameters = "::mlir::OpPassManager &manager, ::llvm::StringRef options, auto refuse";
    let (noun, current) = (callee.noun(), &callee.entry().flag);
    let table = match callee {
        Callee::Pass(_) => "PassInfo",
        Callee::Pipeline(_) => "PassPipelineInfo",
    };
    for flag in &callee.entry().history.former_flags {
        stand_in(out, flag, &format!("The former flag of {current}"), parameters, |out| {
            warn(out, &format!("{noun} `{flag}` was renamed to `{current}`"));
            let info = format!("::mlir::{table}::lookup({})", literal(current));
            emit!(out, "return {info}->addToPipeline(manager, options, refuse);");
        });
    }
}

/// Registers `flag` as a pipeline, since a pass can have only one.
fn stand_in(
    out: &mut Writer,
    flag: &str,
    help: &str,
    parameters: &str,
    body: impl FnOnce(&mut Writer),
) {
    if_free(out, flag, |out| {
        emit!(out, "::mlir::registerPassPipeline({}, {},", literal(flag), string(help));
        out.indented(|out| {
            out.block(format_args!("[]({parameters}) {{"), "}, [](auto) {});", body);
        });
    });
}

/// Guards the one `statement` that registers a pipeline, which MLIR forbids doing twice.
pub fn if_free(out: &mut Writer, flag: &str, statement: impl FnOnce(&mut Writer)) {
    let flag = literal(flag);
    emit!(
        out,
        "if (!::mlir::PassPipelineInfo::lookup({flag}) && !::mlir::PassInfo::lookup({flag}))"
    );
    out.indented(statement);
}
