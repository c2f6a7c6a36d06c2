//! The symbols that C callers write.

use super::C;
use super::names::GroupNames;
use crate::check::{Checked, Item};
use crate::model::{Builtin, OptionDef};
use crate::targets::symbols::{EntryNames, OptionType, Subject, Symbols};

impl Symbols for C {
    fn language(&self) -> &'static str {
        "C"
    }

    fn symbol(&self, subject: Subject, prefix: &str) -> Option<String> {
        let of_group = |group| GroupNames { prefix, group };
        let of_entry = |EntryNames { group, name, .. }| of_group(group).pass(name);
        Some(match subject {
            Subject::Group(name) => of_group(name).register(),
            Subject::Create(entry) => of_entry(entry).create(),
            Subject::Register(entry) => of_entry(entry).register(),
            Subject::Option { entry, flag, .. } => of_entry(entry).setter(flag),
            Subject::Enum(used) => of_group(used.group?).enumeration(&used.declared.name),
            Subject::Value(used, name) | Subject::NumberedValue(used, name) => {
                of_group(used.group?).enum_value(&used.declared.name, name)
            }
            Subject::FieldWithoutAlias(_)
            | Subject::PositionalOptions(_)
            | Subject::UnusedEnum(_) => return None,
        })
    }

    fn option_type(&self, model: &Checked, option: &OptionDef) -> OptionType {
        let item = match model.item(option) {
            Item::Builtin(_) | Item::Enum(_) => option.ty.scalar.name(),
            Item::Custom(_) | Item::Cpp => Builtin::String.name(),
        };
        OptionType { shape: model.portable_shape(option), item: item.to_owned() }
    }
}
