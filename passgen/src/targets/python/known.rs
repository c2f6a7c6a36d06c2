//! Writes `_known.py`: what the package must know of definitions and operations that are not the
//! project's, so that it nests and expands as `passgen pipeline` does.

use std::collections::BTreeMap;

use super::emit::{head, methods};
use super::names;
use super::option::PythonOption;
use super::syntax::{constant, string, strings};
use crate::check::pipeline::nesting;
use crate::check::{Checked, Found, Origin};
use crate::model::{Pipeline, Value};
use crate::targets::NOTICE;
use crate::targets::writer::{Writer, emit};
use crate::upstream::{operations, passes};

pub fn module(model: &Checked) -> String {
    let mut out = Writer::new("    ");
    emit!(out, "# {NOTICE}");
    out.line("# ruff: noqa: E741, RUF100");
    out.line(
        "\"\"\"What is defined elsewhere, as far as nesting and `expand=True` need it.\"\"\"\n",
    );
    out.line("from . import _support as _s\n");
    out.block("_s.OPERATIONS.update({", "})", |out| {
        for name in nesting::operation_names(model) {
            operation(out, model, name);
        }
    });
    let open: Vec<_> = nesting::open_dialects(model).map(string).collect();
    if !open.is_empty() {
        out.list("_s.OPEN_DIALECTS.update([", &open, "])");
    }
    out.block("_s.ANCHORS.update({", "})", |out| {
        model.flags().filter_map(|flag| model.find(flag)).for_each(|found| anchor(out, found));
    });
    for (number, found) in callees(model).enumerate() {
        class(&mut out, model, &format!("_Other{number}"), found);
    }
    out.finish()
}

/// What a step calls `found`. That is its flag, unless it is private or a definition of the project
/// hides it.
pub fn key(model: &Checked, found: Found) -> String {
    let flag = &found.entry().flag;
    let is_hidden = model.find(flag).is_some_and(|first| first.origin != found.origin)
        || found.callee.is_private();
    if is_hidden { format!("{:?}:{flag}", found.origin) } else { flag.to_string() }
}

fn operation(out: &mut Writer, model: &Checked, name: &str) {
    let facts = operations::named(model, name).map_or("None".to_owned(), |known| {
        let traits = [known.is_function, known.is_symbol, known.is_symbol_table];
        let traits = traits.map(|holds| constant(&Value::Bool(holds))).join(", ");
        format!("_s.Operation({traits}, {})", strings(&known.parents))
    });
    emit!(out, "{}: {facts},", string(name));
}

fn anchor(out: &mut Writer, found: Found) {
    if let Some(name) = found.entry().anchor.name() {
        for flag in found.entry().flags() {
            emit!(out, "{}: {},", string(flag), string(name));
        }
    }
}

/// What is known or MLIR's, and changes in expansion or is a step of something that does.
fn callees(model: &Checked) -> impl Iterator<Item = Found<'_>> {
    let changes = |found: &Found| {
        let entry = found.entry();
        found.callee.as_pipeline().is_some()
            || !entry.rules.is_empty()
            || entry.options.iter().any(|option| {
                passes::inner_pipeline(entry, option).is_some()
                    || found.restated_default(option).is_some()
            })
    };
    let mut pending: Vec<_> =
        model.flags().filter_map(|flag| model.find(flag)).filter(changes).collect();
    let mut reached = BTreeMap::new();
    while let Some(found) = pending.pop() {
        if reached.insert((found.origin, found.entry().flag.as_str()), found).is_none() {
            let calls = model.with_steps(found).into_iter().flat_map(Pipeline::calls);
            pending.extend(calls.map(|call| model.callee(call)));
        }
    }
    reached.into_values().filter(|found| found.origin != Origin::Own || found.callee.is_private())
}

fn class(out: &mut Writer, model: &Checked, name: &str, found: Found) {
    let options: Vec<_> =
        PythonOption::all(model, found.entry()).map(PythonOption::foreign).collect();
    head(out, model, name, found);
    out.indented(|out| {
        // The names are not checked for collisions, and no caller writes them.
        for (number, option) in options.iter().enumerate() {
            let name = names::keyword(&option.option.flag);
            let is_taken = |other: &PythonOption| names::keyword(&other.option.flag) == name;
            let is_repeated = options[..number].iter().any(is_taken);
            let name = if is_repeated { format!("{name}__{number}") } else { name };
            out.list(format_args!("{name} = _s.option("), &option.arguments(found), ")");
        }
        let has_steps = model.with_steps(found).is_some();
        if options.is_empty() && !has_steps {
            out.line("pass");
        }
        methods(out, model, found);
    });
}
