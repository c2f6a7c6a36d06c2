//! The names that a definition gets where it gives only a flag, and the changes of case that all
//! names are built with.
//!
//! Snapshots store derived names and programs use them, so these rules are part of the format. They
//! never change, even when a target learns of another word that it cannot use.

use heck::{ToLowerCamelCase, ToSnakeCase, ToUpperCamelCase};

use super::reserved;

/// What C names start with, unless a run or a `pass_group!` says otherwise.
pub const DEFAULT_PREFIX: &str = "mlir";

/// The name of a pass that gives only its flag.
pub fn pass_name(flag: &str) -> String {
    starting_with_letter("Pass", pascal(flag))
}

/// The name of an enum value that gives only its flag.
pub fn value_name(flag: &str) -> String {
    starting_with_letter("Value", pascal(flag))
}

/// The name of an option or a statistic that gives only its flag.
pub fn member_name(flag: &str) -> String {
    match starting_with_letter("value", camel(flag)) {
        name if reserved::is_keyword(&name) || reserved::is_member(&name) => name + "_",
        name => name,
    }
}

/// `name` in the case of a type, in which `fast_math` and `FastMath` are the same.
pub fn type_name(name: &str) -> String {
    let is_camel = name.starts_with(|c: char| c.is_ascii_uppercase()) && !name.contains('_');
    match if is_camel { name.to_owned() } else { value_name(name) } {
        name if name == "Self" => name + "_",
        name => name,
    }
}

/// The type that holds the options of the pass called `name`.
pub fn options_type(name: &str) -> String {
    [name, "Options"].concat()
}

/// The name to try after `attempt` others were taken: `Name`, `OwnerName`, `OwnerName2` and so on.
pub fn candidate(name: &str, owner: &str, attempt: usize) -> String {
    match attempt {
        0 => name.to_owned(),
        1 => format!("{owner}{name}"),
        number => format!("{owner}{name}{number}"),
    }
}

/// `name`, or else the first of `name2`, `name3` and so on that `is_free`.
pub fn first_free(name: &str, mut is_free: impl FnMut(&str) -> bool) -> String {
    let numbered = (2..usize::MAX).map(|number| format!("{name}{number}"));
    [name.to_owned()].into_iter().chain(numbered).find(|name| is_free(name)).unwrap_or_default()
}

/// Whether every language takes `name` as an identifier, keywords aside.
pub fn is_identifier(name: &str) -> bool {
    name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        && !name.starts_with(|c: char| c.is_ascii_digit())
        && name.contains(|c| c != '_')
}

/// Returns `prefix` if names can start with it, and otherwise says why not.
pub fn checked_prefix(prefix: &str) -> Result<String, String> {
    if is_identifier(prefix) {
        Ok(prefix.to_owned())
    } else {
        Err(format!("the prefix {prefix:?} is not an identifier, such as `mlir` or `my_project`"))
    }
}

/// `TileSize` for `tile-size`.
pub fn pascal(text: &str) -> String {
    ascii(text).to_upper_camel_case()
}

/// `tileSize` for `tile-size`.
fn camel(text: &str) -> String {
    ascii(text).to_lower_camel_case()
}

/// `tile_size` for `tile-size`.
pub fn snake(text: &str) -> String {
    ascii(text).to_snake_case()
}

/// Turns characters outside ASCII into word breaks, since not every language allows them in names.
fn ascii(text: &str) -> String {
    text.replace(|c: char| !c.is_ascii(), "-")
}

/// `name`, with `prefix` before it if it starts with a digit or is empty.
pub fn starting_with_letter(prefix: &str, name: String) -> String {
    if name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        name
    } else {
        prefix.to_owned() + &name
    }
}
