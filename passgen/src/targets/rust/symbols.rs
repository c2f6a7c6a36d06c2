//! The symbols that Rust callers write.

use super::Rust;
use super::names::{GroupNames, PassNames, member};
use crate::check::{Checked, Item};
use crate::cpp_text;
use crate::model::names::type_name;
use crate::model::{Builtin, CustomType, OptionDef};
use crate::targets::symbols::{OptionType, Subject, Symbols};

impl Symbols for Rust {
    fn language(&self) -> &'static str {
        "Rust"
    }

    fn symbol(&self, subject: Subject, _prefix: &str) -> Option<String> {
        Some(match subject {
            Subject::Group(name) => GroupNames::of(name).register,
            Subject::Create(entry) => PassNames::of(entry.flag).create,
            Subject::Register(entry) => PassNames::of(entry.flag).register,
            Subject::Option { entry, flag, .. } => {
                format!("{}::{}()", PassNames::of(entry.flag).options, member(flag))
            }
            Subject::FieldWithoutAlias(flag) => member(flag),
            Subject::Enum(used) => type_name(&used.declared.name),
            Subject::UnusedEnum(name) => type_name(name),
            Subject::Value(used, name) => {
                format!("{}::{}", type_name(&used.declared.name), type_name(name))
            }
            Subject::PositionalOptions(_) | Subject::NumberedValue(..) => return None,
        })
    }

    fn option_type(&self, model: &Checked, option: &OptionDef) -> OptionType {
        let item = match model.item(option) {
            Item::Builtin(_) | Item::Enum(_) => option.ty.scalar.name().to_owned(),
            // A path may be written with or without `::std::`, as in C++.
            Item::Custom(CustomType { rust_type: Some(path), .. }) => cpp_text::bare(path),
            Item::Custom(_) | Item::Cpp => Builtin::String.name().to_owned(),
        };
        OptionType { shape: model.portable_shape(option), item }
    }
}
