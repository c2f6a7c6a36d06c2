//! Changes to enums and their values.

use super::Comparison;
use super::pairing::{Flagged as _, Pairing, pair};
use crate::model::EnumValue;
use crate::model::names::value_name;
use crate::targets::markdown::text::code;
use crate::views::callers::{EnumUse, Subject};

impl<'a> Comparison<'a> {
    /// Compares the enums that no remaining option led to, which a language may declare anyway.
    pub(super) fn unused_enums(&mut self) {
        let unused = |declared| EnumUse { declared, group: None };
        for old in &self.old.enums {
            match self.new.enums.iter().find(|new| new.name == old.name) {
                Some(new) => self.enumeration(unused(old), unused(new)),
                None if self.compared_enums.iter().any(|(name, _)| *name == *old.name) => {}
                None => {
                    let symbols = self.symbols(Subject::UnusedEnum(&old.name));
                    self.changed(format!("Enum {} was removed.", code(&old.name))).drops(symbols);
                }
            }
        }
    }

    pub(super) fn enumeration(&mut self, old_use: EnumUse<'a>, new_use: EnumUse<'a>) {
        let (old, new) = (old_use.declared, new_use.declared);
        if !self.compared_enums.insert((&old.name, &new.name)) {
            return;
        }
        // A move to another group is reported with the entry that moved.
        let in_old_group = EnumUse { declared: new, ..old_use };
        let renames = self.renames_by([old_use, in_old_group, new_use].map(Subject::Enum));
        if !self.has_tool && (old.name != new.name || !renames.is_empty()) {
            let (was, now) = (code(&old.name), code(&new.name));
            self.changed(format!("Enum {was} was replaced by {now}.")).renames(renames, false);
        }

        let within = format!(" of {}", code(&new.name));
        let [before, after] = [old, new].map(|declared| declared.values.iter().collect::<Vec<_>>());
        let pairing = pair(&before, &after, &new.removed_values);
        for &(value, continued) in &pairing.old {
            if let Some(continued) = continued {
                self.history("Value", &within, [value.facts(), continued.facts()], |_| None);
                self.value_name(&within, old_use, value, continued);
                continue;
            }
            let symbols = self.symbols(Subject::Value(old_use, &value.name));
            self.changed(format!("Value {}{within} was removed.", code(&value.flag)))
                .drops_flag(&value.flag)
                .drops(symbols)
                .advise(&value.flag, &new.removed_values);
        }
        for value in &pairing.added {
            self.added(format!("Value {}{within} was added.", code(&value.flag)));
        }
        if !self.has_tool {
            self.value_order(&within, old_use, &pairing, &new.values);
        }
    }

    fn value_name(&mut self, within: &str, used: EnumUse, old: &EnumValue, new: &EnumValue) {
        if old.name == new.name || self.has_tool {
            return;
        }
        let former_flags = &new.history.former_flags;
        let is_covered = former_flags.iter().any(|flag| value_name(flag) == *old.name);
        let (flag, was, now) = (code(&new.flag), code(&old.name), code(&new.name));
        let renames =
            self.renames(Subject::Value(used, &old.name), Subject::Value(used, &new.name));
        self.changed(format!("The name of value {flag}{within} changed from {was} to {now}."))
            .renames(renames, is_covered)
            .suggest(&format!("name = {:?}", old.name.as_str()));
    }

    /// Reports the first value that has another position in `new_values` than it had.
    fn value_order(
        &mut self,
        within: &str,
        used: EnumUse,
        pairing: &Pairing<&EnumValue>,
        new_values: &[EnumValue],
    ) {
        let first_moved = pairing.old.iter().enumerate().find_map(|(was, &(value, continued))| {
            let flag = &continued?.flag;
            let now = new_values.iter().position(|new| new.flag == *flag)?;
            (was != now).then_some((value, was, now))
        });
        let Some((value, was, now)) = first_moved else { return };
        let constants = self.symbols(Subject::NumberedValue(used, &value.name));
        if !constants.is_empty() {
            self.changed(format!("The order of the values{within} changed.")).breaks_each(
                constants,
                |constant| {
                    format!(
                        "{constant} was {was} and is now {now}, so compiled programs must be rebuilt"
                    )
                },
            );
        }
    }
}
