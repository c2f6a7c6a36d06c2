//! This check bounds the nesting of tokens before `syn` parses them, so that `syn` cannot overflow
//! the stack.

use proc_macro2::{Span, TokenStream, TokenTree};

use crate::limits::NESTING;

/// The first token that may lie deeper than [`NESTING`] allows.
pub fn excess(tokens: &TokenStream) -> Option<Span> {
    excess_below(tokens.clone(), 0)
}

/// Brackets are not the only way to nest (`&&&T`, `fn() -> fn() -> T`), so each word and sign
/// counts as a level until a comma ends its part of a list.
fn excess_below(tokens: TokenStream, outer: usize) -> Option<Span> {
    let mut depth = outer;
    let mut open_angles = Vec::new();
    let mut previous = None;
    for token in tokens {
        let sign = if let TokenTree::Punct(punct) = &token { Some(punct.as_char()) } else { None };
        match (&token, sign) {
            (TokenTree::Group(group), _) if depth < NESTING.most => {
                if let Some(span) = excess_below(group.stream(), depth + 1) {
                    return Some(span);
                }
                // Attributes and doc comments follow each other without nesting.
                depth += usize::from(previous != Some('#'));
            }
            (_, Some('#' | ':')) => {}
            (_, Some(',')) => depth = open_angles.last().copied().unwrap_or(outer),
            (_, Some('<')) => open_angles.push(depth),
            (_, Some('>')) if previous != Some('-') => depth = open_angles.pop().unwrap_or(depth),
            _ => depth += 1,
        }
        if depth.max(open_angles.len() + outer) > NESTING.most {
            return Some(token.span());
        }
        previous = sign;
    }
    None
}
