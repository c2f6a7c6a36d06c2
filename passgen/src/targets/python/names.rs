//! Python names. Those of passes and options come from flags, which are what users know.

use crate::model::names::{pass_name, snake, starting_with_letter, type_name, value_name};
use crate::model::{Enum, EnumValue};
use crate::source::Text;

/// The words that cannot name a class or a keyword argument. A type checker takes `self` too.
const RESERVED: [&str; 36] = [
    "False", "None", "True", "and", "as", "assert", "async", "await", "break", "class", "continue",
    "def", "del", "elif", "else", "except", "finally", "for", "from", "global", "if", "import",
    "in", "is", "lambda", "nonlocal", "not", "or", "pass", "raise", "return", "self", "try",
    "while", "with", "yield",
];

fn unreserved(name: String) -> String {
    if RESERVED.contains(&name.as_str()) { name + "_" } else { name }
}

/// The class of the pass or pipeline that has this `flag`.
pub fn class(flag: &str) -> String {
    unreserved(pass_name(flag))
}

/// The keyword of the option that has this `flag`.
pub fn keyword(flag: &str) -> String {
    unreserved(starting_with_letter("value_", snake(flag)))
}

/// The class of the enum called `name`.
pub fn enumeration(name: &str) -> String {
    unreserved(type_name(name))
}

/// The member for the enum value called `name`.
pub fn member(name: &str) -> String {
    starting_with_letter("value_", snake(name)).to_ascii_uppercase()
}

/// The keywords of the `former` flags of an option, without those that repeat a name.
pub fn former_keywords(flag: &str, former: &[Text]) -> Vec<String> {
    others(&keyword(flag), former.iter().map(|flag| keyword(flag)))
}

/// The classes of the `former` flags of a pass or pipeline, without those that repeat a name.
pub fn former_classes(flag: &str, former: &[Text]) -> Vec<String> {
    others(&class(flag), former.iter().map(|flag| class(flag)))
}

/// The members that former flags give, each with the value that it now means.
pub fn former_members(declared: &Enum) -> Vec<(String, &EnumValue)> {
    let mut members = Vec::new();
    for value in &declared.values {
        let former = value.history.former_flags.iter().map(|flag| member(&value_name(flag)));
        members.extend(others(&member(&value.name), former).into_iter().map(|name| (name, value)));
    }
    members
}

/// Each of `names` once, except `current`.
pub fn others(current: &str, names: impl Iterator<Item = String>) -> Vec<String> {
    let mut others = Vec::new();
    for name in names {
        if name != current && !others.contains(&name) {
            others.push(name);
        }
    }
    others
}
