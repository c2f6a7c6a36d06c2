//! What `GEN_PASS_DECL` gives. Many sources include it, so it holds no help text.

use std::collections::{HashMap, HashSet};

use super::option::CppOption;
use super::pass::CppPass;
use super::{Interface, OWNED_PASS, allow_deprecated, deprecated, parsing, pass_options};
use crate::check::Checked;
use crate::model::names::value_name;
use crate::model::{Enum, Group};
use crate::targets::cpp::names::{self as cpp, PassNames, Section};
use crate::targets::facts;
use crate::targets::writer::{Writer, emit};

pub fn write(out: &mut Writer, own: &CppPass, interface: Interface) {
    let CppPass { pass, names, options, signatures, .. } = own;
    if !pass.options.is_empty() {
        out.block(format_args!("struct {} {{", names.options), "};", |out| {
            for member in options {
                field(out, *member, interface);
            }
        });
        if interface == Interface::Full {
            out.line("\n#ifdef PASSGEN_SUPPORT");
            parsing::functions(out, pass, options);
            if pass.cpp.constructor.is_some() {
                pass_options::configure(out, own);
            }
            out.line("#endif\n");
            if let Some(head) = &own.step_function {
                emit!(out, "{head};");
            }
        }
    }
    for (parameters, _) in signatures {
        if let Some(note) = &pass.history.deprecated {
            out.line(deprecated(note));
        }
        emit!(out, "{OWNED_PASS} {}({parameters});", names.create);
    }

    for former in pass.former_names.iter().map(|name| PassNames::of(name)) {
        if !pass.options.is_empty() {
            let mark = deprecated(&facts::renamed(&names.options));
            emit!(out, "using {} {mark} = {};", former.options, names.options);
        }
        allow_deprecated(out, pass.history.deprecated.is_some(), |out| {
            for (parameters, arguments) in signatures {
                let (old, new) = (&former.create, &names.create);
                out.line(deprecated(&facts::renamed(new)));
                emit!(
                    out,
                    "inline {OWNED_PASS} {old}({parameters}) {{ return {new}({arguments}); }}"
                );
            }
        });
    }
}

/// Callers of MLIR 19's mlir-tblgen give a list as an `ArrayRef`, which could not own a default.
fn field(out: &mut Writer, member: CppOption, interface: Interface) {
    if interface == Interface::Tblgen && member.is_list() && member.default().is_none() {
        out.line("#if LLVM_VERSION_MAJOR == 19");
        emit!(out, "::llvm::ArrayRef<{}> {}{{}};", member.item_type(), member.option.name);
        emit!(out, "#else\n{}\n#endif", member.field());
    } else {
        out.line(member.field());
    }
}

/// Declares each enum that has no C++ type yet, with the first pass that needs it.
pub fn enums(out: &mut Writer, model: &Checked, group: &Group) {
    let mut users: HashMap<&str, Vec<&str>> = HashMap::new();
    for pass in group.entries() {
        let plain = pass.options.iter().filter(|option| option.cpp.ty.is_none());
        for scalar in plain.flat_map(|option| option.ty.scalars()) {
            let passes = users.entry(scalar.name()).or_default();
            if passes.last() != Some(&pass.name.as_str()) {
                passes.push(&pass.name);
            }
        }
    }
    for declared in model.enums_of(group).into_iter().filter(|used| used.cpp_type.is_none()) {
        if let Some(passes) = users.get(declared.name.as_str()) {
            let users: Vec<_> = passes
                .iter()
                .map(|pass| format!("defined({})", Section::Declaration.of(pass)))
                .collect();
            let guard =
                cpp::enum_guard(&declared.name, declared.values.iter().map(|value| &**value.name));
            emit!(out, "\n#if {}\n#ifndef {guard}\n#define {guard}", users.join(" || \\\n    "));
            enumeration(out, declared);
            out.line("#endif\n#endif");
        }
    }
}

fn enumeration(out: &mut Writer, declared: &Enum) {
    let mut taken: HashSet<_> =
        declared.values.iter().map(|value| value.name.value.clone()).collect();
    out.block(format_args!("enum class {} {{", declared.name), "};", |out| {
        declared.values.iter().for_each(|value| emit!(out, "{},", value.name));
        for value in &declared.values {
            for former in value.history.former_flags.iter().map(|flag| value_name(flag)) {
                if taken.insert(former.clone()) {
                    let mark = deprecated(&facts::renamed(&value.name));
                    emit!(out, "{former} {mark} = {},", value.name);
                }
            }
        }
    });
}
