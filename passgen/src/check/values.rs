//! Checks that each option's type is known and that its default and constraint fit it.

use passgen_runtime::suggest;

use super::checked::{Declared, Item};
use crate::cpp_text::Flag;
use crate::diagnostic::Diagnostics;
use crate::model::{Builtin, Constraint, CustomType, Enum, Model, PassOption, Shape, Value};
use crate::source::Spanned;

/// What other languages call the built-in types.
const SYNONYMS: [(&[&str], &str); 7] = [
    (&["boolean"], "bool"),
    (&["int", "integer", "int32", "int32_t"], "i32"),
    (&["long", "int64", "int64_t", "isize"], "i64"),
    (&["unsigned", "uint", "uint32", "uint32_t"], "u32"),
    (&["uint64", "uint64_t", "size_t", "usize"], "u64"),
    (&["float", "double", "f32"], "f64"),
    (&["str", "text", "std::string"], "string"),
];

/// Also fills in the defaults that were left out, and turns an integer for an `f64` into a float.
pub fn check(model: &mut Model, declared: &Declared, diagnostics: &mut Diagnostics) {
    let Model { groups, enums, types, option_sets, incomplete, .. } = model;
    let mut checker = Checker { enums, types, declared, incomplete: *incomplete, diagnostics };
    for option in option_sets.iter_mut().flat_map(|set| &mut set.options) {
        checker.option(option);
    }
    for option in groups.iter_mut().flat_map(|it| &mut it.passes).flat_map(|it| &mut it.options) {
        if let Some(item) = checker.option(option).filter(|_| option.default.is_none()) {
            checker.fill_default(option, item);
        }
    }
}

struct Checker<'a> {
    enums: &'a [Enum],
    types: &'a [CustomType],
    declared: &'a Declared,
    incomplete: bool,
    diagnostics: &'a mut Diagnostics,
}

impl<'a> Checker<'a> {
    /// The option's item type, unless it or the constraint is wrong.
    fn option(&mut self, option: &mut PassOption) -> Option<Item<'a>> {
        let item = self.item(option)?;
        let is_sound = self.constraint(&mut option.constraint, item);
        let constraint = Some(&option.constraint).filter(|_| is_sound);
        if let Some(default) = &mut option.default {
            let items = match (&mut default.value, option.ty.shape) {
                (Value::List(items), Shape::List) => items.as_mut_slice(),
                (found, Shape::List) => {
                    self.diagnostics
                        .error(default.span, format!("expected a list, found {}", found.describe()))
                        .help("put it in brackets");
                    return None;
                }
                _ => std::slice::from_mut(default),
            };
            for value in items {
                if self.fits(value, item)
                    && let Some(Err(help)) = constraint.map(|it| admits(it, item, value))
                {
                    let message = format!("the default `{value}` is not allowed");
                    self.diagnostics.error(value.span, message).help(help);
                }
            }
        }
        is_sound.then_some(item)
    }

    fn item(&mut self, option: &PassOption) -> Option<Item<'a>> {
        let item = self.declared.item(self.enums, self.types, &option.ty.scalar);
        if matches!(item, Some(Item::Cpp)) && option.cpp.ty.is_none() {
            self.diagnostics
                .error(option.ty.span, "the type `cpp` does not say which C++ type")
                .help("add `cpp.type`");
        }
        if item.is_none() && !self.incomplete {
            let name = option.ty.scalar.name();
            let enums = self.enums.iter().map(|it| it.name.as_str());
            let types = self.types.iter().map(|it| it.name.as_str());
            let known = Builtin::ALL.iter().map(|it| it.name()).chain(enums).chain(types);
            let synonym = SYNONYMS.iter().find(|(synonyms, _)| synonyms.contains(&name));
            let (message, meant) =
                (format!("unknown type `{name}`"), synonym.map_or(name, |it| it.1));
            self.diagnostics.unknown(option.ty.span, message, (meant, "types"), known);
        }
        item
    }

    fn constraint(&mut self, constraint: &mut Constraint, item: Item) -> bool {
        let is_number =
            matches!(item, Item::Builtin(it) if it != Builtin::Bool && it != Builtin::String);
        let has_range = constraint.min.is_some() || constraint.max.is_some();
        let mut is_sound = true;
        for bound in constraint.min.iter_mut().chain(&mut constraint.max) {
            if !is_number {
                self.diagnostics
                    .error(bound.span, "only a number has a range")
                    .help("list the allowed values in `one-of`");
            }
            is_sound &= is_number && self.fits(bound, item);
        }
        for value in &mut constraint.one_of {
            is_sound &= self.fits(value, item);
        }
        if let Some(first) = constraint.one_of.first().filter(|_| has_range) {
            self.diagnostics
                .error(first.span, "an option has a range or allowed values, not both")
                .help("remove `min` and `max`, or `one-of`");
            return false;
        }
        if let (true, Some(min), Some(max)) = (is_sound, &constraint.min, &constraint.max)
            && admits(constraint, item, min).is_err()
        {
            self.diagnostics
                .error(max.span, format!("no value is at least {min} and at most {max}"))
                .help("`min` must not be above `max`");
            return false;
        }
        is_sound
    }

    /// Whether `value` is of the type `item`.
    fn fits(&mut self, value: &mut Spanned<Value>, item: Item) -> bool {
        if let (Item::Builtin(Builtin::F64), Value::Integer(whole)) = (item, &value.value) {
            #[expect(clippy::cast_precision_loss, reason = "a float literal is rounded as well")]
            let float = *whole as f64;
            value.value = Value::Float(float);
        }
        let Err((message, help)) = misfit(value, item) else { return true };
        self.diagnostics.error(value.span, message).help = help;
        false
    }

    fn fill_default(&mut self, option: &mut PassOption, item: Item) {
        let value = match (option.ty.shape, item) {
            _ if option.cpp.default.is_some() || may_set_default(option) => return,
            (Shape::List, _) => Value::List(Vec::new()),
            (Shape::Optional, _) | (_, Item::Custom(_) | Item::Cpp) => return,
            (_, Item::Builtin(Builtin::Bool)) => Value::Bool(false),
            (_, Item::Builtin(Builtin::F64)) => Value::Float(0.0),
            (_, Item::Builtin(Builtin::String)) => Value::Text(String::new()),
            (_, Item::Builtin(_)) => Value::Integer(0),
            (_, Item::Enum(it)) => match it.values.first().filter(|_| !it.incomplete) {
                Some(first) => Value::Text(first.flag.value.clone()),
                None => return,
            },
        };
        if let Some(Err(help)) =
            value.items().first().map(|it| admits(&option.constraint, item, it))
        {
            let message =
                format!("with no `default`, this option is `{value}`, which is not allowed");
            self.diagnostics
                .error(option.flag.span, message)
                .help(format!("add a `default`; {help}"));
        }
        option.default = Some(option.flag.span.holding(value));
    }
}

