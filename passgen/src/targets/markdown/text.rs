//! Markdown that shows a text as it was written.
//!
//! None of it is raw HTML, which Hugo drops. Nor does it hold a directive, such as mdBook's
//! `{{#include x}}` or Hugo's `{{< x >}}`: those run before Markdown is parsed, so in code too.

use std::fmt::Write as _;

use crate::model::{Group, Inline, Summary};

/// Ends a line within a paragraph.
pub const LINE_BREAK: &str = "\\\n";

/// `text` as the content of one paragraph.
pub fn plain(text: &str) -> String {
    let mut out = String::new();
    push_plain(&mut out, text.trim());
    out
}

/// `summary` as the content of one paragraph, in which its code spans stay code.
pub fn summary(summary: &Summary) -> String {
    if !summary.has_code() {
        return plain(summary);
    }
    let mut out = String::new();
    for piece in Inline::split(summary.trim()) {
        match piece {
            Inline::Plain(text) => push_plain(&mut out, text),
            Inline::Code(span) => {
                let words: Vec<_> = span.trim_matches('`').split_whitespace().collect();
                out += &code(&words.join(" "));
            }
        }
    }
    out
}

/// The help of something in `group` as the content of one paragraph.
pub fn help(group: &Group, text: &str) -> String {
    summary(&Summary::new(text.to_owned(), group.help_has_code()))
}

/// Continues the paragraph `out` with `text`.
pub fn push_plain(out: &mut String, text: &str) {
    out.reserve(text.len());
    for (at, c) in text.char_indices() {
        if c.is_ascii_alphabetic() {
            out.push(c);
        } else if c == '\n' {
            out.push_str(LINE_BREAK);
        } else if c.is_ascii_control() || (c == ' ' && (out.is_empty() || out.ends_with('\n'))) {
            let _ = write!(out, "&#{};", u32::from(c));
        } else {
            if is_markup(out, c, &text[at + c.len_utf8()..]) {
                out.push('\\');
            }
            out.push(c);
        }
    }
}

/// Whether `c` could mean something here. Escaping no more than that keeps the source readable.
fn is_markup(before: &str, c: char, after: &str) -> bool {
    let is_line_start = |text: &str| text.is_empty() || text.ends_with('\n');
    let ends_list_number = || {
        let rest = before.trim_end_matches(|c: char| c.is_ascii_digit());
        rest.len() < before.len() && is_line_start(rest)
    };
    // Hugo and mdBook make dashes, ellipses and curled quotes, and GitHub makes links and math.
    match c {
        '\\' | '`' | '*' | '[' | ']' | '<' | '>' | '|' | '&' | '~' | '{' | '#' | '$' | '"' => true,
        '_' | '\'' => {
            !(before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric))
        }
        '-' => is_line_start(before) || before.ends_with('-'),
        '+' | '=' => is_line_start(before),
        ':' => is_line_start(before) || after.starts_with("//"),
        '.' => ends_list_number() || before.ends_with('.') || before.ends_with("www"),
        ')' => ends_list_number(),
        '%' => before.ends_with('{'),
        _ => false,
    }
}

/// `text` in code font, within a line.
pub fn code(text: &str) -> String {
    let mut out = String::with_capacity(text.len() + "``".len());
    for (index, line) in text.split(['\n', '\r']).enumerate() {
        if index > 0 {
            out.push_str(LINE_BREAK);
        }
        let mut start = 0;
        // The first brace of a directive stands between two spans.
        for at in directives(line) {
            push_code_span(&mut out, &line[start..at]);
            out.push_str("\\{");
            start = at + 1;
        }
        push_code_span(&mut out, &line[start..]);
    }
    out
}

fn push_code_span(out: &mut String, text: &str) {
    if text.is_empty() {
        return;
    }
    let ticks = "`".repeat(longest_backtick_run(text) + 1);
    // A reader strips one space from each end, unless there is nothing else.
    let is_blank = text.bytes().all(|byte| byte == b' ');
    let is_padded = (text.starts_with(['`', ' ']) || text.ends_with('`')) && !is_blank;
    let pad = if is_padded { " " } else { "" };
    out.extend([&ticks, pad, text, pad, &ticks]);
}

/// `text` as a block of code, ending in a newline.
pub fn code_block(language: &str, text: &str) -> String {
    let text = text.trim_matches('\n').replace('\r', "\n");
    if directives(&text).next().is_some() {
        // A fenced block cannot escape a directive, so such text is written as lines of code spans.
        return prefixed("> ", "> ", &code(&text));
    }
    let fence = "`".repeat(longest_backtick_run(&text).max(2) + 1);
    [&fence, language, "\n", &text, "\n", &fence, "\n"].concat()
}

/// The lines of `text`, with `first` before the first and `rest` before the others.
pub fn prefixed(first: &str, rest: &str, text: &str) -> String {
    let mut out = String::with_capacity(first.len() + text.len() + 1);
    for (index, line) in text.trim_end_matches('\n').split('\n').enumerate() {
        let prefix = if index == 0 { first } else { rest };
        out.extend([if line.is_empty() { prefix.trim_end() } else { prefix }, line, "\n"]);
    }
    out
}

/// The line of a heading. Markdown has six levels.
pub fn heading(level: usize, title: &str) -> String {
    // Hugo and mdBook take `{…}` at the end for HTML attributes, even after a backslash.
    let title = title.strip_suffix('}').map_or(title.to_owned(), |rest| format!("{rest}&#125;"));
    format!("{} {title}\n", "#".repeat(level.min(6)))
}

/// Where each directive starts.
fn directives(text: &str) -> impl Iterator<Item = usize> {
    text.match_indices('{').map(|(at, _)| at).filter(|at| {
        let inside = text[*at..].strip_prefix("{{");
        inside.is_some_and(|inside| inside.trim_start().starts_with(['#', '<', '%']))
    })
}

fn longest_backtick_run(text: &str) -> usize {
    let Some(first) = text.find('`') else { return 0 };
    text[first..].split(|c| c != '`').map(str::len).max().unwrap_or(0)
}
