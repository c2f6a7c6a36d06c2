//! Where a pass goes in a pipeline that starts at a module.

use super::ANY;
use crate::check::Checked;
use crate::model::{Anchor, Callee, Entry, Model};
use crate::upstream::classes::Unnamed;
use crate::upstream::operations;

const ROOT: &str = "builtin.module";

/// The anchors between the module and `pass`, outermost first.
pub fn path<'a>(model: &'a Checked, pass: &'a Entry) -> Vec<&'a str> {
    match &pass.anchor {
        Anchor::Operation(name) => path_to(model, name),
        Anchor::Interface(_) => vec![ANY],
        // MLIR finds the operations by their class, so this needs no name.
        Anchor::Any if has_only_a_class(model, pass) => vec![ANY],
        Anchor::Any => Vec::new(),
    }
}

fn has_only_a_class(model: &Checked, entry: &Entry) -> bool {
    let Some(Callee::Pass(pass)) = model.find(&entry.flag).map(|found| found.callee) else {
        return false;
    };
    matches!(Unnamed::anchor_of(pass), Some(Unnamed::Class(_)))
}

fn path_to<'a>(model: &'a Model, operation: &'a str) -> Vec<&'a str> {
    let (mut path, mut next) = (Vec::new(), Some(operation));
    while let Some(name) = next.filter(|name| *name != ROOT && !path.contains(name)) {
        path.insert(0, name);
        let parents = operations::named(model, name).map(|known| &known.parents);
        let parents = parents.filter(|parents| parents.iter().all(|parent| parent != ROOT));
        next = parents.into_iter().flatten().map(String::as_str).find(|parent| *parent != name);
    }
    path
}

/// Whether `operation` is known never to stand directly in `parent`.
pub fn is_misplaced(model: &Model, operation: &str, parent: &str) -> bool {
    let known = operations::named(model, operation).zip(operations::named(model, parent));
    known.is_some_and(|(operation, parent)| !operation.stands_in(parent))
}

/// Says how `steps` that stand under `parent` come to run on each `operation`.
pub fn advice(model: &Model, steps: &str, operation: &str, parent: &str) -> String {
    let path = path_to(model, operation);
    let is_reached = |first: &&str| match operations::named(model, first) {
        // A module may stand anywhere, but the one that a pass means is at the top.
        Some(known)
            if !known.is_function && !known.parents.iter().any(|holder| holder == parent) =>
        {
            parent == ROOT
        }
        _ => !is_misplaced(model, first, parent),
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

/// `pass` as one step of a pipeline.
pub fn call(pass: &Entry, options: &str) -> String {
    match options.trim() {
        "" => pass.flag.to_string(),
        options => format!("{}{{{options}}}", pass.flag),
    }
}
