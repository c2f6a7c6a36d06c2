//! Applies the keys `allow` and `warn` of each definition to the texts that it consists of, which
//! is where its warnings point. An inner definition overrides the one around it.

use crate::diagnostic::{Levels, Policy};
use crate::model::{Entry, Enum, Group, Model, OptionDef, Pass, Pipeline};
use crate::source::{Span, Text};

pub fn apply(model: &Model, policy: &mut Policy) {
    for group in &model.groups {
        set(policy, &group.levels, || of_group(group));
        for pass in &group.passes {
            set(policy, &pass.levels, || of_pass(pass));
        }
        for pipeline in &group.pipelines {
            set(policy, &pipeline.levels, || of_pipeline(pipeline));
        }
    }
    for option in model.option_lists().flatten() {
        set(policy, &option.levels, || of_option(option));
    }
    for declared in &model.enums {
        set(policy, &declared.levels, || of_enum(declared));
    }
}

/// Gathers the places only for a definition that asks for a level, as few do.
fn set(policy: &mut Policy, levels: &Levels, places: impl FnOnce() -> Vec<Span>) {
    if *levels != Levels::default() {
        policy.set_within(levels, &places());
    }
}

fn of_group(group: &Group) -> Vec<Span> {
    let pipelines = group.pipelines.iter().flat_map(of_pipeline);
    spans(group.names()).chain(group.passes.iter().flat_map(of_pass)).chain(pipelines).collect()
}

fn of_pipeline(pipeline: &Pipeline) -> Vec<Span> {
    spans(pipeline.written.iter().map(|steps| &steps.text)).chain(of_entry(pipeline)).collect()
}

fn of_pass(pass: &Pass) -> Vec<Span> {
    let cpp = pass.cpp.constructor.iter().chain(&pass.cpp.base);
    let dialects = pass.dialects.iter().chain(pass.cpp.dialects.iter().flatten());
    let flags = pass.runs.iter().chain(&pass.runs_after);
    spans(cpp.chain(dialects).chain(flags)).chain(of_entry(pass)).collect()
}

fn of_entry(entry: &Entry) -> Vec<Span> {
    let anchor = entry.anchor.name();
    let examples = entry.examples.iter().flat_map(|example| &example.options);
    let texts = entry.flags().chain(entry.names()).chain(anchor).chain(examples);
    let texts = texts.chain(entry.rules.iter().map(|rule| &rule.holds.text));
    spans(texts).chain(entry.options.iter().flat_map(of_option)).collect()
}

fn of_option(option: &OptionDef) -> Vec<Span> {
    let cpp = [&option.cpp.ty, &option.cpp.default, &option.cpp.flags].into_iter().flatten();
    let default = option.default.as_ref().map(|default| default.span);
    spans(option.flags().chain([&option.name]).chain(cpp))
        .chain([option.ty.span])
        .chain(default)
        .collect()
}

fn of_enum(declared: &Enum) -> Vec<Span> {
    spans([&declared.name].into_iter().chain(&declared.cpp_type)).collect()
}

fn spans<'t>(texts: impl Iterator<Item = &'t Text>) -> impl Iterator<Item = Span> {
    texts.map(|text| text.span)
}
