//! This module reads the values in attributes: literals, lists, maps, enum variants and constants.

use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use syn::{Lit, Path};

use super::arguments::{Argument, Form};
use super::enums::Enum;
use super::{Entries, Reader, arguments, entry, table, text, types};
use crate::model::Value;
use crate::read::document::{Data, Node};
use crate::source::Text;

impl Reader<'_> {
    /// Reads a value, which is [`Data::Null`] after an error. `variants` is the option's enum, if
    /// any.
    pub(super) fn value(&mut self, tokens: &[TokenTree], variants: Option<&Enum>) -> Node {
        if let [TokenTree::Group(group)] = tokens
            && group.delimiter() == Delimiter::Bracket
        {
            return self.list(group.span(), group.stream(), variants);
        }
        if let [TokenTree::Group(group)] = tokens
            && group.delimiter() == Delimiter::Brace
        {
            let entries = arguments::split(group.stream());
            let entries =
                entries.iter().filter_map(|entry| self.map_entry(entry, variants)).collect();
            return self.place(group.span()).holding(Data::Table(entries));
        }
        let stream = || tokens.iter().cloned().collect::<TokenStream>();
        let mut span = tokens.first().map_or_else(Span::call_site, TokenTree::span);
        let path = syn::parse2::<Path>(stream()).ok().filter(|path| path.segments.len() > 1);
        let data = match (syn::parse2(stream()), path.zip(variants), tokens) {
            (Ok(literal), ..) => {
                span = tokens.last().map_or(span, TokenTree::span);
                scalar(&literal)
            }
            (_, Some((path, variants)), _) => {
                span = types::last(&path).span();
                let name = types::name(types::last(&path));
                Data::Scalar(Value::Text(variants.flag_of(&name).unwrap_or(name)))
            }
            (.., [TokenTree::Literal(_), TokenTree::Ident(next), ..]) => {
                self.error(next.span(), "expected a comma");
                Data::Null
            }
            _ => {
                self.error(span, "expected a literal").help(
                    "only a `default` can be a constant, whose name is in capitals: \
                     write the value itself, such as `64`, `\"text\"` or `[1, 2]`",
                );
                Data::Null
            }
        };
        self.place(span).holding(data)
    }

    /// Reads `key = value`, where the key is a word or a literal.
    fn map_entry(&mut self, tokens: &[TokenTree], variants: Option<&Enum>) -> Option<(Text, Node)> {
        let is_equals =
            |token: &TokenTree| matches!(token, TokenTree::Punct(sign) if sign.as_char() == '=');
        let parts: Vec<_> = tokens.splitn(2, is_equals).collect();
        let [key @ [first, ..], value @ [_, ..]] = parts[..] else {
            self.error(tokens.first()?.span(), "expected `key = value`");
            return None;
        };
        let key = match (key, self.place(first.span())) {
            ([TokenTree::Ident(word)], span) => span.holding(types::name(word)),
            (_, span) => match self.value(key, None).value {
                Data::Scalar(key) => span.holding(key.to_string()),
                _ => return None,
            },
        };
        Some((key, self.value(value, variants)))
    }

    /// Removes a `default` that names a constant, and gives its tokens.
    pub(super) fn take_constant(
        arguments: &mut Vec<Argument>,
        variants: Option<&Enum>,
    ) -> Option<TokenStream> {
        let (position, tokens) =
            arguments.iter().enumerate().find_map(|(position, argument)| {
                let Form::Assigned(tokens) = &argument.form else { return None };
                let tokens: TokenStream = tokens.iter().cloned().collect();
                (argument.key == "default" && names_constant(tokens.clone(), variants))
                    .then_some((position, tokens))
            })?;
        arguments.remove(position);
        Some(tokens)
    }

    /// Adds the keys for a default that is the expression `constant`, with its value if that is known.
    pub(super) fn constant_default(&mut self, constant: &TokenStream, entries: &mut Entries) {
        let span = self.place(
            constant.clone().into_iter().last().map_or_else(Span::call_site, |last| last.span()),
        );
        let path = syn::parse2::<Path>(constant.clone()).ok();
        let full = path.as_ref().and_then(|path| self.world.full_path(self.current(), path));
        let code = full.unwrap_or_else(|| constant.to_string());
        entries.push(entry("rust", table(span, vec![entry("default", text(span, code))])));
        if let Some(literal) = path.and_then(|path| self.world.constant(self.current(), &path)) {
            entries.push(entry("default", span.holding(scalar(&literal))));
        }
    }

    pub(super) fn list(
        &mut self,
        span: Span,
        tokens: TokenStream,
        variants: Option<&Enum>,
    ) -> Node {
        let items = arguments::split(tokens).into_iter().map(|item| self.value(&item, variants));
        let items = items.filter(|item| !matches!(item.value, Data::Null)).collect();
        self.place(span).holding(Data::List(items))
    }
}

/// Whether `tokens` hold a name in capitals that is none of `variants`. A table in braces has keys.
fn names_constant(tokens: TokenStream, variants: Option<&Enum>) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Ident(word) => {
            let name = types::name(&word);
            let is_variant = variants
                .is_some_and(|variants| variants.name == name || variants.flag_of(&name).is_some());
            !name.contains(char::is_lowercase) && !is_variant
        }
        TokenTree::Group(group) => {
            group.delimiter() != Delimiter::Brace && names_constant(group.stream(), variants)
        }
        _ => false,
    })
}

fn scalar(literal: &Lit) -> Data {
    let value = match literal {
        Lit::Str(string) => Some(Value::Text(string.value())),
        Lit::Bool(boolean) => Some(Value::Bool(boolean.value)),
        Lit::Int(integer) => integer.base10_parse().ok().map(Value::Integer),
        Lit::Float(float) => float.base10_parse().ok().map(Value::Float),
        Lit::Char(character) => Some(Value::Text(character.value().to_string())),
        _ => return Data::Unsupported("bytes"),
    };
    value.map_or(Data::Unsupported("a number that is too large"), Data::Scalar)
}
