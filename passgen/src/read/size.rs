//! Refuses a file that is so dense that its parser would run out of memory.

use crate::diagnostic::Diagnostics;
use crate::source::{FileId, Span};

/// What is counted, wherever it stands, and how often it may occur.
type Limit = (&'static str, &'static [u8], usize);

pub const TOML: [Limit; 2] = [
    ("line ends and the signs `=,]}`", b"\n=,]}", 4_000_000),
    ("the signs `[{.`", b"[{.", 1_500_000),
];
pub const JSON: [Limit; 1] = [("the signs `,[{`", b",[{", 4_000_000)];
pub const RUST: [Limit; 1] = [("punctuation", b"!#$%&()*+,-./:;<=>?@[]^{|}~", 4_000_000)];

pub fn check(
    file: FileId,
    text: &str,
    limits: &[Limit],
    diagnostics: &mut Diagnostics,
) -> Option<()> {
    for &(what, signs, most) in limits.iter().filter(|limit| text.len() > limit.2) {
        let mut is_counted = [false; 256];
        for &sign in signs {
            is_counted[usize::from(sign)] = true;
        }
        let mut counted =
            text.bytes().enumerate().filter(|&(_, byte)| is_counted[usize::from(byte)]);
        if let Some((at, _)) = counted.nth(most) {
            let message = format!("this exceeds the limit on {what}, which is {most} in a file");
            diagnostics.error(Span::new(file, at..at + 1), message).help("split the file");
            return None;
        }
    }
    Some(())
}
