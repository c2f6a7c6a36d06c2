//! Estimates how many bytes a copy of a definition takes, so that readers can hold to a limit.

use super::{Entry, Enum, Group, History, OptionDef, Pass, Removed, Value};
use crate::source::{Spanned, Text};

impl OptionDef {
    pub fn size(&self) -> usize {
        let cpp = [&self.cpp.ty, &self.cpp.default, &self.cpp.flags, &self.rust_default]
            .into_iter()
            .flatten();
        let bounds = self.constraint.min.iter().chain(&self.constraint.max);
        size_of::<Self>()
            + self.help.len()
            + self.ty.scalar.name().len()
            + texts([&self.flag, &self.name].into_iter().chain(cpp))
            + values(self.default.iter().chain(bounds).chain(&self.constraint.one_of))
            + history(&self.history)
    }
}

impl Enum {
    pub fn size(&self) -> usize {
        let values = self.values.iter().map(|value| {
            let spelling = [&self.name].into_iter().chain(&self.cpp_type).chain(&value.cpp_value);
            texts(spelling.chain([&value.flag, &value.name]))
                + value.help.len()
                + history(&value.history)
        });
        self.help.len() + values.sum::<usize>() + removed(&self.removed_values)
    }
}

impl Group {
    pub fn size(&self) -> usize {
        let steps = self.pipelines.iter().flat_map(|pipeline| &pipeline.written);
        self.summary.len()
            + self.description.len()
            + self.entries().map(entry).chain(self.passes.iter().map(pass)).sum::<usize>()
            + texts(steps.map(|steps| &steps.text))
            + removed(&self.removed_passes)
    }
}

fn entry(entry: &Entry) -> usize {
    let examples = (entry.examples.iter())
        .flat_map(|example| example.options.iter().chain(&example.expect).chain([&example.input]));
    entry.summary.len()
        + entry.description.len()
        + texts(entry.names().chain([&entry.flag]).chain(&entry.former_groups).chain(examples))
        + entry.options.iter().map(OptionDef::size).sum::<usize>()
        + history(&entry.history)
        + removed(&entry.options.removed)
}

/// What a pass holds beside its entry.
fn pass(pass: &Pass) -> usize {
    let cpp = pass.cpp.constructor.iter().chain(&pass.cpp.base);
    let statistics = pass
        .statistics
        .iter()
        .map(|counter| counter.help.len() + texts([&counter.flag, &counter.name]));
    size_of::<Pass>()
        + texts(cpp.chain(pass.cpp.dialects.iter().flatten()).chain(&pass.dialects))
        + texts(&pass.runs)
        + statistics.sum::<usize>()
}

fn history(history: &History) -> usize {
    texts(&history.former_flags) + history.deprecated.as_ref().map_or(0, String::len)
}

fn removed(all: &[Removed]) -> usize {
    all.iter().map(|removed| texts([&removed.flag]) + removed.advice.len()).sum()
}

fn texts<'a>(all: impl IntoIterator<Item = &'a Text>) -> usize {
    all.into_iter().map(|text| size_of::<Text>() + text.len()).sum()
}

fn values<'a>(all: impl Iterator<Item = &'a Spanned<Value>>) -> usize {
    let inside = |value: &Value| match value {
        Value::Text(text) => text.len(),
        Value::List(items) => values(items.as_slice().iter()),
        Value::Map(entries) => {
            entries.iter().map(|(key, value)| values([key, value].into_iter())).sum()
        }
        _ => 0,
    };
    all.map(|value| size_of_val(value) + inside(value)).sum()
}
