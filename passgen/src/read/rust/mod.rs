//! This module reads Rust items with passgen's attributes into the same documents as TOML.
//!
//! A macro and the command line differ only in their [`World`].

mod arguments;
mod comments;
mod conditions;
mod enums;
mod fields;
#[cfg(feature = "build")]
pub mod files;
mod group;
mod nesting;
mod structs;
mod types;
mod values;

use std::collections::HashMap;
use std::mem;
use std::rc::Rc;

use proc_macro2::{Ident, TokenStream};
use syn::{DeriveInput, Path};

pub use arguments::split;
pub use conditions::conditional;
pub use fields::{Constant, Field, Role};
pub use group::Members;
pub use structs::hides_marker;

use super::document::{self, Data, Document, Fields, Node, Syntax, validate};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::limits::NESTING;
use crate::model::{Model, Value};
use crate::source::{Span, Text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Pass,
    Pipeline,
    Set,
    Enum,
    Group,
}

impl Kind {
    pub const ALL: [Self; 5] = [Self::Pass, Self::Pipeline, Self::Set, Self::Enum, Self::Group];

    /// The name of the macro that marks an item of this kind.
    pub fn name(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Pipeline => "pipeline",
            Self::Set => "PassOptions",
            Self::Enum => "OptionEnum",
            Self::Group => "pass_group",
        }
    }

    /// Whether pipeline text can name an item of this kind.
    pub fn is_entry(self) -> bool {
        matches!(self, Self::Pass | Self::Pipeline)
    }

    fn describe(self) -> &'static str {
        match self {
            Self::Pass => "a pass",
            Self::Pipeline => "a pipeline",
            Self::Set => "an option set",
            Self::Enum => "an option enum",
            Self::Group => "a group",
        }
    }
}

/// What one macro is given.
#[derive(Clone)]
pub struct Item {
    pub kind: Kind,
    /// The macro's name, where it is used.
    pub span: proc_macro2::Span,
    /// The arguments of `#[pass]` or `#[pipeline]`, or the body of `pass_group!`.
    pub arguments: TokenStream,
    /// The struct or enum.
    pub tokens: TokenStream,
}

impl Item {
    pub fn parse(&self) -> syn::Result<DeriveInput> {
        syn::parse2(self.tokens.clone())
    }
}

/// The position of an [`Item`] in its [`World`].
pub type ItemId = usize;

/// The items that can be read, and what their paths mean.
pub trait World {
    fn item(&self, id: ItemId) -> Item;

    /// The place of one of the tokens of `item`.
    fn place(&mut self, item: ItemId, span: proc_macro2::Span) -> Span;

    /// The item that `path` names inside `item`. The error holds the reason, or `None` if the
    /// reason is reported elsewhere.
    fn find(&mut self, item: ItemId, path: &Path) -> Result<ItemId, Option<String>>;

    /// `path` as any module of the crate can write it, if that is known.
    fn full_path(&mut self, _item: ItemId, _path: &Path) -> Option<String> {
        None
    }

    /// Whether the predicate of a `cfg` holds in `item`, if that is known.
    fn holds(&self, _item: ItemId, _predicate: TokenStream) -> Option<bool> {
        None
    }

    /// The value of the constant that `path` names in `item`, if that is known to be a literal.
    fn constant(&mut self, _item: ItemId, _path: &Path) -> Option<syn::Lit> {
        None
    }
}

/// What an item says beyond its keys.
pub enum Definition {
    Struct(Struct),
    Enum(enums::Enum),
    Group(Members),
}

/// A pass, a pipeline or an option set.
pub struct Struct {
    pub name: Ident,
    /// The flag of a pass or a pipeline, if it has one.
    pub flag: Option<String>,
    pub fields: Vec<Field>,
    /// The struct of each pass and pipeline in a pipeline's `uses`, after its flag.
    pub uses: Vec<(String, Path)>,
    table: Node,
}

type Entries = Vec<(Text, Node)>;

pub struct Reader<'a> {
    world: &'a mut dyn World,
    diagnostics: &'a mut Diagnostics,
    /// The stack of items being read. Each item is needed by the item before it.
    reading: Vec<ItemId>,
    read: HashMap<ItemId, Option<Rc<Definition>>>,
    /// The documents read so far. Each document follows the documents that it needs.
    documents: Vec<Node>,
    /// The user's own types, which are declared on the fields that use them.
    custom_types: Vec<types::Custom>,
    /// The passes that a group has taken.
    grouped: Vec<ItemId>,
    incomplete: bool,
}

impl<'a> Reader<'a> {
    pub fn new(world: &'a mut dyn World, diagnostics: &'a mut Diagnostics) -> Self {
        let (reading, read, documents, custom_types, grouped, incomplete) = Default::default();
        Self { world, diagnostics, reading, read, documents, custom_types, grouped, incomplete }
    }

    /// Reads an item and the items that it names. Each item is read only once.
    pub fn read(&mut self, id: ItemId) -> Option<Rc<Definition>> {
        if let Some(definition) = self.read.get(&id) {
            return definition.clone();
        }
        self.reading.push(id);
        let definition = self.definition(&self.world.item(id)).map(Rc::new);
        self.reading.pop();
        self.incomplete |= definition.is_none();
        self.read.insert(id, definition.clone());
        definition
    }

    /// The items that have been read, in the order of the world.
    pub fn items_read(&self) -> Vec<ItemId> {
        let mut items: Vec<_> = self.read.keys().copied().collect();
        items.sort_unstable();
        items
    }

