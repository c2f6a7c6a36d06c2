//! Checks that each option's type is known and that its default and constraint fit it.

use passgen_runtime::suggest;

use super::types::{Declared, Item};
use crate::cpp_text::Flag;
use crate::diagnostic::Diagnostics;
use crate::model::{
    Builtin, Constraint, CustomType, Enum, Group, Kind, Model, OptionDef, Scalar, Shape, Value,
};
use crate::source::Spanned;

/// Also fills in the defaults that were left out, and turns an integer for an `f64` into a float.
pub fn check(model: &mut Model, declared: &Declared, diagnostics: &mut Diagnostics) {
    let Model { groups, enums, types, option_sets, incomplete, .. } = model;
    let mut checker = Checker { enums, types, declared, incomplete: *incomplete, diagnostics };
    for option in option_sets.iter_mut().flat_map(|set| &mut set.options.current) {
        checker.option(option);
    }
    let entries = groups.iter_mut().flat_map(Group::entries_mut);
    for option in entries.flat_map(|entry| &mut entry.options.current) {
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
    fn option(&mut self, option: &mut OptionDef) -> Option<Item<'a>> {
        for scalar in option.ty.value.scalars_mut() {
            self.declared.prefer_declared(scalar);
        }
        self.presence(option);
        let item = self.item(option, &option.ty.scalar)?;
        let key = match &option.ty.shape {
            Shape::Map(key) => Some(self.key(option, key)?),
            _ => None,
        };
        let (written, item) = (item, read_numbers(option, item));
        let is_sound = self.constraint(&mut option.constraint, item);
        let constraint = Some(&option.constraint).filter(|_| is_sound);
        if let Some(default) = &mut option.default {
            let items = self.items_of(default, &option.ty.shape, key)?;
            for value in items {
                if self.fits(value, item)
                    && let Some(Err(help)) =
                        constraint.map(|constraint| admits(constraint, item, value))
                {
                    let message = format!("the default `{value}` is not allowed");
                    self.diagnostics.error(value.span, message).help(help);
                }
            }
        }
        is_sound.then_some(written)
    }

    /// Checks that `required` and `code-only` agree with the rest of the option.
    fn presence(&mut self, option: &OptionDef) {
        // Beside `cl::Required`, a default is only what the C++ field starts as.
        let is_from_tablegen =
            option.cpp.flags.as_ref().is_some_and(|flags| crate::cpp_text::Flag::requires(flags));
        let default = option.default.as_ref().map(|default| default.span);
        let default = default.or(option.rust_default.as_ref().map(|code| code.span));
        if let Some(span) = default.filter(|_| option.required && !is_from_tablegen) {
            self.diagnostics
                .error(span, "a required option has no default")
                .help("remove the default, or `required`");
        }
        // A code-only option is optional where its type has no default to start as.
        if option.required && option.ty.shape == Shape::Optional && !option.code_only {
            self.diagnostics
                .error(option.ty.span, "a required option cannot be optional")
                .help(format!("make the type `{}`, or remove `required`", option.ty.scalar.name()));
        }
        let Constraint { min, max, one_of } = &option.constraint;
        if let Some(bound) = min.iter().chain(max).chain(one_of).next().filter(|_| option.code_only)
        {
            self.diagnostics
                .error(bound.span, "an option that only code sets has no range or allowed values")
                .help("check the value in the pass");
        }
    }

    /// The items of a default, unless it has the wrong shape. Checks and orders the keys of a map.
    fn items_of<'v>(
        &mut self,
        default: &'v mut Spanned<Value>,
        shape: &Shape,
        key: Option<Item>,
    ) -> Option<Vec<&'v mut Spanned<Value>>> {
        if !shape.is_collection() {
            return Some(vec![default]);
        }
        let (expected, help, found) = match (&mut default.value, key) {
            (Value::List(items), None) => return Some(items.iter_mut().collect()),
            (Value::Map(entries), Some(key)) => {
                self.keys(entries, key);
                return Some(entries.iter_mut().map(|(_, value)| value).collect());
            }
            (found, None) => ("a list", "put it in brackets", found),
            (found, Some(_)) => ("a table", "write `{ key = value }`", found),
        };
        let message = format!("expected {expected}, found {}", found.describe());
        self.diagnostics.error(default.span, message).help(help);
        None
    }

    fn keys(&mut self, entries: &mut [(Spanned<Value>, Spanned<Value>)], item: Item) {
        for (key, _) in entries.iter_mut() {
            // The key of a table is a string, whatever the key's type.
            let text = key.to_string();
            match item.kind() {
                Some(Kind::Integer) if let Ok(number) = text.parse() => {
                    key.value = Value::Integer(number);
                }
                Some(Kind::Bool) if let Ok(value) = text.parse() => key.value = Value::Bool(value),
                _ => {}
            }
            self.fits(key, item);
        }
        entries.sort_by_cached_key(|(key, _)| match &key.value {
            Value::Integer(number) => (*number, String::new()),
            other => (0, other.to_string()),
        });
        for pair in entries.windows(2).filter(|pair| pair[0].0.value == pair[1].0.value) {
            self.diagnostics
                .error(pair[1].0.span, format!("the key `{}` is given twice", pair[1].0))
                .related(pair[0].0.span, "first given here");
        }
    }

    /// The type of a map's keys, which every language must be able to put in order.
    fn key(&mut self, option: &OptionDef, scalar: &Scalar) -> Option<Item<'a>> {
        let item = self.item(option, scalar)?;
        let is_ordered = match item {
            Item::Builtin(builtin) => builtin.kind() != Kind::Float && builtin != Builtin::Pipeline,
            Item::Enum(_) => true,
            Item::Custom(_) | Item::PassManager | Item::Cpp => false,
        };
        if !is_ordered {
            self.diagnostics
                .error(option.ty.span, format!("`{}` cannot be the key of a map", scalar.name()))
                .help("use `string`, `path`, `char`, `bool`, an integer type or an enum");
        }
        is_ordered.then_some(item)
    }

    fn item(&mut self, option: &OptionDef, scalar: &Scalar) -> Option<Item<'a>> {
        let item = self.declared.item(self.enums, self.types, scalar);
        if matches!(item, Some(Item::Cpp)) && option.cpp.ty.is_none() {
            self.diagnostics
                .error(option.ty.span, "the type `cpp` does not say which C++ type")
                .help("add `cpp.type`")
                .attribute_help("add `cpp(type = \"…\")`");
        }
        if item.is_none() && !self.incomplete {
            let name = scalar.name();
            let enums = self.enums.iter().map(|declared| declared.name.as_str());
            let types = self.types.iter().map(|custom| custom.name.as_str());
            let known = Builtin::ALL.iter().map(|builtin| builtin.name()).chain(enums).chain(types);
            let synonym = Builtin::find(|row| row.synonyms.contains(&name));
            let (message, meant) =
                (format!("unknown type `{name}`"), synonym.map_or(name, |builtin| builtin.name()));
            self.diagnostics.unknown(option.ty.span, message, (meant, "types"), known);
        }
        item
    }

    fn constraint(&mut self, constraint: &mut Constraint, item: Item) -> bool {
        let is_number = matches!(item.kind(), Some(Kind::Integer | Kind::Float));
        let has_range = constraint.min.is_some() || constraint.max.is_some();
        let mut is_sound = true;
        for bound in constraint.min.iter_mut().chain(&mut constraint.max) {
            if !is_number {
                self.diagnostics
                    .error(bound.span, "only a number has a range")
                    .help("list the allowed values in `one-of`")
                    .attribute_help("list the allowed values in `one_of`");
            }
            is_sound &= is_number && self.fits(bound, item);
        }
        for value in &mut constraint.one_of {
            is_sound &= self.fits(value, item);
        }
        if let Some(first) = constraint.one_of.first().filter(|_| has_range) {
            self.diagnostics
                .error(first.span, "an option has a range or allowed values, not both")
                .help("remove `min` and `max`, or `one-of`")
                .attribute_help("remove `min` and `max`, or `one_of`");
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
        if let (Some(Kind::Float), Value::Integer(whole)) = (item.kind(), &value.value) {
            #[expect(clippy::cast_precision_loss, reason = "a float literal is rounded as well")]
            let float = *whole as f64;
            value.value = Value::Float(float);
        }
        let Err((message, help)) = misfit(value, item) else { return true };
        let error = self.diagnostics.error(value.span, message);
        error.help = help;
        if let Value::List(_) = value.value {
            error.attribute_help("for several values, make the type `Vec<…>`");
        }
        false
    }

    fn fill_default(&mut self, option: &mut OptionDef, item: Item) {
        let value = match (&option.ty.shape, item) {
            _ if option.required || has_default_in_code(option) => return,
            (Shape::Map(_), _) => Value::Map(Vec::new()),
            (Shape::List, _) => Value::List(Vec::new()),
            // A `char` starts as the zero character, which option text cannot hold.
            (Shape::Optional, _)
            | (_, Item::Custom(_) | Item::PassManager | Item::Cpp | Item::Builtin(Builtin::Char)) =>
            {
                return;
            }
            (_, Item::Builtin(builtin)) => match builtin.kind() {
                Kind::Bool => Value::Bool(false),
                Kind::Integer => Value::Integer(0),
                Kind::Float => Value::Float(0.0),
                Kind::Text => Value::Text(String::new()),
            },
            (_, Item::Enum(declared)) => {
                match declared.values.first().filter(|_| !declared.incomplete) {
                    Some(first) => Value::Text(first.flag.value.clone()),
                    None => return,
                }
            }
        };
        if let Some(Err(help)) =
            value.items().first().map(|first| admits(&option.constraint, item, first))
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

/// The type that the values of `option` are held against. A value of the type `cpp` is written as a
/// text, which is read here if its C++ type is a number.
fn read_numbers<'a>(option: &mut OptionDef, written: Item<'a>) -> Item<'a> {
    let item @ Item::Builtin(builtin) = written.narrowed(option) else { return written };
    if written != Item::Cpp {
        return written;
    }
    let mut values: Vec<_> =
        option.default.iter_mut().chain(&mut option.constraint.one_of).collect();
    while let Some(value) = values.pop() {
        match &mut value.value {
            Value::List(items) => values.extend(items),
            Value::Map(entries) => values.extend(entries.iter_mut().map(|(_, item)| item)),
            item @ Value::Text(_) => {
                *item = Value::parse(builtin.kind(), item.to_string()).unwrap_or(item.clone());
            }
            _ => {}
        }
    }
    item
}

