//! Checks that flags and names can be written where they are used.

use crate::diagnostic::Diagnostics;
use crate::model::names;
use crate::source::Text;

/// The flag of a pass or an option, which is `what`.
pub fn flag(what: &str, flag: &Text, diagnostics: &mut Diagnostics) {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "-_.+".contains(c);
    let message = match flag.chars().find(|&c| !is_allowed(c)) {
        _ if flag.is_empty() => format!("the flag of {what} is empty"),
        Some(c) => format!("the flag `{flag}` holds {c:?}"),
        None if flag.starts_with('-') => format!("the flag `{flag}` starts with a dash"),
        None if !flag.contains(char::is_alphanumeric) => format!("the flag `{flag}` has no letter"),
        None => return,
    };
    let words: Vec<_> =
        flag.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    diagnostics.error(flag.span, message).help(match words.as_slice() {
        _ if flag.contains("::") => {
            "this looks like an anchor; the flag is a name such as `my-pass`".to_owned()
        }
        [] => "a flag is made of ASCII letters, digits and dashes".to_owned(),
        words => {
            format!("a flag is made of ASCII letters, digits and dashes: `{}`", words.join("-"))
        }
    });
}

/// The flag of an enum value, which may be anything that option text can carry without quotes.
pub fn value_flag(flag: &Text, diagnostics: &mut Diagnostics) {
    let is_syntax = |c: char| c.is_whitespace() || c.is_control() || "\"'{}()[],".contains(c);
    let message = match flag.chars().find(|&c| is_syntax(c)) {
        _ if flag.is_empty() => "the flag of an enum value is empty".to_owned(),
        Some(c) => format!("the flag `{flag}` holds {c:?}"),
        None => return,
    };
    diagnostics
        .error(flag.span, message)
        .help("write a word, with no spaces, quotes, brackets or commas");
}

/// A name that becomes part of generated names.
pub fn identifier(name: &Text, diagnostics: &mut Diagnostics) {
    if !names::is_identifier(name) {
        let fixed = names::pass_name(name);
        diagnostics.error(name.span, format!("the name `{name}` is not an identifier")).help(
            format!(
                "use ASCII letters, digits and underscores, and start with a letter: `{fixed}`"
            ),
        );
    }
}

pub fn operation(name: &Text, diagnostics: &mut Diagnostics) {
    if !name.contains('.') || !name.split('.').all(is_word) {
        diagnostics
            .error(name.span, format!("`{name}` is not the name of an operation"))
            .help("write it as in IR, with its dialect: `builtin.module`, `gpu.module`");
    }
}

pub fn dialect(name: &Text, diagnostics: &mut Diagnostics) {
    if !is_word(name) {
        diagnostics
            .error(name.span, format!("`{name}` is not the name of a dialect"))
            .help("write it as in IR: `arith`, `gpu`");
    }
}

pub fn dialect_or_operation(name: &Text, diagnostics: &mut Diagnostics) {
    if !is_dialect_or_operation(name) {
        diagnostics
            .error(name.span, format!("`{name}` is not the name of a dialect or an operation"))
            .help("write one name, as in IR: `scf`, `affine.for`");
    }
}

pub fn is_dialect_or_operation(name: &str) -> bool {
    name.split('.').all(is_word)
}

fn is_word(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || "_$".contains(c))
}
