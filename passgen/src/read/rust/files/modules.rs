//! This module loads a Rust file and the modules that the file declares.

use std::path::{Path, PathBuf};

use proc_macro2::{Ident, TokenStream};
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::{Attribute, Expr, ExprLit, Item, ItemMod, Lit, UseTree, Visibility};

use super::{Loader, Module, Name, bodies, markers};
use crate::limits::{NESTING, RUST_NESTING};
use crate::read::rust::{Kind, nesting, types};
use crate::source::{FileId, Span, zero_byte_advice};

/// Where a module stands.
struct Site {
    parent: Option<usize>,
    path: String,
    /// The folders that may hold the files of submodules.
    folders: Vec<PathBuf>,
    /// The folder that a `#[path]` inside the module is relative to.
    base: PathBuf,
    /// The `cfg` on the module or on an enclosing module.
    condition: Option<Span>,
}

impl Loader<'_> {
    /// Loads the crate `name` from its root file, and returns its root module.
    pub(super) fn load(&mut self, path: &Path, name: &str) -> Option<usize> {
        let base = path.parent().unwrap_or(path).to_owned();
        // The file may or may not be a crate root, so look for its modules in both places.
        let folders = vec![path.with_extension(""), base.clone()];
        let site = Site { parent: None, path: name.to_owned(), folders, base, condition: None };
        self.file(path, None, &site)
    }

    fn file(&mut self, path: &Path, declared: Option<Span>, site: &Site) -> Option<usize> {
        let canonical = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if let Some(&module) = self.crates.loaded.get(&canonical) {
            return Some(module);
        }
        let file = self.sources.load(path, None).map_err(|error| {
            self.sources.add_watched(path);
            self.crates.gaps.cannot_read(path, declared, error);
        });
        let file = file.ok()?;
        let parsed = self.parse(file)?;
        self.crates.loaded.insert(canonical, self.crates.modules.len());
        Some(self.module(file, &parsed.attrs, &parsed.items, site))
    }

    fn parse(&mut self, file: FileId) -> Option<syn::File> {
        let (text, gaps) = (&self.sources.get(file).text, &mut self.crates.gaps);
        let place = |span: proc_macro2::Span| Span::new(file, span.byte_range());
        // As a comment, a script's `#!` line leaves the rest in its place.
        let script = text.strip_prefix("#!/").map(|rest| format!("// {rest}"));
        let tokens = script.as_ref().unwrap_or(text).parse::<TokenStream>().map_err(|error| {
            let unclosed = "look for a bracket, quote or comment that is not closed";
            gaps.error(place(error.span()), "this is not Rust")
                .help(zero_byte_advice(text).as_deref().unwrap_or(unclosed));
        });
        let tokens = bodies::emptied(tokens.ok()?, 0);
        if let Some(span) = nesting::excess(tokens.clone(), RUST_NESTING.most) {
            RUST_NESTING.report(place(span), gaps);
            return None;
        }
        let last = tokens.clone().into_iter().last();
        let parsed = syn::parse2(tokens).map_err(|error| {
            // The end of the input has no place of its own.
            let last = last.filter(|_| error.span().byte_range().is_empty());
            gaps.error(place(last.map_or(error.span(), |last| last.span())), error.to_string());
        });
        parsed.ok()
    }

    /// Adds a module that has these `inner` attributes and these `items`.
    fn module(&mut self, file: FileId, inner: &[Attribute], items: &[Item], site: &Site) -> usize {
        let id = self.crates.modules.len();
        let root = site.parent.map_or(id, |parent| self.crates.modules[parent].root);
        let (path, (names, globs)) = (site.path.clone(), Default::default());
        self.crates.modules.push(Module { parent: site.parent, root, path, file, names, globs });
        if self.is_left_out(id, inner) {
            return id;
        }
        let outer_condition = site.condition.or(self.condition(id, inner));

        let mut items: Vec<_> = items.iter().map(|item| (item, head(item))).collect();
        items.retain(|(_, (attributes, _))| !self.is_left_out(id, attributes));
        // Read the imports first, because an import may rename one of passgen's macros.
        items.sort_by_key(|(item, _)| !matches!(item, Item::Use(_)));
        for (item, (attributes, ident)) in items {
            let own_condition = self.condition(id, attributes);
            let condition = own_condition.or(outer_condition);
            let name = match item {
                Item::Use(import) => {
                    let is_public = !matches!(import.vis, Visibility::Inherited);
                    let meaning = |path| match own_condition {
                        Some(_) => Name::Conditional,
                        None => Name::Import { path, is_public },
                    };
                    self.crates.modules[id].import(&import.tree, Vec::new(), &meaning);
                    continue;
                }
                Item::Mod(inner) => {
                    self.submodule(id, inner, site, condition).map_or(Name::Broken, Name::Module)
                }
                _ if let Some(name) = self.definition(id, item, attributes, condition) => name,
                Item::Const(constant) if condition.is_none() => {
                    syn::parse2(constant.expr.to_token_stream()).map_or(Name::Plain, Name::Constant)
                }
                _ => Name::Plain,
            };
            self.crates.modules[id].names.extend(ident.map(|ident| (types::name(ident), name)));
        }
        id
    }

    fn place_in(&self, module: usize, span: proc_macro2::Span) -> Span {
        Span::new(self.crates.modules[module].file, span.byte_range())
    }

    /// Whether the predicate of a `cfg` or a `cfg_attr` holds.
    fn applies(&self, module: usize, attribute: &Attribute) -> Option<bool> {
        self.crates.holds_in(module, markers::arguments(&attribute.meta))
    }

    /// Whether `attributes` mark a test, or have a `cfg` that is known not to hold.
    fn is_left_out(&self, module: usize, attributes: &[Attribute]) -> bool {
        called("test", attributes).next().is_some()
            || called("cfg", attributes).any(|cfg| self.applies(module, cfg) == Some(false))
    }

    /// The place of a `cfg` among `attributes` that only the compiler can decide.
    fn condition(&self, module: usize, attributes: &[Attribute]) -> Option<Span> {
        let cfg = called("cfg", attributes).find(|cfg| self.applies(module, cfg).is_none())?;
        Some(self.place_in(module, cfg.path().span()))
    }

    fn submodule(
        &mut self,
        parent: usize,
        item: &ItemMod,
        outer: &Site,
        condition: Option<Span>,
    ) -> Option<usize> {
        let (name, span) = (types::name(&item.ident), self.place_in(parent, item.ident.span()));
        NESTING.admit(outer.path.split("::").count(), span, &mut self.crates.gaps)?;
        let site = |folder: &Path, base: &Path| Site {
            parent: Some(parent),
            path: format!("{}::{}", outer.path, item.ident),
            folders: vec![folder.to_owned()],
            base: base.to_owned(),
            condition,
        };
        let moved = called("path", &item.attrs).find_map(|attribute| {
            match &attribute.meta.require_name_value().ok()?.value {
                Expr::Lit(ExprLit { lit: Lit::Str(path), .. }) => {
                    Some(outer.base.join(path.value()))
                }
                _ => None,
            }
        });
        let folders: Vec<_> = outer.folders.iter().map(|folder| folder.join(&name)).collect();
        if let Some((_, items)) = &item.content {
            let existing = folders.iter().find(|folder| folder.is_dir());
            let folder = moved.as_ref().or(existing).unwrap_or(&folders[0]);
            return Some(self.module(span.file, &[], items, &site(folder, folder)));
        }
        if let Some(path) = moved {
            let folder = path.parent().unwrap_or(&path);
            return self.file(&path, Some(span), &site(folder, folder));
        }
        for folder in &folders {
            for path in [folder.with_extension("rs"), folder.join("mod.rs")] {
                if path.is_file() {
                    let site = site(folder, path.parent().unwrap_or(&path));
                    return self.file(&path, Some(span), &site);
                }
            }
        }
        // A module behind a `cfg` may be meant for another system, so its file may be missing.
        if condition.is_none() {
            (self.crates.gaps.error(span, format!("cannot find the file of the module `{name}`")))
                .help(format!("it would be `{name}.rs` or `{name}/mod.rs`"));
        }
        None
    }

    /// Records `item` if one of passgen's macros marks it.
    fn definition(
        &mut self,
        id: usize,
        item: &Item,
        attributes: &[Attribute],
        mut condition: Option<Span>,
    ) -> Option<Name> {
        let module = &self.crates.modules[id];
        let mut found = match item {
            Item::Macro(call) => {
                module.marked(&call.mac.path, call.mac.tokens.clone(), &[Kind::Group])
            }
            _ => attributes.iter().find_map(|attribute| module.marked_by(&attribute.meta)),
        };
        for cfg_attr in called("cfg_attr", attributes) {
            let applies = self.applies(id, cfg_attr);
            if found.is_none() && applies != Some(false) {
                found =
                    markers::applied_by(&cfg_attr.meta).find_map(|inner| module.marked_by(&inner));
                if found.is_some() && applies.is_none() {
                    condition.get_or_insert(self.place_in(id, cfg_attr.path().span()));
                }
            }
        }
        let Some(mut found) = found else {
            let span = self.place_in(id, markers::buried(item.to_token_stream())?);
            (self.crates.gaps.error(span, "cannot read a definition inside a function or a macro"))
                .help("only the compiler expands macros: write it directly in a module");
            return None;
        };
        if let Some(condition) = condition {
            let span = self.place_in(id, found.span);
            let message = "cannot tell from the source whether this definition is compiled";
            (self.crates.gaps.error(span, message))
                .related(condition, "it depends on this")
                .help("a definition can depend on cargo features, and on nothing else");
            return Some(Name::Broken);
        }
        found.tokens = item.to_token_stream();
        self.crates.items.push((found, id));
        Some(Name::Item(self.crates.items.len() - 1))
    }
}

