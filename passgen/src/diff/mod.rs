//! Compares two interfaces, and says whom each change breaks.

mod change;
mod enums;
mod groups;
mod options;
mod pairing;
mod passes;
mod report;

use std::collections::HashSet;

pub use change::Change;
pub use report::markdown;

use crate::check::Checked;

/// Every change from `old` to `new`, whose C names start with `prefix`.
pub fn compare<'a>(old: &'a Checked, new: &'a Checked, prefix: &'a str) -> Vec<Change> {
    let mut comparison =
        Comparison { old, new, prefix, changes: Vec::new(), compared_enums: HashSet::new() };
    comparison.groups();
    comparison.passes();
    comparison.unused_enums();
    comparison.changes
}

struct Comparison<'a> {
    old: &'a Checked,
    new: &'a Checked,
    prefix: &'a str,
    changes: Vec<Change>,
    /// The old and new name of each enum that was compared, since many options may share one.
    compared_enums: HashSet<(&'a str, &'a str)>,
}

impl Comparison<'_> {
    fn added(&mut self, sentence: String) -> &mut Change {
        self.changes.push_mut(Change { is_addition: true, ..Change::new(sentence) })
    }

    fn changed(&mut self, sentence: String) -> &mut Change {
        self.changes.push_mut(Change::new(sentence))
    }
}
