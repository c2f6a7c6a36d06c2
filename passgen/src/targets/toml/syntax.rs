//! Writes TOML as a person would lay it out.

use std::fmt::{Display, Write as _};

use crate::diagnostic::{Level, Levels};
use crate::model::Value;
use crate::source::{Spanned, Text};

pub const WIDTH: usize = 100;

/// A key whose text or list is empty is left out.
#[derive(Default)]
pub struct Toml(String);

impl Toml {
    pub fn finish(self) -> String {
        self.0
    }

    pub fn line(&mut self, line: impl Display) {
        let _ = writeln!(self.0, "{line}");
    }

    pub fn header(&mut self, header: impl Display) {
        self.line(format_args!("\n{header}"));
    }

    pub fn raw(&mut self, key: &str, value: impl Display) {
        self.line(format_args!("{key} = {value}"));
    }

    /// Text that reads back exactly.
    pub fn text(&mut self, key: &str, text: &str) {
        let short = string(text);
        if text.contains('\n') {
            self.raw(key, block(text));
        } else if key.len() + " = ".len() + short.len() > WIDTH && text.contains(' ') {
            self.raw(key, format_args!("\"\"\"\n{}\"\"\"", folded(&escaped_for_block(text))));
        } else if !text.is_empty() {
            self.raw(key, short);
        }
    }

    /// Markdown, of which a reader drops the last line end.
    pub fn prose(&mut self, key: &str, text: &str) {
        if !text.is_empty() {
            self.raw(key, block(&format!("{text}\n")));
        }
    }

    /// A key under `cpp`, where empty text has a meaning.
    pub fn cpp(&mut self, key: &str, text: Option<&Text>) {
        match text {
            Some(text) if text.contains('\n') => self.raw(&format!("cpp.{key}"), block(text)),
            Some(text) => self.raw(&format!("cpp.{key}"), string(text)),
            None => {}
        }
    }

    pub fn levels(&mut self, levels: &Levels) {
        for level in Level::ALL {
            self.texts(level.name(), levels.names(level));
        }
    }

    pub fn texts<'a>(&mut self, key: &str, texts: impl IntoIterator<Item = &'a str>) {
        let items: Vec<_> = texts.into_iter().map(string).collect();
        let line = format!("{key} = [{}]", items.join(", "));
        if line.len() > WIDTH {
            self.rows(key, &items);
        } else if !items.is_empty() {
            self.line(line);
        }
    }

    /// A list with each item on its own line.
    pub fn rows(&mut self, key: &str, items: &[String]) {
        self.raw(key, format_args!("[\n  {},\n]", items.join(",\n  ")));
    }
}

pub fn key(name: &str) -> String {
    let is_bare = name.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    if is_bare { name.to_owned() } else { string(name) }
}

pub fn value(value: &Value) -> String {
    match value {
        Value::Text(text) => string(text),
        Value::List(items) => {
            let items: Vec<_> = items.iter().map(|item| self::value(item)).collect();
            format!("[{}]", items.join(", "))
        }
        Value::Map(entries) => {
            let entry = |(name, item): &(_, Spanned<Value>)| {
                format!("{} = {}", string(&ToString::to_string(name)), self::value(item))
            };
            format!("{{ {} }}", entries.iter().map(entry).collect::<Vec<_>>().join(", "))
        }
        _ => value.to_string(),
    }
}

/// On one line, with as few escapes as can be.
pub fn string(text: &str) -> String {
    if text.contains(['"', '\\']) && !text.contains(|c: char| c == '\'' || c.is_control()) {
        format!("'{text}'")
    } else {
        format!("\"{}\"", escaped(text).replace('"', "\\\"").replace('\n', "\\n"))
    }
}

fn block(text: &str) -> String {
    if text.contains('\\') && !text.contains("'''") && !text.contains(needs_escape) {
        format!("'''\n{text}'''")
    } else {
        format!("\"\"\"\n{}\"\"\"", escaped_for_block(text))
    }
}

fn escaped_for_block(text: &str) -> String {
    escaped(text).replace("\"\"\"", "\"\"\\\"")
}

fn escaped(text: &str) -> String {
    let escape = |c: char| match c {
        '\\' => "\\\\".to_owned(),
        c if needs_escape(c) => format!("\\u{:04X}", u32::from(c)),
        c => c.to_string(),
    };
    text.chars().map(escape).collect()
}

fn needs_escape(c: char) -> bool {
    c.is_control() && c != '\n' && c != '\t'
}

/// Breaks one line with backslashes, each of which hides the white space that follows it.
fn folded(text: &str) -> String {
    let (mut lines, mut column) = (String::new(), 0);
    for word in text.split_inclusive(' ') {
        let is_over = column > 0 && column + word.len() + "\"\"\"".len() > WIDTH;
        if is_over && !word.starts_with(char::is_whitespace) {
            lines.push_str("\\\n");
            column = 0;
        }
        lines.push_str(word);
        column += word.len();
    }
    lines
}
