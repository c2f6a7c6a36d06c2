//! Identifiers are interned here, so that each is stored once and compared as a number.

use std::ops::Index;
use std::sync::Arc;

use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name(u32);

/// Every [`Names`] starts with these, in the order of their constants.
const KNOWN: [&str; 7] = ["NAME", "PassBase", "Option", "ListOption", "Statistic", "Op", "Dialect"];

impl Name {
    pub const NAME: Self = Self(0);
    pub const PASS_BASE: Self = Self(1);
    pub const OPTION: Self = Self(2);
    pub const LIST_OPTION: Self = Self(3);
    pub const STATISTIC: Self = Self(4);
    pub const OP: Self = Self(5);
    pub const DIALECT: Self = Self(6);
}

#[derive(Debug)]
pub struct Names {
    texts: Vec<Arc<str>>,
    by_text: FxHashMap<Arc<str>, Name>,
}

impl Default for Names {
    fn default() -> Self {
        let mut names = Self { texts: Vec::new(), by_text: FxHashMap::default() };
        for text in KNOWN {
            names.intern(text);
        }
        names
    }
}

impl Names {
    pub fn intern(&mut self, text: &str) -> Name {
        self.by_text.get(text).copied().unwrap_or_else(|| {
            let name = Name(u32::try_from(self.texts.len()).unwrap_or(u32::MAX));
            let text = self.texts.push_mut(text.into());
            self.by_text.insert(Arc::clone(text), name);
            name
        })
    }
}

impl Index<Name> for Names {
    type Output = str;

    fn index(&self, name: Name) -> &str {
        &self.texts[name.0 as usize]
    }
}
