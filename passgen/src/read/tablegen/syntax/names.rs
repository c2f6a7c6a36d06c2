//! Identifiers are interned here, so that each is stored once and compared as a number.

use std::ops::Index;
use std::sync::Arc;

use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Name(u32);

/// Declares the names that the evaluator itself looks up. Every [`Names`] starts with them.
macro_rules! known {
    ($($constant:ident = $text:literal,)*) => {
        #[expect(non_camel_case_types, clippy::upper_case_acronyms, reason = "they only count")]
        enum Known { $($constant,)* }

        impl Name {
            $(pub const $constant: Self = Self(Known::$constant as u32);)*
        }

        const KNOWN: &[&str] = &[$($text,)*];
    };
}

known! {
    // The implicit argument of every class and multiclass.
    NAME = "NAME",
    // The classes of `PassBase.td`, then their fields.
    PASS_BASE = "PassBase",
    OPTION = "Option",
    LIST_OPTION = "ListOption",
    STATISTIC = "Statistic",
    ARGUMENT = "argument",
    BASE_CLASS = "baseClass",
    CONSTRUCTOR = "constructor",
    CPP_NAME = "cppName",
    DEFAULT_VALUE = "defaultValue",
    DEPENDENT_DIALECTS = "dependentDialects",
    DESCRIPTION = "description",
    FLAGS = "additionalOptFlags",
    OPTIONS = "options",
    OWN_NAME = "name",
    STATISTICS = "statistics",
    SUMMARY = "summary",
    TYPE = "type",
    // The classes of ODS, then their fields.
    OP = "Op",
    DIALECT = "Dialect",
    BASE_INTERFACES = "baseInterfaces",
    CPP_NAMESPACE = "cppNamespace",
    INTERFACE_NAME = "cppInterfaceName",
    OP_DIALECT = "opDialect",
    OP_NAME = "opName",
    TRAIT = "trait",
    TRAITS = "traits",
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
