//! This module reads an attribute's `key = value`, `key(…)` and `key` into the tables of the
//! schema.

use passgen_runtime::suggest;
use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::{Attribute, Lit, Meta, Path};

use super::enums::Enum;
use super::{Entries, Reader, table, types};
use crate::model::Value;
use crate::read::document::{Data, Node};
use crate::schema::{self, Kind, Table};
use crate::source::Text;

pub struct Argument {
    pub key: String,
    pub span: Span,
    is_quoted: bool,
    pub form: Form,
}

pub enum Form {
    Bare,
    Assigned(Vec<TokenTree>),
    Called(TokenStream),
}

/// The keys that an attribute takes: a table of the schema, with some keys removed or added.
#[derive(Clone, Copy)]
pub struct Keys {
    table: &'static Table,
    /// Keys that cannot be written, because the Rust item implies them.
    without: &'static [&'static str],
    /// Keys that only attributes have. The caller has already taken their arguments.
    with: &'static [&'static str],
}

impl Keys {
    /// The keys of the table that `path` leads to in a TOML file.
    pub fn at(path: &[&str]) -> Self {
        let inner = |table: &'static Table, name: &&str| {
            let mut kind = table.keys.iter().find(|key| key.name == *name)?.kind;
            while let Kind::List(inner) | Kind::Named(inner) = kind {
                kind = *inner;
            }
            if let Kind::Table(table) = kind { Some(table) } else { None }
        };
        Self::of(path.iter().try_fold(&schema::FILE, inner).expect("a path of the schema"))
    }

    fn of(table: &'static Table) -> Self {
        Self { table, without: &[], with: &[] }
    }

    pub fn without(self, without: &'static [&'static str]) -> Self {
        Self { without, ..self }
    }

    pub fn with(self, with: &'static [&'static str]) -> Self {
        Self { with, ..self }
    }
}

/// The parts between commas, without the invisible groups that `macro_rules!` leaves.
pub fn split(tokens: TokenStream) -> Vec<Vec<TokenTree>> {
    fn add(parts: &mut Vec<Vec<TokenTree>>, part: &mut Vec<TokenTree>, tokens: TokenStream) {
        for token in tokens {
            match token {
                TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
                    add(parts, part, group.stream());
                }
                TokenTree::Punct(punct) if punct.as_char() == ',' && !part.is_empty() => {
                    parts.push(std::mem::take(part));
                }
                token => part.push(token),
            }
        }
    }
    let (mut parts, mut last) = Default::default();
    add(&mut parts, &mut last, tokens);
    parts.extend(Some(last).filter(|last| !last.is_empty()));
    parts
}

