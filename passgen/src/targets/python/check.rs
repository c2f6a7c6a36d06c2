//! Finds definitions that give one Python name. Other languages may tell them apart, so these
//! findings stop only a run that writes Python.

use super::names;
use crate::check::{Checked, Scope};
use crate::diagnostic::Diagnostics;
use crate::model::{Entry, Enum};

const WHAT: &str = "Python name";

pub fn package(model: &Checked, diagnostics: &mut Diagnostics) {
    let mut classes = Scope::new(WHAT);
    for declared in &model.enums {
        enumeration(declared, &mut classes, diagnostics);
    }
    for (_, entry) in model.entries() {
        for flag in entry.flags() {
            classes.generated(&entry.flag, flag.span, [names::class(flag)], diagnostics);
        }
        keywords(entry, names::keyword, diagnostics);
    }
}

/// Claims the name of `declared` among `classes`, and checks its members.
pub fn enumeration<'m>(declared: &'m Enum, classes: &mut Scope<'m>, diagnostics: &mut Diagnostics) {
    let name = &declared.name;
    classes.generated(name, name.span, [names::enumeration(name)], diagnostics);
    let mut members = Scope::new(WHAT);
    for (flag, name) in declared.value_names() {
        members.generated(flag, name.span, [names::member(&name)], diagnostics);
    }
}

/// Checks the names that `keyword` gives the flags of the options of `entry`.
pub fn keywords(entry: &Entry, keyword: fn(&str) -> String, diagnostics: &mut Diagnostics) {
    let mut keywords = Scope::new(WHAT);
    for option in entry.options.iter().filter(|option| !option.code_only) {
        for flag in option.flags() {
            keywords.generated(&option.flag, flag.span, [keyword(flag)], diagnostics);
        }
    }
}
