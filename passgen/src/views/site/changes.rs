//! Finds the lines of IR that a pass has changed. MLIR numbers values as it prints them, so one new
//! operation renames every value after it, and that is no change.

use std::collections::HashMap;

use similar::{Algorithm, DiffOp, capture_diff_slices};

/// For each line of either side, whether it goes or comes.
pub fn lines(before: &[&str], after: &[&str]) -> [Vec<bool>; 2] {
    let sides =
        [before, after].map(|lines| lines.iter().map(|it| Line::of(it)).collect::<Vec<_>>());
    let [old, new] =
        sides.each_ref().map(|lines| lines.iter().map(|it| &it.rest).collect::<Vec<_>>());
    let mut changed = [before, after].map(|lines| vec![true; lines.len()]);
    let mut renaming = Renaming::default();
    for step in capture_diff_slices(Algorithm::Myers, &old, &new) {
        if let DiffOp::Equal { .. } = step {
            for (old, new) in step.old_range().zip(step.new_range()) {
                let is_same = renaming.allows(&sides[0][old], &sides[1][new]);
                [changed[0][old], changed[1][new]] = [!is_same; 2];
            }
        } else {
            for (side, lines) in [step.old_range(), step.new_range()].into_iter().enumerate() {
                lines.for_each(|line| renaming.forget(side, &sides[side][line]));
            }
        }
    }
    changed
}

struct Line<'a> {
    /// The names of values, those that the line defines first.
    names: Vec<&'a str>,
    defined: usize,
    /// The text around them.
    rest: Vec<&'a str>,
}

impl<'a> Line<'a> {
    fn of(line: &'a str) -> Self {
        let mut pieces = line.split('%');
        let first = pieces.next().unwrap_or_default();
        let is_in_name = |c: char| c.is_ascii_alphanumeric() || "_.$-".contains(c);
        let split =
            |piece: &'a str| piece.split_at(piece.find(|c| !is_in_name(c)).unwrap_or(piece.len()));
        let (names, rest): (Vec<_>, Vec<_>) = pieces.map(split).unzip();
        let defined = match rest.iter().position(|text| text.contains(" = ")) {
            // The head of a region or a block has arguments anywhere among its operands.
            _ if line.ends_with('{') || first.trim_start().starts_with('^') => names.len(),
            Some(last) if first.trim().is_empty() => last + 1,
            _ => 0,
        };
        Self { names, defined, rest: [vec![first], rest].concat() }
    }
}

/// For each side, what the other calls each of its values.
#[derive(Default)]
struct Renaming<'a>([HashMap<&'a str, &'a str>; 2]);

impl<'a> Renaming<'a> {
    /// Whether two lines that differ at most in names have the same operands.
    fn allows(&mut self, old: &Line<'a>, new: &Line<'a>) -> bool {
        let [forward, back] = &mut self.0;
        let mut pairs = old.names.iter().copied().zip(new.names.iter().copied());
        for (old, new) in pairs.by_ref().take(old.defined) {
            forward.insert(old, new);
            back.insert(new, old);
        }
        // Values that changed lines define are paired at their first use.
        pairs.all(|(old, new)| {
            *forward.entry(old).or_insert(new) == new && *back.entry(new).or_insert(old) == old
        })
    }

    /// Notes that a `line` of only one `side` gives its names a new meaning.
    fn forget(&mut self, side: usize, line: &Line<'a>) {
        for name in &line.names[..line.defined] {
            self.0[side].remove(name);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::lines;

    #[test]
    fn a_new_name_is_no_change_and_a_new_operand_is_one() {
        let before = ["%0 = a", "%1 = a", "%2 = b %0", "%3 = c %0, %1", "return %2, %3"];
        let after = ["%0 = a", "%1 = b %0", "%2 = c %0, %0", "return %1, %2"];
        let marked = lines(&before, &after);
        assert_eq!(marked, [&[false, true, false, true, false][..], &[false, false, true, false]]);
    }
}
