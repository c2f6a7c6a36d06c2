//! Writes the function that binds each group. The C++ that it calls is in `passgen-nanobind.h`.

use super::names;
use crate::check::pipeline::nesting;
use crate::check::{Checked, Item};
use crate::model::{Anchor, Builtin, Callee, Enum, Group, Implementation, Shape};
use crate::targets::c::syntax::literal;
use crate::targets::cpp::emit::option::CppOption;
use crate::targets::cpp::emit::support;
use crate::targets::cpp::names::{PassNames, PipelineNames};
use crate::targets::python::option::{PythonOption, plain_type};
use crate::targets::python::{self, names as in_python};
use crate::targets::template::template;
use crate::targets::writer::{Writer, emit, joined};
use crate::targets::{Draft, Job, NOTICE, cpp, kind};

pub fn files(job: Job) -> Vec<Draft> {
    let model = job.model;
    let groups = model.groups.iter();
    let groups = groups.map(|group| Draft::new(names::file(&group.name), || header(model, group)));
    let mut files: Vec<_> = groups.collect();
    files.push(support::fixed(names::SUPPORT, include_str!("passgen-nanobind.h")));
    // The C++ of the groups may come from another rule, and so be in another folder.
    let has_cpp = model.groups.iter().any(|group| cpp::check::is_written(job, group));
    if !(job.emits(kind::CPP) && has_cpp) {
        files.push(support::file());
    }
    files
}

