//! The symbols that Python callers write.

use super::option::plain_type;
use super::{Python, names};
use crate::check::Checked;
use crate::model::{OptionDef, Shape};
use crate::targets::symbols::{OptionType, Subject, Symbols};

impl Symbols for Python {
    fn language(&self) -> &'static str {
        "Python"
    }

    fn symbol(&self, subject: Subject, _prefix: &str) -> Option<String> {
        match subject {
            Subject::Create(entry) => Some(names::class(entry.flag)),
            Subject::Option { entry, flag, .. } => {
                Some(format!("{}({}=)", names::class(entry.flag), names::keyword(flag)))
            }
            Subject::UnusedEnum(name) => Some(names::enumeration(name)),
            _ => of_enum(subject),
        }
    }

    fn option_type(&self, model: &Checked, option: &OptionDef) -> OptionType {
        // An option that becomes optional takes all that it took.
        let shape = if option.ty.shape == Shape::List { Shape::List } else { Shape::One };
        OptionType { shape, item: plain_type(model.real_item(option)) }
    }

    fn follows_text(&self) -> bool {
        true
    }
}

/// The symbol of an enum that is in use, or of one of its values.
pub fn of_enum(subject: Subject) -> Option<String> {
    match subject {
        Subject::Enum(used) => Some(names::enumeration(&used.declared.name)),
        Subject::Value(used, name) => {
            Some(format!("{}.{}", names::enumeration(&used.declared.name), names::member(name)))
        }
        _ => None,
    }
}
