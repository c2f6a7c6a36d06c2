//! Refuses a file that is so dense that its parser would run out of memory.

use crate::diagnostic::Diagnostics;
use crate::limits::{self, Limit};
use crate::source::{FileId, Span};

/// The signs to count, wherever they stand in a file, and the limit on their number.
type Counted = (&'static [u8], Limit);

pub const TOML: [Counted; 2] = [(b"\n=,]}", limits::TOML_ENTRIES), (b"[{.", limits::TOML_TABLES)];
pub const JSON: [Counted; 1] = [(b",[{", limits::JSON_VALUES)];
pub const RUST: [Counted; 1] = [(b"!#$%&()*+,-./:;<=>?@[]^{|}~", limits::RUST_PUNCTUATION)];

pub fn check(
    file: FileId,
    text: &str,
    limits: &[Counted],
    diagnostics: &mut Diagnostics,
) -> Option<()> {
    for (signs, limit) in limits.iter().filter(|(_, limit)| text.len() > limit.most) {
        let mut counted = text.bytes().enumerate().filter(|(_, byte)| signs.contains(byte));
        if let Some((at, _)) = counted.nth(limit.most) {
            limit.report(Span::new(file, at..at + 1), diagnostics);
            return None;
        }
    }
    Some(())
}
