//! Writes the changes as Markdown, ready for release notes.

use std::fmt::Write as _;

use super::Change;
use super::change::Effect;
use crate::targets::markdown::text::prefixed;

pub fn markdown(changes: &[Change]) -> String {
    let title_of = |change: &Change| match change {
        _ if change.is_break() => "Breaking changes",
        _ if change.is_addition => "Additions",
        _ => "Compatible changes",
    };
    let mut sections = Vec::new();
    for title in ["Breaking changes", "Compatible changes", "Additions"] {
        let items: String =
            changes.iter().filter(|change| title_of(change) == title).map(item).collect();
        if !items.is_empty() {
            sections.push(format!("## {title}\n\n{items}"));
        }
    }
    if sections.is_empty() {
        "The interface is unchanged.\n".to_owned()
    } else {
        sections.join("\n")
    }
}

fn item(change: &Change) -> String {
    let mut item = prefixed("- ", "  ", &change.sentence);
    let alike = |a: &Effect, b: &Effect| a.breaks == b.breaks && a.detail == b.detail;
    let effects = change.effects.chunk_by(alike).map(sentence);
    for line in effects.chain(change.remedy.iter().chain(&change.notes).cloned()) {
        item += &prefixed("  - ", "    ", &line);
    }
    item
}

/// One sentence for effects that differ only in their caller.
fn sentence(effects: &[Effect]) -> String {
    let mut callers = String::new();
    for (position, effect) in effects.iter().enumerate() {
        let separator = match position {
            0 => "",
            _ if position + 1 == effects.len() => " and ",
            _ => ", ",
        };
        let _ = write!(callers, "{separator}{}", effect.caller);
    }
    match &effects[0] {
        Effect { breaks: true, detail, .. } => format!("Breaks {callers}: {detail}."),
        Effect { detail, .. } => format!("For {callers}, {detail}; the old name still works."),
    }
}