impl Module {
    /// Adds the names that `tree` imports from `path`, each with the `meaning` of its whole path.
    fn import(
        &mut self,
        tree: &UseTree,
        mut path: Vec<String>,
        meaning: &impl Fn(Vec<String>) -> Name,
    ) {
        let (last, alias) = match tree {
            UseTree::Path(inner) => {
                path.push(types::name(&inner.ident));
                return self.import(&inner.tree, path, meaning);
            }
            UseTree::Group(group) => {
                return group
                    .items
                    .iter()
                    .for_each(|tree| self.import(tree, path.clone(), meaning));
            }
            UseTree::Glob(_) => return self.globs.push(path),
            UseTree::Name(plain) => (&plain.ident, None),
            UseTree::Rename(renamed) => (&renamed.ident, Some(types::name(&renamed.rename))),
        };
        if last != "self" || path.is_empty() {
            path.push(types::name(last));
        }
        let name = alias.or_else(|| path.last().cloned());
        self.names.extend(name.map(|name| (name, meaning(path))));
    }
}

fn called<'a>(name: &str, attributes: &'a [Attribute]) -> impl Iterator<Item = &'a Attribute> {
    attributes.iter().filter(move |attribute| types::last(attribute.path()) == name)
}

/// The attributes of `item`, and its name if a definition could refer to it.
fn head(item: &Item) -> (&[Attribute], Option<&Ident>) {
    match item {
        Item::Const(item) => (&item.attrs, Some(&item.ident)),
        Item::Enum(item) => (&item.attrs, Some(&item.ident)),
        Item::Mod(item) => (&item.attrs, Some(&item.ident)),
        Item::Struct(item) => (&item.attrs, Some(&item.ident)),
        Item::Type(item) => (&item.attrs, Some(&item.ident)),
        Item::Union(item) => (&item.attrs, Some(&item.ident)),
        Item::Fn(item) => (&item.attrs, None),
        Item::Impl(item) => (&item.attrs, None),
        Item::Macro(item) => (&item.attrs, None),
        Item::Static(item) => (&item.attrs, None),
        Item::Trait(item) => (&item.attrs, None),
        Item::Use(item) => (&item.attrs, None),
        _ => (&[], None),
    }
}