impl Reader<'_> {
    pub(super) fn arguments(&mut self, tokens: TokenStream) -> Vec<Argument> {
        split(tokens).iter().filter_map(|part| self.argument(part)).collect()
    }

    /// The span of the first attribute called `name`, and the arguments of all such attributes.
    pub(super) fn attribute(
        &mut self,
        attributes: &[Attribute],
        name: &str,
    ) -> (Option<Span>, Vec<Argument>) {
        let (mut first, mut arguments) = (None, Vec::new());
        for attribute in attributes.iter().filter(|attribute| attribute.path().is_ident(name)) {
            first.get_or_insert(types::last(attribute.path()).span());
            match &attribute.meta {
                Meta::Path(_) => {}
                Meta::List(list) => arguments.extend(self.arguments(list.tokens.clone())),
                Meta::NameValue(pair) => {
                    self.error(pair.eq_token.span, format!("expected `#[{name}(key = value)]`"));
                }
            }
        }
        (first, arguments)
    }

    fn argument(&mut self, tokens: &[TokenTree]) -> Option<Argument> {
        let (first, rest) = tokens.split_first()?;
        let (key, is_quoted) = match first {
            TokenTree::Ident(ident) => (ident.unraw().to_string(), false),
            TokenTree::Literal(literal)
                if let (Lit::Str(key), false) = (Lit::new(literal.clone()), rest.is_empty()) =>
            {
                (key.value(), true)
            }
            _ => {
                self.error(first.span(), "expected a key").help("write `key = value` or `key(…)`");
                return None;
            }
        };
        let form = match rest {
            [] => Form::Bare,
            [TokenTree::Group(group)] if group.delimiter() == Delimiter::Parenthesis => {
                Form::Called(group.stream())
            }
            [TokenTree::Punct(punct), value @ ..]
                if punct.as_char() == '=' && !value.is_empty() =>
            {
                Form::Assigned(value.to_vec())
            }
            [next, ..] => {
                self.error(next.span(), format!("expected `= value` or `(…)` after `{key}`")).help(
                    "keys have underscores, as in `one_of(1, 2)`, and nest as in `cpp(type = \"int\")`",
                );
                return None;
            }
        };
        Some(Argument { key, span: first.span(), is_quoted, form })
    }

    /// Removes the argument called `key`.
    pub(super) fn take(&mut self, arguments: &mut Vec<Argument>, key: &str) -> Option<Argument> {
        let mut found = arguments.extract_if(.., |argument| argument.key == key);
        let first = found.next();
        for again in found {
            self.error(again.span, format!("`{key}` is given twice"));
        }
        first
    }

    /// Removes `key`, which stands alone, and says where it was.
    pub(super) fn take_word(&mut self, arguments: &mut Vec<Argument>, key: &str) -> Option<Span> {
        let argument = self.take(arguments, key)?;
        if !matches!(argument.form, Form::Bare) {
            self.error(argument.span, format!("`{key}` takes no value"));
        }
        Some(argument.span)
    }

    /// Removes `key = "text"`.
    pub(super) fn take_text(&mut self, arguments: &mut Vec<Argument>, key: &str) -> Option<Text> {
        let argument = self.take(arguments, key)?;
        if let Form::Assigned(tokens) = argument.form
            && let Ok(text) = syn::parse2::<syn::LitStr>(tokens.into_iter().collect())
        {
            return Some(self.place(text.span()).holding(text.value()));
        }
        self.error(argument.span, format!("expected `{key} = \"…\"`"));
        None
    }

    pub(super) fn path(&mut self, tokens: &[TokenTree]) -> Option<Path> {
        let path = syn::parse2(tokens.iter().cloned().collect()).ok();
        if path.is_none() {
            self.error(tokens.first()?.span(), "expected the name of a struct, with no quotes");
        }
        path
    }

    /// The table that `arguments` spell. `variants` is the option's enum, if it has one.
    pub(super) fn entries(
        &mut self,
        arguments: Vec<Argument>,
        keys: Keys,
        variants: Option<&Enum>,
    ) -> Entries {
        let known = keys.table.keys.iter().filter(|key| !keys.without.contains(&key.name));
        let known: Vec<_> = known.map(|key| (key.name.replace('-', "_"), key)).collect();
        let mut entries = Entries::new();
        for argument in arguments {
            let (name, span) = (&argument.key, self.place(argument.span));
            let Some((_, key)) = known.iter().find(|(spelling, _)| spelling == name) else {
                let valid = || {
                    known.iter().map(|(spelling, _)| &**spelling).chain(keys.with.iter().copied())
                };
                self.diagnostics
                    .error(span, format!("unknown key `{name}` in {}", keys.table.what))
                    .help(suggest::advice(name, "keys", valid()));
                // Add the key that was probably meant, so that it is not also reported as missing.
                let meant =
                    suggest::nearest(name, valid()).map(|nearest| nearest.replace('_', "-"));
                let meant =
                    meant.filter(|nearest| known.iter().any(|(_, key)| key.name == nearest));
                entries
                    .extend(meant.map(|nearest| (span.holding(nearest), span.holding(Data::Null))));
                continue;
            };
            let node = self.node(argument, key.kind, variants);
            let earlier = entries.iter_mut().find(|(written, _)| written.value == key.name);
            match (key.kind, earlier.map(|(_, node)| &mut node.value), node) {
                (
                    Kind::List(Kind::Table(_)),
                    Some(Data::List(earlier)),
                    Node { value: Data::List(more), .. },
                ) => earlier.extend(more),
                (.., node) => entries.push((span.holding(key.name.to_owned()), node)),
            }
        }
        entries
    }

    /// Reads one argument as a value of `kind`. After an error, the value is [`Data::Null`].
    fn node(
        &mut self,
        Argument { key, span, form, .. }: Argument,
        kind: Kind,
        variants: Option<&Enum>,
    ) -> Node {
        let place = self.place(span);
        let usage = match (form, kind) {
            (Form::Called(tokens), Kind::Table(inner)) => {
                let arguments = self.arguments(tokens);
                return table(place, self.entries(arguments, Keys::of(inner), None));
            }
            (form @ Form::Called(_), Kind::List(inner @ Kind::Table(_))) => {
                let one = self.node(Argument { key, span, is_quoted: false, form }, *inner, None);
                return place.holding(Data::List(vec![one]));
            }
            (Form::Called(tokens), Kind::Named(inner)) => {
                let named = self.arguments(tokens).into_iter().map(|argument| {
                    let is_flag = matches!(inner, Kind::Value) && !argument.is_quoted;
                    let name =
                        if is_flag { argument.key.replace('_', "-") } else { argument.key.clone() };
                    (self.place(argument.span).holding(name), self.node(argument, *inner, None))
                });
                return table(place, named.collect());
            }
            (_, Kind::Table(_) | Kind::List(Kind::Table(_)) | Kind::Named(_)) => "(key = value)",
            (Form::Bare, Kind::Bool) => return place.holding(Data::Scalar(Value::Bool(true))),
            (Form::Called(tokens), Kind::List(_)) => return self.list(span, tokens, variants),
            (Form::Assigned(tokens), _) => return self.value(&tokens, variants),
            (_, Kind::List(_)) => "(a, b)",
            _ => " = value",
        };
        self.diagnostics.error(place, format!("expected `{key}{usage}`"));
        place.holding(Data::Null)
    }
}
