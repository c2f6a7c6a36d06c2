//! Turns pass records into the model's own terms, without changing what they mean in C++.
//!
//! This cannot fail: C++ text that is not fully understood passes through as it was written.

mod directives;
mod enums;
mod group_name;
mod inputs;
mod ods;
mod options;
mod project;

use std::collections::HashSet;

use enums::TypeIndex;
pub use inputs::lower;

use super::{PassRecord, StatisticRecord};
use crate::cpp_text::{self, Code};
use crate::model::names::{options_type, pass_name};
use crate::model::{Anchor, Entry, Group, Model, Pass, PassCpp, Statistic, Summary};
use crate::read::prose::dedent;
use crate::source::{Sources, Text};
use crate::upstream::classes::Classes;

struct Lifter<'a> {
    sources: &'a Sources,
    model: &'a mut Model,
    types: TypeIndex,
    /// The Rust types of the group's passes, which no enum may be named after.
    reserved: HashSet<String>,
}

impl Lifter<'_> {
    /// Adds the group `name` to the model, with the enums that its options need.
    fn group(&mut self, name: Text, records: Vec<PassRecord>) {
        self.reserved =
            records.iter().map(|record| options_type(&pass_name(&record.argument))).collect();
        let passes = records.into_iter().map(|record| self.pass(record)).collect();
        self.model.groups.push(Group { passes, has_own_namespace: true, ..Group::new(name) });
    }

    fn pass(&mut self, record: PassRecord) -> Pass {
        let options = record.options.into_iter().map(|option| self.option(option, &record.name));
        let entry = Entry {
            options: options.collect::<Vec<_>>().into(),
            anchor: self.anchor(&record.base_class).unwrap_or(Anchor::Any),
            summary: Summary::new(record.summary.trim().to_owned(), true),
            description: description(&record.description),
            ..Entry::new(record.argument, record.name)
        };
        Pass {
            dialects: record
                .dependent_dialects
                .iter()
                .flat_map(|entry| self.dialects(entry))
                .collect(),
            statistics: record.statistics.into_iter().map(statistic).collect(),
            cpp: PassCpp {
                constructor: Some(record.constructor).filter(|call| !call.is_empty()),
                base: Some(record.base_class),
                dialects: Some(record.dependent_dialects).filter(|classes| !classes.is_empty()),
            },
            ..Pass::new(entry)
        }
    }

    fn anchor(&self, base: &Text) -> Option<Anchor> {
        let (template, class) = cpp_text::base_class(base)?;
        let known = Classes::of_anchors(self.model).name(class);
        let text = |name: &str| base.span.holding(name.to_owned());
        // An interface is named after its class. An operation's class does not tell its name.
        Some(match template {
            "OperationPass" => Anchor::Operation(text(known.filter(|name| name.contains('.'))?)),
            _ if let Some(name) = known.filter(|name| !name.contains('.')) => {
                Anchor::Interface(text(name))
            }
            _ => Anchor::Interface(text(cpp_text::last_name(&Code::new(class)?.path()?))),
        })
    }

    fn dialects(&self, entry: &Text) -> Vec<Text> {
        let known = Classes::of_dialects(self.model);
        let names = cpp_text::classes(entry).filter_map(|class| known.name(class));
        names.map(|name| entry.span.holding(name.to_owned())).collect()
    }
}

fn statistic(record: StatisticRecord) -> Statistic {
    let help = record.description.trim().to_owned();
    Statistic { flag: record.name, name: record.cpp_name, help }
}

/// Text that starts on the line of its `[{` tells nothing of how the rest is indented.
fn description(text: &str) -> String {
    match text.trim_end().split_once('\n') {
        Some((first, rest)) if !first.trim().is_empty() => {
            let is_paragraph = rest.lines().next().is_some_and(|line| line.trim().is_empty());
            format!(
                "{}\n{}{}",
                first.trim_start(),
                if is_paragraph { "\n" } else { "" },
                dedent(rest)
            )
        }
        _ => dedent(text),
    }
}
