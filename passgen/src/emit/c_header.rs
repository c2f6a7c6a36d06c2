//! The C header of each group, which is both C99 and C++.

use std::collections::HashSet;
use std::fmt::Write as _;

use super::c_api::{Access, Api, CType, Function, Primitive, Role};
use super::writer::{Writer, emit, is_printable, paragraphs, visible};
use super::{Draft, NOTICE, Settings, facts};
use crate::check::Checked;
use crate::model::{Builtin, Enum, Group, Pass, Shape};

const RULES: &str = "\
Ownership. A created pass is the caller's until it is given to a pass manager, as with
mlirPassManagerAddOwnedPass. Options are the caller's until their Destroy function, which
accepts null. Strings, arrays and options are copied, so they need only outlive the call.
Strings are UTF-8. An array may be null if its count is zero.

Errors. On failure a create function returns null (for a pass, in its ptr), and a setter
returns false and changes nothing. After any call, the LastError function gives the reason, or
null if the call succeeded. The thread's next call to a generated function frees that text.";

const PRELUDE: &str = r#"#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "mlir-c/Pass.h"
"#;

/// A user who defines the macro first chooses what deprecation does.
pub(super) const DEPRECATION: &str = "#ifndef PASSGEN_DEPRECATED
#if defined(__GNUC__) || defined(__clang__)
#define PASSGEN_DEPRECATED(note) __attribute__((deprecated(note)))
#else
#define PASSGEN_DEPRECATED(note)
#endif
#endif
";

/// One header for each group whose functions are defined: by Rust, or as one of those `in_cpp`.
pub fn files<'a>(model: &'a Checked, settings: &'a Settings, in_cpp: &[&Group]) -> Vec<Draft<'a>> {
    let is_defined = |group: &&Group| {
        model.has_c_api(group) || in_cpp.iter().any(|other| other.name.value == group.name.value)
    };
    let file = |group| {
        let api = Api::new(model, group, &settings.prefix);
        Draft::new(api.names.header(), move || header(api, group))
    };
    model.groups.iter().filter(is_defined).map(file).collect()
}

