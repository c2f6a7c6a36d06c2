//! Writes the package: a class for each enum, pass and pipeline, and the support package.

use std::collections::BTreeSet;

use super::option::PythonOption;
use super::syntax::{dictionary, docstring, string, strings};
use super::{known, names, steps};
use crate::check::pipeline::nesting;
use crate::check::{Checked, Found};
use crate::model::{Callee, Entry, Enum, Implementation};
use crate::targets::writer::{Writer, emit, paragraphs};
use crate::targets::{Draft, NOTICE, facts};

/// What the package takes from the support package, unless a definition has the name.
const REEXPORTED: [&str; 7] =
    ["Nest", "Pipeline", "PlacedPass", "Step", "StepLike", "nest", "pipeline"];

/// The name and text of each file of the support package.
const SUPPORT: [(&str, &str); 21] = [
    ("__init__.py", include_str!("support/__init__.py")),
    ("declared.py", include_str!("support/declared.py")),
    ("deprecation.py", include_str!("support/deprecation.py")),
    ("editing.py", include_str!("support/editing.py")),
    ("enums.py", include_str!("support/enums.py")),
    ("expansion.py", include_str!("support/expansion.py")),
    ("guests.py", include_str!("support/guests.py")),
    ("hints.py", include_str!("support/hints.py")),
    ("item_types.py", include_str!("support/item_types.py")),
    ("nesting.py", include_str!("support/nesting.py")),
    ("operations.py", include_str!("support/operations.py")),
    ("option_text.py", include_str!("support/option_text.py")),
    ("options.py", include_str!("support/options.py")),
    ("pipeline_text.py", include_str!("support/pipeline_text.py")),
    ("pipeline_types.py", include_str!("support/pipeline_types.py")),
    ("pipelines.py", include_str!("support/pipelines.py")),
    ("placed.py", include_str!("support/placed.py")),
    ("placement.py", include_str!("support/placement.py")),
    ("quoting.py", include_str!("support/quoting.py")),
    ("slips.py", include_str!("support/slips.py")),
    ("steps.py", include_str!("support/steps.py")),
];

pub fn files(model: &Checked) -> Vec<Draft<'_>> {
    let mut files = vec![
        Draft::new("__init__.py".to_owned(), || package(model)),
        Draft::new("_known.py".to_owned(), || known::module(model)),
        Draft::new("py.typed".to_owned(), || format!("# {NOTICE}\n")),
    ];
    files.extend(SUPPORT.map(|(name, text)| {
        Draft::new(format!("_support/{name}"), move || format!("# {NOTICE}\n{text}"))
    }));
    files
}

fn package(model: &Checked) -> String {
    let mut out = Writer::new("    ");
    emit!(out, "# {NOTICE}");
    // An option may well be called `l`. `RUF100` would object where none is.
    out.line("# ruff: noqa: E741, E742, RUF100");
    out.line(
        "\"\"\"Passes and pipelines. `pipeline(...)` puts them together for a `PassManager`.\"\"\"",
    );
    let enums = model.enums.iter().map(|declared| names::enumeration(&declared.name));
    let flags = model.public().flat_map(|(_, entry)| entry.flags());
    let mut public: BTreeSet<_> = enums.chain(flags.map(|flag| names::class(flag))).collect();
    out.blank();
    if model.enums.iter().any(|declared| !names::former_members(declared).is_empty()) {
        out.line("import typing as _typing\n");
    }
    out.line("from . import _known as _known");
    if !public.is_empty() {
        out.line("from . import _support as _s");
    }
    let free: Vec<_> =
        REEXPORTED.into_iter().filter(|name| public.insert((*name).into())).collect();
    emit!(out, "from ._support import {}\n", free.join(", "));
    out.list("__all__ = [", &public.iter().map(|name| string(name)).collect::<Vec<_>>(), "]");

    for declared in &model.enums {
        enumeration(&mut out, declared);
    }
    for found in model.public().filter_map(|(_, entry)| model.find(&entry.flag)) {
        own_class(&mut out, model, found);
    }
    out.finish().trim_end().to_owned() + "\n"
}

/// Leaves the two empty lines that stand before a class.
fn gap(out: &mut Writer) {
    out.blank();
    out.line("");
}

fn enumeration(out: &mut Writer, declared: &Enum) {
    let (name, former) = (names::enumeration(&declared.name), names::former_members(declared));
    let values = || declared.values.iter();
    let former_names = former.iter().map(|(name, value)| (name.clone(), value.flag.as_str()));
    let former_flags = values().flat_map(|value| {
        value.history.former_flags.iter().map(|flag| (flag.to_string(), value.flag.as_str()))
    });
    let deprecated = values()
        .filter_map(|value| Some((value.flag.to_string(), value.history.deprecated.as_deref()?)));
    let removed = declared.removed_values.iter().map(|gone| (gone.flag.to_string(), &*gone.advice));
    let history = [
        ("former_names", dictionary(former_names)),
        ("former_flags", dictionary(former_flags)),
        ("deprecated", dictionary(deprecated)),
        ("removed", dictionary(removed)),
    ];
    let history = history.iter().filter(|(_, entries)| entries != "{}");
    let history: Vec<_> = history.map(|(key, entries)| format!("{key}={entries}")).collect();
    gap(out);
    if !history.is_empty() {
        out.list("@_s.history(", &history, ")");
    }
    emit!(out, "class {name}(_s.Enum):");
    out.indented(|out| {
        if !declared.help.trim().is_empty() {
            docstring(out, &[&declared.help]);
            out.blank();
        }
        for value in values() {
            emit!(out, "{} = {}", names::member(&value.name), string(&value.flag));
            docstring(out, &[&value.help]);
        }
        if !former.is_empty() {
            out.line("if _typing.TYPE_CHECKING:");
            for (former, value) in &former {
                emit!(out, "    {former} = {}", names::member(&value.name));
            }
        }
    });
}

