//! Writes the C header of a group, which is both C99 and C++.

use std::collections::HashSet;

use super::api::{self, Access, Api, CType, Function, Primitive, Role};
use super::syntax::{comment, note_literal};
use crate::model::{Callee, Enum, Group, Shape};
use crate::targets::writer::{Writer, emit};
use crate::targets::{Draft, Job, NOTICE, facts};

const RULES: &str = "\
Ownership. A created pass is the caller's until it is given to a pass manager, as with
mlirPassManagerAddOwnedPass. Options are the caller's until their Destroy function, which
accepts null. Strings, arrays and options are copied, so they need only outlive the call.
Strings are UTF-8. An array may be null if its count is zero.

Errors. On failure a create function returns null (for a pass, in its ptr), and a setter
returns false and changes nothing. After any call, the LastError function gives the reason, or
null if the call succeeded. The thread's next call to a generated function frees that text.";

const PIPELINE_RULES: &str = "\
Pipelines. An Add function returns false on failure, and the manager is then unchanged.";

const PRELUDE: &str = r#"#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "mlir-c/Pass.h"
"#;

/// A user who defines the macro first chooses what deprecation does.
pub const DEPRECATION: &str = "#ifndef PASSGEN_DEPRECATED
#if defined(__GNUC__) || defined(__clang__)
#define PASSGEN_DEPRECATED(note) __attribute__((deprecated(note)))
#else
#define PASSGEN_DEPRECATED(note)
#endif
#endif
";

/// The header of `group`.
pub fn file<'a>(job: Job<'a>, group: &'a Group) -> Draft<'a> {
    let api = Api::new(job.model, group, &job.settings.prefix);
    Draft::new(api.names.header(), move || {
        // Many sources include a header, so with `--split` an edit of help must not change it.
        let bare = job.settings.split.then(|| job.model.without_help(group));
        match &bare {
            Some(model) => header(Api { model, ..api }, &model.groups[0]),
            None => header(api, group),
        }
    })
}

fn header(api: Api, group: &Group) -> String {
    let mut body = Writer::new("  ");
    api.group_functions(group).iter().for_each(|shared| function(&mut body, api, shared));
    for declared in api.model.enums_of(group) {
        enumeration(&mut body, api, declared);
    }
    for (former, declared) in api::former_enums(api.model, group) {
        enumeration(&mut body, api.in_group(former), declared);
    }
    group.public().for_each(|callee| section(&mut body, api, callee));
    let body = body.finish();

    let mut out = Writer::new("  ");
    let guard = api.names.include_guard();
    emit!(out, "/* {NOTICE} */\n");
    let title = format!("The C API of the {} passes.", *group.name);
    let pipeline_rules = if group.pipelines.is_empty() { "" } else { PIPELINE_RULES };
    comment(&mut out, &[&title, &group.summary, RULES, pipeline_rules]);
    emit!(out, "\n#ifndef {guard}\n#define {guard}\n\n{PRELUDE}");
    if body.contains("PASSGEN_DEPRECATED") {
        out.line(DEPRECATION);
    }
    out.line("#ifdef __cplusplus\nextern \"C\" {\n#endif\n");
    out.line(body);
    emit!(out, "#ifdef __cplusplus\n}}\n#endif\n\n#endif /* {guard} */");
    out.finish()
}

fn enumeration(out: &mut Writer, api: Api, declared: &Enum) {
    let name = api.names.enumeration(&declared.name);
    let constant = |value: &str| api.names.enum_value(&declared.name, value);
    let mut taken: HashSet<_> = declared.values.iter().map(|value| constant(&value.name)).collect();
    out.blank();
    // The header of a group that a pass has left may declare it too.
    emit!(out, "#ifndef PASSGEN_HAS_{name}\n#define PASSGEN_HAS_{name}");
    comment(out, &[&declared.help]);
    out.block(format_args!("typedef enum {name} {{"), &format!("}} {name};"), |out| {
        for (position, value) in declared.values.iter().enumerate() {
            let current = constant(&value.name);
            comment(out, &[&value.help]);
            emit!(out, "{current}{} = {position},", mark(value.history.deprecated.as_deref()));
            for flag in &value.history.former_flags {
                let former = api.names.former_enum_value(&declared.name, flag);
                if taken.insert(former.clone()) {
                    emit!(out, "{former}{} = {position},", mark(Some(&facts::renamed(&current))));
                }
            }
        }
    });
    out.line("#endif");
}

