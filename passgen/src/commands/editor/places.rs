//! Converts between spans and the lines and columns that editors count in.

use std::path::PathBuf;

use super::identity;
use crate::source::{FileId, Sources, Span};

/// Both count from 0, and a column counts UTF-16 units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Point {
    pub line: usize,
    pub column: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    pub file: PathBuf,
    pub start: Point,
    pub end: Point,
}

impl Place {
    /// `None` for what is built in, or what a tool has told.
    pub fn of(sources: &Sources, span: Span) -> Option<Self> {
        let source = sources.try_get(span.file).filter(|_| sources.is_saved(span.file))?;
        let point = |offset: usize| {
            let before = &source.text[..source.text.floor_char_boundary(offset)];
            let line = before.matches('\n').count();
            let in_line = before.rsplit('\n').next().unwrap_or_default();
            Point { line, column: in_line.encode_utf16().count() + mark(sources, span.file, line) }
        };
        let bytes = span.bytes();
        Some(Self {
            file: identity(&source.path),
            start: point(bytes.start),
            end: point(bytes.end),
        })
    }
}

impl Point {
    /// Its offset in `file`. A point beyond a line is at the end of that.
    pub(super) fn offset(self, sources: &Sources, file: FileId) -> usize {
        let mut lines = sources.get(file).text.split_inclusive('\n');
        let start: usize = lines.by_ref().take(self.line).map(str::len).sum();
        let line = lines.next().unwrap_or_default().trim_end_matches('\n');
        let mut column = mark(sources, file, self.line);
        let before = line.chars().take_while(|c| {
            column += c.len_utf16();
            column <= self.column
        });
        start + before.map(char::len_utf8).sum::<usize>()
    }
}

/// The width of a byte-order mark on this `line`. A source has none, but an editor's text may.
fn mark(sources: &Sources, file: FileId, line: usize) -> usize {
    let has_mark = |text: &str| text.starts_with('\u{feff}');
    usize::from(line == 0 && sources.draft(&sources.get(file).path).is_some_and(has_mark))
}
