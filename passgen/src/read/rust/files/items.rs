//! Cuts a module's tokens into items. Only those that are passgen's are ever parsed, so the rest
//! may use any syntax.

use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};

use super::MAX_DEPTH;
use crate::read::rust::arguments::split;
use crate::read::rust::types::name;

#[derive(Default)]
pub struct Written {
    /// What is between the brackets of each, be it the item's own or an inner one before it.
    pub attributes: Vec<Attribute>,
    pub is_public: bool,
    /// All after the visibility.
    pub body: Vec<TokenTree>,
    pub tokens: TokenStream,
}

/// Such as `a::name(arguments)` or `name = arguments`.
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

    /// Its arguments, as the attributes of a `cfg_attr` or the names in a `derive`.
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

    pub fn attribute(&self, name: &str) -> Option<&Attribute> {
        self.attributes.iter().find(|it| it.name == name)
    }

    /// Whether only a test build has it.
    pub fn is_test(&self) -> bool {
        let is_test = |it: &Attribute| {
            let mut arguments = it.arguments.clone().into_iter();
            matches!(arguments.next(), Some(TokenTree::Ident(word)) if word == "test")
        };
        self.attributes.iter().any(|it| it.name == "test" || (it.name == "cfg" && is_test(it)))
    }
}

fn is_sign(token: &TokenTree, sign: char) -> bool {
    matches!(token, TokenTree::Punct(it) if it.as_char() == sign)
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
            (_, [bang, TokenTree::Group(it), ..]) if is_sign(first, '#') && is_sign(bang, '!') => {
                module.attributes.extend(Attribute::new(it.stream()));
                rest = &rest[3..];
                continue;
            }
            (_, [TokenTree::Group(it), ..]) if is_sign(first, '#') => {
                item.attributes.extend(Attribute::new(it.stream()));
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
        let is_block = matches!(first, TokenTree::Group(it) if it.delimiter() == Delimiter::Brace);
        if is_sign(first, ';') || is_block {
            items.push(std::mem::take(&mut item));
        }
    }
    (module, items)
}

/// One path of a `use`, and the name that it gets, which is `*` for a glob.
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
            TokenTree::Group(group) if depth == MAX_DEPTH => return Err(group.span_open()),
            TokenTree::Group(group) => {
                let trees = split(group.stream());
                return trees.iter().try_for_each(|it| imports(it, path.clone(), depth + 1, all));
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

/// Where `tokens` hold a `#[pass(…)]` or a `pass_group!`, however deep.
pub fn buried(tokens: &[TokenTree]) -> Option<Span> {
    let mut pending = vec![tokens.to_vec()];
    while let Some(tokens) = pending.pop() {
        for pair in tokens.windows(2) {
            match pair {
                [hash, TokenTree::Group(it)] if is_sign(hash, '#') => {
                    let attribute = Attribute::new(it.stream()).filter(|it| it.name == "pass");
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
