//! Finds definitions that give one name in the bound module.

use super::names;
use crate::check::{Checked, Scope};
use crate::diagnostic::Diagnostics;
use crate::targets::python;

pub fn module(model: &Checked, diagnostics: &mut Diagnostics) {
    let mut module = Scope::new("Python name");
    for group in &model.groups {
        for declared in model.enums_of(group) {
            python::check::enumeration(declared, &mut module, diagnostics);
        }
        for entry in group.entries() {
            for flag in entry.flags() {
                module.generated(&entry.flag, flag.span, [names::function(flag)], diagnostics);
            }
            python::check::keywords(entry, names::keyword, diagnostics);
        }
    }
}
