//! Blocks of code as HTML, which keeps every character and can carry colours and marks.

use std::fmt::Write as _;

use crate::source::Text;

/// `text` for an HTML element or attribute. It stays on one line, which keeps Markdown out of it.
pub fn text(text: &str) -> String {
    let mut out = String::new();
    for c in text.chars() {
        if c.is_ascii_control() || "&<>\"{".contains(c) {
            let _ = write!(out, "&#{};", u32::from(c));
        } else {
            out.push(c);
        }
    }
    out
}

/// A block that mdBook colours, if it knows `language`.
pub fn code(language: &str, code: &str) -> String {
    format!("<pre><code class=\"language-{language}\">{}</code></pre>\n", text(code))
}

/// A block of MLIR, which mdBook cannot colour. Lines that hold one of `marked` stand out.
pub fn ir(ir: &str, marked: &[Text]) -> String {
    let line = |line: &str| {
        let is_marked = marked.iter().any(|mark| !mark.is_empty() && line.contains(mark.as_str()));
        let class = if is_marked { "line expected" } else { "line" };
        format!("<span class=\"{class}\">{}&#10;</span>", coloured(line))
    };
    let lines: String = ir.trim_matches('\n').lines().map(line).collect();
    format!("<pre class=\"ir\"><code class=\"nohighlight\">{lines}</code></pre>\n")
}

fn coloured(mut line: &str) -> String {
    let mut out = String::new();
    while !line.is_empty() {
        let (length, class) = token(line);
        let (token, rest) = line.split_at(length);
        match class {
            Some(class) => out.extend(["<span class=\"ir-", class, "\">", &text(token), "</span>"]),
            None => out += &text(token),
        }
        line = rest;
    }
    out
}

/// The length and the class of the token that starts `line`.
fn token(line: &str) -> (usize, Option<&'static str>) {
    let first = line.chars().next().unwrap_or_default();
    let rest = &line[first.len_utf8()..];
    let is_word = |c: char| c.is_ascii_alphanumeric() || "_.$".contains(c);
    let word = line.len() - rest.trim_start_matches(is_word).len();
    match first {
        '/' if rest.starts_with('/') => (line.len(), Some("comment")),
        '"' => (rest.find('"').map_or(line.len(), |end| end + 2), Some("string")),
        '%' | '^' => (word, Some("value")),
        '@' | '#' | '!' => (word, Some("symbol")),
        _ if first.is_ascii_alphabetic() => (word, line[..word].contains('.').then_some("name")),
        _ if first.is_ascii_digit() => (word, None),
        _ => (first.len_utf8(), None),
    }
}
