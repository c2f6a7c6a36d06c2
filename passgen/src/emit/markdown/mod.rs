//! The reference page of each group.

mod description;
pub(super) mod option;
pub mod text;

use description::description;
pub(super) use description::description_with_links;
use text::{code, code_block, heading, plain, prefixed};

use super::{Draft, NOTICE};
use crate::check::Checked;
use crate::emit::facts;
use crate::model::{Anchor, Example, Group, Pass, Removed, Statistic};
use crate::pipeline::nesting;
use crate::source::Text;

pub fn files(checked: &Checked) -> Vec<Draft<'_>> {
    let groups = checked.groups.iter();
    groups.map(|it| Draft::new(format!("{}.md", it.name), || group_page(checked, it))).collect()
}

fn group_page(checked: &Checked, group: &Group) -> String {
    let index = group.passes.iter().map(|pass| {
        let link = format!("[{}](#{})", code(&pass.flag), fragment(pass));
        entry(&link, &pass.summary, "")
    });
    let mut page = vec![
        format!("<!-- {NOTICE} -->"),
        heading(1, &plain(&format!("{} passes", group.name))),
        plain(&group.summary),
        index.collect(),
        description(&group.description, 1),
    ];
    page.extend(group.passes.iter().map(|pass| pass_section(checked, pass, 2)));
    page.push(section(
        2,
        "Removed passes",
        &group.removed_passes.iter().map(removed).collect::<String>(),
    ));
    blocks(page)
}

/// The passes of `group` by flag, to be included in a page below a heading of level 2.
pub fn sections(checked: &Checked, group: &Group) -> String {
    let mut passes: Vec<_> = group.passes.iter().collect();
    passes.sort_by_key(|pass| &pass.flag.value);
    let sections = passes.into_iter().map(|pass| pass_section(checked, pass, 3));
    blocks([format!("<!-- {NOTICE} -->")].into_iter().chain(sections))
}

/// All about one pass, under a heading of `level`.
fn pass_section(checked: &Checked, pass: &Pass, level: usize) -> String {
    let options: String = pass.options.iter().map(|it| option::entry(checked, it)).collect();
    let removed_options: String = pass.removed_options.iter().map(removed).collect();
    let statistics: String = pass.statistics.iter().map(statistic).collect();
    let examples = blocks(pass.examples.iter().map(|it| example(pass, it)));
    let deprecation = pass.history.deprecated.as_deref().map(deprecation);
    blocks([
        heading(level, &code(&format!("-{}", pass.flag))),
        plain(&pass.summary),
        deprecation.unwrap_or_default(),
        facts(pass),
        description(&pass.description, level),
        section(level + 1, "Options", &options),
        section(level + 1, "Removed options", &removed_options),
        section(level + 1, "Statistics", &statistics),
        section(level + 1, "Examples", &examples),
    ])
}

/// The ID that code hosts, Hugo and mdBook all give the heading of `pass`.
///
/// The leading dash keeps it apart from a description's headings, and is in MLIR's own links too.
pub fn fragment(pass: &Pass) -> String {
    let kept = |c: &char| c.is_alphanumeric() || matches!(c, '-' | '_');
    format!("-{}", pass.flag.chars().filter(kept).collect::<String>().to_lowercase())
}

pub(super) fn facts(pass: &Pass) -> String {
    let anchor = match &pass.anchor {
        Anchor::Any if let Some(class) = facts::anchor_class(pass) => code(class),
        Anchor::Any => "any operation".to_owned(),
        Anchor::Operation(name) => code(name),
        Anchor::Interface(name) => format!("any operation with the interface {}", code(name)),
    };
    let dialects = match &pass.cpp.dialects {
        Some(classes) if classes.len() > pass.dialects.len() => classes,
        _ => &pass.dialects,
    };
    [
        fact("Runs on", &anchor),
        fact("Dialects that it may create", &codes(dialects)),
        fact("Name in C and C++", &code(&pass.name)),
        fact("Former flags", &codes(&pass.history.former_flags)),
        fact("Former names", &codes(&pass.former_names)),
        fact("Former groups", &codes(&pass.former_groups)),
    ]
    .concat()
}

pub(super) fn statistic(statistic: &Statistic) -> String {
    entry(&code(&statistic.flag), &statistic.help, "")
}

pub(super) fn removed(removed: &Removed) -> String {
    entry(&code(&removed.flag), &removed.advice, "")
}

fn example(pass: &Pass, example: &Example) -> String {
    let call = nesting::call(pass, example.options.as_deref().map_or("", String::as_str));
    let input = code_block("mlir", &example.input);
    blocks([format!("Run {} on:", code(&call)), input, expectation(example)])
}

pub(super) fn expectation(example: &Example) -> String {
    match codes(&example.expect).as_str() {
        "" => String::new(),
        texts => format!("The output contains {texts}."),
    }
}

pub(super) fn deprecation(note: &str) -> String {
    format!("**Deprecated.** {}", plain(note)).trim_end().to_owned()
}

/// A list item: `term`, the plain text `help`, and the nested list `details`.
pub(super) fn entry(term: &str, help: &str, details: &str) -> String {
    let help = plain(help);
    let colon = if help.is_empty() { "" } else { ": " };
    bullet(&format!("{term}{colon}{help}\n{details}"))
}

/// A list item, or nothing without a `value`.
fn fact(label: &str, value: &str) -> String {
    match value {
        "" => String::new(),
        _ if value.contains('\n') => bullet(&format!("{label}: {value}")),
        _ => ["- ", label, ": ", value, "\n"].concat(),
    }
}

fn bullet(content: &str) -> String {
    prefixed("- ", "  ", content)
}

fn codes(texts: &[Text]) -> String {
    texts.iter().map(|text| code(text)).collect::<Vec<_>>().join(", ")
}

/// Nothing without a `body`.
pub(super) fn section(level: usize, title: &str, body: &str) -> String {
    if body.is_empty() { String::new() } else { format!("{}\n{body}", heading(level, title)) }
}

/// Those of `blocks` that are not empty, with a blank line between them.
pub(super) fn blocks(blocks: impl IntoIterator<Item = String>) -> String {
    let mut text = String::new();
    for block in blocks.into_iter().filter(|block| !block.is_empty()) {
        let before = if text.is_empty() { "" } else { "\n" };
        text.extend([before, &block, if block.ends_with('\n') { "" } else { "\n" }]);
    }
    text
}
