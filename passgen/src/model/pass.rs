//! A pass, which is an [`Entry`] that transforms IR itself.

use std::ops::{Deref, DerefMut};

use super::Entry;
use crate::source::Text;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pass {
    pub entry: Entry,
    /// The namespaces of the dialects that the pass may create.
    pub dialects: Vec<Text>,
    /// The flags of the passes and pipelines that it runs inside itself.
    pub runs: Vec<Text>,
    /// What follows from `runs`. The check fills this in.
    pub inherited: Inherited,
    /// The flags of the passes and pipelines that come before it, wherever both run.
    pub runs_after: Vec<Text>,
    /// The dialects and operations that it is there to lower.
    pub removes: Vec<Text>,
    pub statistics: Vec<Statistic>,
    pub cpp: PassCpp,
    /// The `Default` type of a `state` field in the generated struct of a pass written in Rust.
    pub rust_state: Option<Text>,
}

impl Pass {
    pub fn new(entry: Entry) -> Self {
        Self { entry, ..Self::default() }
    }

    /// The dialects that must be loaded before it runs: its own, then those that it inherits.
    pub fn all_dialects(&self) -> impl Iterator<Item = &Text> {
        self.dialects.iter().chain(&self.inherited.dialects)
    }
}

impl Deref for Pass {
    type Target = Entry;

    fn deref(&self) -> &Entry {
        &self.entry
    }
}

impl DerefMut for Pass {
    fn deref_mut(&mut self) -> &mut Entry {
        &mut self.entry
    }
}

/// What a pass reaches through [`Pass::runs`], at any depth. Each text has the span of the entry of
/// `runs` that leads to it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Inherited {
    /// The current flags of the passes.
    pub passes: Vec<Text>,
    /// Their dialects, apart from those that the pass lists itself.
    pub dialects: Vec<Text>,
}

/// The C++ fragments of a pass, kept as the user wrote them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PassCpp {
    /// A hand-written call that takes the place of the generated create functions.
    pub constructor: Option<Text>,
    /// The base class, in place of the one that follows from the anchor.
    pub base: Option<Text>,
    /// The dialect classes, in place of those that follow from `dialects`.
    pub dialects: Option<Vec<Text>>,
}

/// A counter of a pass.
#[derive(Clone, Debug, PartialEq)]
pub struct Statistic {
    /// The name in reports, which may be any text.
    pub flag: Text,
    /// The C++ member. A name that was derived has the span of the flag.
    pub name: Text,
    pub help: String,
}
