//! This module resolves a Rust path through modules and imports.

use std::collections::HashMap;

use quote::ToTokens;
use syn::Path;

use super::{Crates, Name};
use crate::limits::NESTING;
use crate::read::rust::{ItemId, types};

/// What a path names. The error holds the reason, or `None` if the reason has been reported.
type Found = Result<Target, Option<String>>;

#[derive(Clone, Copy)]
enum Target {
    Module(usize),
    Item(ItemId),
    Constant(usize),
}

struct Search<'a> {
    found: &'a Crates,
    /// The look-ups so far. `None` marks a missing name or a look-up in progress, which ends cycles
    /// of globs.
    seen: HashMap<(usize, &'a str), Option<Found>>,
    depth: usize,
}

pub fn find(found: &Crates, module: usize, path: &Path) -> Result<ItemId, Option<String>> {
    let path = segments(path);
    match (Search { found, seen: HashMap::new(), depth: 0 }).path(module, &path)? {
        Target::Item(id) => Ok(id),
        Target::Module(_) => Err(Some("it is a module".to_owned())),
        Target::Constant(_) => Err(Some("it is a constant".to_owned())),
    }
}

pub fn constant<'a>(found: &'a Crates, module: usize, path: &Path) -> Option<&'a syn::Lit> {
    match (Search { found, seen: HashMap::new(), depth: 0 }).path(module, &segments(path)) {
        Ok(Target::Constant(position)) => found.constants.get(position),
        _ => None,
    }
}

impl<'a> Search<'a> {
    fn path(&mut self, from: usize, path: &'a [String]) -> Found {
        let mut target = Target::Module(from);
        for (position, segment) in path.iter().enumerate() {
            let Target::Module(module) = target else {
                return Err(Some("it is an associated type, which only the compiler knows".into()));
            };
            let outside = |what: &str| {
                Some(format!("{what}, and only the input file and its modules are read"))
            };
            target = match segment.as_str() {
                "crate" => Target::Module(self.found.modules[module].root),
                "self" => target,
                "super" => Target::Module(
                    self.found.modules[module].parent.ok_or_else(|| outside("it is in `super`"))?,
                ),
                name if let Some(found) = self.name(module, name) => found?,
                name if position == 0
                    && let Some(root) = self.found.dependency(module, name) =>
                {
                    Target::Module(root)
                }
                name if position == 0 && path.len() > 1 => {
                    return Err(Some(format!(
                        "it is in the crate `{name}`, which is neither an input nor a dependency with a `path`"
                    )));
                }
                name => {
                    let module = &self.found.modules[module].path;
                    return Err(outside(&format!("`{module}` declares no `{name}`")));
                }
            };
        }
        Ok(target)
    }

    fn name(&mut self, module: usize, name: &'a str) -> Option<Found> {
        if let Some(found) = self.seen.get(&(module, name)) {
            return found.clone();
        }
        let refuse = |reason: &str| Some(Err(Some(reason.to_owned())));
        if self.depth == NESTING.most {
            return refuse(&NESTING.message());
        }
        self.seen.insert((module, name), None);
        self.depth += 1;
        let declared = &self.found.modules[module];
        let found = match declared.names.get(name) {
            Some(Name::Module(id)) => Some(Ok(Target::Module(*id))),
            Some(Name::Item(id)) => Some(Ok(Target::Item(*id))),
            Some(Name::Constant(position)) => Some(Ok(Target::Constant(*position))),
            Some(Name::Import { path, .. }) => Some(self.path(module, path)),
            Some(Name::Plain) => refuse("it is an alias, or has none of passgen's attributes"),
            Some(Name::Conditional) => refuse("its import depends on a `cfg`"),
            Some(Name::Broken) => Some(Err(None)),
            None => declared.globs.iter().find_map(|glob| match self.path(module, glob) {
                Ok(Target::Module(other)) => self.name(other, name),
                _ => None,
            }),
        };
        self.depth -= 1;
        self.seen.insert((module, name), found.clone());
        found
    }
}

/// Spells `path` in full, from `crate` or from another crate. A public import counts as a type's
/// home.
pub fn full(found: &Crates, mut module: usize, path: &Path) -> String {
    let mut rest = segments(path);
    let mut is_local = false;
    for _ in 0..NESTING.most {
        let (declared, Some(first)) = (&found.modules[module], rest.first()) else { break };
        match (first.as_str(), declared.names.get(first), declared.parent) {
            ("self", ..) => drop(rest.remove(0)),
            ("super", _, Some(parent)) => {
                rest.remove(0);
                module = parent;
            }
            (_, Some(Name::Import { path, is_public: false }), _)
                if path.first() != Some(first) =>
            {
                rest.splice(..1, path.iter().cloned());
            }
            (name, ..) => {
                let mut search = Search { found, seen: HashMap::new(), depth: 0 };
                is_local = search.name(module, name).is_some();
                break;
            }
        }
    }
    if let Some(first) = rest.first_mut().filter(|first| *first == "crate") {
        first.clone_from(&found.modules[found.modules[module].root].path);
    }
    let home = is_local.then(|| found.modules[module].path.clone());
    let generics =
        path.segments.last().map(|segment| segment.arguments.to_token_stream().to_string());
    let segments: Vec<_> = home.into_iter().chain(rest).collect();
    segments.join("::") + &generics.unwrap_or_default().replace(' ', "")
}

fn segments(path: &Path) -> Vec<String> {
    path.segments.iter().map(|segment| types::name(&segment.ident)).collect()
}
