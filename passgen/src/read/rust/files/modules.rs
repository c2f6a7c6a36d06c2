//! This module loads a Rust file and the modules that the file declares.

use std::path::{Path, PathBuf};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use super::items::{self, Attribute, Written};
use super::{Crates, Module, Name, bytes};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::limits::NESTING;
use crate::read::rust::{Item, Kind};
use crate::source::{FileId, Sources, Span, zero_byte_advice};

struct Loader<'a> {
    sources: &'a mut Sources,
    diagnostics: &'a mut Diagnostics,
    found: &'a mut Crates,
    /// The root module of the crate being loaded.
    root: usize,
    is_dependency: bool,
}

/// Where a module stands.
#[derive(Clone)]
struct Site {
    parent: Option<usize>,
    path: String,
    depth: usize,
    /// The folders that may hold the files of submodules.
    folders: Vec<PathBuf>,
    /// The folder that a `#[path]` inside the module is relative to.
    base: PathBuf,
    /// The `cfg` on the module or on an enclosing module.
    condition: Option<Span>,
}

/// Loads the crate whose root is `path`, and returns its root module. A `dependency` has a name.
pub fn load(
    found: &mut Crates,
    path: &Path,
    dependency: Option<&str>,
    sources: &mut Sources,
    diagnostics: &mut Diagnostics,
) -> Option<usize> {
    let root = found.modules.len();
    let mut loader =
        Loader { sources, diagnostics, found, root, is_dependency: dependency.is_some() };
    let base = path.parent().unwrap_or(path).to_owned();
    // The file may or may not be a crate root, so look for its modules in both places.
    let folders = vec![path.with_extension(""), base.clone()];
    let name = dependency.unwrap_or("crate").to_owned();
    loader.file(
        path,
        None,
        Site { parent: None, path: name, depth: 0, folders, base, condition: None },
    )
}

