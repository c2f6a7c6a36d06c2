//! Writes the package: a class for each enum, pass and pipeline, and the support package.

use std::collections::{BTreeMap, BTreeSet};

use super::option::PythonOption;
use super::syntax::{dictionary, docstring, string, strings};
use super::{names, steps};
use crate::check::pipeline::nesting;
use crate::check::{Checked, Origin};
use crate::model::{Anchor, Callee, Entry, Enum, Group, Implementation, Pipeline};
use crate::targets::writer::{Writer, emit, paragraphs};
use crate::targets::{Draft, NOTICE, facts};
use crate::upstream::passes;

/// What the package takes from the support package, unless a definition has the name.
const REEXPORTED: [&str; 5] = ["Nest", "Pipeline", "Step", "nest", "pipeline"];

/// The name and text of each file of the support package.
const SUPPORT: [(&str, &str); 15] = [
    ("__init__.py", include_str!("support/__init__.py")),
    ("declared.py", include_str!("support/declared.py")),
    ("deprecation.py", include_str!("support/deprecation.py")),
    ("enums.py", include_str!("support/enums.py")),
    ("expansion.py", include_str!("support/expansion.py")),
    ("hints.py", include_str!("support/hints.py")),
    ("item_types.py", include_str!("support/item_types.py")),
    ("nesting.py", include_str!("support/nesting.py")),
    ("option_text.py", include_str!("support/option_text.py")),
    ("options.py", include_str!("support/options.py")),
    ("pipeline_text.py", include_str!("support/pipeline_text.py")),
    ("pipeline_types.py", include_str!("support/pipeline_types.py")),
    ("pipelines.py", include_str!("support/pipelines.py")),
    ("quoting.py", include_str!("support/quoting.py")),
    ("steps.py", include_str!("support/steps.py")),
];

pub fn files(model: &Checked) -> Vec<Draft<'_>> {
    let mut files = vec![
        Draft::new("__init__.py".to_owned(), || package(model)),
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
    let flags = model.entries().flat_map(|(_, entry)| entry.flags());
    let mut public: BTreeSet<_> = enums.chain(flags.map(|flag| names::class(flag))).collect();
    out.blank();
    if model.enums.iter().any(|declared| !names::former_members(declared).is_empty()) {
        out.line("import typing as _typing\n");
    }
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
    for callee in model.groups.iter().flat_map(Group::callees) {
        own_class(&mut out, model, callee);
    }
    for (number, callee) in foreign_callees(model).enumerate() {
        let entry = callee.entry();
        let options: Vec<_> = PythonOption::all(model, entry).map(PythonOption::foreign).collect();
        head(&mut out, model, &format!("_Other{number}"), callee);
        out.indented(|out| {
            docstring(out, &["Defined elsewhere, and described here for `expand=True`."]);
            out.blank();
            // The names are not checked for collisions, and no caller writes them.
            for (number, option) in options.iter().enumerate() {
                let name = names::keyword(&option.option.flag);
                let is_taken = |other: &PythonOption| names::keyword(&other.option.flag) == name;
                let is_repeated = options[..number].iter().any(is_taken);
                let name = if is_repeated { format!("{name}__{number}") } else { name };
                out.list(format_args!("{name} = _s.option("), &option.arguments(), ")");
            }
            declared_steps(out, model, callee);
        });
    }
    out.finish().trim_end().to_owned() + "\n"
}

/// What the project's pipelines run, at any depth, that is known or MLIR's. MLIR's passes that hold
/// steps in an option count too, since text may name a pipeline there.
fn foreign_callees(model: &Checked) -> impl Iterator<Item = Callee<'_>> {
    let mut pending: Vec<&str> = model.pipelines().map(|(_, own)| own.flag.as_str()).collect();
    let known = model.defined().filter_map(|entry| model.find(&entry.flag)?.callee.as_pipeline());
    pending.extend(known.map(|pipeline| pipeline.flag.as_str()));
    if !pending.is_empty() {
        pending.extend(passes::flags().filter_map(passes::find).filter_map(|built_in| {
            let pass = &built_in.pass;
            let holds_steps = |option| passes::inner_pipeline(pass, option).is_some();
            pass.options.iter().any(holds_steps).then_some(pass.flag.as_str())
        }));
    }
    let mut reached = BTreeMap::new();
    while let Some(flag) = pending.pop() {
        if let Some(found) = model.find(flag)
            && reached.insert(flag, found).is_none()
        {
            let calls = found.callee.as_pipeline().into_iter().flat_map(Pipeline::calls);
            pending.extend(calls.map(|call| call.flag.as_str()));
        }
    }
    let foreign = reached.into_values().filter(|found| !matches!(found.origin, Origin::Own));
    foreign.map(|found| found.callee)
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

fn own_class(out: &mut Writer, model: &Checked, callee: Callee) {
    let entry = callee.entry();
    let name = names::class(&entry.flag);
    let options: Vec<_> = PythonOption::all(model, entry).collect();
    let flags = options.iter().flat_map(|option| option.option.flags());
    let keywords: BTreeSet<_> = flags.map(|flag| names::keyword(flag)).collect();
    head(out, model, &name, callee);
    out.indented(|out| {
        docstring(out, &[&docs(model, callee, names::keyword)]);
        out.blank();
        for option in &options {
            let (flag, history) = (&option.option.flag, &option.option.history);
            let keyword = names::keyword(flag);
            let annotation = option.annotation(|name| keywords.contains(name));
            let mut arguments = option.arguments();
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
        declared_steps(out, model, callee);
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
fn head(out: &mut Writer, model: &Checked, name: &str, callee: Callee) {
    let entry = callee.entry();
    let Entry { flag, history, options, .. } = entry;
    let mut facts = vec!["_s.Step".to_owned(), format!("flag={}", string(flag))];
    let path = nesting::path(model, entry);
    if entry.anchor != Anchor::Any || !path.is_empty() {
        facts.push(format!("under={}", strings(&path)));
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
    // Every MLIR has its own pipelines registered, so those need no steps.
    if callee.as_pipeline().is_some_and(|pipeline| pipeline.written.is_none())
        && passes::find(flag).is_none()
    {
        facts.push("is_built_by_code=True".to_owned());
    }
    gap(out);
    out.list(format_args!("class {name}("), &facts, "):");
}

fn declared_steps(out: &mut Writer, model: &Checked, callee: Callee) {
    if let Some(pipeline) = callee.as_pipeline().filter(|pipeline| pipeline.written.is_some()) {
        out.blank();
        steps::write(out, model, pipeline);
    }
}
