//! A pass, which is an [`Entry`] that transforms IR itself.

use std::ops::{Deref, DerefMut};

use super::Entry;
use crate::source::Text;

#[derive(Clone, Debug, PartialEq)]
pub struct Pass {
    pub entry: Entry,
    /// The namespaces of the dialects that the pass may create.
    pub dialects: Vec<Text>,
    pub statistics: Vec<Statistic>,
    pub cpp: PassCpp,
    /// The `Default` type of a `state` field in the generated struct of a pass written in Rust.
    pub rust_state: Option<Text>,
}

impl Pass {
    pub fn new(entry: Entry) -> Self {
        let (dialects, statistics, cpp, rust_state) = Default::default();
        Self { entry, dialects, statistics, cpp, rust_state }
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
