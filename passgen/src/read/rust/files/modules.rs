//! This module loads a Rust file and the modules that the file declares.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

use super::items::{self, Attribute, Written};
use super::{Crate, Module, Name};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::limits::rust::{MODULES, USE};
use crate::read::rust::{Item, Kind};
use crate::read::size;
use crate::source::{FileId, Sources, Span, zero_byte_advice};

struct Loader<'a> {
    sources: &'a mut Sources,
    diagnostics: &'a mut Diagnostics,
    found: Crate,
    /// The module of each file, by canonical path.
    loaded: HashMap<PathBuf, usize>,
    is_whole: bool,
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

/// Loads the modules that can be read. Also returns whether all of them could.
pub fn load(path: &Path, sources: &mut Sources, diagnostics: &mut Diagnostics) -> (Crate, bool) {
    let (found, files) = Default::default();
    let mut loader = Loader { sources, diagnostics, found, loaded: files, is_whole: true };
    let base = path.parent().unwrap_or(path).to_owned();
    // The file may or may not be a crate root, so look for its modules in both places.
    let folders = vec![path.with_extension(""), base.clone()];
    let site =
        Site { parent: None, path: "crate".into(), depth: 0, folders, base, condition: None };
    loader.file(path, None, site);
    (loader.found, loader.is_whole)
}

impl Loader<'_> {
    fn error(&mut self, span: Option<Span>, message: String) -> &mut Diagnostic {
        self.is_whole = false;
        self.diagnostics.error_near(span, message)
    }

    fn file(&mut self, path: &Path, declared: Option<Span>, site: Site) -> Option<usize> {
        let canonical = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if let Some(&module) = self.loaded.get(&canonical) {
            return Some(module);
        }
        let file = self.sources.load(path, None).map_err(|error| {
            self.sources.add_unreadable(path);
            self.error(declared, format!("cannot read `{}`: {error}", path.display()));
        });
        let file = file.ok()?;
        if size::check(file, &self.sources.get(file).text, &size::RUST, self.diagnostics).is_none()
        {
            self.is_whole = false;
            return None;
        }
        let tokens = self.sources.get(file).text.parse::<TokenStream>().map_err(|error| {
            let help = zero_byte_advice(&self.sources.get(file).text);
            let unclosed = "look for a bracket, quote or comment that is not closed";
            self.error(Some(Span::new(file, error.span().byte_range())), "this is not Rust".into())
                .help(help.as_deref().unwrap_or(unclosed));
        });
        let tokens = tokens.ok()?;
        self.loaded.insert(canonical, self.found.modules.len());
        Some(self.module(file, tokens, site))
    }

    fn module(&mut self, file: FileId, tokens: TokenStream, mut site: Site) -> usize {
        let id = self.found.modules.len();
        let (names, globs) = Default::default();
        self.found.modules.push(Module {
            parent: site.parent,
            path: site.path.clone(),
            file,
            names,
            globs,
        });
        let (inner, mut items) = items::items(tokens);
        items.retain(|item| !inner.is_test() && !item.is_test());
        site.condition = site.condition.or(condition(file, &inner));

        // Read the imports first, because an import may rename one of passgen's macros.
        for item in items.iter().filter(|item| item.word(0).as_deref() == Some("use")) {
            self.import(id, item);
        }
        for item in &items {
            let site = Site { condition: condition(file, item).or(site.condition), ..site.clone() };
            let name = match item.word(0).as_deref() {
                Some("mod") => {
                    Some(self.submodule(id, item, &site).map_or(Name::Broken, Name::Module))
                }
                _ if let Some(name) = self.definition(id, item, site.condition) => Some(name),
                Some("struct" | "enum" | "union" | "type") => Some(Name::Plain),
                Some("const")
                    if site.condition.is_none()
                        && let Some(literal) = item.literal() =>
                {
                    self.found.constants.push(literal);
                    Some(Name::Constant(self.found.constants.len() - 1))
                }
                Some("const") => Some(Name::Plain),
                _ => None,
            };
            self.found.modules[id].names.extend(item.word(1).zip(name));
        }
        id
    }

    fn import(&mut self, id: usize, item: &Written) {
        let (file, mut imports) = (self.found.modules[id].file, Vec::new());
        if let Err(span) = items::imports(&item.body[1..], Vec::new(), 0, &mut imports) {
            let message = format!("{} nests at most {} deep", USE.name, USE.most);
            self.error(Some(Span::new(file, span.byte_range())), message).help(USE.advice);
        }
        let module = &mut self.found.modules[id];
        for (name, path) in imports {
            match (name.as_str(), condition(file, item)) {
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
        let span = Some(Span::new(file, item.body[1].span().byte_range()));
        if outer.depth == MODULES.most {
            self.error(span, format!("{} nest at most {} deep", MODULES.name, MODULES.most))
                .help(MODULES.advice);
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
        let place = |span: proc_macro2::Span| Span::new(file, span.byte_range());
        let is_call = item
            .body
            .iter()
            .any(|token| matches!(token, TokenTree::Punct(punct) if punct.as_char() == '!'));
        let call = Attribute::new(item.body.iter().cloned()).filter(|_| is_call);
        let mut found = call.and_then(|call| self.marked(module, &call, &[Kind::Group]));
        for attribute in &item.attributes {
            found = found.or_else(|| self.marked_by(module, attribute));
            if attribute.name == "cfg_attr" && found.is_none() {
                found = attribute.inner().skip(1).find_map(|inner| self.marked_by(module, &inner));
                condition = condition.or(found.as_ref().map(|_| place(attribute.name.span())));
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
                .help("one header and one manual serve every build: remove the condition");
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

fn condition(file: FileId, item: &Written) -> Option<Span> {
    item.attribute("cfg").map(|cfg| Span::new(file, cfg.name.span().byte_range()))
}

fn is_block(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace)
}
