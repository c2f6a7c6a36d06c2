//! This module reads the values in attributes: literals, lists and enum variants.

use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use syn::{Lit, Path};

use super::enums::Enum;
use super::{Reader, arguments, types};
use crate::model::Value;
use crate::read::document::{Data, Node};

impl Reader<'_> {
    /// Reads a value, which is [`Data::Null`] after an error. `variants` is the option's enum, if
    /// any.
    pub(super) fn value(&mut self, tokens: &[TokenTree], variants: Option<&Enum>) -> Node {
        if let [TokenTree::Group(group)] = tokens
            && group.delimiter() == Delimiter::Bracket
        {
            return self.list(group.span(), group.stream(), variants);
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
                    "a definition is read before constants and expressions have values: \
                     write the value itself, such as `64`, `\"text\"` or `[1, 2]`",
                );
                Data::Null
            }
        };
        self.place(span).holding(data)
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

fn scalar(literal: &Lit) -> Data {
    let value = match literal {
        Lit::Str(string) => Some(Value::Text(string.value())),
        Lit::Bool(boolean) => Some(Value::Bool(boolean.value)),
        Lit::Int(integer) => integer.base10_parse().ok().map(Value::Integer),
        Lit::Float(float) => float.base10_parse().ok().map(Value::Float),
        Lit::Char(_) => return Data::Unsupported("a character"),
        _ => return Data::Unsupported("bytes"),
    };
    value.map_or(Data::Unsupported("a number that is too large"), Data::Scalar)
}
