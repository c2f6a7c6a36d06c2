//! Builds the indented text of generated code, for every target.

use std::borrow::Borrow;
use std::fmt::{Arguments, Display, Write as _};

/// Writes one formatted line to a [`Writer`].
macro_rules! emit {
    ($writer:expr, $($format:tt)*) => { $writer.formatted(format_args!($($format)*)) };
}
pub(crate) use emit;

/// The columns that a line of code should stay within.
const WIDTH: usize = 100;

pub struct Writer {
    text: String,
    indent: &'static str,
    depth: usize,
}

impl Writer {
    /// `indent` is one level of indentation.
    pub fn new(indent: &'static str) -> Self {
        Self { text: String::new(), indent, depth: 0 }
    }

    pub fn line(&mut self, line: impl Display) {
        self.formatted(format_args!("{line}"));
    }

    /// [`Self::line`] for [`emit!`], which saves formatting its arguments at a second level.
    pub fn formatted(&mut self, line: Arguments) {
        self.start_line();
        // Writing to a string cannot fail.
        let _ = self.text.write_fmt(line);
        self.text.push('\n');
    }

    fn start_line(&mut self) {
        (0..self.depth).for_each(|_| self.text.push_str(self.indent));
    }

    /// Writes each line of `text` at this depth.
    pub fn lines(&mut self, text: &str) {
        text.lines().for_each(|line| self.plain_line(line));
    }

    /// Writes `line`, which is indented only if it is not empty.
    pub fn plain_line(&mut self, line: &str) {
        if !line.is_empty() {
            self.start_line();
        }
        self.text.push_str(line);
        self.text.push('\n');
    }

    /// Leaves one empty line, except at the start of the text or of a block.
    pub fn blank(&mut self) {
        if !["\n\n", "{\n"].iter().any(|end| self.text.ends_with(end)) && !self.text.is_empty() {
            self.text.push('\n');
        }
    }

    /// Writes `open`, what `body` writes one level deeper, and `close`.
    pub fn block(&mut self, open: impl Display, close: &str, body: impl FnOnce(&mut Self)) {
        self.line(open);
        self.indented(body);
        self.line(close);
    }

    /// Writes what `body` writes one level deeper.
    pub fn indented(&mut self, body: impl FnOnce(&mut Self)) {
        self.depth += 1;
        body(self);
        self.depth -= 1;
    }

    /// Whether `line` is short enough at this depth.
    pub fn fits(&self, line: &str) -> bool {
        self.indent.len() * self.depth + line.len() <= WIDTH
    }

    /// Writes `items` between `open` and `close`: on one line, or else one to a line, each with a
    /// comma after it.
    pub fn list(&mut self, open: impl Display, items: &[impl Borrow<str>], close: &str) {
        let start = self.text.len();
        emit!(self, "{open}{}{close}", items.join(", "));
        if self.text.len() - start > WIDTH + "\n".len() && !items.is_empty() {
            self.text.truncate(start);
            self.block(open, close, |out| {
                for item in items {
                    emit!(out, "{},", item.borrow());
                }
            });
        }
    }

    pub fn finish(self) -> String {
        self.text
    }
}

/// The texts that are not empty, with an empty line between them.
pub fn paragraphs(texts: &[&str]) -> String {
    let texts = texts.iter().map(|text| text.trim()).filter(|text| !text.is_empty());
    texts.collect::<Vec<_>>().join("\n\n")
}

/// Whether `text` is printable ASCII, with none of `special`. Nearly all is, and can be copied whole.
pub fn is_plain<const N: usize>(text: &str, special: &[u8; N]) -> bool {
    let is_plain = |byte| matches!(byte, b' '..=b'~') && special.iter().all(|other| *other != byte);
    // With no early exit, the compiler tests many bytes at once.
    text.bytes().fold(true, |all, byte| all & is_plain(byte))
}

/// One line of a user's text for a comment. Characters that would end the line, or reorder the
/// code around it on screen, are spelled out.
pub fn visible(line: &str) -> String {
    let line = line.trim_end_matches([' ', '\t']);
    if is_plain(line, b"") {
        return line.to_owned();
    }
    let mut text = String::with_capacity(line.len());
    for c in line.chars() {
        let steers = matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}')
            || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if steers || (c.is_control() && c != '\t') {
            text.extend(c.escape_default());
        } else {
            text.push(c);
        }
    }
    text
}

/// `literals` with commas between them.
pub fn joined(literals: impl Iterator<Item = String>) -> String {
    literals.collect::<Vec<_>>().join(", ")
}
