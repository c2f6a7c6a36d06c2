//! This module cuts a Rust module's tokens into items. Only passgen's items are ever parsed, so the
//! other items may use any syntax.

use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};

use crate::limits::NESTING;
use crate::read::rust::arguments::split;
use crate::read::rust::types::name;

#[derive(Default)]
pub struct Written {
    /// The item's outer attributes or, for a module, its inner attributes.
    pub attributes: Vec<Attribute>,
    pub is_public: bool,
    /// The tokens after the visibility.
    pub body: Vec<TokenTree>,
    pub tokens: TokenStream,
}

/// The contents of an attribute, such as `a::name(arguments)` or `name = arguments`.
pub struct Attribute {
    pub name: Ident,
    pub arguments: TokenStream,
}

impl Attribute {
    pub fn new(tokens: impl IntoIterator<Item = TokenTree>) -> Option<Self> {
        let (mut name, mut tokens) = (None, tokens.into_iter());
        let arguments = loop {
            match tokens.next() {
                Some(TokenTree::Ident(ident)) => name = Some(ident),
                Some(TokenTree::Group(group)) => break group.stream(),
                Some(token) if is_sign(&token, ':') || is_sign(&token, '!') => {}
                _ => break tokens.collect(),
            }
        };
        Some(Self { name: name?, arguments })
    }

    /// Reads the arguments as attributes, for a `cfg_attr` or the names in a `derive`.
    pub fn inner(&self) -> impl Iterator<Item = Self> + use<> {
        split(self.arguments.clone()).into_iter().filter_map(Self::new)
    }
}

impl Written {
    /// The word at `position` of the body.
    pub fn word(&self, position: usize) -> Option<String> {
        if let TokenTree::Ident(ident) = self.body.get(position)? {
            Some(name(ident))
        } else {
            None
        }
    }

    /// The value of `const NAME: T = literal;`.
    pub fn literal(&self) -> Option<syn::Lit> {
        let value = self.body.split(|token| is_sign(token, '=') || is_sign(token, ';')).nth(1)?;
        syn::parse2(value.iter().cloned().collect()).ok()
    }

    pub fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.attributes.iter().find(|attribute| attribute.name == name)
    }
}

fn is_sign(token: &TokenTree, sign: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == sign)
}

/// The module's inner attributes, as an item with no body, and its items.
pub fn items(tokens: TokenStream) -> (Written, Vec<Written>) {
    let (mut module, mut items, mut item) = <(Written, Vec<_>, Written)>::default();
    let tokens: Vec<_> = tokens.into_iter().collect();
    let mut rest = tokens.as_slice();
    while let [first, after @ ..] = rest {
        let mut length = 1;
        match (first, after) {
            _ if !item.body.is_empty() => item.body.push(first.clone()),
            (_, [bang, TokenTree::Group(group), ..])
                if is_sign(first, '#') && is_sign(bang, '!') =>
            {
                module.attributes.extend(Attribute::new(group.stream()));
                rest = &rest[3..];
                continue;
            }
            (_, [TokenTree::Group(group), ..]) if is_sign(first, '#') => {
                item.attributes.extend(Attribute::new(group.stream()));
                length = 2;
            }
            (TokenTree::Ident(word), _) if word == "pub" => {
                item.is_public = true;
                length += usize::from(matches!(after, [TokenTree::Group(_), ..]));
            }
            _ => item.body.push(first.clone()),
        }
        item.tokens.extend(rest[..length].iter().cloned());
        rest = &rest[length..];
        let is_block =
            matches!(first, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace);
        if is_sign(first, ';') || is_block {
            items.push(std::mem::take(&mut item));
        }
    }
    (module, items)
}

/// The name that a `use` brings in, which is `*` for a glob, and the path that it stands for.
pub type Import = (String, Vec<String>);

/// Adds the imports of a `use` tree, or fails where its braces nest too deep.
pub fn imports(
    tree: &[TokenTree],
    mut path: Vec<String>,
    depth: usize,
    all: &mut Vec<Import>,
) -> Result<(), Span> {
    let mut alias = None;
    for (position, token) in tree.iter().enumerate() {
        match token {
            TokenTree::Group(group) if depth == NESTING.most => return Err(group.span_open()),
            TokenTree::Group(group) => {
                let trees = split(group.stream());
                return trees
                    .iter()
                    .try_for_each(|tree| imports(tree, path.clone(), depth + 1, all));
            }
            TokenTree::Ident(word) if word == "as" => {
                if let Some(TokenTree::Ident(word)) = tree.get(position + 1) {
                    alias = Some(name(word));
                }
                break;
            }
            TokenTree::Ident(word) if word == "self" && !path.is_empty() => {}
            TokenTree::Ident(word) => path.push(name(word)),
            _ if is_sign(token, '*') => alias = Some("*".to_owned()),
            _ => {}
        }
    }
    all.extend(alias.or_else(|| path.last().cloned()).map(|name| (name, path)));
    Ok(())
}

/// Where `tokens` hold a `#[pass(…)]`, a `#[pipeline(…)]` or a `pass_group!`, however deep.
pub fn buried(tokens: &[TokenTree]) -> Option<Span> {
    let mut pending = vec![tokens.to_vec()];
    while let Some(tokens) = pending.pop() {
        for pair in tokens.windows(2) {
            match pair {
                [hash, TokenTree::Group(group)] if is_sign(hash, '#') => {
                    let attribute = Attribute::new(group.stream()).filter(|attribute| {
                        attribute.name == "pass" || attribute.name == "pipeline"
                    });
                    if let Some(attribute) = attribute {
                        return Some(attribute.name.span());
                    }
                }
                [TokenTree::Ident(word), bang] if word == "pass_group" && is_sign(bang, '!') => {
                    return Some(word.span());
                }
                _ => {}
            }
        }
        pending.extend(tokens.iter().filter_map(|token| match token {
            TokenTree::Group(group) => Some(group.stream().into_iter().collect()),
            _ => None,
        }));
    }
    None
}
