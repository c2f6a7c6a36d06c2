//! This module finds where a value ends in option text, and adds or removes its quotes and braces.
//!
//! MLIR has no escapes, so a value that holds both kinds of quote cannot be written there. Here
//! a doubled quote inside quotes stands for one; a backslash stays an ordinary character.

use super::slips::lookalike;
use crate::Error;

pub(super) fn is_space(c: char) -> bool {
    c.is_ascii_whitespace() || c == '\x0b'
}

/// Whether an item that holds `c` is written in quotes.
pub(super) fn is_special(c: char) -> bool {
    c.is_whitespace() || c.is_control() || "\"'{}()[],".contains(c) || lookalike(c).is_some()
}

pub(super) fn trim(text: &str) -> &str {
    text.trim_matches(is_space)
}

/// The length of the value that starts `text`: up to the first space outside quotes and braces.
pub(super) fn value_length(text: &str) -> Result<usize, Error> {
    let mut open_braces = Vec::new();
    let mut at = 0;
    while let Some(&byte) = text.as_bytes().get(at) {
        match byte {
            b'"' | b'\'' => match closing_quote(text, at) {
                Some(close) => at = close,
                None if opens_item(text, at) => return Err(unclosed("quote", at)),
                // A quote inside a word, as in `it's`, needs no closing quote.
                None => {}
            },
            b'{' => open_braces.push(at),
            b'}' => drop(open_braces.pop()),
            _ if open_braces.is_empty() && is_space(byte.into()) => break,
            _ => {}
        }
        at += 1;
    }
    open_braces.first().map_or(Ok(at), |&open| Err(unclosed("`{`", open)))
}

/// The position of the `}` that closes the option block opened at `open` in pipeline text.
pub(super) fn block_end(text: &str, open: usize) -> Result<usize, Error> {
    let mut depth = 0_usize;
    let mut at = open;
    while let Some(&byte) = text.as_bytes().get(at) {
        match byte {
            b'"' | b'\'' if opens_item(text, at) => {
                at = closing_quote(text, at).ok_or_else(|| unclosed("quote", at))?;
            }
            b'{' => depth += 1,
            b'}' if depth == 1 => return Ok(at),
            b'}' => depth -= 1,
            _ => {}
        }
        at += 1;
    }
    Err(unclosed("`{`", open))
}

fn unclosed(what: &str, at: usize) -> Error {
    Error::new(format!("unclosed {what}")).at(at..at + 1)
}

/// Whether the quote at `at` stands where a value or a list item begins.
fn opens_item(text: &str, at: usize) -> bool {
    text[..at].chars().next_back().is_none_or(|c| matches!(c, '=' | ',' | '{') || is_space(c))
}

/// The position of the quote that closes the one at `open`, passing over doubled quotes.
fn closing_quote(text: &str, open: usize) -> Option<usize> {
    let quote = text.as_bytes()[open];
    let mut at = open;
    loop {
        at += 1 + text[at + 1..].find(char::from(quote))?;
        if text.as_bytes().get(at + 1) != Some(&quote) {
            return Some(at);
        }
        at += 1;
    }
}

/// The first `wanted` byte outside quotes and brackets. An unclosed one hides the rest.
pub(super) fn find_outside_brackets(text: &str, wanted: u8) -> Option<usize> {
    let mut closers = Vec::new();
    let mut at = 0;
    loop {
        match *text.as_bytes().get(at)? {
            byte if closers.is_empty() && byte == wanted => return Some(at),
            byte if closers.last() == Some(&byte) => drop(closers.pop()),
            b'{' => closers.push(b'}'),
            b'(' => closers.push(b')'),
            b'[' => closers.push(b']'),
            b'"' | b'\'' => at = closing_quote(text, at)?,
            _ => {}
        }
        at += 1;
    }
}

/// Removes one layer of quotes or braces. Quotes keep the spaces inside them.
pub(super) fn unwrap(text: &str) -> String {
    for quote in ["\"", "'"] {
        if let Some(inner) = text.strip_prefix(quote).and_then(|rest| rest.strip_suffix(quote)) {
            return inner.replace(&quote.repeat(2), quote);
        }
    }
    match text.strip_prefix('{') {
        Some(rest) if find_outside_brackets(rest, b'}').is_some_and(|at| at + 1 == rest.len()) => {
            trim(&rest[..rest.len() - 1]).to_owned()
        }
        _ => text.to_owned(),
    }
}

/// Splits a list. As in MLIR, a wrapper around the whole belongs to the list: `"a,b"` is two items.
pub(super) fn list_items(text: &str) -> Vec<String> {
    let is_bare_list = find_outside_brackets(text, b',').is_some();
    let body = if is_bare_list { text.to_owned() } else { unwrap(text) };
    let mut items = Vec::new();
    let mut rest = body.as_str();
    while let Some(comma) = find_outside_brackets(rest, b',') {
        items.push(unwrap(trim(&rest[..comma])));
        rest = &rest[comma + 1..];
    }
    if !body.is_empty() {
        // `" a "` is one quoted item, and keeps its spaces.
        items.push(unwrap(if items.is_empty() { rest } else { trim(rest) }));
    }
    items
}

/// Splits a map into its keys and values by turns.
pub(super) fn map_items(text: &str) -> Result<Vec<String>, Error> {
    let is_bare = [b',', b'='].iter().any(|&sign| find_outside_brackets(text, sign).is_some());
    let body = if is_bare { text.to_owned() } else { unwrap(text) };
    let mut items = Vec::new();
    let mut rest = Some(trim(&body)).filter(|body| !body.is_empty());
    while let Some(text) = rest {
        let comma = find_outside_brackets(text, b',');
        let entry = trim(&text[..comma.unwrap_or(text.len())]);
        let equals = find_outside_brackets(entry, b'=').ok_or_else(|| {
            Error::new(format!("`{entry}` is not an entry of a map")).with_help("write `key=value`")
        })?;
        items.extend([&entry[..equals], &entry[equals + 1..]].map(|part| unwrap(trim(part))));
        rest = comma.map(|comma| &text[comma + 1..]);
    }
    Ok(items)
}

/// How deep the braces in `text` nest, quoted ones included.
pub(crate) fn brace_depth(text: &str) -> usize {
    let depths = text.bytes().scan(0_usize, |depth, byte| {
        *depth = (*depth + usize::from(byte == b'{')).saturating_sub(usize::from(byte == b'}'));
        Some(*depth)
    });
    depths.max().unwrap_or(0)
}

/// Writes an item in braces, or in quotes where braces would not read back.
pub(crate) fn embrace(item: &str) -> String {
    Some(format!("{{{item}}}")).filter(|text| unwrap(text) == item).unwrap_or_else(|| quote(item))
}

/// Writes the key of a map, in which a bare `=` would end the key.
pub(super) fn quote_key(key: &str) -> String {
    match quote(key) {
        bare if bare == key && key.contains('=') => format!("\"{key}\""),
        quoted => quoted,
    }
}

/// Writes an item so that it reads back unchanged, alone or in a list.
pub(crate) fn quote(item: &str) -> String {
    if !item.is_empty() && !item.contains(is_special) {
        item.to_owned()
    } else if item.contains('"') && !item.contains('\'') {
        format!("'{item}'")
    } else {
        format!("\"{}\"", item.replace('"', "\"\""))
    }
}
