//! Makes a user's Markdown safe to place in a page.
//!
//! It is parsed and written again, so nothing in it reaches the text around it: each fence is
//! closed, each link holds its own address, and raw HTML has become text.

use std::mem;

use pulldown_cmark::{
    Alignment, CodeBlockKind, Event, LinkType, Options, Parser, Tag, TextMergeWithOffset,
};

use super::text::{LINE_BREAK, code, code_block, heading, plain, prefixed, push_plain};

/// The limit on nesting. Each level copies the text inside it, so deeper text is shown as source.
const DEEPEST_NESTING: usize = 32;

/// Where an address leads from the page, if anywhere.
type Resolver<'a> = &'a dyn Fn(&str) -> Option<String>;

/// `markdown` as blocks, with its headings below `level`.
///
/// A page that stands alone gives `resolve`. A link that it refuses is then shown as text, and an
/// image becomes a link, so that the page loads nothing.
pub fn description(markdown: &str, level: usize, resolve: Option<Resolver>) -> String {
    if markdown.is_empty() {
        return String::new();
    }
    let parser = Parser::new_ext(markdown, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH);
    let events: Vec<_> = TextMergeWithOffset::new(parser.into_offset_iter()).collect();
    let levels = events.iter().filter_map(|(event, _)| match event {
        Event::Start(Tag::Heading { level, .. }) => Some(*level as usize),
        _ => None,
    });
    let highest = levels.min().unwrap_or(1);

    let current = Element::default();
    let mut rewriter = Rewriter { level, highest, resolve, current, parents: Vec::new() };
    for (event, bytes) in events {
        rewriter.take(event, &markdown[bytes]);
        if rewriter.parents.len() > DEEPEST_NESTING {
            return code_block("text", markdown);
        }
    }
    rewriter.current.text
}

struct Rewriter<'a> {
    /// The level of the heading that the description stands under.
    level: usize,
    /// The level of the description's highest heading, which is moved to just below `level`.
    highest: usize,
    resolve: Option<Resolver<'a>>,
    current: Element<'a>,
    parents: Vec<Element<'a>>,
}

/// An element that is still open, with the Markdown of its content so far.
#[derive(Default)]
struct Element<'a> {
    /// `None` for the whole description.
    tag: Option<Tag<'a>>,
    text: String,
    /// Whether a blank line parts its blocks. In a list, one would change the spacing.
    is_loose: bool,
}

impl<'a> Rewriter<'a> {
    fn take(&mut self, event: Event<'a>, source: &str) {
        let is_verbatim = matches!(self.current.tag, Some(Tag::CodeBlock(_) | Tag::HtmlBlock));
        let out = &mut self.current.text;
        match event {
            Event::Start(tag) => {
                let element = Element { tag: Some(tag), ..Element::default() };
                self.parents.push(mem::replace(&mut self.current, element));
            }
            Event::End(_) => {
                let parent = self.parents.pop().unwrap_or_default();
                let element = mem::replace(&mut self.current, parent);
                self.close(element, source);
            }
            Event::Text(text) | Event::Html(text) if is_verbatim => out.push_str(&text),
            Event::Code(text) => {
                let mut open = self.parents.iter();
                let in_table = open.any(|parent| matches!(parent.tag, Some(Tag::Table(_))));
                out.push_str(&if in_table { code(&text).replace('|', "\\|") } else { code(&text) });
            }
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                push_plain(out, &text);
            }
            Event::SoftBreak => out.push('\n'),
            Event::HardBreak => out.push_str(LINE_BREAK),
            Event::Rule => self.current.push_block("___\n"),
            // Other events come only from Markdown extensions that are turned off.
            _ => push_plain(out, source),
        }
    }

    /// Adds a finished element to its parent.
    fn close(&mut self, element: Element<'a>, source: &str) {
        let Element { tag: Some(tag), text, is_loose } = element else { return };
        let parent = &mut self.current;
        match tag {
            Tag::Paragraph => parent.push_paragraph(&text),
            Tag::HtmlBlock => parent.push_paragraph(&plain(&text)),
            Tag::Heading { level, .. } => {
                let title = text.replace(LINE_BREAK, " ").replace('\n', " ");
                parent
                    .push_block(&heading(self.level + 1 + (level as usize - self.highest), &title));
            }
            Tag::BlockQuote(_) => parent.push_block(&prefixed("> ", "> ", &text)),
            Tag::CodeBlock(kind) => parent.push_block(&code_block(language(&kind), &text)),
            Tag::List(_) => parent.push_block(&text),
            Tag::Item => parent.push_item(&text, is_loose),
            Tag::Table(columns) => {
                let (head, rows) = text.split_once('\n').unwrap_or_default();
                let rule: String = columns.into_iter().map(column_rule).collect();
                parent.push_block(&format!("{head}\n{rule}|\n{rows}"));
            }
            Tag::TableHead | Tag::TableRow => parent.text.extend([&text, "|\n"]),
            Tag::TableCell => parent.text.extend(["| ", &text.replace(LINE_BREAK, " "), " "]),
            Tag::Emphasis => parent.push_between(source.get(..1).unwrap_or("*"), &text),
            Tag::Strong => parent.push_between(source.get(..2).unwrap_or("**"), &text),
            Tag::Strikethrough => parent.push_between("~~", &text),
            Tag::Link { link_type, dest_url, title, .. } => {
                let scheme = if link_type == LinkType::Email { "mailto:" } else { "" };
                parent.push_link(&text, &format!("{scheme}{dest_url}"), &title, self.resolve);
            }
            Tag::Image { dest_url, title, .. } if self.resolve.is_some() => {
                let text = if text.is_empty() { "image" } else { &text };
                parent.push_link(text, &dest_url, &title, self.resolve);
            }
            Tag::Image { dest_url, title, .. } => {
                parent.text.extend(["!", &link(&text, &dest_url, &title)]);
            }
            _ => parent.text += &text,
        }
    }
}