/// The part of the header for one pass or pipeline.
fn section(out: &mut Writer, api: Api, callee: Callee) {
    let pass = callee.entry();
    out.blank();
    comment(out, &[&format!("=== {} ===", *pass.flag), &pass.summary, &facts::anchor(callee)]);
    if !pass.options.is_empty() {
        let current = api.names.options_type(&pass.name);
        out.blank();
        emit!(out, "typedef struct {current} {current};");
        let mut taken = HashSet::new();
        for former in api.spellings(pass).skip(1).map(|(names, name)| names.options_type(name)) {
            if former != current && taken.insert(former.clone()) {
                emit!(out, "typedef {current} {former}{};", mark(Some(&facts::renamed(&current))));
            }
        }
    }
    for own in &api.functions(callee) {
        function(out, api, own);
    }
}

pub fn function(out: &mut Writer, api: Api, function: &Function) {
    let Function { role, deprecated, is_former, .. } = function;
    out.blank();
    match role {
        _ if *is_former => {}
        Role::Set(_, option, _) => {
            let clears = api.model.storage(option).0 == Shape::Optional;
            let clears = if clears { "Null clears it." } else { "" };
            let facts = format!("{} {clears}", facts::values(api.model, option));
            comment(out, &[&format!("{} {}\n{}", role.summary(), option.help, facts.trim())]);
        }
        _ => comment(out, &[&role.summary()]),
    }
    if deprecated.is_some() {
        out.line(mark(deprecated.as_deref()).trim_start());
    }

    let (start, parameters) = signature(api, function);
    let line = ["MLIR_CAPI_EXPORTED ", &start, "(", &parameters, ");"].concat();
    if out.fits(&line) {
        out.line(line);
    } else {
        emit!(out, "MLIR_CAPI_EXPORTED {start}(\n    {parameters});");
    }
}

/// What comes before the parentheses, and what goes between them.
pub fn signature(api: Api, function: &Function) -> (String, String) {
    let Function { name, group, role, .. } = function;
    // All names of a pass share one options type, but C cannot give an enum a second name.
    let declare = |api: Api, ty, name: &str| match ty {
        CType::Options(..) => declare(api, ty, name),
        _ => declare(api.in_group(group), ty, name),
    };
    let start =
        role.result().map_or_else(|| ["void ", name].concat(), |result| declare(api, result, name));
    let parameters: Vec<_> =
        role.parameters().into_iter().map(|(name, ty)| declare(api, ty, name)).collect();
    let parameters = if parameters.is_empty() { "void".to_owned() } else { parameters.join(", ") };
    (start, parameters)
}

/// Declares `name` to be a `ty`.
pub fn declare(api: Api, ty: CType, name: &str) -> String {
    let item = |item| match item {
        Primitive::Enum(declared) => api.names.enumeration(&declared.name) + " ",
        Primitive::Builtin(builtin) => match builtin.row().c {
            pointer if pointer.ends_with('*') => pointer.to_owned(),
            value => [value, " "].concat(),
        },
    };
    match ty {
        CType::Bool => ["bool ", name].concat(),
        CType::Size => ["size_t ", name].concat(),
        CType::Pass => ["MlirPass ", name].concat(),
        CType::Manager => ["MlirOpPassManager ", name].concat(),
        CType::Message => ["const char *", name].concat(),
        CType::Item(primitive) => item(primitive) + name,
        CType::Items(primitive) if primitive.is_string() => {
            format!("{}const *{name}", item(primitive))
        }
        CType::OptionalItem(primitive) | CType::Items(primitive) => {
            format!("const {}*{name}", item(primitive))
        }
        CType::Options(pass, access) => {
            let constant = if access == Access::Read { "const " } else { "" };
            [constant, &api.names.options_type(&pass.name), " *", name].concat()
        }
    }
}

/// The deprecation attribute with a space before it, or nothing.
fn mark(note: Option<&str>) -> String {
    note.map(|note| format!(" PASSGEN_DEPRECATED({})", note_literal(note))).unwrap_or_default()
}
