//! Literals and comments, which C and C++ write alike. A user's text stays text in each.

use std::fmt::Write as _;

use crate::model::Value;
use crate::targets::writer::{Writer, emit, paragraphs, visible};

/// A string literal in ASCII, with no trigraph.
pub fn literal(text: &str) -> String {
    let mut literal = String::with_capacity(text.len() + 2);
    literal.push('"');
    for byte in text.bytes() {
        match byte {
            b'\n' => literal.push_str("\\n"),
            b'"' | b'\\' => literal.extend(['\\', char::from(byte)]),
            b'?' if literal.ends_with('?') => literal.push_str("\\?"),
            b' '..=b'~' => literal.push(char::from(byte)),
            // Writing to a string cannot fail.
            _ => _ = write!(literal, "\\{byte:03o}"),
        }
    }
    literal + "\""
}

/// A string literal for an attribute, in which clang allows no numeric escape.
pub fn note_literal(note: &str) -> String {
    let words = note.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
    let escaped = visible(&words).replace('\\', "\\\\").replace('"', "\\\"").replace('?', "\\?");
    format!("\"{escaped}\"")
}

/// The expression for a boolean, a number or a string.
pub fn constant(value: &Value) -> String {
    match value {
        Value::Text(text) => literal(text),
        // C has no negative literals, and no signed type holds 2^63.
        Value::Integer(number) if *number == i128::from(i64::MIN) => {
            format!("({} - 1)", number + 1)
        }
        Value::Integer(number) if *number > i128::from(i64::MAX) => format!("{number}u"),
        _ => value.to_string(),
    }
}

/// Writes the paragraphs that are not empty as one comment, which no text can end or nest in.
pub fn comment(out: &mut Writer, texts: &[&str]) {
    let lines: Vec<_> = paragraphs(texts).lines().map(|line| inert(&visible(line))).collect();
    match lines.as_slice() {
        [] => {}
        [line] => emit!(out, "/* {line} */"),
        lines => {
            out.line("/*");
            for line in lines {
                match line.trim_end() {
                    "" => out.line(" *"),
                    line => emit!(out, " * {line}"),
                }
            }
            out.line(" */");
        }
    }
}

/// `line` with a space inside each `*/`, `/*` and `??/`, the trigraph of a backslash.
fn inert(line: &str) -> String {
    let mut text = String::with_capacity(line.len());
    for piece in line.split_inclusive('/') {
        if text.ends_with('/') && piece.starts_with('*') {
            text.push(' ');
        }
        text.push_str(piece);
        if piece.ends_with("*/") || piece.ends_with("??/") {
            text.insert(text.len() - 1, ' ');
        }
    }
    text
}
