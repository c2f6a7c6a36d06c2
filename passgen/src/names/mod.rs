//! Every generated name. Emitters, the collision check and the docs all ask here.

pub mod c;
pub mod cpp;
pub mod cpp_classes;
pub mod rust;

use heck::{ToLowerCamelCase, ToSnakeCase, ToUpperCamelCase};

/// The name of a pass that gives only its flag.
pub fn pass_name(flag: &str) -> String {
    starting_with_letter("Pass", pascal(flag))
}

/// The name of an enum value that gives only its flag.
pub fn value_name(flag: &str) -> String {
    starting_with_letter("Value", pascal(flag))
}

/// `name` if it is free; otherwise with `owner` before it and, if need be, a number after it.
pub fn first_free(name: &str, owner: &str, is_free: impl Fn(&str) -> bool) -> String {
    let prefixed = format!("{owner}{name}");
    let numbered = (2..=u32::MAX).map(|number| format!("{prefixed}{number}"));
    let mut candidates = [name.to_owned(), prefixed.clone()].into_iter().chain(numbered);
    candidates.find(|name| is_free(name)).unwrap_or_default()
}

/// Whether C, C++ and Rust all take `name` as an identifier, keywords aside.
pub fn is_identifier(name: &str) -> bool {
    name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
        && !name.starts_with(|c: char| c.is_ascii_digit())
        && name.contains(|c| c != '_')
}

fn pascal(text: &str) -> String {
    let Some(words) = plain_words(text) else { return ascii(text).to_upper_camel_case() };
    let mut name = String::with_capacity(text.len());
    for word in words {
        name.push_str(word);
        let start = name.len() - word.len();
        name[start..=start].make_ascii_uppercase();
    }
    name
}

fn camel(text: &str) -> String {
    ascii(text).to_lower_camel_case()
}

fn snake(text: &str) -> String {
    let words = plain_words(text).map(|words| words.collect::<Vec<_>>().join("_"));
    words.unwrap_or_else(|| ascii(text).to_snake_case())
}

/// The words of a text with no capitals, as nearly every flag is. heck takes ten times as long.
fn plain_words(text: &str) -> Option<impl Iterator<Item = &str>> {
    let words = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    text.bytes().all(|byte| !byte.is_ascii_uppercase()).then_some(words)
}

fn ascii(text: &str) -> String {
    text.replace(|c: char| !c.is_ascii(), "-")
}

fn starting_with_letter(prefix: &str, name: String) -> String {
    if name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        name
    } else {
        prefix.to_owned() + &name
    }
}

/// Whether `name` is one of the space-separated `words`.
fn is_among(name: &str, words: &str) -> bool {
    words.match_indices(name).any(|(at, _)| {
        let bounds = [words[..at].chars().next_back(), words[at + name.len()..].chars().next()];
        bounds.iter().flatten().all(char::is_ascii_whitespace) && !name.is_empty()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn plain_words_are_those_of_heck() {
        let alphabet = ["", "a", "z", "7", "-", "_", ".", "é", "B"];
        let mut texts = vec![String::new()];
        for _ in 0..4 {
            texts =
                texts.iter().flat_map(|text| alphabet.map(|it| format!("{text}{it}"))).collect();
        }
        for text in texts {
            assert_eq!(pascal(&text), ascii(&text).to_upper_camel_case());
            assert_eq!(snake(&text), ascii(&text).to_snake_case());
        }
    }
}
