//! The source of the doc site, which is an mdBook: an index, and a page for each group, pass
//! and pipeline.
//!
//! The layout is HTML, but a user's text goes into it only through the Markdown emitter or
//! [`listing`].

mod changes;
mod index;
mod listing;
mod pass;
mod search;

use std::collections::HashMap;

use crate::model::{Entry, Group};
use crate::targets::markdown::description::description;
use crate::targets::markdown::emit::{self as markdown, blocks};
use crate::targets::markdown::pipeline::{Links, References};
use crate::targets::{File, Job, NOTICE};

/// The site's fixed files. Its fonts and icon replace mdBook's, so that every file of it is text.
const THEME: [(&str, &str); 8] = [
    ("src/minisearch.js", include_str!("theme/vendor/minisearch.js")),
    ("src/minisearch-LICENSE.txt", include_str!("theme/vendor/minisearch-LICENSE.txt")),
    ("src/page.js", include_str!("theme/page.js")),
    ("src/passgen.css", include_str!("theme/passgen.css")),
    ("src/search.js", include_str!("theme/search.js")),
    ("theme/index.hbs", include_str!("theme/index.hbs")),
    ("theme/favicon.svg", include_str!("theme/favicon.svg")),
    ("theme/fonts/fonts.css", "/* The site uses the fonts of the system. */\n"),
];

/// What follows the title in `book.toml`. Without preprocessors, no page can include a file.
const BOOK: &str = r#"
[build]
create-missing = false
use-default-preprocessors = false

[output.html]
fold.enable = true
hash-files = false
input-404 = ""
no-section-label = true
playground.runnable = false
print.enable = false
search.enable = false
smart-punctuation = false

[output.html.redirect]
"#;

/// What a tool printed for each example that it ran, by the flag of its pass and its position there.
pub type Outputs = HashMap<(String, usize), String>;

#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub job: Job<'a>,
    pub title: &'a str,
    /// The input of each example as the tool prints it, so that only the pass makes it differ.
    pub inputs: &'a Outputs,
    pub outputs: &'a Outputs,
}

impl Site<'_> {
    pub fn files(self) -> Vec<File> {
        let mut files = vec![
            marked("book.toml", &self.configuration()),
            marked("src/SUMMARY.md", &index::contents(self)),
            marked("src/index.md", &index::front_page(self)),
            marked("src/searchindex.js", &search::index(self)),
        ];
        files.extend(THEME.map(|(path, text)| marked(path, text)));
        let address = |_: &Group, entry: &Entry| Some(format!("../{}", pass_path(entry)));
        let links = Links {
            references: &References::new(self.job.model),
            address: &address,
            options: Some(option_fragment),
        };
        for group in &self.job.model.groups {
            let page = index::group_page(self, group);
            files.push(marked(&format!("src/{}", group_path(group)), &page));
            for callee in group.public() {
                let page = pass::page(self, links, group, callee);
                files.push(marked(&format!("src/{}", pass_path(callee.entry())), &page));
            }
        }
        files
    }

    /// The page of a former flag leads to that of the current one.
    fn configuration(self) -> String {
        let quoted = |text: String| serde_json::Value::from(text).to_string();
        let title = quoted(self.title.replace(char::is_control, " "));
        let mut text = format!("[book]\ntitle = {title}\n{BOOK}");
        for (_, pass) in self.job.model.public() {
            for former in &pass.history.former_flags {
                let [from, to] =
                    [format!("/passes/{former}.html"), format!("./{}.html", pass.flag)];
                text.extend([&quoted(from), " = ", &quoted(to), "\n"]);
            }
        }
        text
    }

    /// A user's Markdown, for a page of a group or a pass.
    fn description(self, text: &str) -> String {
        description(text, 1, Some(&|address| self.resolve(address)))
    }

    /// Where a link in a description leads: to the web, or to a pass as its group's Markdown page
    /// would name it. The site holds nothing else that a description could know of.
    fn resolve(self, address: &str) -> Option<String> {
        if ["https://", "http://", "mailto:"].iter().any(|scheme| address.starts_with(scheme)) {
            return Some(address.to_owned());
        }
        let (_, fragment) = address.split_once('#')?;
        let (_, pass) =
            self.job.model.public().find(|(_, pass)| markdown::fragment(pass) == fragment)?;
        Some(format!("../{}", pass_path(pass)))
    }
}

/// The file of `text`, with the notice in a comment of its language. Any other file gets a `#`.
pub fn marked(path: &str, text: &str) -> File {
    let notice = match path.rsplit('.').next() {
        Some("md" | "html" | "svg") => format!("<!-- {NOTICE} -->"),
        Some("hbs") => ["{{! ", NOTICE, " }}"].concat(),
        Some("css" | "js") => format!("/* {NOTICE} */"),
        _ => format!("# {NOTICE}"),
    };
    File { path: path.to_owned(), text: format!("{notice}\n{text}") }
}

fn group_path(group: &Group) -> String {
    format!("groups/{}.md", group.name)
}

/// The path of the page of a pass or pipeline. It names neither the group nor the kind, so that
/// links survive a change of either.
fn pass_path(pass: &Entry) -> String {
    format!("passes/{}.md", pass.flag)
}

fn option_fragment(flag: &str) -> String {
    format!("option-{flag}")
}

/// `markdown` in an element that the style sheet knows by `class`, or nothing if it is empty.
fn styled(class: &str, markdown: &str) -> String {
    if markdown.is_empty() {
        return String::new();
    }
    blocks([format!("<div class=\"{class}\">"), markdown.to_owned(), "</div>".to_owned()])
}
