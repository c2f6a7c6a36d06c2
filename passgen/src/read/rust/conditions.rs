//! This module reads `#[cfg(…)]`, on an item or on a member of a group.

use proc_macro2::{TokenStream, TokenTree};

use super::arguments::split;

/// A member of a list that starts with `#[cfg(…)]`: the predicate, and the tokens after it.
pub fn conditional(member: &[TokenTree]) -> Option<(TokenStream, &[TokenTree])> {
    let [TokenTree::Punct(hash), TokenTree::Group(attribute), rest @ ..] = member else {
        return None;
    };
    match &Vec::from_iter(attribute.stream())[..] {
        [TokenTree::Ident(name), TokenTree::Group(predicate)]
            if hash.as_char() == '#' && name == "cfg" =>
        {
            Some((predicate.stream(), rest))
        }
        _ => None,
    }
}

/// Whether `predicate` holds outside tests, with the given `features` or else with all of them.
/// `None` if that depends on anything else, such as the system.
pub fn holds(predicate: TokenStream, features: Option<&[String]>) -> Option<bool> {
    evaluate(split(predicate).first()?, features)
}

fn evaluate(predicate: &[TokenTree], features: Option<&[String]>) -> Option<bool> {
    let [TokenTree::Ident(name), rest @ ..] = predicate else { return None };
    match (name.to_string().as_str(), rest) {
        ("true", []) => Some(true),
        ("false" | "test", []) => Some(false),
        ("feature", [_, TokenTree::Literal(feature)]) => match syn::Lit::new(feature.clone()) {
            syn::Lit::Str(feature) => Some(features.is_none_or(|on| on.contains(&feature.value()))),
            _ => None,
        },
        (operator, [TokenTree::Group(operands)]) => {
            let operands = split(operands.stream());
            let values: Vec<_> =
                operands.iter().map(|operand| evaluate(operand, features)).collect();
            // One operand can settle the whole, even where the others are unknown.
            let settled_by = |value: bool| {
                if values.contains(&Some(value)) {
                    Some(value)
                } else {
                    (!values.contains(&None)).then_some(!value)
                }
            };
            match (operator, &values[..]) {
                ("not", [value]) => value.map(|value| !value),
                ("all", _) => settled_by(false),
                ("any", _) => settled_by(true),
                _ => None,
            }
        }
        _ => None,
    }
}
