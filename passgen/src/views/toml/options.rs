//! Options, and the enums that they use.

use std::collections::HashMap;

use toml_edit::Table;

use super::named;
use super::syntax::{self, Keys};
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
        let mut taken = Taken::new(enums.chain(types), &group.name, names::type_name);
        let declared = model.enums_of(group);
        let names = declared.iter().map(|enumeration| enumeration.name.as_str());
        Self { names: names.map(|name| (name, taken.claim(name))).collect(), declared }
    }

    pub fn declarations(&self) -> Table {
        syntax::headless(self.declared.iter().map(|enumeration| {
            let mut keys = Keys::default();
            keys.cpp("type", enumeration.cpp_type.as_ref());
            let values = enumeration.values.iter().map(|value| enum_value(enumeration, value));
            keys.set("values", syntax::rows(values));
            (self.names[enumeration.name.as_str()].as_str(), keys.0.into())
        }))
    }

    fn renamed(&self, ty: &Type) -> Type {
        let rename = |scalar: &Scalar| {
            let found = self.names.get(scalar.name());
            found.map_or(scalar.clone(), |name| Scalar::Named(name.clone()))
        };
        Type::new(ty.shape.with_key(rename), rename(&ty.scalar))
    }
}

fn enum_value(enumeration: &Enum, value: &EnumValue) -> Keys {
    let mut keys = named(&value.flag, &value.name, names::value_name);
    keys.text("help", &value.help);
    keys.cpp("value", own_expression(enumeration, value));
    keys
}

/// The value's C++ expression, unless that is `Type::Name`.
fn own_expression<'a>(enumeration: &Enum, value: &'a EnumValue) -> Option<&'a Text> {
    let usual = cpp_text::enumerator(enumeration, &EnumValue { cpp_value: None, ..value.clone() });
    let is_usual = |written: &str| Some(Code::new(written)?.is_same_value(&Code::new(&usual)?));
    value.cpp_value.as_ref().filter(|written| is_usual(written) != Some(true))
}

pub fn option(option: &OptionDef, enums: &Enums) -> Keys {
    let mut keys = named(&option.flag, &option.name, names::member_name);
    keys.text("type", &enums.renamed(&option.ty).to_string());
    if let Some(default) = option.default.as_ref().filter(|default| !is_implied(option, default)) {
        keys.set("default", syntax::value(default));
    }
    for (key, holds) in [("required", option.required), ("code-only", option.code_only)] {
        if holds {
            keys.set(key, true);
        }
    }
    keys.text("help", &option.help);
    keys.levels(&option.levels);
    keys.cpp("type", option.cpp.ty.as_ref().filter(|ty| !cpp_text::is_canonical_type(ty)));
    keys.cpp("default", option.cpp.default.as_ref());
    keys.cpp("flags", option.cpp.flags.as_ref());
    keys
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
