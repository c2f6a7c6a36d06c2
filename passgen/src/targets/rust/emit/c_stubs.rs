//! The functions behind the C header. Each is one call into the runtime or the host.

use super::syntax::{self, literal};
use super::{Context, Paths, docs};
use crate::check::Checked;
use crate::model::{Builtin, Entry, Group};
use crate::targets::c::api::{Access, Api, Argument, CType, Function, Primitive, Role};
use crate::targets::rust::names::{GroupNames, PassNames};
use crate::targets::writer::{Writer, emit};

const MANAGER_IS_VALID: &str = "// SAFETY: the caller vouches for the manager.";

/// The stubs of `group`, whose Rust items are found by putting `module` before their names.
pub fn group(out: &mut Writer, cx: Context, group: &Group, prefix: &str, module: &str) {
    let api = Api::new(cx.model, group, prefix);
    let stubs = Stubs { model: cx.model, paths: cx.paths, group, module };
    for function in api.all_functions(group) {
        stubs.write(out, &function);
    }
}

struct Stubs<'a> {
    model: &'a Checked,
    paths: &'a Paths,
    group: &'a Group,
    module: &'a str,
}

impl Stubs<'_> {
    fn write(&self, out: &mut Writer, Function { name, role, deprecated, .. }: &Function) {
        let duty = callers_duty(*role);
        out.blank();
        docs::plain(out, &[&role.summary()]);
        if let Some(duty) = duty {
            docs::own(out, &format!("\n# Safety\n\n{duty}"));
        }
        syntax::deprecated(out, deprecated.as_deref());
        out.line("#[unsafe(no_mangle)]");

        let start = format!("pub {}extern \"C\" fn {name}", duty.map_or("", |_| "unsafe "));
        let typed = |(name, ty)| format!("{name}: {}", self.rust_type(ty));
        let parameters: Vec<_> = role.parameters().into_iter().map(typed).collect();
        let parameters: Vec<_> = parameters.iter().map(String::as_str).collect();
        let result = role.result().map(|ty| self.rust_type(ty)).unwrap_or_default();
        syntax::function(out, &start, &parameters, &result, |out| self.body(out, *role));
    }

    fn module_of(&self, entry: &Entry) -> String {
        super::expanded_in(self.model, entry).unwrap_or_else(|| self.module.to_owned())
    }

    fn body(&self, out: &mut Writer, role: Role) {
        let Paths { host, runtime, .. } = self.paths;
        let module = match role {
            Role::Create(pass) => self.module_of(pass),
            Role::Register(entry) | Role::CreateWithOptions(entry) => self.module_of(entry),
            Role::Add(pipeline) | Role::AddWithOptions(pipeline) => self.module_of(pipeline),
            _ => self.module.to_owned(),
        };
        let names = |pass: &Entry| PassNames::of(&pass.flag);
        match role {
            Role::RegisterGroup => {
                let register = GroupNames::of(&self.group.name).register;
                emit!(out, "{host}::c::register({module}{register});");
            }
            Role::LastError => emit!(out, "{runtime}::c::last_error()"),
            Role::Create(pass) => emit!(out, "{host}::c::create({module}{})", names(pass).create),
            Role::Register(pass) => {
                emit!(out, "{host}::c::register({module}{});", names(pass).register);
            }
            Role::CreateOptions(_) => emit!(out, "{runtime}::c::new_options()"),
            Role::DestroyOptions(_) => emit!(out, "{runtime}::c::destroy_options(options);"),
            Role::CreateWithOptions(pass) => {
                let create = names(pass).create_with;
                out.block(format_args!("{host}::c::create(|| {{"), "})", |out| {
                    emit!(out, "{module}{create}({runtime}::c::copy_options(options)?)");
                });
            }
            Role::Add(pipeline) => {
                out.line(MANAGER_IS_VALID);
                let add = names(pipeline).add;
                emit!(out, "unsafe {{ {host}::c::add(manager, {module}{add}) }}");
            }
            Role::AddWithOptions(pipeline) => {
                let add = names(pipeline).add_with;
                out.line(MANAGER_IS_VALID);
                out.block("unsafe {", "}", |out| {
                    out.block(format_args!("{host}::c::add(manager, |manager| {{"), "})", |out| {
                        emit!(out, "{module}{add}(manager, {runtime}::c::copy_options(options)?)");
                    });
                });
            }
            Role::Set(_, option, argument) => {
                let (setter, arguments) = match argument {
                    Argument::Value(_) => ("set", "value"),
                    Argument::Pointer(_) => ("set_optional", "value"),
                    Argument::Array(_) => ("set_list", "values, count"),
                    Argument::Map(..) => ("set_map", "keys, values, count"),
                };
                out.line(match callers_duty(role) {
                    Some(_) => "// SAFETY: the caller vouches for the pointer.",
                    None => "// SAFETY: the item is no pointer.",
                });
                let flag = literal(&option.flag);
                emit!(out, "unsafe {{ {runtime}::c::{setter}(options, {flag}, {arguments}) }}");
            }
        }
    }

    /// An optional reference or box is a C pointer that may be null.
    fn rust_type(&self, ty: CType) -> String {
        let Paths { host, ffi, option, boxed, .. } = self.paths;
        let item = |item| match item {
            string if Primitive::is_string(string) => format!("*const {ffi}::c_char"),
            Primitive::Builtin(Builtin::Char) => format!("{ffi}::c_char"),
            Primitive::Builtin(builtin) => builtin.row().rust.to_owned(),
            Primitive::Enum(_) => "i32".to_owned(),
        };
        match ty {
            CType::Bool => "bool".to_owned(),
            CType::Size => "usize".to_owned(),
            CType::Pass => format!("{host}::c::MlirPass"),
            CType::Manager => format!("{host}::c::MlirOpPassManager"),
            CType::Message => item(Primitive::Builtin(Builtin::String)),
            CType::Item(primitive) => item(primitive),
            CType::OptionalItem(primitive) => format!("{option}<&{}>", item(primitive)),
            CType::Items(primitive) => format!("*const {}", item(primitive)),
            CType::Options(pass, access) => {
                let options =
                    format!("{}{}", self.module_of(pass), PassNames::of(&pass.flag).options);
                match access {
                    Access::Read => format!("{option}<&{options}>"),
                    Access::Write => format!("{option}<&mut {options}>"),
                    Access::Own => format!("{option}<{boxed}<{options}>>"),
                }
            }
        }
    }
}

/// What a Rust caller must vouch for, if the types do not already say it all.
fn callers_duty(role: Role) -> Option<&'static str> {
    match role {
        Role::Set(.., Argument::Value(item)) if item.is_string() => {
            Some("`value` is null or a C string.")
        }
        Role::Set(.., Argument::Array(item)) if item.is_string() => {
            Some("`values` is null or points to `count` items, each null or a C string.")
        }
        Role::Set(.., Argument::Array(_)) => Some("`values` is null or points to `count` items."),
        Role::Set(.., Argument::Map(..)) => Some(
            "`keys` and `values` are null or point to `count` items. A string is null or a C string.",
        ),
        Role::Add(_) | Role::AddWithOptions(_) => Some("`manager` is null or a live pass manager."),
        _ => None,
    }
}
