//! Writes the reference page of a group, and the parts of it that the site shows too.

use super::description::description;
use super::option;
use super::text::{code, code_block, heading, plain, prefixed};
use crate::check::Checked;
use crate::check::pipeline::nesting;
use crate::model::{Anchor, Example, Group, Pass, Removed, Statistic};
use crate::source::Text;
use crate::targets::{Draft, NOTICE};
use crate::upstream::classes::Unnamed;

pub fn files(checked: &Checked) -> Vec<Draft<'_>> {
    let groups = checked.groups.iter();
    groups
        .map(|group| Draft::new(format!("{}.md", group.name), || group_page(checked, group)))
        .collect()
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
    let options: String =
        pass.options.iter().map(|option| option::entry(checked, option)).collect();
    let removed_options: String = pass.options.removed.iter().map(removed).collect();
    let statistics: String = pass.statistics.iter().map(statistic).collect();
    let examples = blocks(pass.examples.iter().map(|run| example(pass, run)));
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

pub fn facts(pass: &Pass) -> String {
    let anchor = match &pass.anchor {
        Anchor::Any => match Unnamed::anchor_of(pass) {
            Some(Unnamed::Class(class)) => code(class),
            Some(Unnamed::Base(base)) => format!("what its base class {} decides", code(base)),
            None => "any operation".to_owned(),
        },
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

pub fn statistic(statistic: &Statistic) -> String {
    entry(&code(&statistic.flag), &statistic.help, "")
}

pub fn removed(removed: &Removed) -> String {
    entry(&code(&removed.flag), &removed.advice, "")
}

fn example(pass: &Pass, example: &Example) -> String {
    let call = nesting::call(pass, example.options.as_deref().map_or("", String::as_str));
    let input = code_block("mlir", &example.input);
    blocks([format!("Run {} on:", code(&call)), input, expectation(example)])
}

pub fn expectation(example: &Example) -> String {
    match codes(&example.expect).as_str() {
        "" => String::new(),
        texts => format!("The output contains {texts}."),
    }
}

pub fn deprecation(note: &str) -> String {
    format!("**Deprecated.** {}", plain(note)).trim_end().to_owned()
}

/// A list item: `term`, the plain text `help`, and the nested list `details`.
pub fn entry(term: &str, help: &str, details: &str) -> String {
    let help = plain(help);
    let colon = if help.is_empty() { "" } else { ": " };
    bullet(&format!("{term}{colon}{help}\n{details}"))
}

/// A list item, or nothing without a `value`.
pub(super) fn fact(label: &str, value: &str) -> String {
    if value.is_empty() { String::new() } else { bullet(&format!("{label}: {value}")) }
}

pub(super) fn bullet(content: &str) -> String {
    prefixed("- ", "  ", content)
}

pub(super) fn codes(texts: &[Text]) -> String {
    texts.iter().map(|text| code(text)).collect::<Vec<_>>().join(", ")
}

/// A heading and its `body`, or nothing if the body is empty.
pub fn section(level: usize, title: &str, body: &str) -> String {
    if body.is_empty() { String::new() } else { format!("{}\n{body}", heading(level, title)) }
}

/// Those of `blocks` that are not empty, with a blank line between them.
pub fn blocks(blocks: impl IntoIterator<Item = String>) -> String {
    let mut text = String::new();
    for block in blocks.into_iter().filter(|block| !block.is_empty()) {
        let before = if text.is_empty() { "" } else { "\n" };
        text.extend([before, &block, if block.ends_with('\n') { "" } else { "\n" }]);
    }
    text
}
