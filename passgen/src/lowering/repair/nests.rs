//! Where a pass must be nested to reach given operations, at one position of a run.

use super::Context;
use crate::check::pipeline::nesting;
use crate::lowering::trace::Census;
use crate::model::{Anchor, Entry};

pub type Nest = Vec<String>;

/// By a convention that MLIR and the compilers on it keep.
pub fn is_module(operation: &str) -> bool {
    operation.rsplit('.').next() == Some("module")
}

pub fn is_function(operation: &str) -> bool {
    operation.rsplit('.').next() == Some("func")
}

/// The nests under which `pass` would reach what stands in `holders`, when the IR has `census`. The
/// best comes first.
pub fn reaching(context: &Context, pass: &Entry, holders: &[String], census: &Census) -> Vec<Nest> {
    let exists = |name: &&String| census.contains_key(*name);
    let modules: Nest =
        holders.iter().take_while(|name| is_module(name)).take_while(exists).cloned().collect();
    let in_modules = |name: &str| [&modules[..], &[name.to_owned()]].concat();
    let parent = modules.last().map_or(context.root, String::as_str);
    let fits = |name: &str| !nesting::is_misplaced(context.model, name, parent);
    let mut nests = match &pass.anchor {
        Anchor::Operation(name) if name.value == context.root => vec![Nest::new()],
        Anchor::Operation(name) if !census.contains_key(&name.value) => Vec::new(),
        Anchor::Operation(name) => {
            let usual = nesting::path(context.model, pass).into_iter().map(str::to_owned).collect();
            match holders.iter().position(|holder| *holder == name.value) {
                Some(at) => vec![holders[..=at].to_vec()],
                None if fits(name) => vec![in_modules(name), usual],
                None => vec![usual],
            }
        }
        Anchor::Interface(_) => {
            let kinds: Vec<_> =
                census.keys().filter(|name| is_function(name) && fits(name)).collect();
            vec![in_modules(if let [only] = kinds[..] { only } else { "any" })]
        }
        // What is not judged is better left as it is.
        Anchor::Any | Anchor::Unknown if context.goal.within.is_some() => {
            vec![modules, Nest::new()]
        }
        Anchor::Any | Anchor::Unknown => vec![Nest::new(), modules],
    };
    nests.dedup();
    nests
}

/// Other nests for steps under `nest` that are to reach what stands in `holders`.
pub fn instead_of(nest: &[String], holders: &[String], census: &Census) -> Vec<Nest> {
    let outer: Vec<_> = holders.iter().take_while(|name| is_module(name)).cloned().collect();
    let functions = census.keys().filter(|name| is_function(name));
    let beside = functions.map(|name| [&outer[..], std::slice::from_ref(name)].concat());
    let within = [&outer[..], nest].concat();
    let shorter = (0..nest.len()).rev().map(|length| nest[..length].to_vec());
    let module = (!outer.is_empty()).then(|| outer.clone());
    let all = module.into_iter().chain(beside).chain([within]).chain(shorter);
    all.filter(|other| other != nest).collect()
}
