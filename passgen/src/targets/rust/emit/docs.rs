//! Doc comments, in which a user's text stays text and never becomes a test.

use super::syntax::literal;
use crate::model::{Inline, Summary};
use crate::targets::writer::{Writer, emit, paragraphs, visible};

/// Writes Markdown of passgen's own.
pub fn own(out: &mut Writer, markdown: &str) {
    for line in markdown.split('\n').map(str::trim_end) {
        if line.is_empty() { out.line("///") } else { emit!(out, "/// {line}") }
    }
}

/// Writes a paragraph for each of `texts`, which are plain, unless it is empty.
pub fn plain(out: &mut Writer, texts: &[&str]) {
    for line in paragraphs(texts).lines() {
        own(out, &escape_plain(&visible(line.trim_start())));
    }
}

/// Writes the plain text `before`, `summary` with its code spans as code, and the plain text `after`.
pub fn summary(out: &mut Writer, before: &str, summary: &Summary, after: &str) {
    if !summary.has_code() {
        return plain(out, &[before, summary, after]);
    }
    if !before.is_empty() {
        plain(out, &[before]);
        own(out, "");
    }
    // On a single line, no part of a span can start a block that rustdoc would run.
    let line = visible(&summary.split_whitespace().collect::<Vec<_>>().join(" "));
    let pieces = Inline::split(&line).into_iter().map(|piece| match piece {
        Inline::Plain(text) => escape_plain(text),
        Inline::Code(span) => span.to_owned(),
    });
    own(out, &pieces.collect::<String>());
    if !after.is_empty() {
        own(out, "");
        plain(out, &[after]);
    }
}

/// `help`, or if that is empty, `flag`, because every public item needs some text.
pub fn help_or<'a>(help: &'a str, flag: &'a str) -> &'a str {
    if help.trim().is_empty() { flag } else { help }
}