/// Whether the option's C++ flags may give it a default, which only C++ then knows.
pub fn may_set_default(option: &OptionDef) -> bool {
    let is_harmless = |(flag, _): &(Flag, _)| matches!(flag, Flag::Values(_) | Flag::Modifier);
    let flags = option.cpp.flags.as_ref().map(|text| Flag::all(text));
    flags.is_some_and(|all| !all.is_some_and(|all| all.iter().all(is_harmless)))
}

/// Fails with what the value must be.
fn admits(constraint: &Constraint, item: Item, value: &Value) -> Result<(), String> {
    let builtin = item.in_text();
    constraint.with_runtime(|constraint| {
        constraint
            .check(builtin.runtime(), &value.to_string())
            .map_err(|_| format!("it must be {constraint}"))
    })
}

/// Fails with a message and, where one is known, the fix.
pub fn misfit(value: &Value, item: Item) -> Result<(), (String, Option<String>)> {
    let builtin = item.in_text();
    let expected = match (item, builtin.kind(), value) {
        (Item::Enum(enumeration), _, Value::Text(flag)) => return member(enumeration, flag),
        (Item::Enum(_), ..) => "the flag of an enum value",
        (_, Kind::Bool, Value::Bool(_)) => return Ok(()),
        (_, Kind::Text, Value::Text(_)) => return readable(builtin, value),
        (_, Kind::Float, Value::Float(number)) if number.is_finite() => {
            return readable(builtin, value);
        }
        (_, Kind::Float, Value::Float(_)) => {
            let help = format!("for \"no limit\", use `optional<{}>`", builtin.name());
            return Err((format!("`{value}` is not a finite number"), Some(help)));
        }
        (_, _, Value::Integer(number)) if let Some(range) = builtin.range() => {
            let help = format!("it must be from {} to {}", range.start(), range.end());
            let error = || (format!("{number} does not fit in `{}`", builtin.name()), Some(help));
            return range.contains(number).then_some(()).ok_or_else(error);
        }
        (_, Kind::Bool, _) => "a boolean",
        (_, Kind::Integer, _) => "an integer",
        (_, Kind::Float, _) => "a number",
        (_, Kind::Text, _) => "a string",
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

/// Refuses a value that the runtime would refuse in option text.
fn readable(builtin: Builtin, value: &Value) -> Result<(), (String, Option<String>)> {
    let read = builtin.runtime().normalize(&value.to_string(), &mut Vec::new());
    read.map(drop).map_err(|error| (error.message().to_owned(), error.help().map(str::to_owned)))
}

fn member(enumeration: &Enum, flag: &str) -> Result<(), (String, Option<String>)> {
    let values = &enumeration.values;
    let has_its_own_error = values.is_empty() || enumeration.incomplete;
    if has_its_own_error || values.iter().any(|value| value.flag.value == flag) {
        return Ok(());
    }
    let meant = values
        .iter()
        .find(|value| value.name.value == flag || value.flags().any(|known| known.value == flag));
    let meant = meant.map_or(flag, |value| &value.flag);
    let help = suggest::advice(meant, "values", values.iter().map(|value| value.flag.as_str()));
    Err((format!("`{flag}` is not a value of `{}`", enumeration.name), Some(help)))
}

/// Whether code alone tells what `option` starts as.
pub fn has_default_in_code(option: &OptionDef) -> bool {
    option.default.is_none()
        && !option.required
        && (option.cpp.default.is_some()
            || option.rust_default.is_some()
            || may_set_default(option))
}
