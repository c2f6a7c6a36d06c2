//! Writes the reference page of a group, and the parts of it that the site shows too.

use std::rc::Rc;

use super::description::description;
use super::option;
use super::pipeline::{Links, References};
use super::text::{code, code_block, heading, help, plain, prefixed, summary};
use crate::check::Checked;
use crate::check::pipeline::nesting;
use crate::model::{Anchor, Callee, Entry, Example, Group, Removed, Rule};
use crate::source::Text;
use crate::targets::{Draft, NOTICE};
use crate::upstream::classes::Unnamed;

pub fn files(checked: &Checked) -> Vec<Draft<'_>> {
    let references = Rc::new(References::new(checked));
    let file = |group| {
        let references = Rc::clone(&references);
        Draft::new(file_name(group), move || group_page(checked, &references, group))
    };
    checked.groups.iter().map(file).collect()
}

fn file_name(group: &Group) -> String {
    format!("{}.md", group.name)
}

fn group_page(checked: &Checked, references: &References, group: &Group) -> String {
    let address = |home: &Group, entry: &Entry| {
        let file = if home.name == group.name { String::new() } else { file_name(home) };
        Some(format!("{file}#{}", fragment(entry)))
    };
    let links = Links { references, address: &address, options: None };
    let index = group.public().map(|callee| {
        let entry = callee.entry();
        let kind = if callee.as_pipeline().is_some() { " (pipeline)" } else { "" };
        let link = format!("[{}](#{}){kind}", code(&entry.flag), fragment(entry));
        explained(&link, &summary(&entry.summary), "")
    });
    let mut page = vec![
        format!("<!-- {NOTICE} -->"),
        heading(1, &plain(&format!("{} passes", group.name))),
        summary(&group.summary),
        index.collect(),
        description(&group.description, 1, None),
    ];
    page.extend(group.public().map(|callee| callee_section(checked, links, group, callee, 2)));
    page.push(section(2, "Removed passes", &removed(&group.removed_passes)));
    blocks(page)
}

/// The entries of `group` by flag, to be included in a page below a heading of level 2.
pub fn sections(checked: &Checked, group: &Group) -> String {
    // The including page is the user's, so the pages of other groups have no known address.
    let address = |home: &Group, entry: &Entry| {
        (home.name == group.name).then(|| format!("#{}", fragment(entry)))
    };
    let links = Links { references: &References::new(checked), address: &address, options: None };
    let mut callees: Vec<_> = group.public().collect();
    callees.sort_by_key(|callee| &callee.entry().flag.value);
    let sections =
        callees.into_iter().map(|callee| callee_section(checked, links, group, callee, 3));
    blocks([format!("<!-- {NOTICE} -->")].into_iter().chain(sections))
}

/// All about one pass or pipeline, under a heading of `level`.
fn callee_section(
    checked: &Checked,
    links: Links,
    group: &Group,
    callee: Callee,
    level: usize,
) -> String {
    let entry = callee.entry();
    let options: String = (entry.options.iter())
        .map(|option| option::entry(checked, group, option, &links.destinations(callee, option)))
        .collect();
    let examples = blocks(entry.examples.iter().map(|run| example(entry, run)));
    let deprecation = entry.history.deprecated.as_deref().map(deprecation);
    blocks([
        heading(level, &code(&format!("-{}", entry.flag))),
        summary(&entry.summary),
        deprecation.unwrap_or_default(),
        facts(callee) + &links.run_by(entry),
        description(&entry.description, level, None),
        section(level + 1, "Steps", &links.steps(callee)),
        section(level + 1, "Options", &options),
        section(level + 1, "Removed options", &removed(&entry.options.removed)),
        section(level + 1, "Statistics", &statistics(group, callee)),
        section(level + 1, "Examples", &examples),
    ])
}

/// The ID that code hosts, Hugo and mdBook all give the heading of `entry`.
///
/// The leading dash keeps it apart from a description's headings, and is in MLIR's own links too.
pub fn fragment(entry: &Entry) -> String {
    let kept = |c: &char| c.is_alphanumeric() || matches!(c, '-' | '_');
    format!("-{}", entry.flag.chars().filter(kept).collect::<String>().to_lowercase())
}

pub fn facts(callee: Callee) -> String {
    let (entry, pass) = (callee.entry(), callee.as_pass());
    let anchor = match &entry.anchor {
        Anchor::Any => match pass.and_then(Unnamed::anchor_of) {
            Some(Unnamed::Class(class)) => code(class),
            Some(Unnamed::Base(base)) => format!("what its base class {} decides", code(base)),
            None => "any operation".to_owned(),
        },
        Anchor::Unknown => "not known".to_owned(),
        Anchor::Operation(name) => code(name),
        Anchor::Interface(name) => format!("any operation with the interface {}", code(name)),
    };
    let dialects = pass.map(|pass| match &pass.cpp.dialects {
        Some(classes) if classes.len() > pass.dialects.len() => codes(classes),
        _ => codes(&pass.dialects),
    });
    [
        fact("Runs on", &anchor),
        sublist("Rules", &entry.rules.iter().map(rule).collect::<String>()),
        fact("Runs after", &codes(callee.runs_after())),
        fact("Removes", &codes(callee.removes())),
        fact("Leaves only", &codes(callee.leaves())),
        fact("Dialects that it may create", &dialects.unwrap_or_default()),
        fact(
            "Name in C and C++",
            &if entry.is_from_tool { String::new() } else { code(&entry.name) },
        ),
        fact("Former flags", &codes(&entry.history.former_flags)),
        fact("Former names", &codes(&entry.former_names)),
        fact("Former groups", &codes(&entry.former_groups)),
    ]
    .concat()
}

fn rule(rule: &Rule) -> String {
    bullet(&format!("{}: {}", code(&rule.test.written), plain(&rule.message.replace('\n', " "))))
}

pub fn statistics(group: &Group, callee: Callee) -> String {
    let statistics = callee.as_pass().into_iter().flat_map(|pass| &pass.statistics);
    statistics
        .map(|statistic| explained(&code(&statistic.flag), &help(group, &statistic.help), ""))
        .collect()
}

pub fn removed(all: &[Removed]) -> String {
    all.iter().map(|removed| entry(&code(&removed.flag), &removed.advice, "")).collect()
}

fn example(pass: &Entry, example: &Example) -> String {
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
    explained(term, &plain(help), details)
}

/// Like [`entry`], for `help` that is Markdown already.
pub(super) fn explained(term: &str, help: &str, details: &str) -> String {
    let colon = if help.is_empty() { "" } else { ": " };
    bullet(&[term, colon, help, "\n", details].concat())
}

/// A list item, or nothing without a `value`.
pub(super) fn fact(label: &str, value: &str) -> String {
    if value.is_empty() { String::new() } else { bullet(&[label, ": ", value].concat()) }
}

/// A list item with `list` below it, or nothing if that is empty.
pub(super) fn sublist(label: &str, list: &str) -> String {
    if list.is_empty() { String::new() } else { bullet(&format!("{label}:\n{list}")) }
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
