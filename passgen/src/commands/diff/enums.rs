//! Changes to enums and their values.

use super::Comparison;
use super::change::Caller;
use super::pairing::pair;
use super::passes::bare_cpp;
use crate::model::names;
use crate::model::{Enum, EnumValue};
use crate::source::Text;
use crate::targets::markdown::text::code;

impl<'a> Comparison<'a> {
    /// Rust has every enum, whether or not an option that remains uses it.
    pub(super) fn unused_enums(&mut self) {
        for old in &self.old.enums {
            match self.new.enums.iter().find(|it| it.name == old.name) {
                Some(new) => self.enumeration(None, old, new),
                None if self.compared_enums.iter().any(|(it, _)| *it == *old.name) => {}
                None => {
                    self.changed(format!("Enum {} was removed.", code(&old.name)))
                        .drops(Caller::Rust, &names::type_name(&old.name));
                }
            }
        }
    }

    /// `groups` are the old and the new one whose C headers declare the enum, if any does.
    pub(super) fn enumeration(&mut self, groups: Option<[&Text; 2]>, old: &'a Enum, new: &'a Enum) {
        if !self.compared_enums.insert((&old.name, &new.name)) {
            return;
        }
        let in_c = groups.map(|groups| groups.map(|group| self.c_names(group)));
        let in_cpp = [old, new].map(|it| bare_cpp(it.cpp_type.as_ref().unwrap_or(&it.name)));
        if old.name != new.name || in_cpp[0] != in_cpp[1] {
            let change = self.changed(format!(
                "Enum {} was replaced by {}.",
                code(&old.name),
                code(&new.name)
            ));
            change.renames(Caller::Rust, [old, new].map(|it| names::type_name(&it.name)), false);
            if let Some([before, after]) = in_c.filter(|_| old.name != new.name) {
                change.renames(
                    Caller::C,
                    [before.enumeration(&old.name), after.enumeration(&new.name)],
                    false,
                );
            }
            change.renames(Caller::Cpp, in_cpp.clone(), false);
        }

        let within = format!(" of {}", code(&new.name));
        let symbols = |name: &str| {
            let in_rust = format!("{}::{}", names::type_name(&old.name), names::type_name(name));
            let in_c = in_c.map(|[names, _]| (Caller::C, names.enum_value(&old.name, name)));
            // An enum that C++ already had is not passgen's to change.
            let in_cpp =
                old.cpp_type.is_none().then(|| (Caller::Cpp, format!("{}::{name}", old.name)));
            [(Caller::Rust, in_rust)].into_iter().chain(in_c).chain(in_cpp).collect::<Vec<_>>()
        };
        let [before, after] = [old, new].map(|it| it.values.iter().collect::<Vec<_>>());
        let pairing = pair(&before, &after, &new.removed_values);
        for &(value, continued) in &pairing.old {
            if let Some(continued) = continued {
                self.flags("Value", &within, &value, &continued, &|_| Vec::new());
                self.value_names(&within, value, continued, &symbols);
                continue;
            }
            let change = self.changed(format!("Value {}{within} was removed.", code(&value.flag)));
            change.drops(Caller::Pipeline, &value.flag).advise(&value.flag, &new.removed_values);
            for (caller, symbol) in symbols(&value.name) {
                change.drops(caller, &symbol);
            }
        }
        for value in pairing.added {
            self.added(format!("Value {}{within} was added.", code(&value.flag)));
        }

        let positions = pairing.old.iter().enumerate().filter_map(|(was, (value, continued))| {
            Some((
                value,
                was,
                after.iter().position(|it| Some(&it.flag) == continued.map(|it| &it.flag))?,
            ))
        });
        let first_moved = positions.into_iter().find(|(_, was, now)| was != now);
        if let (Some([names, _]), Some((value, was, now))) = (in_c, first_moved) {
            let constant = code(&names.enum_value(&old.name, &value.name));
            self.changed(format!("The order of the values{within} changed.")).breaks(
                Caller::C,
                format!(
                    "{constant} was {was} and is now {now}, so compiled programs must be rebuilt"
                ),
            );
        }
    }

    fn value_names(
        &mut self,
        within: &str,
        old: &EnumValue,
        new: &EnumValue,
        symbols: &dyn Fn(&str) -> Vec<(Caller, String)>,
    ) {
        if old.name == new.name {
            return;
        }
        let is_covered =
            new.history.former_flags.iter().any(|it| names::value_name(it) == *old.name);
        let (flag, was, now) = (code(&new.flag), code(&old.name), code(&new.name));
        let change =
            self.changed(format!("The name of value {flag}{within} changed from {was} to {now}."));
        for ((caller, before), (_, after)) in symbols(&old.name).into_iter().zip(symbols(&new.name))
        {
            change.renames(caller, [before, after], is_covered);
        }
        change.suggest(&format!("name = {:?}", old.name.as_str()));
    }
}
