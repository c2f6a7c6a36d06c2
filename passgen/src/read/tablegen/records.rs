//! These records hold the passes of a TableGen file, field by field as `PassBase.td` declares them.
//!
//! The span of each text is where the user wrote it: the literal, quotes included, or the
//! expression that built it. A text that the user left to its default has the span of the
//! record that it belongs to.

use std::collections::HashSet;
use std::ops::Range;

use crate::diagnostic::Diagnostics;
use crate::model::{CppSpelling, Operation};
use crate::source::{Sources, Text};

/// The operations and dialects of every file that was read.
#[derive(Debug, Default)]
pub struct Ods {
    /// Whether the records of libraries count, and not only those of an input and the files beside it.
    pub takes_libraries: bool,
    /// The name and the bytes of each record, since many inputs include the same ones.
    pub seen: HashSet<(String, Range<usize>)>,
    pub dialects: Vec<CppSpelling>,
    pub operations: Vec<OperationRecord>,
}

/// A record derived from `Op`.
#[derive(Debug)]
pub struct OperationRecord {
    /// It has no parents yet.
    pub operation: Operation,
    pub spelling: CppSpelling,
    /// As `HasParent` or `ParentOneOf` spells them.
    pub parent_classes: Vec<String>,
}

/// A record derived from `PassBase`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PassRecord {
    pub name: Text,
    pub argument: Text,
    pub base_class: Text,
    pub summary: Text,
    pub description: Text,
    pub constructor: Text,
    pub dependent_dialects: Vec<Text>,
    pub options: Vec<OptionRecord>,
    pub statistics: Vec<StatisticRecord>,
}

impl PassRecord {
    /// Reports each text that would be generated with U+FFFD in the place of a byte.
    pub fn refuse_lost_bytes(&self, sources: &Sources, diagnostics: &mut Diagnostics) {
        if !sources.has_replaced_bytes() {
            return;
        }
        for text in self.texts().filter(|text| text.contains(char::REPLACEMENT_CHARACTER)) {
            diagnostics.error(text.span, "this text is not UTF-8").help("save the file as UTF-8");
        }
    }

    fn texts(&self) -> impl Iterator<Item = &Text> {
        let Self { name, argument, base_class, summary, description, constructor, .. } = self;
        let options = self.options.iter().flat_map(|option| {
            let OptionRecord { cpp_name, argument, ty, default, description, flags, .. } = option;
            [cpp_name, argument, ty, default, description, flags]
        });
        let statistics =
            self.statistics.iter().flat_map(|it| [&it.cpp_name, &it.name, &it.description]);
        let own = [name, argument, base_class, summary, description, constructor];
        own.into_iter().chain(&self.dependent_dialects).chain(options).chain(statistics)
    }
}

/// A record derived from `Option`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OptionRecord {
    pub cpp_name: Text,
    pub argument: Text,
    pub ty: Text,
    pub default: Text,
    pub description: Text,
    pub flags: Text,
    /// Whether the record derives from `ListOption`.
    pub is_list: bool,
}

/// A record derived from `Statistic`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StatisticRecord {
    pub cpp_name: Text,
    pub name: Text,
    pub description: Text,
}
