//! Where a pass goes in a pipeline that starts at a module.

use std::collections::BTreeSet;

use super::ANY;
use crate::check::{Checked, anchors};
use crate::model::{Anchor, Callee, Entry, Model};
use crate::upstream::classes::{self, Classes, Unnamed};
use crate::upstream::operations;

pub const ROOT: &str = "builtin.module";

/// Stands in a path for the anchors that only the reader knows.
pub const UNKNOWN: &str = "YOUR_OPERATION";

/// The anchors between the module and `pass`, outermost first.
pub fn path<'a>(model: &'a Checked, pass: &'a Entry) -> Vec<&'a str> {
    match &pass.anchor {
        Anchor::Operation(name) => path_to(model, name),
        Anchor::Interface(_) => vec![ANY],
        // `any` would find the operation only if it stood directly in the module.
        Anchor::Any if has_only_a_class(model, pass) => vec![UNKNOWN],
        Anchor::Any | Anchor::Unknown => Vec::new(),
    }
}

/// Every name that a pipeline can be nested under.
pub fn operation_names(model: &Checked) -> BTreeSet<&str> {
    let mut names: BTreeSet<_> = Classes::of_anchors(model).names().collect();
    names.retain(|name| name.contains('.') && !anchors::is_unfit(model, name));
    for pass in model.defined() {
        if let Anchor::Operation(name) = &pass.anchor
            && (!anchors::is_unfit(model, name)
                || anchors::may_be_for_pliron(pass)
                || pass.is_from_tool)
        {
            names.insert(name);
        }
    }
    names.extend(model.tools().flat_map(|tool| tool.nests.keys()).map(String::as_str));
    names
}

/// The dialects that a tool has and whose operations nothing lists, so that any name may be one.
pub fn open_dialects(model: &Checked) -> impl Iterator<Item = &str> {
    let is_listed = |dialect: &str| {
        let prefix = format!("{dialect}.");
        classes::is_in_mlir_dialect(model, &prefix)
            || model.catalog.operations.keys().any(|name| name.starts_with(&prefix))
    };
    let dialects = model.tools().flat_map(|tool| &tool.dialects).map(String::as_str);
    dialects.filter(move |dialect| !is_listed(dialect))
}

pub fn is_in_open_dialect(model: &Checked, operation: &str) -> bool {
    operation.split_once('.').is_some_and(|(own, _)| open_dialects(model).any(|open| open == own))
}

/// Whether all that is known of the operation that `entry` runs on is its C++ class.
pub fn has_only_a_class(model: &Checked, entry: &Entry) -> bool {
    let Some(Callee::Pass(pass)) = model.find(&entry.flag).map(|found| found.callee) else {
        return false;
    };
    matches!(Unnamed::anchor_of(pass), Some(Unnamed::Class(_)))
}

fn path_to<'a>(model: &'a Checked, operation: &'a str) -> Vec<&'a str> {
    let (mut path, mut next) = (Vec::new(), Some(operation));
    while let Some(name) = next.filter(|name| *name != ROOT && !path.contains(name)) {
        path.insert(0, name);
        let parents: Vec<_> = match operations::named(model, name) {
            Some(known) => known.parents.iter().collect(),
            // A tool does not say what holds an operation, but its own pipelines lead there.
            None => model.tools().filter_map(|tool| tool.nests.get(name)).flatten().collect(),
        };
        let is_in_root = parents.iter().any(|parent| *parent == ROOT);
        next =
            parents.into_iter().map(String::as_str).find(|parent| !is_in_root && *parent != name);
    }
    path
}

/// The operations whose functions are of their own kind, and not the kind `function`.
pub fn holders_without<'a>(model: &'a Model, function: &'a str) -> impl Iterator<Item = &'a str> {
    let names = operations::isolated(model).map(|holder| holder.name.as_str());
    names.filter(move |holder| misses_functions(model, function, holder))
}

/// Whether a nest under the kind `function` passes by the functions that `holder` is there for. A
/// `func.func` may stand in a `gpu.module`, but no kernel is one.
fn misses_functions(model: &Model, function: &str, holder: &str) -> bool {
    operations::named(model, function)
        .is_some_and(|known| known.is_function && known.parents != [holder])
        && operations::own_function(model, holder).is_some()
}

/// Whether `operation` is known never to stand directly in `parent`.
pub fn is_misplaced(model: &Model, operation: &str, parent: &str) -> bool {
    let known = operations::named(model, operation).zip(operations::named(model, parent));
    known.is_some_and(|(operation, parent)| !operation.stands_in(parent))
}

/// Says how `steps` that stand under `parent` come to run on each `operation`.
pub fn advice(model: &Checked, steps: &str, operation: &str, parent: &str) -> String {
    let path = path_to(model, operation);
    let is_reached = |first: &&str| match operations::named(model, first) {
        // A module may stand anywhere, but the one that a pass means is at the top.
        Some(known)
            if !known.is_function && !known.parents.iter().any(|holder| holder == parent) =>
        {
            parent == ROOT
        }
        _ => !is_misplaced(model, first, parent) && !misses_functions(model, first, parent),
    };
    let below = match path.iter().position(|outer| *outer == parent) {
        Some(at) if at + 1 < path.len() => &path[at + 1..],
        _ if path.first().is_some_and(is_reached) => &path,
        _ => return format!("move it: `{ROOT}({})`", wrap(&path, steps)),
    };
    format!("nest it: `{}`", wrap(below, steps))
}

/// `steps` nested under `anchor`, or nothing if there are none, since MLIR refuses an empty nest.
pub fn nested(anchor: &str, steps: &str) -> String {
    if steps.is_empty() { String::new() } else { wrap(&[anchor], steps) }
}

fn wrap(path: &[&str], steps: &str) -> String {
    path.iter().rfold(steps.to_owned(), |inner, anchor| format!("{anchor}({inner})"))
}

/// The pipeline that runs only `pass`, with the option text `options`.
pub fn pipeline(model: &Checked, pass: &Entry, options: &str) -> String {
    format!("{ROOT}({})", wrap(&path(model, pass), &call(pass, options)))
}

/// The same for an example, which must run. Where the name of the operation is not known, MLIR finds
/// those that stand directly in the module by their class.
pub fn example(model: &Checked, pass: &Entry, options: &str) -> String {
    if has_only_a_class(model, pass) {
        return format!("{ROOT}({ANY}({}))", call(pass, options));
    }
    pipeline(model, pass, options)
}

/// `pass` as one step of a pipeline.
pub fn call(pass: &Entry, options: &str) -> String {
    match options.trim() {
        "" => pass.flag.to_string(),
        options => format!("{}{{{options}}}", pass.flag),
    }
}
