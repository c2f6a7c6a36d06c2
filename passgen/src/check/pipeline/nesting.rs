//! Where a pass goes in a pipeline that starts at a module.

use super::ANY;
use crate::model::{Anchor, Entry};
use crate::upstream::operations::Operation;

const ROOT: &str = "builtin.module";

/// The anchors between the module and `pass`, outermost first.
pub fn path(pass: &Entry) -> Vec<&str> {
    match &pass.anchor {
        Anchor::Operation(name) => path_to(name),
        Anchor::Interface(_) => vec![ANY],
        Anchor::Any => Vec::new(),
    }
}

fn path_to(operation: &str) -> Vec<&str> {
    let parent = Operation::named(operation).and_then(Operation::parent);
    parent.into_iter().chain([operation]).filter(|name| *name != ROOT).collect()
}

/// Whether `operation` is known never to stand directly in `parent`.
pub fn is_misplaced(operation: &str, parent: &str) -> bool {
    let known = Operation::named(operation).zip(Operation::named(parent));
    known.is_some_and(|(operation, parent)| !operation.stands_in(parent))
}

/// Says how `steps` that stand under `parent` come to run on each `operation`.
pub fn advice(steps: &str, operation: &str, parent: &str) -> String {
    let path = path_to(operation);
    let is_reached = |first: &&str| match Operation::named(first) {
        // A module may stand anywhere, but the one that a pass means is at the top.
        Some(known) if !known.is_function() => parent == ROOT,
        _ => !is_misplaced(first, parent),
    };
    let below = match path.split_first() {
        Some((first, rest)) if *first == parent && !rest.is_empty() => rest,
        Some((first, _)) if is_reached(first) => &path,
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
pub fn pipeline(pass: &Entry, options: &str) -> String {
    format!("{ROOT}({})", wrap(&path(pass), &call(pass, options)))
}

/// `pass` as one step of a pipeline.
pub fn call(pass: &Entry, options: &str) -> String {
    match options.trim() {
        "" => pass.flag.to_string(),
        options => format!("{}{{{options}}}", pass.flag),
    }
}
