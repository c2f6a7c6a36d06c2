//! One change, and what it does to each kind of caller. All text here is Markdown.

use super::callers::{Caller, Rename, Symbol};
use crate::model::Removed;
use crate::source::{Span, Text};
use crate::targets::markdown::text::{code, plain};

#[derive(Debug)]
pub struct Effect {
    pub caller: Caller,
    /// False where a former name keeps the caller working.
    pub breaks: bool,
    pub detail: String,
}

#[derive(Debug, Default)]
pub struct Change {
    pub sentence: String,
    pub is_addition: bool,
    pub effects: Vec<Effect>,
    /// Further sentences, such as what to use in place of a removed pass.
    pub notes: Vec<String>,
    /// The line of TOML that would keep callers working.
    pub remedy: Option<String>,
}

impl Change {
    pub fn is_break(&self) -> bool {
        self.effects.iter().any(|effect| effect.breaks)
    }

    /// Leaves only what holds for a tool, whose callers have nothing but flags, and no TOML to edit.
    pub(super) fn narrow_to_flags(&mut self) {
        self.effects.retain(|effect| effect.caller.needs_only_flags());
        self.remedy = None;
    }

    pub(super) fn breaks(&mut self, caller: Caller, detail: impl Into<String>) -> &mut Self {
        self.effects.push(Effect { caller, breaks: true, detail: detail.into() });
        self
    }

    pub(super) fn breaks_all(&mut self, detail: &str) -> &mut Self {
        Caller::all().fold(self, |change, caller| change.breaks(caller, detail))
    }

    /// Breaks the caller of each symbol. `detail` says how, given the symbol as Markdown.
    pub(super) fn breaks_each(
        &mut self,
        symbols: impl IntoIterator<Item = Symbol>,
        detail: impl Fn(&str) -> String,
    ) -> &mut Self {
        for (caller, symbol) in symbols {
            self.breaks(caller, detail(&code(&symbol)));
        }
        self
    }

    pub(super) fn drops(&mut self, symbols: impl IntoIterator<Item = Symbol>) -> &mut Self {
        self.breaks_each(symbols, |symbol| format!("{symbol} is gone"))
    }

    pub(super) fn drops_flag(&mut self, flag: &str) -> &mut Self {
        self.drops([(Caller::Pipeline, flag.to_owned())])
    }

    /// Records each symbol that changes. `is_covered` says that the old symbols still work.
    pub(super) fn renames(
        &mut self,
        renames: impl IntoIterator<Item = Rename>,
        is_covered: bool,
    ) -> &mut Self {
        for (caller, [old, new]) in renames {
            if old != new {
                let detail = format!("{} is now {}", code(&old), code(&new));
                self.effects.push(Effect { caller, breaks: !is_covered, detail });
            }
        }
        self
    }

    /// Adds `sentence`, unless it is empty.
    pub(super) fn note(&mut self, sentence: String) -> &mut Self {
        self.notes.extend((!sentence.is_empty()).then_some(sentence));
        self
    }

    /// If the change breaks callers, suggests the line of TOML that would keep them working.
    pub(super) fn suggest(&mut self, line: &str) -> &mut Self {
        if self.is_break() {
            self.remedy = Some(format!("To keep them working, write {}.", code(line)));
        }
        self
    }

    /// Suggests adding `name` to the list `key`, which holds `present`.
    pub(super) fn suggest_former(&mut self, key: &str, present: &[Text], name: &Text) -> &mut Self {
        let names: Vec<_> = present.iter().chain([name]).map(|name| name.as_str()).collect();
        self.suggest(&format!("{key} = {names:?}"))
    }

    /// Adds what the new interface tells users of `flag` to do instead.
    pub(super) fn advise<'a>(
        &mut self,
        flag: &Text,
        removed: impl IntoIterator<Item = &'a Removed>,
    ) -> &mut Self {
        let removal = removed.into_iter().find(|removal| removal.flag == *flag);
        self.notes.extend(removal.map(|Removed { flag, advice }| match flag.span {
            // passgen's own advice marks code as Markdown does.
            Span::BUILT_IN => format!("{}{}.", advice[..1].to_uppercase(), &advice[1..]),
            _ => plain(advice),
        }));
        self
    }
}
