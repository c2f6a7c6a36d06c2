//! Decides which warnings are shown. A definition has the last word, then the command line or the
//! build script, then the table of warnings.

use std::collections::BTreeMap;

use super::Lint;
use crate::source::Span;

/// Whether a kind of warning is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Allow,
    Warn,
}

impl Level {
    pub const ALL: [Self; 2] = [Self::Allow, Self::Warn];

    /// The key and the flag that ask for this level.
    pub fn name(self) -> &'static str {
        match self {
            Self::Allow => "allow",
            Self::Warn => "warn",
        }
    }
}

/// The levels that one definition, or one run, asks for.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Levels(BTreeMap<Lint, Level>);

impl Levels {
    /// Replaces what was asked for `lint` before.
    pub fn set(&mut self, lint: Lint, level: Level) {
        self.0.insert(lint, level);
    }

    /// The names of the warnings that are at `level`.
    pub fn names(&self, level: Level) -> impl Iterator<Item = &'static str> {
        self.0.iter().filter(move |(_, asked)| **asked == level).map(|(lint, _)| lint.name())
    }
}

/// Every level that was asked for in a run.
#[derive(Debug, Default)]
pub struct Policy {
    pub everywhere: Levels,
    /// By the start of a text in a definition, with that text's whole span.
    local: BTreeMap<(Lint, Span), (Span, Level)>,
}

impl Policy {
    /// Applies `levels` within each of `places`, in place of what was applied there before.
    pub fn set_within(&mut self, levels: &Levels, places: &[Span]) {
        for (&lint, &level) in &levels.0 {
            self.local.extend(places.iter().map(|&place| ((lint, place.start()), (place, level))));
        }
    }

    /// The level of a warning about `places`, of which the first that has a level decides.
    pub(super) fn level(&self, lint: Lint, mut places: impl Iterator<Item = Span>) -> Level {
        let local = places.find_map(|place| {
            let (&(found, _), &(text, level)) =
                self.local.range(..=(lint, place.start())).next_back()?;
            (found == lint && text.contains(place)).then_some(level)
        });
        local.or_else(|| self.everywhere.0.get(&lint).copied()).unwrap_or(lint.default_level())
    }
}
