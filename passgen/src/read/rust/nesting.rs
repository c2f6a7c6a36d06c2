//! This check bounds the nesting of tokens before `syn` parses them, so that `syn` cannot overflow
//! the stack.

use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};

/// The first token that may lie more than `most` levels deep.
///
/// Brackets are not the only way to nest (`&&&T`, `fn() -> fn() -> T`), so each word and sign
/// counts as a level until its item, statement or part of a list ends.
pub fn excess(tokens: TokenStream, most: usize) -> Option<Span> {
    let mut depth = 0;
    // The depth at each `<` or `|` that may have opened a list of its own.
    let mut open_lists = Vec::new();
    let (mut previous, mut follows_block) = (None, false);
    for token in tokens {
        let sign = if let TokenTree::Punct(punct) = &token { Some(punct.as_char()) } else { None };
        let ends_arm_pattern = (previous, sign) == (Some('='), Some('>'));
        if sign == Some(';') || ends_arm_pattern || (follows_block && starts_item(&token)) {
            depth = 0;
            open_lists.clear();
        }
        match (previous, sign) {
            // Attributes and doc comments follow each other without nesting.
            (_, Some('#' | ':')) | (Some('#'), _) => {}
            (_, Some(',')) => depth = open_lists.last().copied().unwrap_or(0),
            (_, Some('<' | '|')) => {
                depth += 1;
                open_lists.push(depth);
            }
            (_, Some('>')) if previous != Some('-') => drop(open_lists.pop()),
            _ => depth += 1,
        }
        if depth >= most {
            return Some(token.span());
        }
        if let TokenTree::Group(group) = &token
            && let Some(span) = excess(group.stream(), most - depth.max(1))
        {
            return Some(span);
        }
        follows_block =
            matches!(&token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace);
        // `#!` counts as `#`.
        if (previous, sign) != (Some('#'), Some('!')) {
            previous = sign;
        }
    }
    None
}

/// Whether `token`, which follows a block, cannot continue what came before it.
fn starts_item(token: &TokenTree) -> bool {
    match token {
        TokenTree::Ident(word) => !["as", "else", "in"].iter().any(|keyword| word == keyword),
        TokenTree::Punct(sign) => sign.as_char() == '#',
        _ => false,
    }
}
