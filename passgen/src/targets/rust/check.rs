//! Finds what Rust cannot honour: names that collide, and passes that its host cannot run.

use passgen_runtime::suggest;

use super::builds_steps;
use super::names::{self, GroupNames, PassNames};
use crate::check::{Checked, Item, Origin, Scope};
use crate::diagnostic::Diagnostics;
use crate::model::names::type_name;
use crate::model::{
    Anchor, Enum, Group, Host, Implementation, Options, Pass, Pipeline, Scalar, Source, reserved,
};
use crate::source::Text;
use crate::targets::Job;
use crate::upstream::classes::Classes;
use crate::upstream::pliron;

pub fn check(Job { model, settings }: Job, diagnostics: &mut Diagnostics) {
    let (mut items, mut files) = (Scope::new("Rust name"), Scope::new("file name"));
    for declared in &model.enums {
        claim_enum(declared, &mut items, diagnostics);
    }
    model.option_lists().for_each(|options| claim_fields(options, diagnostics));
    for group in &model.groups {
        let name = &group.name;
        files.generated(name, name.span, [GroupNames::of(name).module + ".rs"], diagnostics);
        claim_group(group, &mut items, diagnostics);
    }
    for (_, pass) in model.passes() {
        match pass.implementation {
            Implementation::Rust => {
                check_interface(model, pass, settings.host, diagnostics);
                check_rust_pass(model, pass, diagnostics);
            }
            Implementation::Mlir => check_mlir_pass(pass, settings.host, diagnostics),
        }
    }
    for flag in settings.extern_paths.keys() {
        if !model.find(flag).is_some_and(|found| matches!(found.origin, Origin::Known)) {
            diagnostics.error_near(
                None,
                format!("`extern_path` names `{flag}`, which no `known` input defines"),
            );
        }
    }
    for (_, pipeline) in model.pipelines() {
        if builds_steps(pipeline) {
            check_steps(model, pipeline, settings.host, diagnostics);
        } else if settings.host == Host::Pliron {
            let flag = &pipeline.flag;
            diagnostics
                .error(flag.span, format!("pliron cannot run `{flag}`, which is built in C++"))
                .help("to write it in Rust, set `implementation = \"rust\"` on the pipeline or its group")
                .attribute_help("to write it in Rust, remove `implementation`");
        }
    }
}

fn claim_enum<'m>(declared: &'m Enum, items: &mut Scope<'m>, diagnostics: &mut Diagnostics) {
    let name = &declared.name;
    check_type_is_free(name, &type_name(name), diagnostics);
    items.generated(name, name.span, [type_name(name)], diagnostics);
    let mut variants = Scope::new("Rust variant");
    for (flag, name) in declared.value_names() {
        variants.generated(flag, name.span, [type_name(&name)], diagnostics);
    }
}

fn claim_fields(options: &Options, diagnostics: &mut Diagnostics) {
    let mut fields = Scope::new("Rust field");
    for option in options {
        for flag in option.flags() {
            fields.generated(&option.flag, flag.span, [names::member(flag)], diagnostics);
        }
    }
}

fn claim_group<'m>(group: &'m Group, items: &mut Scope<'m>, diagnostics: &mut Diagnostics) {
    for name in group.names() {
        items.generated(&group.name, name.span, [GroupNames::of(name).register], diagnostics);
    }
    for pass in &group.passes {
        let has_struct = pass.implementation == Implementation::Rust;
        for flag in pass.flags() {
            let PassNames {
                options,
                create,
                create_with,
                register,
                descriptor,
                pass: structure,
                ..
            } = PassNames::of(flag);
            let structure = has_struct.then_some(structure);
            if let Some(name) = &structure {
                check_type_is_free(flag, name, diagnostics);
            }
            let names = [create, create_with, register, options, descriptor];
            items.generated(&pass.flag, flag.span, names.into_iter().chain(structure), diagnostics);
        }
    }
    for pipeline in &group.pipelines {
        let has_hooks = pipeline.written.is_none() || pipeline.hooks().next().is_some();
        for flag in pipeline.flags() {
            let PassNames { options, add, add_with, register, pipeline_descriptor, hooks, .. } =
                PassNames::of(flag);
            let names = [add, add_with, register, options, pipeline_descriptor];
            let names = names.into_iter().chain(has_hooks.then_some(hooks));
            items.generated(&pipeline.flag, flag.span, names, diagnostics);
        }
    }
}

