//! This module refuses what comes along when pipeline text is pasted from a shell script, a web page
//! or a chat. MLIR would take each such slip as part of a value, and say nothing.
//!
//! Only what stands outside quotes is a slip, so quotes are the way to mean it.

use super::quoting::is_space;
use super::settings::Assignment;
use crate::Error;

const IF_MEANT: &str = "or put the value in plain quotes if it is meant";

/// The characters of `text` that stand outside quotes, each with its offset.
pub fn unquoted(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut resume_at = 0;
    text.char_indices().filter(move |&(at, c)| {
        // A quote inside a word, as in `it's`, opens nothing.
        if at >= resume_at
            && matches!(c, '"' | '\'')
            && !follows_a_word(text, at)
            && let Some(inside) = text[at + 1..].find(c)
        {
            resume_at = at + inside + 2;
        }
        at >= resume_at
    })
}

fn follows_a_word(text: &str, at: usize) -> bool {
    text[..at].ends_with(char::is_alphanumeric)
}

/// What to call `c`, if it looks like a plain space or quote, or like nothing at all.
pub(super) fn lookalike(c: char) -> Option<&'static str> {
    match c {
        '\u{a0}' | '\u{2007}' | '\u{202f}' => Some("a no-break space"),
        '\u{200b}' | '\u{2060}' | '\u{feff}' => Some("a zero-width space"),
        '\u{ad}' | '\u{200c}'..='\u{200f}' | '\u{202a}'..='\u{202e}' => {
            Some("an invisible character")
        }
        '\u{2018}'..='\u{201f}' | '«' | '»' => Some("a typographic quote"),
        _ if c.is_whitespace() && !c.is_ascii() => Some("a typographic space"),
        _ => None,
    }
}

/// Refuses the first slip in a whole pipeline `text`.
pub(super) fn check_text(text: &str) -> Result<(), Error> {
    unquoted(text).try_for_each(|(at, c)| {
        let (rest, here) = (&text[at + c.len_utf8()..], at..at + c.len_utf8());
        match c {
            '’' if follows_a_word(text, at) => Ok(()),
            _ if let Some(name) = lookalike(c) => {
                Err(Error::new(format!("this is {name}, U+{:04X}", u32::from(c)))
                    .at(here)
                    .with_help(format!("retype it, {IF_MEANT}")))
            }
            '\\' if rest.trim_start_matches([' ', '\t']).starts_with(['\n', '\r']) => {
                Err(Error::new("a backslash at the end of a line joins lines only in a shell")
                    .at(here)
                    .with_help(format!("remove it, {IF_MEANT}")))
            }
            '-' if is_tool_flag(text, at) => {
                Err(Error::new("`--pass-pipeline` is a flag of the tool, and not pipeline text")
                    .at(here)
                    .with_help("keep only its value, without the quotes around it"))
            }
            _ => Ok(()),
        }
    })
}

fn is_tool_flag(text: &str, at: usize) -> bool {
    (at == 0 || text[..at].ends_with(is_space))
        && ["-pass-pipeline", "--pass-pipeline"].iter().any(|flag| text[at..].starts_with(flag))
}

/// Refuses a `name` that no pass and no operation has. A nest under it would run nothing.
pub(super) fn check_name(name: &str) -> Result<(), Error> {
    let Some((at, c)) = name.char_indices().find(|(_, c)| "\"'`\\=$".contains(*c)) else {
        return Ok(());
    };
    let error = match c {
        '"' | '\'' | '`' => {
            Error::new("a quote cannot stand in the name of a pass or an operation")
                .with_help("leave out the quotes around pipeline text")
        }
        _ => Error::new(format!("`{c}` cannot stand in the name of a pass or an operation")),
    };
    Err(error.at(at..at + 1))
}

/// Refuses `chip=sm_80, O=3`, whose chip would end in a comma. A comma alone is a value.
pub(super) fn check_options(owner: &str, options: &str) -> Result<(), Error> {
    let mut assignments = Assignment::all(owner, options).flatten();
    match assignments.find(|given| given.value.ends_with(',') && given.value != ",") {
        None => Ok(()),
        Some(Assignment { flag, span, .. }) => Err(Error::new("this comma is part of the value")
            .in_option(owner, flag)
            .at(span.end - 1..span.end)
            .with_help(format!(
                "separate options with spaces and the items of a list with commas alone, {IF_MEANT}"
            ))),
    }
}

/// Whether the one `assignment` holds no slip, and leaves the quotes of the next values in force.
pub(super) fn is_clean(assignment: &str) -> bool {
    let followed = format!("{assignment} a=\"\u{a0}\" b='\u{a0}'");
    check_text(&followed).is_ok() && check_options("", assignment).is_ok()
}
