//! Changes to the options of a pass.

use super::Comparison;
use super::change::Caller;
use super::pairing::pair;
use super::passes::{Placed, bare_cpp};
use crate::check::{Checked, Item};
use crate::model::names::options_type;
use crate::model::{Builtin, Constraint, Kind, OptionDef, Shape, Value};
use crate::source::{Spanned, Text};
use crate::targets::markdown::text::{code, plain};
use crate::targets::rust::names as rust;

/// How the callers of one pass name its options.
struct Symbols {
    rust_type: String,
    c: crate::targets::c::names::PassNames,
    cpp_type: String,
}

impl Symbols {
    fn rust(&self, flag: &str) -> String {
        format!("{}::{}()", self.rust_type, rust::member(flag))
    }

    fn cpp(&self, option: &OptionDef) -> String {
        format!("{}::{}", self.cpp_type, option.name)
    }
}

impl<'a> Comparison<'a> {
    pub(super) fn options(&mut self, (old_group, old): Placed<'a>, (group, new): Placed<'a>) {
        let symbols = Symbols {
            rust_type: rust::PassNames::of(&old.flag).options,
            c: self.c_names(&old_group.name).pass(&old.name),
            cpp_type: options_type(&old.name),
        };
        let within = format!(" of {}", code(&new.flag));
        let [before, after] = [old, new].map(|pass| pass.options.iter().collect::<Vec<_>>());
        let pairing = pair(&before, &after, &new.options.removed);
        for &(old, continued) in &pairing.old {
            let Some(continued) = continued else {
                self.changed(format!("Option {}{within} was removed.", code(&old.flag)))
                    .drops(Caller::Pipeline, &old.flag)
                    .drops(Caller::Rust, &symbols.rust(&old.flag))
                    .drops(Caller::C, &symbols.c.setter(&old.flag))
                    .drops(Caller::Cpp, &symbols.cpp(old))
                    .advise(&old.flag, &new.options.removed);
                continue;
            };
            self.option(&within, &symbols, old, continued);
            if let (Item::Enum(old), Item::Enum(new)) =
                (self.old.item(old), self.new.item(continued))
            {
                self.enumeration(Some([&old_group.name, &group.name]), old, new);
            }
        }
        for option in pairing.added {
            let help = Some(plain(&option.help)).filter(|it| !it.is_empty());
            self.added(format!("Option {}{within} was added.", code(&option.flag)))
                .notes
                .extend(help);
        }

        // A removal is reported as such, so only the fields that remain must still come first.
        let remaining = pairing.old.iter().filter_map(|(_, continued)| *continued);
        if let Some((was, now)) =
            remaining.zip(&new.options).find(|(was, now)| was.flag != now.flag)
        {
            let (options, was, now) = (code(&symbols.cpp_type), code(&was.name), code(&now.name));
            self.changed(format!("The order of the options{within} changed.")).breaks(
                Caller::Cpp,
                format!("in an initializer of {options}, {now} now has the place of {was}"),
            );
        }
    }

    fn option(&mut self, within: &str, symbols: &Symbols, old: &OptionDef, new: &OptionDef) {
        let subject = format!("option {}{within}", code(&new.flag));
        let reported = self.changes.len();
        self.flags("Option", within, &old, &new, &|flag: &Text| {
            vec![(Caller::Rust, symbols.rust(flag)), (Caller::C, symbols.c.setter(flag))]
        });
        let [was, now] = [old, new].map(|it| code(&rust::member(&it.flag)));
        if let Some(renamed) = self.changes.get_mut(reported).filter(|_| was != now) {
            renamed.note(format!("Rust has no alias for a field, so {was} is now only {now}."));
        }
        if old.name != new.name {
            self.changed(format!("The C++ field of {subject} was renamed."))
                .renames(Caller::Cpp, [symbols.cpp(old), symbols.cpp(new)], false)
                .suggest(&format!("name = {:?}", old.name.as_str()));
        }
        self.ty(&subject, symbols, old, new);
        self.default(&subject, old, new);
        self.constraint(&subject, old, new);
    }

    fn ty(&mut self, subject: &str, symbols: &Symbols, old: &OptionDef, new: &OptionDef) {
        let [before, after] =
            [(self.old, old), (self.new, new)].map(|(model, it)| Types::of(model, it));
        if before == after {
            return;
        }
        let reads_the_same = holds(self.new.item(new), self.old.item(old))
            && (old.ty.shape == new.ty.shape
                || old.ty.shape == Shape::One && new.ty.shape == Shape::Optional);
        let is_nominal = |model: &Checked, it| matches!(model.item(it), Item::Enum(_));
        if reads_the_same
            && is_nominal(self.old, old)
            && is_nominal(self.new, new)
            && before.shape == after.shape
        {
            // The comparison of the two enums says it once for all their options.
            return;
        }
        let (was, now) = (code(&before.written), code(&after.written));
        let change = self.changed(format!("The type of {subject} changed from {was} to {now}."));
        if !reads_the_same {
            change.breaks(
                Caller::Pipeline,
                format!("a value of {} may no longer be read as before", code(&old.flag)),
            );
        }
        let differs = [
            (
                Caller::Rust,
                symbols.rust(&old.flag),
                before.rust != after.rust || before.shape != after.shape,
            ),
            (
                Caller::C,
                symbols.c.setter(&old.flag),
                before.c != after.c || before.shape != after.shape,
            ),
            (
                Caller::Cpp,
                symbols.cpp(old),
                before.cpp != after.cpp || old.ty.shape != new.ty.shape,
            ),
        ];
        for (caller, symbol, _) in differs.into_iter().filter(|(.., differs)| *differs) {
            change.breaks(caller, format!("{} takes another type", code(&symbol)));
        }
    }