impl Element<'_> {
    fn push_block(&mut self, block: &str) {
        if !self.text.is_empty() {
            let is_tight = matches!(self.tag, Some(Tag::Item | Tag::List(_))) && !self.is_loose;
            self.text.truncate(self.text.trim_end_matches('\n').len());
            self.text.push_str(if is_tight { "\n" } else { "\n\n" });
        }
        self.text.push_str(block);
    }

    fn push_paragraph(&mut self, text: &str) {
        self.is_loose = true;
        self.push_block(text);
        self.text.push('\n');
    }

    fn push_item(&mut self, text: &str, is_loose: bool) {
        let marker = match &mut self.tag {
            Some(Tag::List(Some(number))) => format!("{}. ", mem::replace(number, *number + 1)),
            // The page's own lists use `-`, so the two never run together.
            _ => "* ".to_owned(),
        };
        self.is_loose |= is_loose;
        self.push_block(&prefixed(&marker, &" ".repeat(marker.len()), text));
    }

    fn push_link(&mut self, text: &str, address: &str, title: &str, resolve: Option<Resolver>) {
        let Some(target) = resolve.map_or(Some(address.to_owned()), |resolve| resolve(address))
        else {
            return self.text.extend([text, " (", &code(address).replace('|', "%7C"), ")"]);
        };
        // A link that follows a `!` would be read as an image.
        if self.text.ends_with('!') {
            self.text.insert(self.text.len() - 1, '\\');
        }
        self.text += &link(text, &target, title);
    }

    fn push_between(&mut self, delimiter: &str, text: &str) {
        self.text.extend([delimiter, text, delimiter]);
    }
}

fn language<'a>(kind: &'a CodeBlockKind<'_>) -> &'a str {
    let CodeBlockKind::Fenced(info) = kind else { return "" };
    info.split(|c: char| !c.is_alphanumeric() && !"+-_".contains(c)).next().unwrap_or_default()
}

fn column_rule(alignment: Alignment) -> &'static str {
    match alignment {
        Alignment::None => "|---",
        Alignment::Left => "|:--",
        Alignment::Center => "|:-:",
        Alignment::Right => "|--:",
    }
}

fn link(content: &str, address: &str, title: &str) -> String {
    let encoded = |c: char| {
        if c.is_ascii_control() || " <>(){}|\\`".contains(c) {
            format!("%{:02X}", u32::from(c))
        } else {
            c.to_string()
        }
    };
    let address: String = address.chars().map(encoded).collect();
    match plain(&title.replace('\n', " ")).as_str() {
        "" => format!("[{content}]({address})"),
        title => format!("[{content}](<{address}> \"{title}\")"),
    }
}