fn header(model: &Checked, group: &Group) -> String {
    let mut out = Writer::new("  ");
    let (name, shared) = (names::bind(&group.name), names::SUPPORT);
    template! {&mut out, r#"
        // {NOTICE}

        // Include this outside any namespace, where the C++ names of the passes are visible.
        #pragma once

        #include "{shared}"

        LLVM_SUPPRESS_DEPRECATED_DECLARATIONS_PUSH
        /// Adds a function for each pass and pipeline, and their enums, to `module`.
        /// `Manager` is the class of pass managers that Python holds.
        template <typename Manager = ::mlir::PassManager>"#}
    out.block(format_args!("void {name}(::nanobind::module_ &module) {{"), "}", |out| {
        out.line("namespace py = ::passgen::python;");
        out.line("[[maybe_unused]] py::Binder<Manager> binder{module};");
        for declared in model.enums_of(group) {
            enumeration(out, declared);
        }
        for callee in group.public() {
            out.blank();
            function(out, model, callee);
        }
    });
    for former in group.former_names.iter().map(|former| names::bind(former)) {
        out.blank();
        template! {&mut out, r#"
            template <typename Manager = ::mlir::PassManager>
            [[deprecated("use `{name}`")]]
            void {former}(::nanobind::module_ &module) {{
              {name}<Manager>(module);
            }}"#}
    }
    out.line("LLVM_SUPPRESS_DEPRECATED_DECLARATIONS_POP");
    out.finish()
}

fn enumeration(out: &mut Writer, declared: &Enum) {
    let current = declared.values.iter().map(|value| (in_python::member(&value.name), value));
    let members = current.chain(in_python::former_members(declared));
    let members =
        members.map(|(name, value)| format!("{{{}, {}}}", literal(&name), literal(&value.flag)));
    let (name, help) = (literal(&in_python::enumeration(&declared.name)), literal(&declared.help));
    out.list(
        format_args!("binder.enumeration({name}, {help}, {{"),
        &members.collect::<Vec<_>>(),
        "});",
    );
}

fn function(out: &mut Writer, model: &Checked, callee: Callee) {
    let entry = callee.entry();
    let name = names::function(&entry.flag);
    let former = entry.history.former_flags.iter().map(|flag| names::function(flag));
    let all_names = [name.clone()].into_iter().chain(in_python::others(&name, former));
    let options: Vec<_> = PythonOption::all(model, entry).collect();
    emit!(out, "binder.function({{{}}},", joined(all_names.map(|name| literal(&name))));
    emit!(out, "    {},", literal(&parameters(&options)));
    emit!(out, "    {},", literal(&python::emit::docs(model, callee, names::keyword)));
    out.block("    [](py::Call &call) {", "});", |out| {
        if let Some(note) = &entry.history.deprecated {
            emit!(out, "py::warn({});", literal(&format!("{name} is deprecated: {note}")));
        }
        body(out, model, callee, &options);
    });
}

/// What follows the manager in the Python signature.
fn parameters(options: &[PythonOption]) -> String {
    let parameters = options.iter().map(|option| {
        let annotation =
            option.wrapped(plain_type, ["collections.abc.Sequence", "collections.abc.Mapping"]);
        let default = option.default().map(|default| format!(" = {default}")).unwrap_or_default();
        format!("{}: {annotation}{default}", names::keyword(&option.option.flag))
    });
    if options.is_empty() { String::new() } else { format!(", *, {}", joined(parameters)) }
}

fn body(out: &mut Writer, model: &Checked, callee: Callee, options: &[PythonOption]) {
    let entry = callee.entry();
    let cpp = PassNames::of(&entry.name);
    let members: Vec<_> = options.iter().map(|own| CppOption::new(model, own.option)).collect();
    let constructor = callee.as_pass().and_then(|pass| pass.cpp.constructor.as_ref());
    let is_in_rust = entry.implementation == Implementation::Rust;
    let has_struct = !is_in_rust
        && match callee {
            Callee::Pipeline(_) => true,
            // A create function refuses a struct that lacks a required option.
            Callee::Pass(_) => {
                let is_late = |member: &CppOption| member.option.required && needs_parser(*member);
                constructor.is_none() && !members.is_empty() && !members.iter().any(is_late)
            }
        };
    if has_struct {
        emit!(out, "{} options;", cpp.options);
    }
    for (&option, &member) in options.iter().zip(&members) {
        read(out, option, member, has_struct && !needs_parser(member));
    }

    // Where only the class of its operation is known, a pass goes into the caller's manager as it is.
    let path = nesting::path(model, entry).into_iter().filter(|name| *name != nesting::UNKNOWN);
    let anchor = if let Anchor::Operation(name) = &entry.anchor { name.as_str() } else { "" };
    let avoided = nesting::holders_without(model, anchor).map(literal);
    let place = format!(
        "{{{{{}}}, {}, {{{}}}}}",
        joined(path.map(literal)),
        literal(anchor),
        joined(avoided)
    );
    match callee {
        _ if is_in_rust => emit!(out, "call.addRegistered({place}, {});", literal(&entry.flag)),
        Callee::Pipeline(_) => {
            if !entry.options.is_empty() {
                let parse = format!("return {}(text, options, refuse);", cpp.parse);
                emit!(
                    out,
                    "call.parse([&](::llvm::StringRef text, py::Refuse refuse) {{ {parse} }});"
                );
            }
            let add = PipelineNames::of(&entry.name).add;
            emit!(out, "call.expectAdded({add}(call.manager({place}), options));");
        }
        Callee::Pass(_) => {
            let arguments = if has_struct { "std::move(options)" } else { "" };
            let create = format!("{}({arguments})", cpp.create);
            emit!(out, "call.add({place}, {});", constructor.map_or(&create, |call| &call.value));
        }
    }
}

/// Whether only the pass's own parser can make the C++ value.
fn needs_parser(member: CppOption) -> bool {
    let is_parsed = |member: CppOption| {
        member.is_foreign() || matches!(member.item, Item::Builtin(Builtin::Pipeline))
    };
    is_parsed(member) || member.keys().is_some_and(is_parsed)
}

/// Writes the statement that takes one keyword argument, into its field or else into option text.
fn read(out: &mut Writer, in_python: PythonOption, member: CppOption, is_field: bool) {
    let option = member.option;
    let keyword = names::keyword(&option.flag);
    let former = option.history.former_flags.iter().map(|flag| names::keyword(flag));
    let keywords = [keyword.clone()].into_iter().chain(in_python::others(&keyword, former));
    let presence = match (option.required, in_python.takes_none()) {
        (true, _) => "Required",
        (_, true) => "MayBeNone",
        _ => "Defaulted",
    };
    let mut taken = vec![
        format!("{{{}}}", joined(keywords.map(|name| literal(&name)))),
        format!("py::{presence}"),
    ];
    taken.extend(option.history.deprecated.as_deref().map(literal));
    let (method, first) = match member.shape {
        _ if is_field => ("set", format!("options.{}", option.name)),
        Shape::Map(_) => ("writeMap", literal(&option.flag)),
        Shape::One => ("write", literal(&option.flag)),
        Shape::Optional => ("writeOptional", literal(&option.flag)),
        Shape::List => ("writeList", literal(&option.flag)),
    };
    let key = member.keys();
    let readers = key.into_iter().chain([member]).map(|member| reader(member, is_field));
    let arguments = joined([first].into_iter().chain(readers));
    emit!(out, "call.take({}).{method}({arguments});", taken.join(", "));
}

/// The object that converts one item.
fn reader(member: CppOption, is_field: bool) -> String {
    match member.item {
        Item::Enum(declared) => {
            let ty = if is_field { member.item_type() } else { "int" };
            let values = declared.values.iter().filter(|_| is_field).map(|value| {
                format!("{{{}, {}}}", literal(&value.flag), member.enumerator_as_item(value))
            });
            let name = literal(&in_python::enumeration(&declared.name));
            format!("py::Enum<{ty}>{{call.type({name}), {{{}}}}}", joined(values))
        }
        _ if is_field => format!("py::Plain<{}>()", member.item_type()),
        Item::Builtin(Builtin::Pipeline) => "py::Plain<std::string>()".to_owned(),
        item => format!("py::Plain<{}>()", item.in_text().row().cpp),
    }
}