fn check_type_is_free(source: &Text, name: &str, diagnostics: &mut Diagnostics) {
    if reserved::is_type(name) {
        diagnostics
            .error(
                source.span,
                format!("this gives the Rust type `{name}`, which hides Rust's own"),
            )
            .help("choose another name");
    }
}

/// MLIR knows an interface by the name of its C++ class.
fn check_interface(model: &Checked, pass: &Pass, host: Host, diagnostics: &mut Diagnostics) {
    let Anchor::Interface(name) = &pass.anchor else { return };
    let classes = Classes::of_anchors(model);
    if host == Host::Pliron {
        diagnostics
            .error(name.span, "pliron cannot run a pass on an interface")
            .help("name an operation in `anchor`, or leave it out");
    } else if classes.class(name).is_none() {
        let name_of = &name.value;
        let interfaces = classes.names().filter(|known| !known.contains('.'));
        let help = match suggest::nearest(name, interfaces) {
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None => format!("give its full C++ name as `cpp.type` in `[anchor.{name_of}]`"),
        };
        diagnostics.error(name.span, format!("the interface `{name_of}` is not known")).help(help);
    }
}

/// A pass written in Rust cannot depend on what only C++ knows.
fn check_rust_pass(model: &Checked, pass: &Pass, diagnostics: &mut Diagnostics) {
    let mut fields = Scope::new("Rust field");
    for flag in pass.statistics.iter().map(|statistic| &statistic.flag) {
        fields.generated(flag, flag.span, [names::statistic(flag)], diagnostics);
    }

    let cannot = |what: &str| format!("a pass implemented in Rust cannot {what}");
    for option in &pass.options {
        let item = model.item(option);
        // An unknown type also reads as a C++ type, but has an error already.
        let is_known = option.ty.scalar == Scalar::Cpp || matches!(item, Item::Custom(_));
        if item.is_foreign() && is_known {
            diagnostics
                .error(option.ty.span, cannot("have an option whose type only C++ knows"))
                .help("declare the type in `[type.Name]`, with a `rust.type`")
                .attribute_help("give the field a type of its own");
        } else if let (None, Some(default)) = (&option.default, &option.cpp.default) {
            diagnostics
                .error(default.span, cannot("have a default that only C++ knows"))
                .help("add `default`");
        }
    }
}

/// Reports the steps that the host lacks, and the values that Rust has no way to hand over.
fn check_steps(model: &Checked, pipeline: &Pipeline, host: Host, diagnostics: &mut Diagnostics) {
    for call in pipeline.calls() {
        let found = model.callee(call);
        let (flag, is_own) = (&call.flag, matches!(found.origin, Origin::Own));
        let is_in_pliron = pliron::PASSES.contains(&flag.as_str()) && call.arguments.is_empty();
        if host == Host::Pliron && !is_own && !is_in_pliron {
            diagnostics.error(flag.span, format!("pliron has no pass `{flag}`")).help(format!(
                "a step is one of the project's own, or one of these with no options: {}",
                pliron::PASSES.join(", ")
            ));
        }
        for argument in &call.arguments {
            let target = argument.option.of(found.entry());
            let has_setter = is_own && found.entry().implementation == Implementation::Rust;
            let help = match &argument.source {
                _ if !target.code_only => continue,
                _ if !has_setter => "Rust reaches this step through text, so leave the option out",
                // rustc compares the user's own types.
                _ if matches!(model.item(target), Item::Custom(_)) => continue,
                Source::Forward(forward)
                    if model.storage(forward.option.of(pipeline)).1 != model.storage(target).1 =>
                {
                    "give both options the same type"
                }
                _ => continue,
            };
            let message =
                format!("Rust cannot set the code-only option `{}` of `{flag}`", target.flag);
            diagnostics.error(flag.span, message).help(help);
        }
    }
}

fn check_mlir_pass(pass: &Pass, host: Host, diagnostics: &mut Diagnostics) {
    if host == Host::Pliron {
        let message = format!("pliron cannot run `{}`, which is an MLIR pass", pass.flag);
        diagnostics
            .error(pass.flag.span, message)
            .help("to write it in Rust, set `implementation = \"rust\"` on the pass or its group")
            .attribute_help("to write it in Rust, remove `implementation`");
    }
    if let Some(state) = &pass.rust_state {
        diagnostics
            .error(state.span, "only a pass implemented in Rust has a Rust state")
            .help("add `implementation = \"rust\"`");
    }
}
