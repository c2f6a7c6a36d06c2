//! The C API, implemented in C++.

use super::option::CppOption;
use super::parsing::has_checks;
use super::{OWNED_PASS, allow_deprecated, constructor, new_file};
use crate::check::{Checked, Item};
use crate::model::names::{DEFAULT_PREFIX, options_type};
use crate::model::{Builtin, Callee, Entry, Group, OptionDef, Shape};
use crate::targets::NOTICE;
use crate::targets::c::api::{Api, Argument, Function, Role};
use crate::targets::c::emit as c_header;
use crate::targets::c::names::GroupNames;
use crate::targets::c::syntax::literal;
use crate::targets::cpp::names as cpp;
use crate::targets::template::template;
use crate::targets::writer::{Writer, emit, joined};

/// Declares the functions that mlir-tblgen's C API has, for `group` under the name `name`.
pub fn untyped_header(model: &Checked, group: &Group, name: &str) -> String {
    let (api, functions) = untyped(model, group, name);
    let mut out = Writer::new("  ");
    emit!(out, "/* {NOTICE} */\n\n#include \"mlir-c/Pass.h\"\n");
    if functions.iter().any(|function| function.deprecated.is_some()) {
        out.line(c_header::DEPRECATION);
    }
    out.line("#ifdef __cplusplus\nextern \"C\" {\n#endif");
    for function in &functions {
        c_header::function(&mut out, api, function);
    }
    out.line("\n#ifdef __cplusplus\n}\n#endif");
    out.finish()
}

/// Defines what [`untyped_header`] declares.
pub fn untyped_source(model: &Checked, group: &Group, name: &str) -> String {
    let (api, functions) = untyped(model, group, name);
    let mut out = new_file();
    allow_deprecated(&mut out, has_deprecated_pass(group), |out| {
        for function in &functions {
            define(out, api, function, |out| match function.role {
                Role::Create(pass) => {
                    emit!(out, "return wrap({}.release());", constructor(api.model, pass));
                }
                role => registration(out, api, role),
            });
        }
    });
    out.finish()
}

fn untyped<'a>(
    model: &'a Checked,
    group: &'a Group,
    name: &'a str,
) -> (Api<'a>, Vec<Function<'a>>) {
    let api = Api { model, names: GroupNames { prefix: DEFAULT_PREFIX, group: name } };
    let functions = api.all_functions(group).filter(|function| {
        matches!(function.role, Role::RegisterGroup | Role::Create(_) | Role::Register(_))
    });
    (api, functions.collect())
}

