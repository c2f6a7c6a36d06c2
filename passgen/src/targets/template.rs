//! Writes several lines of code at once, from a text that is indented like the Rust around it.

use super::writer::Writer;

/// Formats a text that starts with a line break, and [writes](write()) it.
///
/// Code of the user's has no place in it, since a raw string that spans lines would be indented.
macro_rules! template {
    ($writer:expr, $($format:tt)*) => {
        crate::targets::template::write($writer, &format!($($format)*))
    };
}
pub(crate) use template;

/// Writes each line of `text` at the depth of `out`, less the indentation of the first.
pub fn write(out: &mut Writer, text: &str) {
    let text = text.trim_start_matches('\n');
    let margin = &text[..text.len() - text.trim_start().len()];
    text.lines().for_each(|line| out.plain_line(line.strip_prefix(margin).unwrap_or(line)));
}