fn escape_plain(line: &str) -> String {
    let bytes = line.as_bytes();
    let number = bytes.iter().take_while(|c| c.is_ascii_digit()).count();
    let is_word = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_alphanumeric);
    let mut escaped = String::with_capacity(line.len());
    for (at, c) in line.char_indices() {
        let is_markup = match c {
            // Rustdoc would also curl quotes, and set `--` as a dash.
            '\\' | '`' | '*' | '[' | ']' | '<' | '>' | '|' | '~' | '&' | '"' => true,
            '_' | '\'' => at == 0 || !is_word(at - 1) || !is_word(at + 1),
            '-' => at == 0 || bytes.get(at + 1) == Some(&b'-'),
            '#' | '+' | '=' => at == 0,
            '.' | ')' => at > 0 && at == number,
            _ => false,
        };
        if is_markup {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

/// Writes a user's Markdown as further paragraphs.
pub fn description(out: &mut Writer, markdown: &str) {
    if markdown.trim().is_empty() {
        return;
    }
    let mut scanner = Scanner::default();
    let lines = markdown.trim_start_matches(['\r', '\n']).trim_end().lines();
    let mut lines: Vec<_> = lines.map(|line| scanner.line(&visible(line))).collect();
    lines.extend(scanner.fence.filter(|fence| !fence.is_nested).map(|fence| fence.marks));

    own(out, "");
    for line in lines {
        if scanner.may_hide_code {
            emit!(out, "#[cfg_attr(not(doctest), doc = {})]", literal(&line));
        } else {
            own(out, &line);
        }
    }
}

/// Follows just enough of Markdown's blocks to tell code from prose.
#[derive(Default)]
struct Scanner {
    fence: Option<Fence>,
    after_prose: bool,
    in_list: bool,
    /// Whether the text may still hold a block that rustdoc would run, which takes a full Markdown
    /// parser to rule out.
    may_hide_code: bool,
}

struct Fence {
    marks: String,
    is_nested: bool,
}

impl Scanner {
    fn line(&mut self, line: &str) -> String {
        let content = line.trim_start_matches(|c: char| " \t>-+*.)0123456789".contains(c));
        let margin = &line[..line.len() - content.len()];
        let marks = ['`', '~'].into_iter().find_map(|mark| {
            let marks = &content[..content.len() - content.trim_start_matches(mark).len()];
            (marks.len() >= 3).then_some(marks)
        });
        self.may_hide_code |= marks.is_some() && !margin.is_empty();

        if let Some(fence) = &self.fence {
            if marks == Some(content) && content.starts_with(&fence.marks) {
                self.fence = None;
            }
            return line.to_owned();
        }
        if let Some(marks) = marks.filter(|marks| !content[marks.len()..].contains('`')) {
            self.fence = Some(Fence { marks: marks.to_owned(), is_nested: !margin.is_empty() });
            self.after_prose = false;
            return format!("{margin}{marks}text");
        }

        self.may_hide_code |= ["    ", "\t", "```", "~~~"].iter().any(|sign| line.contains(sign));
        let is_indented = line.starts_with("    ") || line.starts_with('\t');
        if is_indented && !self.after_prose && !self.in_list {
            return line.to_owned();
        }
        self.after_prose = !line.is_empty();
        if self.after_prose {
            let is_item =
                ["- ", "+ ", "* ", ". ", ") "].iter().any(|marker| margin.contains(marker));
            self.in_list = is_item || (self.in_list && line.starts_with([' ', '\t']));
        }
        escape_tags(line)
    }
}

/// Keeps `<T>` in prose from being taken for HTML. Code spans and links stay as they are.
fn escape_tags(mut rest: &str) -> String {
    let mut escaped = String::new();
    while let Some(at) = rest.find(['\\', '`', '<']) {
        escaped.push_str(&rest[..at]);
        rest = &rest[at..];
        let ticks = rest.len() - rest.trim_start_matches('`').len();
        let kept = if ticks > 0 {
            rest[ticks..].find(&rest[..ticks]).map_or(ticks, |inside| inside + 2 * ticks)
        } else if let Some(after) = rest.strip_prefix('\\') {
            1 + usize::from(after.starts_with(|c: char| c.is_ascii_punctuation()))
        } else {
            let is_link = rest.starts_with("<http://") || rest.starts_with("<https://");
            escaped.extend((!is_link).then_some('\\'));
            1
        };
        escaped.push_str(&rest[..kept]);
        rest = &rest[kept..];
    }
    escaped + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(write: impl FnOnce(&mut Writer)) -> String {
        let mut out = Writer::new("");
        write(&mut out);
        out.finish()
    }

    #[test]
    fn plain_text_is_not_markup() {
        for (text, expected) in [
            ("Vec<T> | [x] *a* `b` \\", r"Vec\<T\> \| \[x\] \*a\* \`b\` \\"),
            ("sm_90 _a_ --fast a-b", r"sm_90 \_a\_ \--fast a-b"),
            (r#"it's "" 'a'"#, r#"it's \"\" \'a\'"#),
            ("    # 1", r"\# 1"),
            ("12. a.", r"12\. a."),
            ("a\rb\u{202e}", r"a\\rb\\u{202e}"),
        ] {
            assert_eq!(written(|out| plain(out, &[text])), format!("/// {expected}\n"));
        }
    }

    #[test]
    fn a_description_keeps_its_markup_and_its_angle_brackets() {
        let markdown =
            "*A* Vec<T>, `Vec<U>`, \\<V>, <https://a.b>\r\n~~~rust\n    a<b\n~~~\n```\nc";
        assert_eq!(
            written(|out| description(out, markdown)),
            "///\n/// *A* Vec\\<T>, `Vec<U>`, \\<V>, <https://a.b>\n\
             /// ~~~text\n///     a<b\n/// ~~~\n/// ```text\n/// c\n/// ```\n"
        );
    }
}
