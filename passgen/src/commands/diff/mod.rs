//! Compares two interfaces, and says whom each change breaks.
//!
//! [`pairing`] decides which new item continues which old one, and [`callers`] asks each target for
//! the symbols that a change affects.

mod callers;
mod change;
mod entries;
mod enums;
mod groups;
mod history;
mod options;
mod pairing;
mod report;

use std::collections::HashSet;

use change::Change;

use super::Session;
use crate::check::Checked;
use crate::read::{Input, Request};

/// The changes from `old` to `new` as Markdown. The session fails if one of them breaks callers.
pub fn run(session: &mut Session, old: &Request, new: &Request, prefix: &str) -> Option<String> {
    let new = session.load_quietly(new);
    // A snapshot does not say what its steps refer to.
    let stated = new.iter().flat_map(|model| &model.stated_known).cloned();
    let mut old = old.clone();
    if old.inputs.iter().all(Input::is_snapshot) {
        old.known.extend(stated.map(|path| Input { path, group: None }));
    }
    let old = session.load_quietly(&old);
    let changes = compare(&old?, &new?, prefix);
    match changes.iter().filter(|change| change.is_break()).count() {
        0 => {}
        1 => session.error("1 change breaks callers"),
        count => session.error(format!("{count} changes break callers")),
    }
    Some(report::markdown(&changes))
}

/// Every change from `old` to `new`, whose C names start with `prefix`.
fn compare<'a>(old: &'a Checked, new: &'a Checked, prefix: &'a str) -> Vec<Change> {
    let has_tool = old.groups.iter().chain(&new.groups).any(|group| group.tool.is_some());
    let (changes, compared_enums) = Default::default();
    let mut comparison = Comparison { old, new, prefix, has_tool, changes, compared_enums };
    if has_tool {
        comparison.entries();
        comparison.changes.iter_mut().for_each(Change::narrow_to_flags);
    } else {
        comparison.groups();
        comparison.entries();
        comparison.unused_enums();
    }
    comparison.changes
}

struct Comparison<'a> {
    old: &'a Checked,
    new: &'a Checked,
    prefix: &'a str,
    /// Whether either side is read from a tool. Then only what a tool tells is compared: there are no
    /// groups, names in code, former flags, code-only options, statistics or constraints.
    has_tool: bool,
    changes: Vec<Change>,
    /// The old and new name of each enum that was compared, since many options may share one.
    compared_enums: HashSet<(&'a str, &'a str)>,
}

impl Comparison<'_> {
    fn added(&mut self, sentence: String) -> &mut Change {
        self.changes.push_mut(Change { sentence, is_addition: true, ..Change::default() })
    }

    fn changed(&mut self, sentence: String) -> &mut Change {
        self.changes.push_mut(Change { sentence, ..Change::default() })
    }
}
