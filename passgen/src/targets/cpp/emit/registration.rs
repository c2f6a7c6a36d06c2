//! What `GEN_PASS_REGISTRATION` gives.

use super::parsing::warn;
use super::{OWNED_PASS, allow_deprecated, constructor, deprecated, string};
use crate::model::{Group, Pass, Removed};
use crate::targets::c::syntax::literal;
use crate::targets::cpp::names::{self as cpp, PassNames};
use crate::targets::facts;
use crate::targets::writer::{Writer, emit};

pub fn pass(out: &mut Writer, pass: &Pass) {
    let PassNames { register, register_pass, .. } = PassNames::of(&pass.name);
    allow_deprecated(out, pass.history.deprecated.is_some(), |out| {
        out.block(format_args!("inline void {register}() {{"), "}", |out| {
            out.block(format_args!("::mlir::registerPass([]() -> {OWNED_PASS} {{"), "});", |out| {
                emit!(out, "return {};", constructor(pass));
            });
            pass.history.former_flags.iter().for_each(|flag| former_flag(out, flag, &pass.flag));
        });
    });
    emit!(out, "inline void {register_pass}() {{ {register}(); }}");

    // `registerFooPass` is a name of both `Foo` and `FooPass`.
    let mut taken = vec![register.clone(), register_pass];
    for names in pass.former_names.iter().map(|name| PassNames::of(name)) {
        for former in [names.register, names.register_pass] {
            if !taken.contains(&former) {
                out.line(deprecated(&facts::renamed(&register)));
                emit!(out, "inline void {former}() {{ {register}(); }}");
                taken.push(former);
            }
        }
    }
}

pub fn group(out: &mut Writer, group: &Group, name: &str) {
    out.block(format_args!("inline void {}() {{", cpp::register_group(name)), "}", |out| {
        for pass in &group.passes {
            emit!(out, "{}();", cpp::register(&pass.name));
        }
        for Removed { flag, advice } in &group.removed_passes {
            let message = string(&format!("pass `{flag}` was removed: {advice}"));
            let parameters = "::mlir::OpPassManager &, ::llvm::StringRef, auto refuse";
            pipeline(out, flag, &format!("Removed: {advice}"), parameters, |out| {
                emit!(out, "return refuse({message});");
            });
        }
    });
    let register = cpp::register_group(name);
    for former in group.former_names.iter().filter(|former| former.value != name) {
        out.line(deprecated(&facts::renamed(&register)));
        emit!(out, "inline void {}() {{ {register}(); }}", cpp::register_group(former));
    }
}

fn former_flag(out: &mut Writer, flag: &str, current: &str) {
    let parameters = "::mlir::OpPassManager &manager, ::llvm::StringRef options, auto refuse";
    pipeline(out, flag, &format!("The former flag of {current}"), parameters, |out| {
        warn(out, &format!("pass `{flag}` was renamed to `{current}`"));
        let info = format!("::mlir::PassInfo::lookup({})", literal(current));
        emit!(out, "return {info}->addToPipeline(manager, options, refuse);");
    });
}

/// Registers `flag` as a pipeline, since a pass can have only one. MLIR forbids doing that twice.
fn pipeline(
    out: &mut Writer,
    flag: &str,
    help: &str,
    parameters: &str,
    body: impl FnOnce(&mut Writer),
) {
    let flag = literal(flag);
    emit!(
        out,
        "if (!::mlir::PassPipelineInfo::lookup({flag}) && !::mlir::PassInfo::lookup({flag}))"
    );
    out.indented(|out| {
        emit!(out, "::mlir::registerPassPipeline({flag}, {},", string(help));
        out.indented(|out| {
            out.block(format_args!("[]({parameters}) {{"), "}, [](auto) {});", body);
        });
    });
}
