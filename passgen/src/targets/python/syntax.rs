//! Python's literals and docstrings. A user's text stays text in each.

use std::fmt::Write as _;

use crate::model::Value;
use crate::targets::writer::{Writer, emit, joined, paragraphs, visible};

/// A string literal in ASCII.
pub fn string(text: &str) -> String {
    let mut literal = String::from('"');
    for c in text.chars() {
        match c {
            '\n' => literal.push_str("\\n"),
            '"' | '\\' => literal.extend(['\\', c]),
            ' '..='~' => literal.push(c),
            // Writing to a string cannot fail.
            '\0'..='\u{ffff}' => _ = write!(literal, "\\u{:04x}", u32::from(c)),
            _ => _ = write!(literal, "\\U{:08x}", u32::from(c)),
        }
    }
    literal + "\""
}

/// The literal for a boolean, a number or a string.
pub fn constant(value: &Value) -> String {
    match value {
        Value::Bool(true) => "True".to_owned(),
        Value::Bool(false) => "False".to_owned(),
        Value::Text(text) => string(text),
        _ => value.to_string(),
    }
}

pub fn tuple(items: impl Iterator<Item = String>) -> String {
    match items.collect::<Vec<_>>().as_slice() {
        [only] => format!("({only},)"),
        items => format!("({})", items.join(", ")),
    }
}

/// A tuple of string literals.
pub fn strings(texts: &[impl ToString]) -> String {
    tuple(texts.iter().map(|text| string(&text.to_string())))
}

/// A dictionary from strings to strings.
pub fn dictionary(entries: impl Iterator<Item = (String, impl AsRef<str>)>) -> String {
    let entries =
        entries.map(|(key, value)| format!("{}: {}", string(&key), string(value.as_ref())));
    format!("{{{}}}", joined(entries))
}

/// Writes the paragraphs that are not empty as one docstring, if there are any.
pub fn docstring(out: &mut Writer, texts: &[&str]) {
    let lines: Vec<_> = paragraphs(texts).lines().map(visible).collect();
    let text = lines.join("\n").replace('\\', "\\\\").replace("\"\"\"", "\\\"\\\"\\\"");
    // Linters refuse characters that cannot be seen.
    let text = text.replace('\u{200b}', "\\u200b");
    match lines.len() {
        0 => {}
        1 if !text.ends_with('"') => emit!(out, "\"\"\"{text}\"\"\""),
        _ => out.lines(&format!("\"\"\"{text}\n\"\"\"")),
    }
}
