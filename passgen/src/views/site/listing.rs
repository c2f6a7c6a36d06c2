//! Blocks of code as HTML, which keeps every character and can carry colours and marks.

use std::fmt::Write as _;

use super::changes;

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

/// A block of MLIR, which mdBook cannot colour.
pub fn ir(ir: &str) -> String {
    ir_block(ir.trim_matches('\n').lines().map(|line| ("span", line)))
}

/// Two blocks of MLIR: `before` with the lines that go marked, and `after` with those that come.
pub fn change(before: &str, after: &str) -> [String; 2] {
    let [before, after] =
        [before, after].map(|ir| ir.trim_matches('\n').lines().collect::<Vec<_>>());
    let [removed, added] = changes::lines(&before, &after);
    [(before, removed, "del"), (after, added, "ins")].map(|(lines, changed, element)| {
        let elements =
            changed.into_iter().map(|is_changed| if is_changed { element } else { "span" });
        ir_block(elements.zip(lines))
    })
}

/// Each of `lines` comes with the HTML element that holds it.
fn ir_block<'a>(lines: impl Iterator<Item = (&'static str, &'a str)>) -> String {
    let lines = lines
        .map(|(element, line)| format!("<{element} class=\"line\">{}</{element}>", coloured(line)));
    format!("<pre class=\"ir\"><code>{}</code></pre>\n", lines.collect::<Vec<_>>().join("&#10;"))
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
