//! The symbols that C++ callers write, without their namespaces.

use super::{Cpp, names};
use crate::check::{Checked, Item};
use crate::cpp_text::bare;
use crate::model::names::options_type;
use crate::model::{Builtin, OptionDef};
use crate::source::Text;
use crate::targets::symbols::{EnumUse, OptionType, Subject, Symbols};

impl Symbols for Cpp {
    fn language(&self) -> &'static str {
        "C++"
    }

    fn symbol(&self, subject: Subject, _prefix: &str) -> Option<String> {
        Some(match subject {
            Subject::Group(name) => names::register_group(name),
            Subject::Create(entry) => {
                entry.constructor.map_or_else(|| names::create(entry.name), called_function)
            }
            Subject::Register(entry) => names::register(entry.name),
            Subject::Option { entry, name, .. } => format!("{}::{name}", options_type(entry.name)),
            Subject::PositionalOptions(entry) => options_type(entry.name),
            Subject::Enum(EnumUse { declared, .. }) => {
                bare(declared.cpp_type.as_ref().unwrap_or(&declared.name))
            }
            // The values of an enum that C++ already had are not passgen's to change.
            Subject::Value(EnumUse { declared, .. }, name) if declared.cpp_type.is_none() => {
                format!("{}::{name}", declared.name)
            }
            Subject::Value(..)
            | Subject::NumberedValue(..)
            | Subject::FieldWithoutAlias(_)
            | Subject::UnusedEnum(_) => return None,
        })
    }

    fn option_type(&self, model: &Checked, option: &OptionDef) -> OptionType {
        let or_string = |written: Option<&Text>| {
            written.map_or(Builtin::String.name().to_owned(), |ty| bare(ty))
        };
        let item = match model.item(option) {
            Item::Builtin(_) | Item::Enum(_) => option.ty.scalar.name().to_owned(),
            Item::Custom(custom) => or_string(custom.cpp_type.as_ref()),
            Item::Cpp => or_string(option.cpp.ty.as_ref()),
        };
        OptionType { shape: option.ty.shape, item }
    }
}

/// The `createFoo` of `mlir::createFoo()`.
fn called_function(call: &str) -> String {
    let path = call.split_once('(').map_or(call, |(path, _)| path);
    path.rsplit("::").next().unwrap_or(path).trim().to_owned()
}
