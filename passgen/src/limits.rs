//! The bounds on what definitions may ask for, each with its advice. `docs/limits.md` lists them.

use crate::diagnostic::Diagnostics;
use crate::source::Span;

const MOST_COPIED_BYTES: usize = 256 << 20;
/// In any one list that is searched, or repeated, for each item of another.
pub const MOST_ITEMS: usize = 10_000;
pub const MOST_FORMER_NAMES: usize = 100;

pub struct Limit {
    name: &'static str,
    pub most: usize,
    unit: &'static str,
    /// What to do about it.
    advice: &'static str,
}

const COPIES: Limit = Limit {
    name: "copies",
    most: MOST_COPIED_BYTES >> 20,
    unit: "MiB",
    advice: "shrink what is repeated here (an option set, an extended file, an enum, `one-of` or former names), or use it less often",
};
pub const NAME: Limit =
    Limit { name: "a name or flag", most: 200, unit: "bytes", advice: "shorten it" };
pub const FORMER_NAMES: Limit = Limit {
    name: "former names",
    most: MOST_FORMER_NAMES,
    unit: "each",
    advice: "drop the oldest",
};
pub const OPTIONS: Limit = Limit {
    name: "options",
    most: MOST_ITEMS,
    unit: "in one list",
    advice: "split the pass, or gather options into one of type `list<T>`",
};
pub const VALUES: Limit = Limit {
    name: "values",
    advice: "take a number or a string, and check it in the pass",
    ..OPTIONS
};
pub const DIALECTS: Limit = Limit {
    name: "dialects",
    most: 1000,
    unit: "declared",
    advice: "declare only those that passes use, or split the inputs among several runs",
};
pub const ANCHORS: Limit = Limit { name: "anchors", ..DIALECTS };

/// Counts what is written once and repeated for each use.
#[derive(Default)]
pub struct Copies {
    bytes: usize,
}

impl Copies {
    /// Whether the use at `span` may copy `bytes` more. Reports the first that may not.
    pub fn allows(&mut self, bytes: usize, span: Span, diagnostics: &mut Diagnostics) -> bool {
        let was_spent = self.is_spent();
        self.bytes = self.bytes.saturating_add(bytes);
        if self.is_spent() && !was_spent {
            COPIES.report(span, diagnostics);
        }
        !self.is_spent()
    }

    pub fn is_spent(&self) -> bool {
        self.bytes > MOST_COPIED_BYTES
    }
}

impl Limit {
    pub fn report(&self, span: Span, diagnostics: &mut Diagnostics) {
        let Self { name, most, unit, advice } = self;
        let message = format!("this exceeds the limit on {name}, which is {most} {unit}");
        diagnostics.error(span, message).help(*advice);
    }
}
