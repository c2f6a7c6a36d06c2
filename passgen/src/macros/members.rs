//! This module lets a member of a group depend on a `cfg`. A macro cannot evaluate one, so it
//! writes the group twice, with and without the member, and rustc keeps one of the two.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::quote;

use super::tokens;
use crate::model::Host;
use crate::read::rust::{conditional, split};

/// The two calls of `pass_group!` that settle the first `cfg` in `body`, if it has one.
pub fn alternatives(host: Host, body: &TokenStream) -> Option<TokenStream> {
    let body = Vec::from_iter(body.clone());
    let mut members = (0..body.len()).filter_map(|at| members_at(&body, at)).flatten();
    let predicate = members.find_map(|member| Some(conditional(&member)?.0))?;
    let [with, without] = [true, false].map(|holds| settled(&body, &predicate.to_string(), holds));
    let host = tokens::host(host);
    Some(quote! {
        #[cfg(#predicate)]
        #host::pass_group! { #with }
        #[cfg(not(#predicate))]
        #host::pass_group! { #without }
    })
}

/// The members in the token at `position`, if it is the list of `passes` or `pipelines`.
fn members_at(body: &[TokenTree], position: usize) -> Option<Vec<Vec<TokenTree>>> {
    match &body[..=position] {
        [.., TokenTree::Ident(key), TokenTree::Group(list)]
            if key == "passes" || key == "pipelines" =>
        {
            (list.delimiter() == Delimiter::Parenthesis).then(|| split(list.stream()))
        }
        _ => None,
    }
}

/// `body` with each member that depends on `predicate` either made plain or left out.
fn settled(body: &[TokenTree], predicate: &str, holds: bool) -> TokenStream {
    let settle = |(position, token): (usize, &TokenTree)| {
        let Some(members) = members_at(body, position) else { return token.clone() };
        let kept = members.iter().filter_map(|member| match conditional(member) {
            Some((own, rest)) if own.to_string() == predicate => holds.then_some(rest),
            _ => Some(member.as_slice()),
        });
        let kept = kept.map(|member| quote!(#(#member)*));
        Group::new(Delimiter::Parenthesis, quote!(#(#kept),*)).into()
    };
    body.iter().enumerate().map(settle).collect()
}
