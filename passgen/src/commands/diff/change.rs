//! One change, and what it does to each kind of caller. All text here is Markdown.

use crate::model::Removed;
use crate::source::Text;
use crate::targets::markdown::text::{code, plain};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Caller {
    Pipeline,
    Rust,
    C,
    Cpp,
}

impl Caller {
    pub const ALL: [Self; 4] = [Self::Pipeline, Self::Rust, Self::C, Self::Cpp];

    pub fn name(self) -> &'static str {
        match self {
            Self::Pipeline => "pipeline text",
            Self::Rust => "Rust callers",
            Self::C => "C callers",
            Self::Cpp => "C++ callers",
        }
    }
}

#[derive(Debug)]
pub struct Effect {
    pub caller: Caller,
    /// Otherwise a former name covers it.
    pub breaks: bool,
    pub detail: String,
}

#[derive(Debug)]
pub struct Change {
    pub sentence: String,
    pub is_addition: bool,
    pub effects: Vec<Effect>,
    /// Further sentences, such as the line that would cover a rename.
    pub notes: Vec<String>,
}

impl Change {
    pub(super) fn new(sentence: String) -> Self {
        Self { sentence, is_addition: false, effects: Vec::new(), notes: Vec::new() }
    }

    pub fn is_break(&self) -> bool {
        self.effects.iter().any(|effect| effect.breaks)
    }

    pub(super) fn breaks(&mut self, caller: Caller, detail: impl Into<String>) -> &mut Self {
        self.effects.push(Effect { caller, breaks: true, detail: detail.into() });
        self
    }

    pub(super) fn breaks_all(&mut self, detail: &str) -> &mut Self {
        Caller::ALL.into_iter().fold(self, |change, caller| change.breaks(caller, detail))
    }

    pub(super) fn drops(&mut self, caller: Caller, symbol: &str) -> &mut Self {
        self.breaks(caller, format!("{} is gone", code(symbol)))
    }

    /// Nothing happens to a caller whose symbol stays the same.
    pub(super) fn renames(
        &mut self,
        caller: Caller,
        [old, new]: [String; 2],
        is_covered: bool,
    ) -> &mut Self {
        if old != new {
            let detail = format!("{} is now {}", code(&old), code(&new));
            self.effects.push(Effect { caller, breaks: !is_covered, detail });
        }
        self
    }

    pub(super) fn note(&mut self, sentence: impl Into<String>) -> &mut Self {
        self.notes.push(sentence.into());
        self
    }

    /// Suggests the line of TOML that would make a break none.
    pub(super) fn suggest(&mut self, line: &str) -> &mut Self {
        if self.is_break() {
            self.note(format!("To keep them working, write {}.", code(line)));
        }
        self
    }

    /// Suggests adding `name` to the list `key`, which holds `present`.
    pub(super) fn suggest_former(&mut self, key: &str, present: &[Text], name: &Text) -> &mut Self {
        let names: Vec<_> = present.iter().chain([name]).map(|it| it.as_str()).collect();
        self.suggest(&format!("{key} = {names:?}"))
    }

    /// Adds what the new interface tells users of `flag` to do instead.
    pub(super) fn advise<'a>(
        &mut self,
        flag: &Text,
        removed: impl IntoIterator<Item = &'a Removed>,
    ) -> &mut Self {
        self.notes
            .extend(removed.into_iter().find(|it| it.flag == *flag).map(|it| plain(&it.advice)));
        self
    }
}
