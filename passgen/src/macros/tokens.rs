//! These helpers parse and rewrite tokens for the macros' expansions.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::{Data, DeriveInput};

use crate::model::Host;
use crate::targets::rust::emit as rust;

/// Lints that judge where generated items stand among the user's own.
const INLINE_LINTS: &str = "private_interfaces unreachable_pub unused_qualifications \
    clippy::module_name_repetitions clippy::too_many_arguments clippy::used_underscore_binding \
    clippy::fn_params_excessive_bools clippy::default_trait_access clippy::must_use_candidate";

pub fn host(host: Host) -> TokenStream {
    let name = format_ident!("{}", rust::host_crate(host));
    quote!(::#name)
}

/// The struct of a pass without the attributes that only `#[pass]` knows.
pub fn without_markers(item: TokenStream) -> TokenStream {
    let Ok(mut input) = syn::parse2::<DeriveInput>(item.clone()) else { return item };
    let mut lists = vec![&mut input.attrs];
    match &mut input.data {
        Data::Struct(data) => lists.extend(data.fields.iter_mut().map(|member| &mut member.attrs)),
        Data::Enum(data) => lists.extend(data.variants.iter_mut().map(|member| &mut member.attrs)),
        Data::Union(data) => {
            lists.extend(data.fields.named.iter_mut().map(|member| &mut member.attrs));
        }
    }
    for attributes in lists {
        attributes.retain(|attribute| {
            let is_marker =
                attribute.path().is_ident("option") || attribute.path().is_ident("statistic");
            !is_marker && !crate::read::rust::hides_marker(attribute)
        });
    }
    input.into_token_stream()
}

/// Lexes what the emitter wrote, and puts `types[n]` in the place of [`placeholder`]`(n)`.
///
/// The user's own tokens keep their spans, so that rustc's errors about a type point at it.
pub fn lex(code: &str, types: &[TokenStream]) -> TokenStream {
    fn substitute(tokens: TokenStream, types: &[TokenStream]) -> TokenStream {
        let each = |token| match token {
            TokenTree::Group(group) => {
                Group::new(group.delimiter(), substitute(group.stream(), types)).into_token_stream()
            }
            TokenTree::Ident(ident)
                if let Some(Ok(at)) =
                    ident.to_string().strip_prefix(PLACEHOLDER).map(str::parse::<usize>) =>
            {
                types[at].clone()
            }
            token => token.into(),
        };
        tokens.into_iter().map(each).collect()
    }
    substitute(code.parse().expect("the emitter writes Rust"), types)
}

const PLACEHOLDER: &str = "__PassgenType";

pub fn placeholder(position: usize) -> String {
    format!("{PLACEHOLDER}{position}")
}

/// Gives each item the allowances that a generated file has at its top.
pub fn with_allowances(items: TokenStream) -> TokenStream {
    let lints = [rust::ALLOWED_LINTS, INLINE_LINTS].join(" ").replace(' ', ",");
    let allowance = lex(&format!("#[allow({lints})]"), &[]);
    let mut out = TokenStream::new();
    let mut at_start = true;
    for token in items {
        let is_semicolon = matches!(&token, TokenTree::Punct(punct) if punct.as_char() == ';');
        if at_start && !is_semicolon {
            out.extend(allowance.clone());
        }
        at_start = is_semicolon
            || matches!(&token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace);
        out.extend([token]);
    }
    out
}
