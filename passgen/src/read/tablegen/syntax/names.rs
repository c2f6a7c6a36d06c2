//! Identifiers, stored once and compared as numbers.

use std::ops::Index;
use std::sync::Arc;

use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name(u32);

impl Name {
    /// The implicit argument of every class and multiclass.
    pub const NAME: Self = Self(0);
}

#[derive(Debug)]
pub struct Names {
    texts: Vec<Arc<str>>,
    by_text: FxHashMap<Arc<str>, Name>,
}

impl Default for Names {
    fn default() -> Self {
        let mut names = Self { texts: Vec::new(), by_text: FxHashMap::default() };
        names.intern("NAME");
        names
    }
}

impl Names {
    pub fn intern(&mut self, text: &str) -> Name {
        self.find(text).unwrap_or_else(|| {
            let name = Name(u32::try_from(self.texts.len()).unwrap_or(u32::MAX));
            let text = self.texts.push_mut(text.into());
            self.by_text.insert(Arc::clone(text), name);
            name
        })
    }

    pub fn find(&self, text: &str) -> Option<Name> {
        self.by_text.get(text).copied()
    }
}

impl Index<Name> for Names {
    type Output = str;

    fn index(&self, name: Name) -> &str {
        &self.texts[name.0 as usize]
    }
}
