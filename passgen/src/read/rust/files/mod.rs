//! This module finds passgen's items in `.rs` files, with no compiler to expand or resolve
//! anything.

mod bodies;
mod gather;
mod manifest;
mod markers;
mod modules;
mod paths;

use std::collections::HashMap;
use std::path::PathBuf;

use proc_macro2::TokenStream;

use super::{Item, ItemId, World, conditions};
use crate::diagnostic::Diagnostics;
use crate::read::Input;
use crate::source::{FileId, Sources, Span};

/// The modules and items of all Rust inputs and includes, and of the crates that those name.
#[derive(Default)]
pub struct Crates {
    /// The cargo features that are on in inputs and includes. `None` stands for all.
    features: Option<Vec<String>>,
    roots: Vec<Root>,
    modules: Vec<Module>,
    /// The module of each file, by canonical path.
    loaded: HashMap<PathBuf, usize>,
    /// Each item, with the index of its module.
    items: Vec<(Item, usize)>,
    /// The root module of the crate that a name stands for in a crate, if its source was found.
    dependencies: HashMap<(usize, String), Option<usize>>,
    /// Why modules or definitions could not be read.
    gaps: Diagnostics,
}

/// [`Crates`], with the means to load more of them.
struct Loader<'a> {
    crates: &'a mut Crates,
    sources: &'a mut Sources,
}

/// A file that is an input, or that TOML includes.
#[derive(Clone)]
struct Root {
    input: Input,
    module: usize,
    /// For an include, the position of the document that stands for the file.
    document: Option<usize>,
}

struct Module {
    parent: Option<usize>,
    /// The root module of its crate.
    root: usize,
    /// The module's path, such as `crate::passes`. That of a dependency starts with its name.
    path: String,
    file: FileId,
    names: HashMap<String, Name>,
    /// The path of each `use …::*` in the module.
    globs: Vec<Vec<String>>,
}

/// What a name stands for in a module.
#[derive(Clone)]
enum Name {
    Module(usize),
    Item(ItemId),
    Constant(syn::Lit),
    Import {
        path: Vec<String>,
        is_public: bool,
    },
    /// A type that has none of passgen's attributes, or a constant that is no literal.
    Plain,
    /// Something behind a `cfg`.
    Conditional,
    /// Something whose fault has been reported.
    Broken,
}

impl Crates {
    pub fn new(features: Option<Vec<String>>) -> Self {
        Self { features, ..Self::default() }
    }

    /// Loads `input` and the modules that it declares. `document` is given for an include.
    pub fn add(&mut self, input: &Input, document: Option<usize>, sources: &mut Sources) {
        let module = Loader { crates: self, sources }.load(&input.path, "crate");
        self.roots.extend(module.map(|module| Root { input: input.clone(), module, document }));
    }

    /// Whether a `cfg` holds in `module`. A dependency is read with all its features.
    fn holds_in(&self, module: usize, predicate: TokenStream) -> Option<bool> {
        let is_own = self.modules[self.modules[module].root].path == "crate";
        conditions::holds(predicate, self.features.as_deref().filter(|_| is_own))
    }
}

impl World for Loader<'_> {
    fn item(&self, id: ItemId) -> Item {
        self.crates.items[id].0.clone()
    }

    fn place(&mut self, item: ItemId, span: proc_macro2::Span) -> Span {
        let (item, module) = &self.crates.items[item];
        // The end of the input has no place of its own.
        let span = if span.byte_range().is_empty() { item.span } else { span };
        Span::new(self.crates.modules[*module].file, span.byte_range())
    }

    fn find(&mut self, item: ItemId, path: &syn::Path) -> Result<ItemId, Option<String>> {
        match paths::resolve(self, self.crates.items[item].1, path)? {
            Name::Item(id) => Ok(id),
            Name::Module(_) => Err(Some("it is a module".to_owned())),
            _ => Err(Some("it is a constant".to_owned())),
        }
    }

    fn constant(&mut self, item: ItemId, path: &syn::Path) -> Option<syn::Lit> {
        match paths::resolve(self, self.crates.items[item].1, path) {
            Ok(Name::Constant(literal)) => Some(literal),
            _ => None,
        }
    }

    fn holds(&self, item: ItemId, predicate: TokenStream) -> Option<bool> {
        self.crates.holds_in(self.crates.items[item].1, predicate)
    }

    fn full_path(&mut self, item: ItemId, path: &syn::Path) -> Option<String> {
        Some(paths::full(self, self.crates.items[item].1, path))
    }
}
