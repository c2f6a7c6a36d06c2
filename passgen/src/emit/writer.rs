//! Builds indented text.

use std::fmt::{Display, Write as _};

/// Writes one formatted line to a [`Writer`].
macro_rules! emit {
    ($writer:expr, $($format:tt)*) => { $writer.line(format_args!($($format)*)) };
}
pub(crate) use emit;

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
        self.text.extend(std::iter::repeat_n(self.indent, self.depth));
        // Writing to a string cannot fail.
        let _ = writeln!(self.text, "{line}");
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
        self.depth += 1;
        body(self);
        self.depth -= 1;
        self.line(close);
    }

    pub fn finish(self) -> String {
        self.text
    }
}