    fn default(&mut self, subject: &str, old: &OptionDef, new: &OptionDef) {
        let [before, after] = [(self.old, old), (self.new, new)].map(|(model, option)| {
            model
                .default_text(option)
                .or_else(|| option.cpp.default.as_ref().map(|it| bare_cpp(it)))
        });
        let [old_items, new_items] = [old, new].map(|it| it.default.as_ref().map(|it| it.items()));
        let is_same =
            |(old_item, new_item): (&&Value, &&Value)| self.means_the_same(old_item, new, new_item);
        let is_kept = old_items
            .zip(new_items)
            .is_some_and(|(old, new)| old.len() == new.len() && old.iter().zip(&new).all(is_same));
        if before != after && !is_kept {
            let [was, now] = [before, after].map(|it| it.map_or("none".to_owned(), |it| code(&it)));
            self.changed(format!("The default of {subject} changed from {was} to {now}."))
                .breaks_all("those that leave it unset get the new value");
        }
    }

    /// Whether the old spelling of a value is read as `new_value` by the new option.
    fn means_the_same(&self, old_value: &Value, new: &OptionDef, new_value: &Value) -> bool {
        let [old_text, new_text] = [old_value, new_value].map(ToString::to_string);
        match self.new.item(new) {
            Item::Enum(it) => it.values.iter().any(|value| {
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
        let [was, now] = [old, new].map(|it| allowed(&it.constraint));
        let change =
            self.changed(format!("The values of {subject} were {was}, and are now {now}."));
        if is_narrower {
            change.breaks_all("a value that was allowed is now refused");
        }
    }

    fn refuses_more(&self, old: &OptionDef, new: &OptionDef) -> bool {
        let Constraint { min, max, one_of } = &new.constraint;
        let admits = |value: &Value| match self.new.item(new) {
            Item::Builtin(builtin) => new
                .constraint
                .with_runtime(|it| it.check(builtin.runtime(), &value.to_string()))
                .is_ok(),
            _ => one_of.is_empty() || one_of.iter().any(|it| self.means_the_same(value, new, it)),
        };
        if !old.constraint.one_of.is_empty() {
            return !old.constraint.one_of.iter().all(|value| admits(value));
        }
        let limits = match self.old.item(old) {
            Item::Builtin(builtin) => builtin.range(),
            _ => None,
        };
        let end = |bound: &Option<Spanned<Value>>, limit: Option<i128>| {
            bound.as_ref().map(|it| it.value.clone()).or(limit.map(Value::Integer))
        };
        let least = end(&old.constraint.min, limits.as_ref().map(|it| *it.start()));
        let greatest = end(&old.constraint.max, limits.as_ref().map(|it| *it.end()));
        match (least, greatest) {
            // Stops at the first integer that the list lacks.
            (Some(Value::Integer(least)), Some(Value::Integer(greatest))) if !one_of.is_empty() => {
                !(least..=greatest).all(|it| admits(&Value::Integer(it)))
            }
            _ if !one_of.is_empty() => true,
            (least, greatest) => {
                least.map_or(min.is_some(), |it| !admits(&it))
                    || greatest.map_or(max.is_some(), |it| !admits(&it))
            }
        }
    }
}

/// An option's type in each language.
#[derive(PartialEq)]
struct Types {
    written: String,
    /// In Rust and C.
    shape: Shape,
    rust: String,
    c: String,
    cpp: String,
}

impl Types {
    fn of(model: &Checked, option: &OptionDef) -> Self {
        let name = option.ty.scalar.name();
        let text =
            |it: Option<&Text>| it.map_or(Builtin::String.name().to_owned(), |it| bare_cpp(it));
        let (rust, c, cpp) = match model.item(option) {
            Item::Builtin(_) | Item::Enum(_) => (name.to_owned(), name.to_owned(), name.to_owned()),
            Item::Custom(it) => {
                (text(it.rust_type.as_ref()), text(None), text(it.cpp_type.as_ref()))
            }
            Item::Cpp => (text(None), text(None), text(option.cpp.ty.as_ref())),
        };
        let shape = model.portable_shape(option);
        let item = if matches!(model.item(option), Item::Cpp) { &cpp } else { name };
        let written = match shape {
            Shape::One => item.to_owned(),
            Shape::Optional => format!("optional<{item}>"),
            Shape::List => format!("list<{item}>"),
        };
        Self { written, shape, rust, c, cpp }
    }
}

/// Whether any text that `narrow` accepts is accepted by `wide`.
fn holds(wide: Item, narrow: Item) -> bool {
    match (wide, narrow) {
        (Item::Enum(_), Item::Enum(_)) | (Item::Builtin(Builtin::String), _) => true,
        (Item::Custom(wide), Item::Custom(narrow)) => wide.name == narrow.name,
        (Item::Builtin(wide), Item::Builtin(narrow)) => match (wide.range(), narrow.range()) {
            (Some(wide), Some(narrow)) => {
                wide.contains(narrow.start()) && wide.contains(narrow.end())
            }
            (None, Some(_)) => wide.kind() == Kind::Float,
            _ => wide == narrow,
        },
        _ => false,
    }
}

fn allowed(constraint: &Constraint) -> String {
    let listed: Vec<_> = constraint.one_of.iter().map(|it| code(&it.to_string())).collect();
    match constraint.with_runtime(|it| it.to_string()) {
        _ if !listed.is_empty() => listed.join(" or "),
        range if range.is_empty() => "unlimited".to_owned(),
        range => range,
    }
}
