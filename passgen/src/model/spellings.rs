//! Maps the dialects and anchors that a project declares to their C++ classes, and back.

use std::collections::HashMap;
use std::ops::Deref;

use crate::source::Text;

/// The C++ class of a dialect, operation or interface.
#[derive(Clone, Debug, PartialEq)]
pub struct CppSpelling {
    pub name: Text,
    pub class: Text,
}

/// In declared order. Where two have the same name or class, a look-up finds the first.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CppSpellings {
    list: Vec<CppSpelling>,
    by_name: HashMap<String, usize>,
    by_class: HashMap<String, usize>,
}

impl CppSpellings {
    pub fn class(&self, name: &str) -> Option<&str> {
        Some(&self.list[*self.by_name.get(name)?].class)
    }

    pub fn name(&self, class: &str) -> Option<&str> {
        Some(&self.list[*self.by_class.get(class)?].name)
    }
}

impl Extend<CppSpelling> for CppSpellings {
    fn extend<T: IntoIterator<Item = CppSpelling>>(&mut self, spellings: T) {
        for spelling in spellings {
            self.by_name.entry(spelling.name.value.clone()).or_insert(self.list.len());
            self.by_class.entry(spelling.class.value.clone()).or_insert(self.list.len());
            self.list.push(spelling);
        }
    }
}

impl Deref for CppSpellings {
    type Target = [CppSpelling];

    fn deref(&self) -> &[CppSpelling] {
        &self.list
    }
}
