//! This module splits C++ text into tokens, so that passgen can read defaults and option flags.

use std::ops::Range;

/// Text whose strings, comments and brackets are all closed.
#[derive(Clone, Debug)]
pub struct Code<'a> {
    source: &'a str,
    /// The tokens, each a slice of `source`.
    words: Vec<&'a str>,
}

impl<'a> Code<'a> {
    pub fn new(source: &'a str) -> Option<Self> {
        let (mut words, mut closers, mut at) = (Vec::new(), Vec::new(), 0);
        while let Some(first) = source[at..].chars().next() {
            if first.is_whitespace() {
                at += first.len_utf8();
                continue;
            }
            let rest = &source[at..];
            let length = token_length(rest, first)?;
            match first {
                '(' => closers.push(')'),
                '[' => closers.push(']'),
                '{' => closers.push('}'),
                ')' | ']' | '}' if closers.pop() != Some(first) => return None,
                _ => {}
            }
            if !(rest.starts_with("//") || rest.starts_with("/*")) {
                words.push(&rest[..length]);
            }
            at += length;
        }
        closers.is_empty().then_some(Self { source, words })
    }

    /// The range of this code in its source, without the comments around it.
    pub fn bytes(&self) -> Range<usize> {
        let start = |word: &str| word.as_ptr().addr() - self.source.as_ptr().addr();
        let ends = self.words.first().zip(self.words.last());
        ends.map_or(0..0, |(first, last)| start(first)..start(last) + last.len())
    }

    pub fn text(&self) -> &'a str {
        &self.source[self.bytes()]
    }

    pub fn words(&self) -> &[&'a str] {
        &self.words
    }

    /// The tokens from `start`, without the last `dropped`.
    pub(super) fn inner(&self, start: usize, dropped: usize) -> Self {
        Self { source: self.source, words: self.words[start..self.words.len() - dropped].into() }
    }

    /// What stands between the commas that are outside all brackets.
    pub fn arguments(&self) -> Vec<Self> {
        let mut depth = 0;
        let parts = self.words.split(|&word| {
            depth += nesting(word);
            depth == 0 && word == ","
        });
        let parts = parts.filter(|words| !words.is_empty());
        parts.map(|words| Self { source: self.source, words: words.into() }).collect()
    }

    /// For `head(inside)`, with `open` as the bracket: the head without spaces, and the inside.
    pub(super) fn applied(&self, open: &str) -> Option<(String, Self)> {
        let words = self.words();
        let start = words.iter().position(|word| nesting(word) > 0)?;
        let mut depth = 0;
        let length = words[start..].iter().position(|word| {
            depth += nesting(word);
            depth == 0
        })?;
        (words[start] == open && start + length + 1 == words.len())
            .then(|| (words[..start].concat(), self.inner(start + 1, 1)))
    }

    /// A name such as `::demo::Mode::Fast`, without spaces.
    pub fn path(&self) -> Option<String> {
        let words = self.words();
        let names = words.strip_prefix(&["::"]).unwrap_or(words).split(|word| *word == "::");
        let mut names = names
            .map(|segment| matches!(segment, [name] if crate::model::names::is_identifier(name)));
        names.all(|is_name| is_name).then(|| words.concat())
    }

    /// Whether `self` and `other` certainly name the same enumerator.
    pub fn is_same_value(&self, other: &Self) -> bool {
        let shortens = |short: &str, long: &str| {
            short.trim_start_matches("::").contains("::") && super::abbreviates(short, long)
        };
        let is_one_shorter = |(a, b): (String, String)| shortens(&a, &b) || shortens(&b, &a);
        self.words == other.words
            || self.words.last() == other.words.last()
                && self.path().zip(other.path()).is_some_and(is_one_shorter)
    }

    /// The value of one string literal, or of several in a row.
    pub fn string(&self) -> Option<String> {
        let mut value = String::new();
        for word in self.words() {
            match word.strip_prefix("R\"") {
                Some(raw) => value.push_str(raw.split_once('(')?.1.rsplit_once(')')?.0),
                None => value += &unescape(word.strip_prefix('"')?.strip_suffix('"')?)?,
            }
        }
        (!self.words.is_empty()).then_some(value)
    }
}

fn nesting(word: &str) -> isize {
    match word {
        "(" | "[" | "{" => 1,
        ")" | "]" | "}" => -1,
        _ => 0,
    }
}

/// The length of the token or comment that `text` starts with.
fn token_length(text: &str, first: char) -> Option<usize> {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let is_number = || text.trim_start_matches('.').starts_with(|c: char| c.is_ascii_digit());
    Some(match first {
        '/' if text.starts_with("//") => text.find('\n').unwrap_or(text.len()),
        '/' if let Some(comment) = text.strip_prefix("/*") => comment.find("*/")? + 4,
        ':' if text.starts_with("::") => 2,
        'R' if let Some(raw) = text.strip_prefix("R\"") => {
            let end = format!("){}\"", raw.split_once('(')?.0);
            text.find(&end)? + end.len()
        }
        '"' | '\'' => {
            let mut is_escaped = false;
            let end = text[1..].bytes().position(|byte| {
                let ends = !is_escaped && (char::from(byte) == first || byte == b'\n');
                is_escaped = !is_escaped && byte == b'\\';
                ends
            })?;
            text[1 + end..].starts_with(first).then_some(end + 2)?
        }
        '.' | '0'..='9' if is_number() => {
            let mut previous = ' ';
            let end = text.find(|c| {
                let is_exponent = "eE".contains(previous) && "+-".contains(c);
                previous = c;
                !(is_word(c) || ".'".contains(c) || is_exponent)
            });
            end.unwrap_or(text.len())
        }
        _ if is_word(first) => text.find(|c| !is_word(c)).unwrap_or(text.len()),
        _ => first.len_utf8(),
    })
}

/// Decodes the inside of a string literal. `None` for a numeric escape, whose bytes need not be text.
pub fn unescape(text: &str) -> Option<String> {
    let (mut value, mut rest) = (String::with_capacity(text.len()), text);
    while let Some((plain, escaped)) = rest.split_once('\\') {
        value.push_str(plain);
        value.push_str(match escaped.get(..1)? {
            "n" => "\n",
            "r" => "\r",
            "t" => "\t",
            "\n" => "",
            itself @ ("\"" | "'" | "\\" | "?") => itself,
            _ => return None,
        });
        rest = &escaped[1..];
    }
    Some(value + rest)
}
