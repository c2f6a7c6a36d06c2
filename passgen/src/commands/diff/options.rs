//! Changes to the options of an entry.

use super::Comparison;
use super::callers::{Caller, Symbol, languages};
use super::entries::Placed;
use super::pairing::{Flagged as _, pair};
use crate::check::{Checked, Item};
use crate::cpp_text::bare;
use crate::model::{Builtin, Constraint, Kind, OptionDef, Shape, Value};
use crate::source::{Spanned, Text};
use crate::targets::markdown::text::{code, plain};
use crate::views::callers::{EntryNames, EnumUse, Subject};

const UNSET_IS_REFUSED: &str = "those that leave it unset are refused";

impl<'a> Comparison<'a> {
    pub(super) fn options(&mut self, old: Placed<'a>, new: Placed<'a>) {
        // A change to the entry's own names is reported once, and not again for each option.
        let entry = old.names();
        let within = format!(" of {}", code(&new.entry.flag));
        let is_compared = |option: &&OptionDef| !(self.has_tool && option.code_only);
        let [before, after] = [old, new]
            .map(|placed| placed.entry.options.iter().filter(is_compared).collect::<Vec<_>>());
        let removed = &new.entry.options.removed;
        let pairing = pair(&before, &after, removed);
        for &(option, continued) in &pairing.old {
            let Some(continued) = continued else {
                let mut symbols = self.symbols(setter(entry, &option.flag, &option.name));
                symbols.retain(|(caller, _)| !(option.code_only && caller.follows_text()));
                self.changed(format!("Option {}{within} was removed.", code(&option.flag)))
                    .drops_flag(&option.flag)
                    .drops(symbols)
                    .advise(&option.flag, removed);
                continue;
            };
            self.option(&within, entry, option, continued);
            if let (Item::Enum(old_enum), Item::Enum(new_enum)) =
                (self.old.item(option), self.new.item(continued))
            {
                self.enumeration(
                    EnumUse { declared: old_enum, group: Some(&old.group.name) },
                    EnumUse { declared: new_enum, group: Some(&new.group.name) },
                );
            }
        }
        for option in pairing.added {
            let (flag, help) = (code(&option.flag), plain(&option.help));
            if option.required {
                let change = self.changed(format!("Required option {flag}{within} was added."));
                change.note(help).breaks_all(UNSET_IS_REFUSED);
            } else {
                self.added(format!("Option {flag}{within} was added.")).note(help);
            }
        }

        // A removal is reported as such, so only the fields that remain must still come first.
        let remaining = pairing.old.iter().filter_map(|(_, continued)| *continued);
        let first_moved = remaining.zip(after).find(|(was, now)| was.flag != now.flag);
        if let Some((was, now)) = first_moved.filter(|_| !self.has_tool) {
            let (was, now) = (code(&was.name), code(&now.name));
            let types = self.symbols(Subject::PositionalOptions(entry));
            self.changed(format!("The order of the options{within} changed."))
                .breaks_each(types, |ty| {
                    format!("in an initializer of {ty}, {now} now has the place of {was}")
                });
        }
    }

    fn option(&mut self, within: &str, entry: EntryNames, old: &OptionDef, new: &OptionDef) {
        let subject = format!("option {}{within}", code(&new.flag));
        let reported = self.changes.len();
        let setter_for = |flag| Some(setter(entry, flag, &old.name));
        self.history("Option", within, [old.facts(), new.facts()], setter_for);
        if self.has_tool {
            return self.told_option(&subject, entry, old, new);
        }
        let fields = self
            .renames(Subject::FieldWithoutAlias(&old.flag), Subject::FieldWithoutAlias(&new.flag));
        for (caller, [was, now]) in fields {
            if let (Caller::Code(language), Some(renamed)) =
                (caller, self.changes.get_mut(reported))
            {
                let (was, now) = (code(&was), code(&now));
                renamed.note(format!(
                    "{language} has no alias for a field, so {was} is now only {now}."
                ));
            }
        }
        if old.name != new.name {
            let [before, after] = [old, new].map(|option| setter(entry, &old.flag, &option.name));
            let renames = self.renames(before, after);
            self.changed(format!("The C++ field of {subject} was renamed."))
                .renames(renames, false)
                .suggest(&format!("name = {:?}", old.name.as_str()));
        }
        self.ty(&subject, entry, old, new);
        self.presence(&subject, entry, old, new);
        if !old.required && !new.required {
            self.default(&subject, old, new);
        }
        self.constraint(&subject, old, new);
    }

