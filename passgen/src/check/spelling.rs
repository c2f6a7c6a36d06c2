//! Checks that flags and names can be written where they are used.

use crate::diagnostic::Diagnostics;
use crate::model::Scalar;
use crate::names::{self, cpp, rust};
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
        flag.split(|c: char| !c.is_ascii_alphanumeric()).filter(|it| !it.is_empty()).collect();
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

/// Whether `name`, which becomes part of generated names, is well formed.
pub fn identifier(name: &Text, diagnostics: &mut Diagnostics) -> bool {
    let is_valid = names::is_identifier(name);
    if !is_valid {
        diagnostics.error(name.span, format!("the name `{name}` is not an identifier")).help(
            format!(
                "use ASCII letters, digits and underscores, and start with a letter: `{}`",
                names::pass_name(name)
            ),
        );
    }
    is_valid
}

/// A name that stands alone in C++.
pub fn cpp_identifier(name: &Text, diagnostics: &mut Diagnostics) {
    if identifier(name, diagnostics) && cpp::is_keyword(name) {
        diagnostics
            .error(name.span, format!("the name `{name}` is reserved in C++"))
            .help(format!("choose another, such as `{name}_`; a flag may be any word"));
    }
}

/// The C++ member of an option or a statistic.
pub fn member(name: &Text, diagnostics: &mut Diagnostics) {
    cpp_identifier(name, diagnostics);
    if cpp::is_taken_member(name) {
        diagnostics
            .error(name.span, format!("the generated C++ class already uses the name `{name}`"))
            .help(format!("choose another, such as `{name}_`; a flag may be any word"));
    }
}

/// An enum that C++ output declares, and names among the members and variables of a pass.
pub fn declared_enum(name: &Text, diagnostics: &mut Diagnostics) {
    let is_reported = !names::is_identifier(name)
        || cpp::is_keyword(name)
        || rust::TAKEN_TYPES.contains(&name.as_str())
        || !matches!(Scalar::from_name(name), Scalar::Named(_));
    if is_reported {
        return;
    }
    if !name.starts_with(|c: char| c.is_ascii_uppercase()) {
        diagnostics
            .error(name.span, format!("the enum `{name}` does not start with a capital letter"))
            .help(format!("in C++ a variable could hide it; write `{}`", rust::type_name(name)));
    } else if cpp::is_taken_type(name) {
        diagnostics
            .error(name.span, format!("in a C++ pass, `{name}` already means something else"))
            .help("choose another name, or name an enum of your own in `cpp.type`");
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

fn is_word(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_ascii_alphanumeric() || "_$".contains(c))
}
