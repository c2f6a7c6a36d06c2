//! Options, and the enums that they use.

use std::collections::HashMap;

use super::flag_and_name;
use super::syntax::{self, Toml, WIDTH};
use super::taken::Taken;
use crate::check::Checked;
use crate::cpp_text::{self, Code};
use crate::model::names;
use crate::model::{Enum, EnumValue, Group, Model, OptionDef, Scalar, Type, Value};
use crate::source::Text;

/// The enums of a group, each with a name that is free in the folder.
pub struct Enums<'a> {
    declared: Vec<&'a Enum>,
    /// The name in the folder, by the name in the model.
    names: HashMap<&'a str, String>,
}

impl<'a> Enums<'a> {
    pub fn new(model: &'a Checked, group: &Group, folder: &Model) -> Self {
        let enums = folder.enums.iter().map(|declared| declared.name.as_str());
        let types = folder.types.iter().map(|declared| declared.name.as_str());
        let mut taken = Taken::new(enums.chain(types), names::type_name);
        let declared = model.enums_of(group);
        let names = declared.iter().map(|enumeration| enumeration.name.as_str());
        Self { names: names.map(|name| (name, taken.claim(name, &group.name))).collect(), declared }
    }

    pub fn declare(&self, out: &mut Toml) {
        for enumeration in &self.declared {
            let name = &self.names[enumeration.name.as_str()];
            out.header(format_args!("[enum.{name}]"));
            out.cpp("type", enumeration.cpp_type.as_ref());
            let values = &enumeration.values;
            let rows: Vec<_> = values.iter().map(|value| row(enumeration, value)).collect();
            if rows.iter().all(|row| row.len() + "  ,".len() <= WIDTH) {
                out.rows("values", &rows);
                continue;
            }
            for value in values {
                out.header(format_args!("[[enum.{name}.values]]"));
                flag_and_name(out, &value.flag, &value.name, names::value_name);
                out.text("help", &value.help);
                out.cpp("value", own_expression(enumeration, value));
            }
        }
    }

    fn renamed(&self, ty: &Type) -> Type {
        let rename = |scalar: &Scalar| {
            let found = self.names.get(scalar.name());
            found.map_or(scalar.clone(), |name| Scalar::Named(name.clone()))
        };
        Type { shape: ty.shape, scalar: rename(&ty.scalar), key: ty.key.as_ref().map(rename) }
    }
}

fn row(enumeration: &Enum, value: &EnumValue) -> String {
    let name = Some(value.name.as_str()).filter(|name| *name != names::value_name(&value.flag));
    let keys = [
        ("flag", Some(value.flag.as_str())),
        ("name", name),
        ("help", Some(value.help.as_str()).filter(|help| !help.is_empty())),
        ("cpp.value", own_expression(enumeration, value).map(|code| code.as_str())),
    ];
    let keys =
        keys.iter().filter_map(|(key, text)| Some(format!("{key} = {}", syntax::string((*text)?))));
    format!("{{ {} }}", keys.collect::<Vec<_>>().join(", "))
}

/// The value's C++ expression, unless that is `Type::Name`.
fn own_expression<'a>(enumeration: &Enum, value: &'a EnumValue) -> Option<&'a Text> {
    let usual = cpp_text::enumerator(enumeration, &EnumValue { cpp_value: None, ..value.clone() });
    let is_usual = |written: &str| Some(Code::new(written)?.is_same_value(&Code::new(&usual)?));
    value.cpp_value.as_ref().filter(|written| is_usual(written) != Some(true))
}

pub fn option(out: &mut Toml, option: &OptionDef, enums: &Enums) {
    flag_and_name(out, &option.flag, &option.name, names::member_name);
    out.text("type", &enums.renamed(&option.ty).to_string());
    if let Some(default) = option.default.as_ref().filter(|default| !is_implied(option, default)) {
        out.raw("default", syntax::value(default));
    }
    for (key, holds) in [("required", option.required), ("code-only", option.code_only)] {
        if holds {
            out.raw(key, true);
        }
    }
    out.text("help", &option.help);
    out.levels(&option.levels);
    out.cpp("type", option.cpp.ty.as_ref().filter(|ty| !cpp_text::is_canonical_type(ty)));
    out.cpp("default", option.cpp.default.as_ref());
    out.cpp("flags", option.cpp.flags.as_ref());
}

/// Whether the option has this default even when it is left out.
fn is_implied(option: &OptionDef, default: &Value) -> bool {
    let is_zero = match default {
        Value::Bool(value) => !value,
        Value::Integer(number) => *number == 0,
        Value::Float(number) => number.to_bits() == 0,
        Value::Text(text) => text.is_empty(),
        Value::List(items) => items.is_empty(),
        Value::Map(entries) => entries.is_empty(),
    };
    is_zero && option.cpp.default.is_none() && option.cpp.flags.is_none()
}