    /// Changes to a type or a default that both sides know.
    fn told_option(&mut self, subject: &str, entry: EntryNames, old: &OptionDef, new: &OptionDef) {
        if old.has_unknown_type() || new.has_unknown_type() {
            return;
        }
        let [before, after] = [(self.old, old), (self.new, new)].map(|(model, option)| {
            let shape = (!option.may_be_a_list()).then(|| option.ty.shape.is_collection());
            (shape, model.item(option).in_text(), model.item(option).kind())
        });
        let is_reshaped = before.0.zip(after.0).is_some_and(|(was, now)| was != now);
        if is_reshaped || (before.1, before.2) != (after.1, after.2) {
            self.ty(subject, entry, old, new);
        }
        if old.default.is_some() && new.default.is_some() {
            self.default(subject, old, new);
        }
    }

    /// Changes to `required` and `code-only`.
    fn presence(&mut self, subject: &str, entry: EntryNames, old: &OptionDef, new: &OptionDef) {
        let mut setters = self.symbols(setter(entry, &old.flag, &old.name));
        // The others take a value through a function, which a code-only option lacks.
        let has_field = |(caller, _): &mut Symbol| matches!(caller, Caller::Code("Rust" | "C++"));
        let fields: Vec<_> = setters.extract_if(.., has_field).collect();
        match (old.required, new.required) {
            (false, true) => {
                self.changed(format!("The {subject} is now required."))
                    .breaks_all(UNSET_IS_REFUSED);
            }
            (true, false) => {
                self.changed(format!("The {subject} is no longer required."))
                    .breaks_each(fields, |field| {
                        format!("the field behind {field} may have another type")
                    });
            }
            _ => {}
        }
        match (old.code_only, new.code_only) {
            (false, true) => {
                self.changed(format!("Only code can now set {subject}."))
                    .drops_flag(&old.flag)
                    .drops(setters);
            }
            (true, false) => drop(self.added(format!("Text can now set {subject}."))),
            _ => {}
        }
    }

    fn ty(&mut self, subject: &str, entry: EntryNames, old: &OptionDef, new: &OptionDef) {
        let sides = [(self.old, old), (self.new, new)];
        let [was, now] = sides.map(|(model, option)| written_type(model, option));
        let mut types = Vec::new();
        for language in languages() {
            let both = sides.map(|(model, option)| language.option_type(model, option));
            types.push((Caller::of(language), both));
        }
        if was == now && types.iter().all(|(_, [before, after])| before.item == after.item) {
            return;
        }
        let reads_the_same = holds(self.new.item(new), self.old.item(old))
            && match (self.new.shape(new), self.old.shape(old)) {
                (Shape::Map(wide), Shape::Map(narrow)) => holds(wide, narrow),
                (Shape::Optional, Shape::One) => true,
                (now, before) => now == before,
            };
        if reads_the_same
            && sides.iter().all(|(model, option)| matches!(model.item(option), Item::Enum(_)))
            && self.old.storage(old).0.runtime() == self.new.storage(new).0.runtime()
        {
            // Comparing the two enums reports the change once for all of their options.
            return;
        }
        let mut setters = self.symbols(setter(entry, &old.flag, &old.name));
        setters.retain(|(caller, _)| {
            if caller.follows_text() && (old.code_only || !reads_the_same) {
                return !old.code_only;
            }
            old.ty.shape.key() != new.ty.shape.key()
                || types
                    .iter()
                    .any(|(language, [before, after])| language == caller && before != after)
        });
        let (was, now) = (code(&was), code(&now));
        let change = self.changed(format!("The type of {subject} changed from {was} to {now}."));
        if !reads_the_same {
            change.breaks(
                Caller::Pipeline,
                format!("a value of {} may no longer be read as before", code(&old.flag)),
            );
        }
        change.breaks_each(setters, |setter| format!("{setter} takes another type"));
    }

    fn default(&mut self, subject: &str, old: &OptionDef, new: &OptionDef) {
        let [before, after] = [(self.old, old), (self.new, new)].map(|(model, option)| {
            model
                .default_text(option)
                .or_else(|| option.cpp.default.as_ref().map(|default| bare(default)))
        });
        let [old_items, new_items] =
            [old, new].map(|option| option.default.as_ref().map(|default| default.items()));
        let is_same =
            |(old_item, new_item): (&&Value, &&Value)| self.means_the_same(old_item, new, new_item);
        let is_kept = old_items
            .zip(new_items)
            .is_some_and(|(old, new)| old.len() == new.len() && old.iter().zip(&new).all(is_same));
        if before != after && !is_kept {
            let [was, now] = [before, after]
                .map(|default| default.map_or("none".to_owned(), |text| code(&text)));
            self.changed(format!("The default of {subject} changed from {was} to {now}."))
                .breaks_all("those that leave it unset get the new value");
        }
    }

