//! This module finds passgen's items in `.rs` files, with no compiler to expand or resolve
//! anything.

mod items;
mod modules;
mod paths;

use std::collections::HashMap;
use std::path::Path;

use super::{Definition, Item, ItemId, Reader, World};
use crate::diagnostic::Diagnostics;
use crate::model::Model;
use crate::model::names;
use crate::read::Input;
use crate::source::{FileId, Sources, Span};

/// The modules and items of one input. The input file is the first module.
#[derive(Default)]
struct Crate {
    modules: Vec<Module>,
    /// Each item, with the index of its module.
    items: Vec<(Item, usize)>,
    /// The value of each constant that is a literal.
    constants: Vec<syn::Lit>,
}

struct Module {
    parent: Option<usize>,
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

/// Adds the definitions in `input`, and in the modules that it declares, to `model`.
pub fn read(
    input: &Input,
    model: &mut Model,
    sources: &mut Sources,
    diagnostics: &mut Diagnostics,
) {
    let (mut found, is_whole) = modules::load(&input.path, sources, diagnostics);
    model.incomplete |= !is_whole;
    let ids: Vec<_> = (0..found.items.len()).collect();
    let mut reader = Reader::new(&mut found, diagnostics);
    for &id in &ids {
        if let Some(Definition::Group(group)) = reader.read(id).as_deref() {
            model.compiled_prefixes.extend(group.c_prefix.clone());
            model
                .groups_without_c_api
                .extend(group.name.clone().filter(|_| group.c_prefix.is_none()));
        }
    }
    let name = input.group.clone().unwrap_or_else(|| group_name(&input.path));
    let has_rest = reader.group_the_rest(&name, ids.clone());
    model.groups_without_c_api.extend(has_rest.then(|| name.clone()));
    reader.lower_into(model);

    let path = input.path.display();
    if is_whole && ids.is_empty() {
        diagnostics.error_near(None, format!("`{path}` defines nothing for passgen")).help(
            "it looks for `#[pass]`, `#[pipeline]`, `PassOptions`, `OptionEnum` and `pass_group!`",
        );
    } else if is_whole && !has_rest && input.group.is_some() {
        diagnostics
            .error_near(None, format!("`{path}` has no pass for the group `{name}`"))
            .help("`NAME=` names the passes that are in no `pass_group!`: leave it out");
    }
}

/// Rewords the advice about places in `.rs` files for attributes.
pub fn respell(sources: &Sources, diagnostics: &mut Diagnostics) {
    let is_rust = |span: Span| {
        sources.get(span.file).path.extension().is_some_and(|extension| extension == "rs")
    };
    for diagnostic in
        diagnostics.iter_mut().filter(|diagnostic| diagnostic.span.is_some_and(is_rust))
    {
        diagnostic.help = diagnostic.help.as_deref().map(super::respelt);
    }
}

/// The default name of a group, from the file's name. For a name that says nothing, as in
/// `demo/src/lib.rs`, the nearest folder with a telling name is used.
fn group_name(path: &Path) -> String {
    let path = path.canonicalize().unwrap_or_default().with_extension("");
    let mut parts = path.iter().rev().map(|part| part.to_string_lossy());
    let name = parts.find(|part| !["lib", "main", "mod", "src"].contains(&&**part));
    names::pass_name(&name.unwrap_or_default())
}

impl World for Crate {
    fn item(&self, id: ItemId) -> Item {
        self.items[id].0.clone()
    }

    fn place(&mut self, item: ItemId, span: proc_macro2::Span) -> Span {
        let (item, module) = &self.items[item];
        // The end of the input has no place of its own.
        let span = if span.byte_range().is_empty() { item.span } else { span };
        Span::new(self.modules[*module].file, span.byte_range())
    }

    fn find(&mut self, item: ItemId, path: &syn::Path) -> Result<ItemId, Option<String>> {
        paths::find(self, self.items[item].1, path)
    }

    fn constant(&self, item: ItemId, path: &syn::Path) -> Option<syn::Lit> {
        paths::constant(self, self.items[item].1, path).cloned()
    }

    fn full_path(&self, item: ItemId, path: &syn::Path) -> Option<String> {
        Some(paths::full(self, self.items[item].1, path))
    }
}
