//! This module recognizes the uses of passgen's macros in a module.

use proc_macro2::{Span, TokenStream, TokenTree};
use syn::punctuated::Punctuated;
use syn::{Meta, Path, Token};

use super::{Module, Name};
use crate::read::rust::arguments::split;
use crate::read::rust::{Item, Kind, types};

impl Module {
    /// An item with no tokens yet, if `attribute` is one of passgen's macros or derives one.
    pub(super) fn marked_by(&self, attribute: &Meta) -> Option<Item> {
        let arguments = arguments(attribute);
        if !attribute.path().is_ident("derive") {
            return self.marked(attribute.path(), arguments, &[Kind::Pass, Kind::Pipeline]);
        }
        let paths = Punctuated::<Path, Token![,]>::parse_terminated;
        let paths = attribute.require_list().ok()?.parse_args_with(paths).ok()?;
        paths
            .iter()
            .find_map(|path| self.marked(path, TokenStream::new(), &[Kind::Set, Kind::Enum]))
    }

    /// An item with no tokens yet, if `path` is the macro of one of `kinds`.
    pub(super) fn marked(
        &self,
        path: &Path,
        arguments: TokenStream,
        kinds: &[Kind],
    ) -> Option<Item> {
        let written = types::name(types::last(path));
        let name = match self.names.get(&written) {
            Some(Name::Import { path, .. }) => path.last()?,
            _ => &written,
        };
        let kind = *kinds.iter().find(|kind| kind.name() == name)?;
        Some(Item { kind, span: types::last(path).span(), arguments, tokens: TokenStream::new() })
    }
}

/// What `attribute` has in brackets, if anything.
pub fn arguments(attribute: &Meta) -> TokenStream {
    if let Meta::List(list) = attribute { list.tokens.clone() } else { TokenStream::new() }
}

/// The attributes that a `cfg_attr` applies.
pub fn applied_by(cfg_attr: &Meta) -> impl Iterator<Item = Meta> {
    let parts = split(arguments(cfg_attr)).into_iter().skip(1);
    parts.filter_map(|tokens| syn::parse2(tokens.into_iter().collect()).ok())
}

/// Where `tokens` hold a `#[pass(…)]`, a `#[pipeline(…)]` or a `pass_group!`, however deep. The
/// body of a macro is only tokens, so no syntax tree can show that.
pub fn buried(tokens: TokenStream) -> Option<Span> {
    let is_in_path = |token: &TokenTree| match token {
        TokenTree::Punct(sign) => matches!(sign.as_char(), ':' | '$'),
        token => matches!(token, TokenTree::Ident(_)),
    };
    let starts_marker = |pair: &[TokenTree]| match pair {
        [TokenTree::Punct(hash), TokenTree::Group(group)] if hash.as_char() == '#' => {
            // The name may follow a path that is no `Path` yet, such as `$crate::`.
            let name = group.stream().into_iter().take_while(is_in_path).last()?;
            ["pass", "pipeline"].contains(&&*name.to_string()).then(|| name.span())
        }
        [TokenTree::Ident(word), TokenTree::Punct(bang)] if bang.as_char() == '!' => {
            (word == "pass_group").then(|| word.span())
        }
        _ => None,
    };
    // No limit bounds the depth of these tokens, so this does not recurse.
    let mut pending = vec![tokens];
    while let Some(tokens) = pending.pop().map(Vec::from_iter) {
        if let Some(span) = tokens.windows(2).find_map(starts_marker) {
            return Some(span);
        }
        for token in tokens.iter().rev() {
            if let TokenTree::Group(group) = token {
                pending.push(group.stream());
            }
        }
    }
    None
}
