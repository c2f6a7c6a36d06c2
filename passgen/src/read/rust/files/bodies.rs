//! Empties the bodies of functions and the like before `syn` parses a file. They are most of its
//! code, and their syntax and their size are for the compiler alone to judge.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};

use super::markers;
use crate::limits::NESTING;

/// The items whose braces hold nothing that a definition could refer to.
const SKIPPED: [&str; 4] = ["fn", "impl", "trait", "macro_rules"];
const READ: [&str; 5] = ["mod", "struct", "enum", "union", "use"];

/// The `tokens` of a module that stands `depth` modules deep. A body that hides a definition stays,
/// so that this can be reported.
pub fn emptied(tokens: TokenStream, depth: usize) -> TokenStream {
    let mut keyword = None;
    let mut kept = TokenStream::new();
    for mut token in tokens {
        match &token {
            TokenTree::Ident(word) if keyword.is_none() => {
                keyword = SKIPPED.into_iter().chain(READ).find(|known| word == known);
            }
            TokenTree::Punct(sign) if sign.as_char() == ';' => keyword = None,
            TokenTree::Group(body) if body.delimiter() == Delimiter::Brace => {
                let inside = match keyword.take() {
                    Some("mod") if depth < NESTING.most => emptied(body.stream(), depth + 1),
                    Some(item)
                        if SKIPPED.contains(&item) && markers::buried(body.stream()).is_none() =>
                    {
                        TokenStream::new()
                    }
                    _ => body.stream(),
                };
                let mut group = Group::new(Delimiter::Brace, inside);
                group.set_span(body.span());
                token = group.into();
            }
            _ => {}
        }
        kept.extend([token]);
    }
    kept
}