    /// Whether the old spelling of a value is read as `new_value` by the new option.
    fn means_the_same(&self, old_value: &Value, new: &OptionDef, new_value: &Value) -> bool {
        let [old_text, new_text] = [old_value, new_value].map(ToString::to_string);
        match self.new.item(new) {
            Item::Enum(declared) => declared.values.iter().any(|value| {
                value.flag.value == new_text && value.flags().any(|flag| flag.value == old_text)
            }),
            item if item.kind() == Some(Kind::Float) => {
                old_text.parse::<f64>().ok() == new_text.parse().ok()
            }
            _ => old_text == new_text,
        }
    }

    fn constraint(&mut self, subject: &str, old: &OptionDef, new: &OptionDef) {
        if old.constraint == new.constraint {
            return;
        }
        let is_narrower = self.refuses_more(old, new);
        let [was, now] = [old, new].map(|option| allowed(&option.constraint));
        let change =
            self.changed(format!("The values of {subject} were {was}, and are now {now}."));
        if is_narrower {
            change.breaks_all("a value that was allowed is now refused");
        }
    }

    /// Whether the new option refuses a value that the old option allowed.
    fn refuses_more(&self, old: &OptionDef, new: &OptionDef) -> bool {
        let Constraint { min, max, one_of } = &new.constraint;
        let admits = |value: &Value| match self.new.item(new) {
            Item::Builtin(builtin) => new
                .constraint
                .with_runtime(|constraint| constraint.check(builtin.runtime(), &value.to_string()))
                .is_ok(),
            _ => {
                one_of.is_empty()
                    || one_of.iter().any(|listed| self.means_the_same(value, new, listed))
            }
        };
        if !old.constraint.one_of.is_empty() {
            return !old.constraint.one_of.iter().all(|value| admits(value));
        }
        let limits = match self.old.item(old) {
            Item::Builtin(builtin) => builtin.range(),
            _ => None,
        };
        let end = |bound: &Option<Spanned<Value>>, limit: Option<i128>| {
            bound.as_ref().map(|bound| bound.value.clone()).or(limit.map(Value::Integer))
        };
        let least = end(&old.constraint.min, limits.as_ref().map(|range| *range.start()));
        let greatest = end(&old.constraint.max, limits.as_ref().map(|range| *range.end()));
        match (least, greatest) {
            // The range may be huge, but `all` stops at the first integer that `one-of` lacks.
            (Some(Value::Integer(least)), Some(Value::Integer(greatest))) if !one_of.is_empty() => {
                !(least..=greatest).all(|number| admits(&Value::Integer(number)))
            }
            _ if !one_of.is_empty() => true,
            (least, greatest) => {
                least.map_or(min.is_some(), |end| !admits(&end))
                    || greatest.map_or(max.is_some(), |end| !admits(&end))
            }
        }
    }
}

fn setter<'a>(entry: EntryNames<'a>, flag: &'a Text, name: &'a Text) -> Subject<'a> {
    Subject::Option { entry, flag, name }
}

/// The option's type as the report shows it.
fn written_type(model: &Checked, option: &OptionDef) -> String {
    let item = match (model.item(option), &option.cpp.ty) {
        (Item::Cpp, Some(written)) => bare(written),
        (Item::Cpp, None) => Builtin::String.name().to_owned(),
        (item, _) => item.name().to_owned(),
    };
    let shape =
        if option.has_unknown_default() { model.shape(option) } else { model.storage(option).0 };
    shape.with_key(|key| key.name()).spelled(&item)
}

/// Whether any text that `narrow` accepts is accepted by `wide`.
fn holds(wide: Item, narrow: Item) -> bool {
    match (wide, narrow) {
        (Item::Enum(_), Item::Enum(_)) | (Item::Builtin(Builtin::String | Builtin::Path), _) => {
            true
        }
        (Item::Custom(wide), Item::Custom(narrow)) => wide.name == narrow.name,
        (Item::Builtin(_) | Item::PassManager, Item::Builtin(_) | Item::PassManager) => {
            let (wide, narrow) = (wide.in_text(), narrow.in_text());
            wide.holds(narrow) || (wide.kind(), narrow.kind()) == (Kind::Float, Kind::Integer)
        }
        _ => false,
    }
}

fn allowed(constraint: &Constraint) -> String {
    let listed: Vec<_> = constraint.one_of.iter().map(|value| code(&value.to_string())).collect();
    match constraint.with_runtime(|constraint| constraint.to_string()) {
        _ if !listed.is_empty() => listed.join(" or "),
        range if range.is_empty() => "unlimited".to_owned(),
        range => range,
    }
}
