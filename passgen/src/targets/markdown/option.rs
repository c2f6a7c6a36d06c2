//! Writes the list item that documents one option.

use super::emit::{self, bullet, codes, deprecation, explained, fact, sublist};
use super::text::{code, help, plain};
use crate::check::{Checked, Item};
use crate::model::{Constraint, Enum, EnumValue, Group, History, OptionDef, Shape, Value};

/// The list item of `option`. `destinations` are further items below it.
pub fn entry(checked: &Checked, group: &Group, option: &OptionDef, destinations: &str) -> String {
    let details = details(checked, group, option, &|_| String::new()) + destinations;
    explained(&format!("**{}**", code(&option.flag)), &help(group, &option.help), &details)
}

/// The nested list of an option's facts, which are all but its flag and help. Each value of an enum
/// is followed by what `about` says of it.
pub fn details(
    checked: &Checked,
    group: &Group,
    option: &OptionDef,
    about: &dyn Fn(&EnumValue) -> String,
) -> String {
    let item = checked.item(option);
    let mut details = [
        fact("Type", &type_of(checked, option)),
        presence(checked, option),
        fact("Allowed", &allowed(&option.constraint)),
    ]
    .concat();
    let described = |value: &EnumValue| help(group, &value.help);
    if let Shape::Map(Item::Enum(enumeration)) = checked.shape(option) {
        details += &values("Keys", enumeration, &Constraint::default(), &described);
    }
    if let Item::Enum(enumeration) = item {
        let described = |value: &EnumValue| described(value) + &about(value);
        details += &values("Values", enumeration, &option.constraint, &described);
    }
    details + &history(&option.history)
}

fn type_of(checked: &Checked, option: &OptionDef) -> String {
    let name = code(&checked.type_name(option));
    match (checked.item(option), &option.cpp.ty) {
        _ if option.has_unknown_type() => "not known".to_owned(),
        _ if option.may_be_a_list() => format!("{name}, or a list of them"),
        (Item::Cpp, Some(cpp)) => match option.ty.shape {
            Shape::One => format!("the C++ type {}", code(cpp)),
            Shape::Optional => format!("an optional of the C++ type {}", code(cpp)),
            Shape::List => format!("a list of the C++ type {}", code(cpp)),
            Shape::Map(_) => name,
        },
        (Item::Enum(Enum { help, .. }), _) => described(&name, help),
        (Item::Custom(custom), _) => described(&name, &custom.help),
        _ => name,
    }
}

fn described(name: &str, help: &str) -> String {
    match plain(help).as_str() {
        "" => name.to_owned(),
        help => format!("{name}. {help}"),
    }
}

/// The option's default, as pipeline text spells it.
fn default(checked: &Checked, option: &OptionDef) -> String {
    match (option.default.as_deref(), &option.cpp.default) {
        (Some(Value::List(items)), _) if items.is_empty() => "empty".to_owned(),
        (Some(Value::Map(entries)), _) if entries.is_empty() => "empty".to_owned(),
        (Some(Value::Text(text)), _) if text.is_empty() => "empty".to_owned(),
        (Some(_), _) => code(&checked.shown_default(option).unwrap_or_default()),
        (None, _) if option.has_unknown_default() => "not known".to_owned(),
        (None, Some(expression)) => format!("the C++ expression {}", code(expression)),
        (None, None) if let Some(constant) = &option.rust_default => {
            format!("the Rust expression {}", code(constant))
        }
        (None, None) if option.ty.shape == Shape::Optional => "not set".to_owned(),
        (None, None) => "that of its type".to_owned(),
    }
}

/// Whether the option must be given, or else its default, and whether text can give it.
fn presence(checked: &Checked, option: &OptionDef) -> String {
    let given = if option.required {
        bullet("Required")
    } else {
        fact("Default", &default(checked, option))
    };
    if option.code_only { given + &bullet("Only code can set it") } else { given }
}

fn allowed(constraint: &Constraint) -> String {
    let shown = |value: &Value| match value.to_string().as_str() {
        "" => "empty".to_owned(),
        text => code(text),
    };
    let range = match (constraint.min.as_deref(), constraint.max.as_deref()) {
        (Some(min), Some(max)) => Some(format!("{} to {}", shown(min), shown(max))),
        (Some(min), None) => Some(format!("at least {}", shown(min))),
        (None, Some(max)) => Some(format!("at most {}", shown(max))),
        (None, None) => None,
    };
    let listed = constraint.one_of.iter().map(|value| shown(value)).collect::<Vec<_>>().join(", ");
    let listed = (!listed.is_empty()).then_some(listed);
    listed.into_iter().chain(range).collect::<Vec<_>>().join("; ")
}

/// The values that the option takes, then those that the enum once had.
fn values(
    label: &str,
    enumeration: &Enum,
    constraint: &Constraint,
    described: &dyn Fn(&EnumValue) -> String,
) -> String {
    let is_allowed = |flag: &str| {
        constraint.one_of.is_empty()
            || constraint.one_of.iter().any(|allowed| allowed.to_string() == flag)
    };
    let values: String = (enumeration.values.iter())
        .filter(|value| is_allowed(&value.flag))
        .map(|value| explained(&code(&value.flag), &described(value), &history(&value.history)))
        .collect();
    sublist(label, &values)
        + &sublist("Removed values", &emit::removed(&enumeration.removed_values))
}

fn history(history: &History) -> String {
    let deprecated = history.deprecated.as_deref().map(|note| bullet(&deprecation(note)));
    fact("Former flags", &codes(&history.former_flags)) + &deprecated.unwrap_or_default()
}
