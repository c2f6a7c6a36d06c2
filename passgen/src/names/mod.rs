//! Every generated name. Emitters, the collision check and the docs all ask here.

pub mod c;
pub mod cpp;
pub mod cpp_classes;
pub mod operations;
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
    if !is_plain(text) {
        return ascii(text).to_upper_camel_case();
    }
    let (mut name, mut starts_word) = (String::with_capacity(text.len()), true);
    for byte in text.bytes() {
        if byte.is_ascii_alphanumeric() {
            name.push(char::from(if starts_word { byte.to_ascii_uppercase() } else { byte }));
        }
        starts_word = !byte.is_ascii_alphanumeric();
    }
    name
}

fn camel(text: &str) -> String {
    ascii(text).to_lower_camel_case()
}

fn snake(text: &str) -> String {
    if !is_plain(text) {
        return ascii(text).to_snake_case();
    }
    let mut name = String::with_capacity(text.len());
    for word in text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()) {
        name.extend([if name.is_empty() { "" } else { "_" }, word]);
    }
    name
}

/// Whether it is without capitals, as nearly every flag is. heck takes ten times as long on those.
fn is_plain(text: &str) -> bool {
    text.bytes().all(|byte| !byte.is_ascii_uppercase())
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
    // The first test only saves time.
    words.contains(name) && words.split_ascii_whitespace().any(|word| word == name)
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