impl Loader<'_> {
    fn error(&mut self, span: Option<Span>, message: String) -> &mut Diagnostic {
        self.found.has_gaps = true;
        self.diagnostics.error_near(span, message)
    }

    fn file(&mut self, path: &Path, declared: Option<Span>, site: Site) -> Option<usize> {
        let canonical = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if let Some(&module) = self.found.loaded.get(&canonical) {
            return Some(module);
        }
        let file = self.sources.load(path, None).map_err(|error| {
            self.sources.add_unreadable(path);
            self.found.has_gaps = true;
            self.diagnostics.cannot_read(path, declared, error);
        });
        let file = file.ok()?;
        let tokens = self.sources.get(file).text.parse::<TokenStream>().map_err(|error| {
            let help = zero_byte_advice(&self.sources.get(file).text);
            let unclosed = "look for a bracket, quote or comment that is not closed";
            self.error(Some(Span::new(file, bytes(error.span()))), "this is not Rust".into())
                .help(help.as_deref().unwrap_or(unclosed));
        });
        let tokens = tokens.ok()?;
        self.found.loaded.insert(canonical, self.found.modules.len());
        Some(self.module(file, tokens, site))
    }

    fn module(&mut self, file: FileId, tokens: TokenStream, mut site: Site) -> usize {
        let id = self.found.modules.len();
        let (names, globs) = Default::default();
        self.found.modules.push(Module {
            parent: site.parent,
            root: self.root,
            is_dependency: self.is_dependency,
            path: site.path.clone(),
            file,
            names,
            globs,
        });
        let (inner, mut items) = items::items(tokens);
        items.retain(|item| !self.is_left_out(id, &inner) && !self.is_left_out(id, item));
        site.condition = site.condition.or(self.condition(id, &inner));

        // Read the imports first, because an import may rename one of passgen's macros.
        for item in items.iter().filter(|item| item.word(0).as_deref() == Some("use")) {
            self.import(id, item);
        }
        for item in &items {
            let site =
                Site { condition: self.condition(id, item).or(site.condition), ..site.clone() };
            let name = match item.word(0).as_deref() {
                Some("mod") => {
                    Some(self.submodule(id, item, &site).map_or(Name::Broken, Name::Module))
                }
                _ if let Some(name) = self.definition(id, item, site.condition) => Some(name),
                Some("const")
                    if site.condition.is_none()
                        && let Some(literal) = item.literal() =>
                {
                    self.found.constants.push(literal);
                    Some(Name::Constant(self.found.constants.len() - 1))
                }
                Some("const" | "struct" | "enum" | "union" | "type") => Some(Name::Plain),
                _ => None,
            };
            self.found.modules[id].names.extend(item.word(1).zip(name));
        }
        id
    }

    /// Each `cfg` on `item`, and whether it holds.
    fn conditions<'w>(
        &self,
        module: usize,
        item: &'w Written,
    ) -> impl Iterator<Item = (&'w Attribute, Option<bool>)> {
        let all = item.attributes.iter().filter(|attribute| attribute.name == "cfg");
        all.map(move |cfg| (cfg, self.found.holds_in(module, cfg.arguments.clone())))
    }

    /// Whether `item` is a test, or behind a `cfg` that is known not to hold.
    fn is_left_out(&self, module: usize, item: &Written) -> bool {
        item.attribute("test").is_some()
            || self.conditions(module, item).any(|(_, holds)| holds == Some(false))
    }

    /// The place of a `cfg` on `item` that only the compiler can decide.
    fn condition(&self, module: usize, item: &Written) -> Option<Span> {
        let (cfg, _) = self.conditions(module, item).find(|(_, holds)| holds.is_none())?;
        Some(Span::new(self.found.modules[module].file, bytes(cfg.name.span())))
    }

    fn import(&mut self, id: usize, item: &Written) {
        let (file, mut imports) = (self.found.modules[id].file, Vec::new());
        if let Err(span) = items::imports(&item.body[1..], Vec::new(), 0, &mut imports) {
            self.error(Some(Span::new(file, bytes(span))), NESTING.message()).help(NESTING.advice);
        }
        let condition = self.condition(id, item);
        let module = &mut self.found.modules[id];
        for (name, path) in imports {
            match (name.as_str(), condition) {
                ("*", _) => module.globs.push(path),
                (_, Some(_)) => drop(module.names.insert(name, Name::Conditional)),
                _ => drop(
                    module.names.insert(name, Name::Import { path, is_public: item.is_public }),
                ),
            }
        }
    }

    fn submodule(&mut self, parent: usize, item: &Written, outer: &Site) -> Option<usize> {
        let (file, name) = (self.found.modules[parent].file, item.word(1)?);
        let span = Some(Span::new(file, bytes(item.body[1].span())));
        if outer.depth == NESTING.most {
            self.error(span, NESTING.message()).help(NESTING.advice);
            return None;
        }
        let site = |folder: PathBuf, base: &Path| Site {
            parent: Some(parent),
            path: format!("{}::{}", outer.path, item.body[1]),
            depth: outer.depth + 1,
            folders: vec![folder],
            base: base.to_owned(),
            condition: outer.condition,
        };
        let moved = item.attribute("path").and_then(|attribute| {
            match attribute.arguments.clone().into_iter().next()? {
                TokenTree::Literal(path)
                    if let syn::Lit::Str(path) = syn::Lit::new(path.clone()) =>
                {
                    Some(outer.base.join(path.value()))
                }
                _ => None,
            }
        });
        let folders: Vec<_> = outer.folders.iter().map(|folder| folder.join(&name)).collect();
        if let Some(TokenTree::Group(body)) = item.body.get(2).filter(|token| is_block(token)) {
            let folder = moved
                .or_else(|| folders.iter().find(|folder| folder.is_dir()).cloned())
                .unwrap_or_else(|| folders[0].clone());
            return Some(self.module(file, body.stream(), site(folder.clone(), &folder)));
        }
        if let Some(path) = moved {
            let folder = path.parent().unwrap_or(&path);
            return self.file(&path, span, site(folder.to_owned(), folder));
        }
        for folder in folders {
            for path in [folder.with_extension("rs"), folder.join("mod.rs")] {
                if path.is_file() {
                    return self.file(&path, span, site(folder, path.parent().unwrap_or(&path)));
                }
            }
        }
        // A module behind a `cfg` may be meant for another system, so its file may be missing.
        if outer.condition.is_none() {
            self.error(span, format!("cannot find the file of the module `{name}`"))
                .help(format!("it would be `{name}.rs` or `{name}/mod.rs`"));
        }
        None
    }

    /// Records `item` if one of passgen's macros marks it.
    fn definition(
        &mut self,
        module: usize,
        item: &Written,
        mut condition: Option<Span>,
    ) -> Option<Name> {
        let file = self.found.modules[module].file;
        let place = |span: proc_macro2::Span| Span::new(file, bytes(span));
        let is_call = item
            .body
            .iter()
            .any(|token| matches!(token, TokenTree::Punct(punct) if punct.as_char() == '!'));
        let call = Attribute::new(item.body.iter().cloned()).filter(|_| is_call);
        let mut found = call.and_then(|call| self.marked(module, &call, &[Kind::Group]));
        for attribute in &item.attributes {
            found = found.or_else(|| self.marked_by(module, attribute));
            if attribute.name == "cfg_attr" && found.is_none() {
                let holds = self.found.holds_in(module, attribute.arguments.clone());
                let mut inner = attribute.inner().skip(1).filter(|_| holds != Some(false));
                found = inner.find_map(|inner| self.marked_by(module, &inner));
                let is_open = found.is_some() && holds.is_none();
                condition = condition.or(is_open.then(|| place(attribute.name.span())));
            }
        }
        let Some(mut found) = found else {
            let span = place(items::buried(&item.body)?);
            self.error(Some(span), "cannot read a definition inside a function or a macro".into())
                .help("only the compiler expands macros: write it directly in a module");
            return None;
        };
        if let Some(condition) = condition {
            let message = "cannot tell from the source whether this definition is compiled";
            self.error(Some(place(found.span)), message.into())
                .related(condition, "it depends on this")
                .help("a definition can depend on cargo features, and on nothing else");
            return Some(Name::Broken).filter(|_| found.kind != Kind::Group);
        }
        let name = (found.kind != Kind::Group).then(|| {
            found.tokens = item.tokens.clone();
            Name::Item(self.found.items.len())
        });
        self.found.items.push((found, module));
        name
    }

    fn marked_by(&self, module: usize, attribute: &Attribute) -> Option<Item> {
        if attribute.name == "derive" {
            attribute
                .inner()
                .find_map(|inner| self.marked(module, &inner, &[Kind::Set, Kind::Enum]))
        } else {
            self.marked(module, attribute, &[Kind::Pass, Kind::Pipeline])
        }
    }

    /// An item with no tokens yet, if `marker` is the macro of one of `kinds`.
    fn marked(&self, module: usize, marker: &Attribute, kinds: &[Kind]) -> Option<Item> {
        let written = marker.name.to_string();
        let name = match self.found.modules[module].names.get(&written) {
            Some(Name::Import { path, .. }) => path.last()?,
            _ => &written,
        };
        let kind = *kinds.iter().find(|kind| kind.name() == name)?;
        let (span, arguments) = (marker.name.span(), marker.arguments.clone());
        Some(Item { kind, span, arguments, tokens: TokenStream::new() })
    }
}

fn is_block(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace)
}