    /// Adds all that was read to `model`.
    pub fn lower_into(mut self, model: &mut Model) {
        let documents = self.take_documents(model);
        document::lower(documents, model, self.diagnostics);
    }

    /// All that was read, to be lowered into `model`.
    fn take_documents(&mut self, model: &mut Model) -> Vec<Document> {
        for custom in mem::take(&mut self.custom_types) {
            self.declare("type", custom.name, custom.entries);
        }
        let roots = mem::take(&mut self.documents).into_iter();
        let roots = roots.filter_map(|root| validate(root, Syntax::Attributes, self.diagnostics));
        let documents = roots.map(|root| Document::alone(Fields::of(root), true));
        model.incomplete |= self.incomplete;
        documents.collect()
    }

    fn definition(&mut self, item: &Item) -> Option<Definition> {
        let excess = |tokens: &TokenStream| nesting::excess(tokens.clone(), NESTING.most);
        if let Some(span) = excess(&item.arguments).or_else(|| excess(&item.tokens)) {
            self.error(span, NESTING.message()).help(NESTING.advice);
            return None;
        }
        if item.kind == Kind::Group {
            return self.group(item).map(Definition::Group);
        }
        let input = item.parse().map_err(|error| self.syntax_error(&error)).ok()?;
        if let Some(bracket) = input.generics.lt_token {
            self.error(bracket.span, format!("{} cannot be generic", item.kind.describe()))
                .help("pipeline text could not say what its parameters are");
            return None;
        }
        match (item.kind, &input.data) {
            (Kind::Enum, syn::Data::Enum(data)) => {
                Some(Definition::Enum(self.enumeration(&input, data)))
            }
            (Kind::Pass | Kind::Pipeline | Kind::Set, syn::Data::Struct(data))
                if !matches!(data.fields, syn::Fields::Unnamed(_)) =>
            {
                Some(Definition::Struct(self.structure(item, &input, &data.fields)))
            }
            (kind, _) => {
                let shape =
                    if kind == Kind::Enum { "an enum" } else { "a struct with named fields" };
                self.error(input.ident.span(), format!("{} must be {shape}", kind.describe()));
                None
            }
        }
    }

    /// Reads the item that `path` names, which must be of the kind `wanted`. A pipeline may stand
    /// wherever a pass may.
    fn follow(&mut self, path: &Path, wanted: Kind) -> Option<(ItemId, Rc<Definition>)> {
        let name = types::last(path);
        let found = self.world.find(self.current(), path);
        let (message, help) = match found.map(|id| (id, self.world.item(id).kind)) {
            Ok((_, kind)) if kind != wanted && !(kind.is_entry() && wanted.is_entry()) => (
                format!("`{name}` is {}, not {}", kind.describe(), wanted.describe()),
                (kind == Kind::Set && wanted == Kind::Enum)
                    .then_some("to take all its options, write `#[option(flatten)]`"),
            ),
            Ok((id, _)) if self.reading.contains(&id) => (format!("`{name}` holds itself"), None),
            Ok(_) if self.reading.len() > NESTING.most => (NESTING.message(), Some(NESTING.advice)),
            Ok((id, _)) => return Some((id, self.read(id)?)),
            Err(Some(reason)) => (
                format!("cannot read `{name}` as {}: {reason}", wanted.describe()),
                (wanted == Kind::Enum).then_some(types::CUSTOM_HELP),
            ),
            Err(None) => {
                self.incomplete = true;
                return None;
            }
        };
        self.incomplete = true;
        self.error(name.span(), message).help = help.map(str::to_owned);
        None
    }

    /// Adds a document that holds only `[section.name]`.
    fn declare(&mut self, section: &str, name: Text, entries: Entries) {
        let span = name.span;
        let named = vec![(name, table(span, entries))];
        self.documents.push(table(span, vec![entry(section, table(span, named))]));
    }

    fn current(&self) -> ItemId {
        self.reading.last().copied().unwrap_or_default()
    }

    fn place(&mut self, span: proc_macro2::Span) -> Span {
        self.world.place(self.current(), span)
    }

    fn error(&mut self, span: proc_macro2::Span, message: impl Into<String>) -> &mut Diagnostic {
        let span = self.place(span);
        self.diagnostics.error(span, message)
    }

    fn syntax_error(&mut self, error: &syn::Error) {
        self.error(error.span(), error.to_string());
    }
}

fn table(span: Span, entries: Entries) -> Node {
    span.holding(Data::Table(entries))
}

fn text(span: Span, text: impl Into<String>) -> Node {
    span.holding(Data::Scalar(Value::Text(text.into())))
}

/// A key that is implied rather than written.
fn entry(key: &str, value: Node) -> (Text, Node) {
    (value.span.holding(key.to_owned()), value)
}

fn has(entries: &Entries, key: &str) -> bool {
    entries.iter().any(|(name, _)| name.value == key)
}

/// Adds `value` unless the key was written.
fn imply(entries: &mut Entries, key: &str, value: Node) {
    if !has(entries, key) {
        entries.push(entry(key, value));
    }
}

/// The string under `key`.
fn text_of(entries: &Entries, key: &str) -> Option<Text> {
    match entries.iter().find(|(name, _)| name.value == key)? {
        (_, Node { value: Data::Scalar(Value::Text(text)), span }) => {
            Some(span.holding(text.clone()))
        }
        _ => None,
    }
}

/// Stands for a value whose mistake has been reported.
fn reported(span: Span) -> Node {
    span.holding(Data::Null)
}
