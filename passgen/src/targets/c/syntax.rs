//! Literals and comments, which C and C++ write alike. A user's text stays text in each.

use std::fmt::Write as _;

use crate::model::Value;
use crate::targets::writer::{Writer, emit, is_plain, paragraphs, visible};

/// MSVC takes 16,380 bytes in one literal, and more in several that stand side by side.
const PIECE_BYTES: usize = 4000;

/// A string literal in ASCII, with no trigraph.
pub fn literal(text: &str) -> String {
    in_pieces(text, |piece, literal| {
        if is_plain(piece, b"\"\\?") {
            return literal.push_str(piece);
        }
        for byte in piece.bytes() {
            match byte {
                b'\n' => literal.push_str("\\n"),
                b'"' | b'\\' => literal.extend(['\\', char::from(byte)]),
                b'?' if literal.ends_with('?') => literal.push_str("\\?"),
                b' '..=b'~' => literal.push(char::from(byte)),
                // Writing to a string cannot fail.
                _ => _ = write!(literal, "\\{byte:03o}"),
            }
        }
    })
}

/// A string literal for an attribute, in which clang allows no numeric escape.
pub fn note_literal(note: &str) -> String {
    let words = note.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
    in_pieces(&visible(&words), |piece, literal| {
        literal.push_str(&piece.replace('\\', "\\\\").replace('"', "\\\"").replace('?', "\\?"));
    })
}

/// `text` as literals side by side, each of which `escape` fills.
fn in_pieces(mut text: &str, escape: impl Fn(&str, &mut String)) -> String {
    let mut literals = String::with_capacity(text.len() + 2);
    loop {
        let (piece, rest) = text.split_at(text.floor_char_boundary(PIECE_BYTES));
        literals.push('"');
        escape(piece, &mut literals);
        literals.push('"');
        if rest.is_empty() {
            return literals;
        }
        literals.push(' ');
        text = rest;
    }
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
    let lines: Vec<_> = paragraphs(texts).lines().map(|line| inert(visible(line))).collect();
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
fn inert(line: String) -> String {
    if !line.contains('/') {
        return line;
    }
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
