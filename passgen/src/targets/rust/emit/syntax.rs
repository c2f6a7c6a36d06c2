//! Small pieces of Rust that several kinds of item share.

use super::Paths;
use crate::targets::writer::{Writer, emit};

/// A string literal in ASCII, so that it does not depend on a Unicode version.
pub fn literal(text: &str) -> String {
    let mut literal = String::with_capacity(text.len() + 2);
    literal.push('"');
    for c in text.chars() {
        match c {
            ' '..='~' if c != '"' && c != '\\' => literal.push(c),
            _ => literal.extend(c.escape_default()),
        }
    }
    literal + "\""
}

pub fn deprecated(out: &mut Writer, note: Option<&str>) {
    if let Some(note) = note {
        emit!(out, "#[deprecated = {}]", literal(note));
    }
}

/// Writes a function. `start` is all before its parameters, and an empty `result` is `()`.
pub fn function(
    out: &mut Writer,
    start: &str,
    parameters: &[&str],
    result: &str,
    body: impl FnOnce(&mut Writer),
) {
    let end = if result.is_empty() { ") {".to_owned() } else { format!(") -> {result} {{") };
    out.list(format_args!("{start}("), parameters, &end);
    out.indented(body);
    out.line("}");
}

/// Writes an `impl` block for what `header` names, after an empty line.
pub fn implement(out: &mut Writer, header: &str, body: impl FnOnce(&mut Writer)) {
    out.blank();
    out.block(format_args!("impl {header} {{"), "}", body);
}

/// Implements `FromStr` for `name`, with a body that reads `text`.
pub fn from_str(out: &mut Writer, paths: &Paths, name: &str, body: impl FnOnce(&mut Writer)) {
    let Paths { runtime, str_module, .. } = paths;
    implement(out, &format!("{str_module}::FromStr for {name}"), |out| {
        emit!(out, "type Err = {runtime}::Error;\n");
        function(out, "fn from_str", &["text: &str"], &paths.fallible("Self"), body);
    });
}

/// Implements `Display` for `name`, with a body that writes to `f`.
pub fn display(out: &mut Writer, paths: &Paths, name: &str, body: impl FnOnce(&mut Writer)) {
    let fmt = paths.fmt;
    implement(out, &format!("{fmt}::Display for {name}"), |out| {
        let formatter = format!("f: &mut {fmt}::Formatter<'_>");
        function(out, "fn fmt", &["&self", &formatter], &format!("{fmt}::Result"), body);
    });
}
