//! Writes values so that MLIR's own option parser reads them unchanged, or refuses them.
//!
//! That parser has no escapes. It pairs up quotes and brackets to find the end of a value, removes
//! one layer of `"…"`, `'…'` or `{…}`, and trims what is left.

use crate::runtime::{Error, OptionDescriptor, Shape, Value};

const SPACES: [char; 6] = [' ', '\t', '\n', '\x0b', '\x0c', '\r'];
const TRIMMED: &str = "it trims spaces from both ends";
const UNPAIRED: &str = "it has no way to escape this mix of quotes and brackets";

/// `flag=value` for one option of `pass`.
pub fn assignment(pass: &str, option: &OptionDescriptor, value: &Value) -> Result<String, Error> {
    let flag = option.flag;
    let items = value.items.iter().map(|it| wrap(it).map_err(|why| refusal(pass, flag, it, why)));
    let items = items.collect::<Result<Vec<_>, _>>()?.join(",");
    Ok(match option.shape {
        Shape::List => format!("{flag}={{{items}}}"),
        Shape::One | Shape::Optional => format!("{flag}={items}"),
    })
}

/// Rewrites option text for a pass whose option types are unknown.
pub fn untyped(pass: &str, text: &str) -> Result<String, Error> {
    let assignments = split(text, &SPACES).into_iter().filter(|it| !it.is_empty()).map(|text| {
        let Some((flag, value)) = text.split_once('=') else { return Ok(text.to_owned()) };
        let body = value.strip_prefix('{').and_then(|it| it.strip_suffix('}')).unwrap_or(value);
        let items = split(body, &[',']);
        for item in items.iter().map(|item| item.trim_matches(SPACES)) {
            check_quotes(item).map_err(|why| refusal(pass, flag, item, why))?;
        }
        // MLIR would take the outer quotes of `"a","b"` for one pair.
        let is_quoted_list = items.len() > 1 && value.starts_with(['"', '\'']);
        Ok(if is_quoted_list { format!("{flag}={{{value}}}") } else { text.to_owned() })
    });
    Ok(assignments.collect::<Result<Vec<_>, _>>()?.join(" "))
}

fn refusal(pass: &str, option: &str, item: &str, why: &str) -> Error {
    Error::new(format!("option `{option}` of `{pass}`: MLIR's option parser cannot carry {item:?}"))
        .with_help(why)
}

fn wrap(item: &str) -> Result<String, &'static str> {
    let is_plain = |c: char| !SPACES.contains(&c) && !"\"'{}()[],".contains(c);
    if item.trim_matches(SPACES) != item {
        return Err(TRIMMED);
    } else if !item.is_empty() && item.chars().all(is_plain) {
        return Ok(item.to_owned());
    }
    let quoted = ['"', '\''].map(|quote| format!("{quote}{item}{quote}"));
    let holds = |text: &String| outside_quotes(text).is_some_and(|it| it.chars().all(is_plain));
    let braced = || outside_quotes(item).filter(|it| nests(it)).map(|_| format!("{{{item}}}"));
    quoted.into_iter().find(holds).or_else(braced).ok_or(UNPAIRED)
}

/// What is left of `text` without its quoted parts, unless a quote is unpaired.
fn outside_quotes(mut text: &str) -> Option<String> {
    let mut outside = String::new();
    while let Some(open) = text.find(['"', '\'']) {
        outside.push_str(&text[..open]);
        text = text[open + 1..].split_once(&text[open..=open])?.1;
    }
    Some(outside + text)
}

/// Whether every bracket is closed, in order.
fn nests(text: &str) -> bool {
    let mut closers = Vec::new();
    for c in text.chars() {
        match c {
            '{' => closers.push('}'),
            '(' => closers.push(')'),
            '[' => closers.push(']'),
            '}' | ')' | ']' if closers.pop() != Some(c) => return false,
            _ => {}
        }
    }
    closers.is_empty()
}

/// Refuses a quoted item that MLIR reads differently from passgen.
fn check_quotes(item: &str) -> Result<(), &'static str> {
    let Some(quote) = item.get(..1).filter(|first| "\"'".contains(first)) else { return Ok(()) };
    match item[1..].strip_suffix(quote) {
        Some(inner) if inner.trim_matches(SPACES) != inner => Err(TRIMMED),
        Some(inner) if inner.contains(&quote.repeat(2)) => Err(UNPAIRED),
        _ => Ok(()),
    }
}

/// Splits at each of `separators` that is outside paired quotes and braces.
fn split<'a>(text: &'a str, separators: &[char]) -> Vec<&'a str> {
    let (mut parts, mut start, mut depth, mut quote) = (Vec::new(), 0, 0_usize, None);
    for (at, c) in text.char_indices() {
        match (quote, c) {
            (Some(open), _) => quote = quote.filter(|_| c != open),
            (None, '"' | '\'') if text[at + 1..].contains(c) => quote = Some(c),
            (None, '{') => depth += 1,
            (None, '}') => depth = depth.saturating_sub(1),
            (None, _) if depth == 0 && separators.contains(&c) => {
                parts.push(&text[start..at]);
                start = at + 1;
            }
            (None, _) => {}
        }
    }
    parts.push(&text[start..]);
    parts
}
