//! This module finds passgen's items in `.rs` files, with no compiler to expand or resolve
//! anything.

mod gather;
mod items;
mod manifest;
mod modules;
mod paths;

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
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
    /// The value of each constant that is a literal.
    constants: Vec<syn::Lit>,
    /// The root module of the crate that a name stands for in a crate, if its source was found.
    dependencies: HashMap<(usize, String), Option<usize>>,
    /// The look-ups that `dependencies` could not answer yet.
    wanted: RefCell<BTreeSet<(usize, String)>>,
    /// Whether a module or a definition could not be read.
    has_gaps: bool,
}

/// A file that is an input, or that TOML includes.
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
    /// Whether its crate is read only because another names it.
    is_dependency: bool,
    /// The module's path, such as `crate::passes`.
    path: String,
    file: FileId,
    names: HashMap<String, Name>,
    /// The path of each `use …::*` in the module.
    globs: Vec<Vec<String>>,
}

/// What a name stands for in a module.
enum Name {
    Module(usize),
    Item(ItemId),
    /// A position among the crate's constants.
    Constant(usize),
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
    pub fn add(
        &mut self,
        input: &Input,
        document: Option<usize>,
        sources: &mut Sources,
        diagnostics: &mut Diagnostics,
    ) {
        let module = modules::load(self, &input.path, None, sources, diagnostics);
        self.roots.extend(module.map(|module| Root { input: input.clone(), module, document }));
    }

    /// The root module of the crate that is called `name` in `module`.
    fn dependency(&self, module: usize, name: &str) -> Option<usize> {
        let key = (self.modules[module].root, name.to_owned());
        let known = self.dependencies.get(&key).copied();
        if known.is_none() {
            self.wanted.borrow_mut().insert(key);
        }
        known.flatten()
    }

    /// Whether a `cfg` holds in `module`. A dependency is read with all its features.
    fn holds_in(&self, module: usize, predicate: TokenStream) -> Option<bool> {
        let features = self.features.as_deref().filter(|_| !self.modules[module].is_dependency);
        conditions::holds(predicate, features)
    }
}

/// Where a token is in its file.
#[cfg(feature = "cli")]
fn bytes(span: proc_macro2::Span) -> Range<usize> {
    span.byte_range()
}

/// The start of the file. To record places in a build script would slow down every macro of the
/// user's build, since they share `proc-macro2`.
#[cfg(not(feature = "cli"))]
fn bytes(_: proc_macro2::Span) -> Range<usize> {
    0..0
}

impl World for Crates {
    fn item(&self, id: ItemId) -> Item {
        self.items[id].0.clone()
    }

    fn place(&mut self, item: ItemId, span: proc_macro2::Span) -> Span {
        let (item, module) = &self.items[item];
        // The end of the input has no place of its own.
        let span = if bytes(span).is_empty() { item.span } else { span };
        Span::new(self.modules[*module].file, bytes(span))
    }

    fn find(&mut self, item: ItemId, path: &syn::Path) -> Result<ItemId, Option<String>> {
        paths::find(self, self.items[item].1, path)
    }

    fn constant(&self, item: ItemId, path: &syn::Path) -> Option<syn::Lit> {
        paths::constant(self, self.items[item].1, path).cloned()
    }

    fn holds(&self, item: ItemId, predicate: TokenStream) -> Option<bool> {
        self.holds_in(self.items[item].1, predicate)
    }

    fn full_path(&self, item: ItemId, path: &syn::Path) -> Option<String> {
        Some(paths::full(self, self.items[item].1, path))
    }
}