fn own_class(out: &mut Writer, model: &Checked, found: Found) {
    let entry = found.entry();
    let name = names::class(&entry.flag);
    let options: Vec<_> = PythonOption::all(model, entry).collect();
    let flags = options.iter().flat_map(|option| option.option.flags());
    let keywords: BTreeSet<_> = flags.map(|flag| names::keyword(flag)).collect();
    head(out, model, &name, found);
    out.indented(|out| {
        docstring(out, &[&docs(model, found.callee, names::keyword)]);
        out.blank();
        for option in &options {
            let (flag, history) = (&option.option.flag, &option.option.history);
            let keyword = names::keyword(flag);
            let annotation = option.annotation(|name| keywords.contains(name));
            let mut arguments = option.arguments(found);
            let former = names::former_keywords(flag, &history.former_flags);
            if option.option.required && !former.is_empty() {
                // A type checker cannot be told that one of two names is required.
                arguments.push("default=_s.REQUIRED".to_owned());
            }
            out.list(format_args!("{keyword}: {annotation} = _s.option("), &arguments, ")");
            docstring(out, &[&option.option.help]);
            for former in former {
                emit!(out, "{former}: {annotation} = _s.former({})", string(&keyword));
            }
        }
        methods(out, model, found);
    });
    for former in names::former_classes(&entry.flag, &entry.history.former_flags) {
        gap(out);
        emit!(out, "class {former}({name}, _s.Former):");
        out.indented(|out| docstring(out, &[&format!("Deprecated: {}.", facts::renamed(&name))]));
    }
}

/// The docstring of `callee`, whose options get their names from `keyword`.
pub fn docs(model: &Checked, callee: Callee, keyword: fn(&str) -> String) -> String {
    let entry = callee.entry();
    let fallback = format!("The {} `{}`.", callee.noun(), entry.flag);
    let summary: &str = if entry.summary.trim().is_empty() { &fallback } else { &entry.summary };
    let deprecated = entry.history.deprecated.iter().map(|note| format!("Deprecated: {note}"));
    let options = PythonOption::all(model, entry).map(|PythonOption { option, .. }| {
        let about = format!("{} {}", option.help.trim(), facts::values(model, option));
        format!("\n    {}: {}", keyword(&option.flag), about.trim().replace('\n', "\n        "))
    });
    let options = options.collect::<String>();
    let options = if options.is_empty() { options } else { format!("Args:{options}") };
    paragraphs(&[summary, &entry.description, &deprecated.collect::<String>(), &options])
}

/// Writes the `class` line, whose keywords are the fields of the support package's `_Definition`.
pub fn head(out: &mut Writer, model: &Checked, name: &str, found: Found) {
    let (callee, entry) = (found.callee, found.entry());
    let Entry { flag, history, options, .. } = entry;
    let mut facts = vec!["_s.Step".to_owned(), format!("flag={}", string(flag))];
    let key = known::key(model, found);
    if key != flag.value {
        facts.push(format!("key={}", string(&key)));
    }
    if entry.anchor.name().is_some() {
        facts.push(format!("under={}", strings(&nesting::path(model, entry))));
    } else if nesting::has_only_a_class(model, entry) {
        facts.push("is_anchor_unknown=True".to_owned());
    }
    if !history.former_flags.is_empty() {
        facts.push(format!("former_flags={}", strings(&history.former_flags)));
    }
    facts.extend(history.deprecated.iter().map(|note| format!("deprecated={}", string(note))));
    if !options.removed.is_empty() {
        let removed =
            options.removed.iter().map(|gone| (names::keyword(&gone.flag), &*gone.advice));
        facts.push(format!("removed={}", dictionary(removed)));
    }
    if entry.implementation == Implementation::Rust {
        facts.push("is_in_rust=True".to_owned());
    }
    if callee.as_pipeline().is_some_and(|pipeline| pipeline.written.is_none())
        && !model.is_registered(entry)
    {
        facts.push("is_built_by_code=True".to_owned());
    }
    if let Some(pipeline) = callee.as_pipeline().filter(|found| !found.defaults_in_code.is_empty())
    {
        let options = pipeline.options_with_default_in_code();
        let reasons =
            options.map(|option| (option.flag.to_string(), pipeline.unknown_default(option)));
        facts.push(format!("defaults_in_code={}", dictionary(reasons)));
    }
    gap(out);
    out.list(format_args!("class {name}("), &facts, "):");
}

/// Writes what the class has of rules and of steps.
pub fn methods(out: &mut Writer, model: &Checked, found: Found) {
    if !found.entry().rules.is_empty() {
        out.blank();
        steps::write_rules(out, found.entry());
    }
    if let Some(pipeline) = model.with_steps(found) {
        out.blank();
        steps::write(out, model, pipeline);
    }
}