/// Whether the option's C++ flags may give it a default, which only C++ then knows.
pub fn may_set_default(option: &PassOption) -> bool {
    let is_harmless = |(flag, _): &(Flag, _)| matches!(flag, Flag::Values(_) | Flag::Modifier);
    let flags = option.cpp.flags.as_ref().map(|text| Flag::all(text));
    flags.is_some_and(|all| !all.is_some_and(|all| all.iter().all(is_harmless)))
}

/// Fails with what the value must be.
fn admits(constraint: &Constraint, item: Item, value: &Value) -> Result<(), String> {
    let builtin = if let Item::Builtin(builtin) = item { builtin } else { Builtin::String };
    constraint.with_runtime(|it| {
        it.check(builtin.runtime(), &value.to_string()).map_err(|_| format!("it must be {it}"))
    })
}

/// Fails with a message and, where one is known, the fix.
pub fn misfit(value: &Value, item: Item) -> Result<(), (String, Option<String>)> {
    let expected = match (item, value) {
        (Item::Builtin(Builtin::Bool), Value::Bool(_))
        | (Item::Builtin(Builtin::String) | Item::Custom(_) | Item::Cpp, Value::Text(_)) => {
            return Ok(());
        }
        (Item::Builtin(Builtin::F64), Value::Float(number)) if number.is_finite() => return Ok(()),
        (Item::Builtin(Builtin::F64), Value::Float(_)) => {
            let help = "for \"no limit\", use `optional<f64>`".to_owned();
            return Err((format!("`{value}` is not a finite number"), Some(help)));
        }
        (Item::Builtin(builtin), Value::Integer(number))
            if let Some(range) = builtin.runtime().integer_range() =>
        {
            let help = format!("it must be from {} to {}", range.start(), range.end());
            let error = || (format!("{number} does not fit in `{}`", builtin.name()), Some(help));
            return range.contains(number).then_some(()).ok_or_else(error);
        }
        (Item::Enum(enumeration), Value::Text(flag)) => return member(enumeration, flag),
        (Item::Builtin(Builtin::Bool), _) => "a boolean",
        (Item::Builtin(Builtin::F64), _) => "a number",
        (Item::Builtin(Builtin::String) | Item::Custom(_) | Item::Cpp, _) => "a string",
        (Item::Builtin(_), _) => "an integer",
        (Item::Enum(_), _) => "the flag of an enum value",
    };
    let help = match (value, expected) {
        (Value::List(_), _) => Some("for several values, make the type `list<…>`".to_owned()),
        (_, "a string") => Some(format!("put it in quotes: \"{value}\"")),
        (Value::Text(text), _) if text.parse::<f64>().is_ok() || text.parse::<bool>().is_ok() => {
            Some(format!("remove the quotes: {text}"))
        }
        (_, "a boolean") => Some("write `true` or `false`".to_owned()),
        _ => None,
    };
    Err((format!("expected {expected}, found {}", value.describe()), help))
}

fn member(enumeration: &Enum, flag: &str) -> Result<(), (String, Option<String>)> {
    let values = &enumeration.values;
    let has_its_own_error = values.is_empty() || enumeration.incomplete;
    if has_its_own_error || values.iter().any(|value| value.flag.value == flag) {
        return Ok(());
    }
    let meant =
        values.iter().find(|it| it.name.value == flag || it.flags().any(|it| it.value == flag));
    let meant = meant.map_or(flag, |value| &value.flag);
    let help = suggest::advice(meant, "values", values.iter().map(|value| value.flag.as_str()));
    Err((format!("`{flag}` is not a value of `{}`", enumeration.name), Some(help)))
}
