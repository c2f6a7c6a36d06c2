//! The symbols that callers of the bound module write.

use super::{Nanobind, names};
use crate::check::Checked;
use crate::model::OptionDef;
use crate::targets::python::{self, Python};
use crate::targets::symbols::{OptionType, Subject, Symbols};

impl Symbols for Nanobind {
    fn language(&self) -> &'static str {
        "nanobind"
    }

    fn symbol(&self, subject: Subject, _prefix: &str) -> Option<String> {
        match subject {
            Subject::Group(name) => Some(names::bind(name)),
            Subject::Create(entry) => Some(names::function(entry.flag)),
            Subject::Option { entry, flag, .. } => {
                Some(format!("{}({}=)", names::function(entry.flag), names::keyword(flag)))
            }
            _ => python::symbols::of_enum(subject),
        }
    }

    fn option_type(&self, model: &Checked, option: &OptionDef) -> OptionType {
        Python.option_type(model, option)
    }

    fn follows_text(&self) -> bool {
        true
    }
}
