//! Finds a flag or a name that is written twice where it must be unique.

use super::Scope;
use crate::diagnostic::Diagnostics;
use crate::model::{Entry, EnumValue, Group, Model, OptionDef, Removed};
use crate::source::Text;

pub fn check(model: &Model, diagnostics: &mut Diagnostics) {
    let enums = model.enums.iter().map(|declared| &declared.name);
    let types = enums.chain(model.types.iter().map(|custom| &custom.name));
    unique("type", types, diagnostics);
    unique("option set", model.option_sets.iter().map(|set| &set.name), diagnostics);
    unique("dialect", model.dialects.iter().map(|dialect| &dialect.name), diagnostics);
    unique("anchor", model.anchors.iter().map(|anchor| &anchor.name), diagnostics);

    for declared in &model.enums {
        let flags = declared.values.iter().flat_map(EnumValue::flags);
        unique("value flag", flags.chain(gone(&declared.removed_values)), diagnostics);
    }
    for options in model.option_lists() {
        let flags = options.iter().flat_map(OptionDef::flags);
        unique("option flag", flags.chain(gone(&options.removed)), diagnostics);
    }
    let pass_flags = model.groups.iter().flat_map(|group| {
        group.entries().flat_map(Entry::flags).chain(gone(&group.removed_passes))
    });
    unique("pass flag", pass_flags, diagnostics);
    for (_, pass) in model.passes() {
        unique("statistic", pass.statistics.iter().map(|statistic| &statistic.flag), diagnostics);
    }
}

/// For a job whose output is named after the groups.
pub fn check_group_names(model: &Model, diagnostics: &mut Diagnostics) {
    unique("group", model.groups.iter().flat_map(Group::names), diagnostics);
}

fn unique<'t>(
    what: &'static str,
    names: impl Iterator<Item = &'t Text>,
    diagnostics: &mut Diagnostics,
) {
    Scope::new(what).written(names, diagnostics);
}

/// Using a removed flag prints its advice, so no other definition may take that flag.
fn gone(removed: &[Removed]) -> impl Iterator<Item = &Text> {
    removed.iter().map(|removed| &removed.flag)
}
