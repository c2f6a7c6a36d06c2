//! This module resolves a Rust path through modules and imports.

use std::collections::HashMap;

use quote::ToTokens;
use syn::Path;

use super::{Loader, Module, Name, Root, manifest};
use crate::limits::NESTING;
use crate::read::rust::types;

/// The module, item or constant that a path names. The error holds the reason, or `None` if the
/// reason has been reported.
type Found = Result<Name, Option<String>>;

struct Search<'a, 'b> {
    loader: &'a mut Loader<'b>,
    /// The look-ups so far. `None` marks a missing name or a look-up in progress, which ends cycles
    /// of globs.
    seen: HashMap<(usize, String), Option<Found>>,
    depth: usize,
}

pub fn resolve(loader: &mut Loader, module: usize, path: &Path) -> Found {
    Search { loader, seen: HashMap::new(), depth: 0 }.path(module, &segments(path))
}

impl Search<'_, '_> {
    fn path(&mut self, from: usize, path: &[String]) -> Found {
        let mut target = Name::Module(from);
        for (position, segment) in path.iter().enumerate() {
            let Name::Module(module) = target else {
                return Err(Some("it is an associated type, which only the compiler knows".into()));
            };
            let outside = |what: &str| {
                Some(format!("{what}, and only the input file and its modules are read"))
            };
            let Module { root, parent, .. } = self.loader.crates.modules[module];
            target = match segment.as_str() {
                "crate" => Name::Module(root),
                "self" => target,
                "super" => Name::Module(parent.ok_or_else(|| outside("it is in `super`"))?),
                name if let Some(found) = self.name(module, name) => found?,
                name if position == 0
                    && let Some(other) = self.dependency(root, name) =>
                {
                    Name::Module(other)
                }
                name if position == 0 && path.len() > 1 => {
                    return Err(Some(format!(
                        "it is in the crate `{name}`, which is neither an input nor a dependency with a `path`"
                    )));
                }
                name => {
                    let module = &self.loader.crates.modules[module].path;
                    return Err(outside(&format!("`{module}` declares no `{name}`")));
                }
            };
        }
        Ok(target)
    }

    fn name(&mut self, module: usize, name: &str) -> Option<Found> {
        let key = (module, name.to_owned());
        if let Some(found) = self.seen.get(&key) {
            return found.clone();
        }
        let refuse = |reason: &str| Some(Err(Some(reason.to_owned())));
        if self.depth == NESTING.most {
            return refuse(&NESTING.message());
        }
        self.seen.insert(key.clone(), None);
        self.depth += 1;
        let declared = &self.loader.crates.modules[module];
        let found = match declared.names.get(name).cloned() {
            Some(Name::Import { path, .. }) => Some(self.path(module, &path)),
            Some(Name::Plain) => refuse("it is an alias, or has none of passgen's attributes"),
            Some(Name::Conditional) => refuse("its import depends on a `cfg`"),
            Some(Name::Broken) => Some(Err(None)),
            Some(target) => Some(Ok(target)),
            None => declared.globs.clone().iter().find_map(|glob| match self.path(module, glob) {
                Ok(Name::Module(other)) => self.name(other, name),
                _ => None,
            }),
        };
        self.depth -= 1;
        self.seen.insert(key, found.clone());
        found
    }

    /// The root module of the crate that the crate of `root` calls `name`. The first look-up loads it.
    fn dependency(&mut self, root: usize, name: &str) -> Option<usize> {
        let Loader { crates, sources } = &*self.loader;
        let key = (root, name.to_owned());
        if let Some(&known) = crates.dependencies.get(&key) {
            return known;
        }
        let is_called =
            |input: &&Root| manifest::crate_name(&input.input.path).as_deref() == Some(name);
        let found = match manifest::library(&sources.get(crates.modules[root].file).path, name) {
            Some(library) => self.loader.load(&library, name),
            None => crates.roots.iter().find(is_called).map(|input| input.module),
        };
        self.loader.crates.dependencies.insert(key, found);
        found
    }
}

/// Spells `path` in full, from `crate` or from another crate. A public import counts as a type's
/// home.
pub fn full(loader: &mut Loader, mut module: usize, path: &Path) -> String {
    let mut rest = segments(path);
    let mut is_local = false;
    for _ in 0..NESTING.most {
        let (declared, Some(first)) = (&loader.crates.modules[module], rest.first()) else { break };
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
                let mut search = Search { loader, seen: HashMap::new(), depth: 0 };
                is_local = search.name(module, name).is_some();
                break;
            }
        }
    }
    let modules = &loader.crates.modules;
    if let Some(first) = rest.first_mut().filter(|first| *first == "crate") {
        first.clone_from(&modules[modules[module].root].path);
    }
    let home = is_local.then(|| modules[module].path.clone());
    let generics =
        path.segments.last().map(|segment| segment.arguments.to_token_stream().to_string());
    let segments: Vec<_> = home.into_iter().chain(rest).collect();
    segments.join("::") + &generics.unwrap_or_default().replace(' ', "")
}

fn segments(path: &Path) -> Vec<String> {
    path.segments.iter().map(|segment| types::name(&segment.ident)).collect()
}
