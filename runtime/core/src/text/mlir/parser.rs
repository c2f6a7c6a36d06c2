//! This module models how MLIR 22 reads and prints options. It follows the behaviour of
//! `mlir/lib/Pass/PassRegistry.cpp` and `PassOptions.h`, and tests compare it with `mlir-opt`.

use crate::text::quoting::{find_outside_brackets, is_space, trim};
use crate::{OptionDescriptor, Scalar, Shape};

/// The first `flag` or `flag=value` of some option text.
pub(super) struct Argument<'a> {
    pub flag: &'a str,
    /// Without its outer quotes or braces. `None` for a bare flag.
    pub value: Option<&'a str>,
    /// The text from the next option on.
    pub rest: &'a str,
}

impl<'a> Argument<'a> {
    pub fn read(text: &'a str) -> Self {
        let (flag, rest) = text.split_at(text.find([' ', '=']).unwrap_or(text.len()));
        let (value, rest) = match rest.strip_prefix('=') {
            Some(rest) => {
                let (value, rest) = rest.split_at(value_length(rest));
                (Some(unwrap(value)), rest)
            }
            None => (None, rest),
        };
        Self { flag: unwrap(flag), value, rest: rest.trim_start_matches(is_space) }
    }

    /// What an option of `shape` receives.
    pub fn items(&self, shape: Shape) -> Vec<&'a str> {
        match (shape, self.value) {
            (Shape::List, None) | (Shape::List | Shape::Optional, Some("")) => Vec::new(),
            (Shape::List, Some(list)) => list_items(list),
            (Shape::One | Shape::Optional, value) => vec![value.unwrap_or_default()],
        }
    }
}

/// The shape in which `option` is read, when it is meant to have these `items`.
///
/// MLIR has no optionals. Behind one is a plain option of MLIR's or a parser of passgen's, and both
/// take `""` as an empty string. Only an optional of a C++ type reads that as absent.
pub(super) fn shape_read(option: &OptionDescriptor, items: &[String]) -> Shape {
    let is_plain = option.shape == Shape::Optional
        && !items.is_empty()
        && !matches!(option.scalar, Scalar::Custom(_));
    if is_plain { Shape::One } else { option.shape }
}

/// Whether the braces around `options` in a pipeline end where they should. Quotes hide no brace.
pub(super) fn fits_in_pipeline(options: &str) -> bool {
    let depth = options.bytes().try_fold(0_usize, |depth, byte| match byte {
        b'{' => Some(depth + 1),
        b'}' => depth.checked_sub(1),
        _ => Some(depth),
    });
    depth == Some(0)
}

/// How MLIR prints an option that holds strings.
pub(super) fn print(flag: &str, shape: Shape, items: &[String]) -> String {
    let items = items.iter().map(|item| match item.matches([' ', '{', '"', '\'']).next() {
        Some(" ") => format!("{{{item}}}"),
        _ => item.clone(),
    });
    join(flag, shape, items)
}

/// `flag=value`, from `items` that are wrapped already.
pub(super) fn join(flag: &str, shape: Shape, items: impl Iterator<Item = String>) -> String {
    let items = items.collect::<Vec<_>>().join(",");
    if shape == Shape::List { format!("{flag}={{{items}}}") } else { format!("{flag}={items}") }
}

/// A value ends at a space outside braces and paired quotes. No other white space ends it.
fn value_length(text: &str) -> usize {
    let (mut at, mut depth) = (0, 0_usize);
    while let Some(&byte) = text.as_bytes().get(at) {
        match byte {
            b' ' if depth == 0 => break,
            b'"' | b'\'' => at += text[at + 1..].find(char::from(byte)).map_or(0, |gap| gap + 1),
            b'{' => depth += 1,
            b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        at += 1;
    }
    at
}

fn list_items(mut list: &str) -> Vec<&str> {
    let mut items = Vec::new();
    while let Some(comma) = find_outside_brackets(list, b',') {
        items.push(unwrap(&list[..comma]));
        list = &list[comma + 1..];
    }
    items.push(unwrap(list));
    items
}

/// Trims, removes one layer of quotes or braces, and trims again. The first and last quote count
/// as a pair even in `"a","b"`, but braces must match.
fn unwrap(text: &str) -> &str {
    let text = trim(text);
    let between = |open, close| text.strip_prefix(open)?.strip_suffix(close);
    let braced = between('{', '}')
        .filter(|inner| find_outside_brackets(&text[1..], b'}') == Some(inner.len()));
    between('"', '"').or(between('\'', '\'')).or(braced).map_or(text, trim)
}