fn header(api: Api, group: &Group) -> String {
    let mut body = Writer::new("  ");
    api.group_functions(group).iter().for_each(|it| function(&mut body, api, it));
    for declared in api.model.enums_of(group) {
        enumeration(&mut body, api, declared);
    }
    for (former, declared) in api.model.former_enums_of(group) {
        enumeration(&mut body, api.in_group(former), declared);
    }
    group.passes.iter().for_each(|it| pass(&mut body, api, it));
    let body = body.finish();

    let mut out = Writer::new("  ");
    let guard = api.names.include_guard();
    emit!(out, "/* {NOTICE} */\n");
    let title = format!("The C API of the {} passes.", *group.name);
    comment(&mut out, &[&title, &group.summary, RULES]);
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
    let mut taken: HashSet<_> = declared.values.iter().map(|it| constant(&it.name)).collect();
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

fn pass(out: &mut Writer, api: Api, pass: &Pass) {
    out.blank();
    comment(out, &[&format!("=== {} ===", *pass.flag), &pass.summary, &facts::anchor(pass)]);
    if !pass.options.is_empty() {
        let current = api.names.options_type(&pass.name);
        out.blank();
        emit!(out, "typedef struct {current} {current};");
        let mut taken = HashSet::new();
        for former in api.spellings(pass).skip(1).map(|(it, name)| it.options_type(name)) {
            if former != current && taken.insert(former.clone()) {
                emit!(out, "typedef {current} {former}{};", mark(Some(&facts::renamed(&current))));
            }
        }
    }
    api.pass_functions(pass).iter().for_each(|it| function(out, api, it));
}

pub(super) fn function(out: &mut Writer, api: Api, function: &Function) {
    let Function { role, deprecated, is_former, .. } = function;
    out.blank();
    match role {
        _ if *is_former => {}
        Role::Set(_, option, _) => {
            let clears = api.model.portable_shape(option) == Shape::Optional;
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
pub(super) fn signature(api: Api, function: &Function) -> (String, String) {
    let Function { name, group, role, .. } = function;
    // All names of a pass share one options type, but C cannot give an enum a second name.
    let declare = |api: Api, ty, name: &str| match ty {
        CType::Options(..) => declare(api, ty, name),
        _ => declare(api.in_group(group), ty, name),
    };
    let start = role.result().map_or_else(|| ["void ", name].concat(), |it| declare(api, it, name));
    let parameters: Vec<_> =
        role.parameters().into_iter().map(|(name, ty)| declare(api, ty, name)).collect();
    let parameters = if parameters.is_empty() { "void".to_owned() } else { parameters.join(", ") };
    (start, parameters)
}

/// Declares `name` to be a `ty`.
pub(super) fn declare(api: Api, ty: CType, name: &str) -> String {
    let item = |item| match item {
        Primitive::Enum(declared) => api.names.enumeration(&declared.name) + " ",
        Primitive::Builtin(builtin) => String::from(match builtin {
            Builtin::Bool => "bool ",
            Builtin::I32 => "int32_t ",
            Builtin::I64 => "int64_t ",
            Builtin::U32 => "uint32_t ",
            Builtin::U64 => "uint64_t ",
            Builtin::F64 => "double ",
            Builtin::String => "const char *",
        }),
    };
    match ty {
        CType::Bool => ["bool ", name].concat(),
        CType::Size => ["size_t ", name].concat(),
        CType::Pass => ["MlirPass ", name].concat(),
        CType::Message => ["const char *", name].concat(),
        CType::Item(it) => item(it) + name,
        CType::Items(it) if it.is_string() => format!("{}const *{name}", item(it)),
        CType::OptionalItem(it) | CType::Items(it) => format!("const {}*{name}", item(it)),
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

/// A string literal for an attribute, in which clang allows no numeric escape.
pub(super) fn note_literal(note: &str) -> String {
    let words = note.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
    let escaped = visible(&words).replace('\\', "\\\\").replace('"', "\\\"").replace('?', "\\?");
    format!("\"{escaped}\"")
}

/// A string literal in ASCII, with no trigraph.
pub(super) fn literal(text: &str) -> String {
    if is_printable(text) && !text.as_bytes().iter().any(|byte| matches!(byte, b'"' | b'\\' | b'?'))
    {
        return ["\"", text, "\""].concat();
    }
    let mut literal = String::with_capacity(text.len() + 2);
    literal.push('"');
    for byte in text.bytes() {
        match byte {
            b'\n' => literal.push_str("\\n"),
            b'"' | b'\\' => literal.extend(['\\', char::from(byte)]),
            b'?' if literal.ends_with('?') => literal.push_str("\\?"),
            b' '..=b'~' => literal.push(char::from(byte)),
            // Writing to a string cannot fail.
            _ => _ = write!(literal, "\\{byte:03o}"),
        }
    }
    literal + "\""
}

/// Writes the paragraphs that are not empty as one comment, which no text can end or nest in.
fn comment(out: &mut Writer, texts: &[&str]) {
    if let [line] = texts
        && is_printable(line)
        && !line.contains('/')
        && !line.trim().is_empty()
    {
        return emit!(out, "/* {} */", line.trim());
    }
    let text = paragraphs(texts);
    let inert = |line| match visible(line) {
        line if !line.contains('/') => line,
        line => line.replace("*/", "* /").replace("/*", "/ *").replace("??/", "?? /").into(),
    };
    let lines: Vec<_> = text.lines().map(inert).collect();
    match lines.as_slice() {
        [] => {}
        [line] => emit!(out, "/* {line} */"),
        lines => {
            out.line("/*");
            for line in lines {
                match line.trim_end() {
                    "" => out.line(" *"),
                    line => emit!(out, " * {line}"),
                }
            }
            out.line(" */");
        }
    }
}