/// Defines all that the group's C header declares.
pub fn source(model: &Checked, group: &Group, prefix: &str) -> String {
    let api = Api::new(model, group, prefix);
    let mut out = new_file();
    let (header, support) = (api.names.header(), cpp::C_API_SUPPORT);
    template! {&mut out, r#"
        // Include this outside any namespace, where the C++ names of the passes are visible.
        extern "C++" {{
        #include "{header}"
        #include "{support}"
        }}

        extern "C" {{"#}
    allow_deprecated(&mut out, has_deprecated_pass(group), |out| {
        for function in &api.group_functions(group) {
            define(out, api, function, |out| body(out, api, function.role, false));
        }
        for callee in group.public() {
            if !callee.entry().options.is_empty() {
                options_struct(out, api, callee);
            }
            let has_fields = has_fields(callee);
            for function in &api.functions(callee) {
                define(out, api, function, |out| body(out, api, function.role, has_fields));
            }
        }
    });
    out.line("} // extern \"C\"");
    out.finish()
}

/// Whether the options behind the C type include a struct. A hand-written constructor takes none,
/// and a create function refuses one that lacks a required option, which text may yet give.
fn has_fields(callee: Callee) -> bool {
    callee.as_pass().is_none_or(|pass| {
        pass.cpp.constructor.is_none() && !pass.options.iter().any(|option| option.required)
    })
}

fn has_deprecated_pass(group: &Group) -> bool {
    group.passes.iter().any(|pass| pass.history.deprecated.is_some())
}

fn define(out: &mut Writer, api: Api, function: &Function, body: impl FnOnce(&mut Writer)) {
    let (start, parameters) = c_header::signature(api, function);
    out.blank();
    out.block(format_args!("{start}({parameters}) {{"), "}", body);
}

/// Completes the type that is opaque in C, in the form that the support header expects.
fn options_struct(out: &mut Writer, api: Api, callee: Callee) {
    let (entry, has_fields) = (callee.entry(), has_fields(callee));
    let cpp::PassNames { options, parse, create, .. } = cpp::PassNames::of(&entry.name);
    out.blank();
    out.block(format_args!("struct {} {{", api.names.options_type(&entry.name)), "};", |out| {
        emit!(out, "static constexpr const char *passFlag = {};", literal(&entry.flag));
        emit!(out, "static constexpr bool isPipeline = {};", callee.as_pass().is_none());
        out.line("::passgen::capi::Settings settings;");
        if has_fields {
            emit!(out, "{options} fields;");
        }
        let Callee::Pass(pass) = callee else {
            return emit!(out, "static constexpr auto parse = {parse}<{options}>;");
        };
        let is_checked = has_checks(pass, &CppOption::all(api.model, pass));
        let create =
            if has_fields { format!("{create}(fields)") } else { constructor(api.model, pass) };
        emit!(out, "static constexpr bool isConstrained = {is_checked};");
        emit!(out, "{OWNED_PASS} newPass() const {{ return {create}; }}");
    });
}

/// `has_fields` says whether the options behind the C type include a struct to set fields of.
fn body(out: &mut Writer, api: Api, role: Role, has_fields: bool) {
    let add = |pipeline: &Entry| cpp::PipelineNames::of(&pipeline.name).add;
    if !matches!(role, Role::LastError) {
        out.line("::passgen::capi::error.clear();");
    }
    match role {
        Role::LastError => out.line("return ::passgen::capi::lastError();"),
        Role::RegisterGroup | Role::Register(_) => registration(out, api, role),
        Role::Create(pass) => {
            emit!(out, "return ::passgen::capi::release({});", constructor(api.model, pass));
        }
        Role::CreateOptions(pass) => {
            emit!(out, "return new {}();", api.names.options_type(&pass.name));
        }
        Role::Add(pipeline) => {
            emit!(out, "return ::passgen::capi::add(manager, {});", add(pipeline));
        }
        Role::AddWithOptions(pipeline) => {
            out.line("const auto fields = ::passgen::capi::resolve(options);");
            emit!(
                out,
                "return fields && ::passgen::capi::add(manager, {}, *fields);",
                add(pipeline)
            );
        }
        Role::DestroyOptions(_) => out.line("delete options;"),
        Role::Set(owner, option, argument) => {
            setter(out, api.model, owner, has_fields, option, argument);
        }
        Role::CreateWithOptions(_) => {
            out.line("return ::passgen::capi::release(::passgen::capi::create(options));");
        }
    }
}

fn registration(out: &mut Writer, api: Api, role: Role) {
    let function = match role {
        Role::Register(pass) => cpp::register(&pass.name),
        _ => cpp::register_group(api.names.group),
    };
    emit!(out, "{function}();");
}

/// Sets a field where C's type is the field's own. Any other value goes through the pass's parser,
/// as do all options of a hand-written constructor, which takes no struct.
fn setter(
    out: &mut Writer,
    model: &Checked,
    owner: &Entry,
    has_fields: bool,
    option: &OptionDef,
    argument: Argument,
) {
    let (member, flag) = (CppOption::new(model, option), literal(&option.flag));
    let shape = model.storage(option).0;
    let items = match argument {
        Argument::Value(_) if shape == Shape::Optional => "&value, value ? 1 : 0",
        Argument::Value(_) => "&value, 1",
        Argument::Pointer(_) => "value, value ? 1 : 0",
        Argument::Array(_) => "values, count",
        Argument::Map(..) => "keys, values, count",
    };
    let is_field = has_fields
        && option.cpp.ty.is_none()
        && shape.key().is_none()
        && shape == member.shape
        && matches!(member.item, Item::Builtin(_) | Item::Enum(_))
        && !matches!(member.item, Item::Builtin(Builtin::Char | Builtin::Pipeline));
    let table_of = |item: Item| {
        let values = if let Item::Enum(declared) = item { declared.values.as_slice() } else { &[] };
        let spell = |value| if is_field { member.enumerator(value) } else { literal(&value.flag) };
        joined(values.iter().map(spell))
    };
    if let Some(&key) = shape.key() {
        out.line("return ::passgen::capi::setMap(");
        emit!(out, "    options, {flag}, {items},\n      {{{}}},", table_of(key));
    } else if is_field {
        emit!(out, "return ::passgen::capi::setField<{}>(", member.item_type());
        let (fields, name) = (options_type(&owner.name), &option.name);
        emit!(out, "    options, {flag}, &{fields}::{name}, {items},");
    } else {
        let shape = match member.shape {
            Shape::One => "One",
            Shape::Optional => "Optional",
            Shape::List | Shape::Map(_) => "List",
        };
        let reader = if member.is_foreign() { "Mlir" } else { "Passgen" };
        out.line("return ::passgen::capi::setText(");
        emit!(out, "    options, {flag}, ::passgen::capi::Shape::{shape},");
        emit!(out, "    ::passgen::capi::Reader::{reader}, {items},");
    }
    emit!(out, "    {{{}}});", table_of(member.item));
}
