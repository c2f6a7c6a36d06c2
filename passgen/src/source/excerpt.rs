//! Points into a text that differs from how it was written: a string of a definition, such as
//! `steps`, whose escapes have been decoded, or a pipeline that was pieced together from flags.

use std::iter::repeat_n;
use std::ops::{Deref, Range};

use super::{FileId, Sources, Span, Text};

/// A decoded string that knows where each of its bytes was written.
#[derive(Clone, Debug)]
pub struct Excerpt {
    pub text: Text,
    /// For each byte and for the end, its offset in the file. Empty until [`Self::locate`], and in
    /// a macro, where rustc can point only at a whole token.
    offsets: Vec<usize>,
}

impl Excerpt {
    pub fn new(text: Text) -> Self {
        Self { text, offsets: Vec::new() }
    }

    /// The text of these `characters`, each with its offset in `file`.
    pub fn of_characters(file: FileId, characters: &[(usize, char)]) -> Self {
        let end = characters.last().map_or(0, |(at, c)| at + c.len_utf8());
        let bytes = characters.iter().flat_map(|(at, c)| *at..at + c.len_utf8());
        Self::placed(
            file,
            characters.iter().map(|(_, c)| c).collect(),
            bytes.chain([end]).collect(),
        )
    }

    fn placed(file: FileId, text: String, offsets: Vec<usize>) -> Self {
        Self { text: Span::new(file, offsets[0]..offsets[text.len()]).holding(text), offsets }
    }

    /// These `bytes` of a text from [`Self::of_characters`].
    pub fn part(&self, bytes: Range<usize>) -> Self {
        let offsets = self.offsets[bytes.start..=bytes.end].to_vec();
        Self::placed(self.text.span.file, self[bytes].to_owned(), offsets)
    }

    /// Such a text, then `glue` that nobody wrote, and then the `next` text of the same file.
    pub fn followed_by(mut self, glue: &str, next: &Self) -> Self {
        let end = self.offsets.pop().unwrap_or_default();
        self.offsets.extend(repeat_n(end, glue.len()).chain(next.offsets.iter().copied()));
        Self::placed(self.text.span.file, self.text.value + glue + next, self.offsets)
    }

    /// Such a text between two that nobody wrote.
    pub fn wrapped(self, before: &str, after: &str) -> Self {
        let end = self.part(self.len()..self.len());
        self.part(0..0).followed_by(before, &self).followed_by(after, &end)
    }

    /// Finds each byte in the string literal that the text was read from. TOML, JSON and Rust
    /// quote and escape alike enough to share this.
    pub fn locate(&mut self, sources: &Sources) {
        let bytes = self.text.span.bytes();
        let file = sources.try_get(self.text.span.file);
        let Some(literal) = file.and_then(|file| file.text.get(bytes.clone())) else { return };
        let has_escapes = literal.starts_with('"');
        let mut rest = without_opening(literal);
        self.offsets.clear();
        for decoded in self.text.chars() {
            while let Some(next_line) = rest.strip_prefix('\\').filter(|_| has_escapes)
                && next_line.starts_with(char::is_whitespace)
            {
                rest = next_line.trim_start();
            }
            self.offsets.extend(repeat_n(bytes.end - rest.len(), decoded.len_utf8()));
            let is_escape = has_escapes && rest.starts_with('\\');
            let length = if is_escape { escape_length(rest, decoded) } else { decoded.len_utf8() };
            rest = rest.get(length..).unwrap_or_default();
        }
        self.offsets.push(bytes.end - rest.len());
    }

    /// The byte of the text that is written at this `offset` of the file, or the text's end.
    pub fn offset_of(&self, offset: usize) -> Option<usize> {
        let at = self.offsets.partition_point(|written| *written < offset);
        let is_inside = (*self.offsets.first()?..=*self.offsets.last()?).contains(&offset);
        is_inside.then_some(at)
    }

    /// The place of these bytes of the text, or of the whole string if that is all that is known.
    pub fn span(&self, bytes: Range<usize>) -> Span {
        match (self.offsets.get(bytes.start), self.offsets.get(bytes.end)) {
            (Some(&start), Some(&end)) => Span::new(self.text.span.file, start..end),
            _ => self.text.span,
        }
    }
}

impl Deref for Excerpt {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

/// Where a text was written takes no part in comparisons.
impl PartialEq for Excerpt {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}

fn without_opening(literal: &str) -> &str {
    match ["\"\"\"", "'''"].iter().find_map(|quotes| literal.strip_prefix(quotes)) {
        // TOML drops a line end that follows the opening quotes.
        Some(lines) => lines.strip_prefix('\n').unwrap_or(lines),
        None => literal.trim_start_matches(['r', '#']).get(1..).unwrap_or_default(),
    }
}

/// The length of the escape that starts `rest` and stands for `decoded`.
fn escape_length(rest: &str, decoded: char) -> usize {
    match rest.as_bytes() {
        [_, b'u', b'{', ..] => rest.find('}').map_or(rest.len(), |close| close + 1),
        // JSON writes a character beyond 16 bits as two escapes.
        [_, b'u', ..] => r"\u0000".len() * decoded.len_utf16(),
        [_, b'U', ..] => r"\U00000000".len(),
        [_, b'x', ..] => r"\x00".len(),
        _ => r"\n".len(),
    }
}
