//! This module reads the Rust type of an option's field.

use std::rc::Rc;

use proc_macro2::{Ident, Span};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::{GenericArgument, Path, PathArguments, Type};

use super::arguments::{Argument, Form, Keys};
use super::{Definition, Entries, Kind, Reader, entry, imply, table, text};
use crate::model::{self, Builtin, Scalar, Shape};
use crate::source::Text;

pub const CUSTOM_HELP: &str =
    "for a type with its own `FromStr` and `Display`, write `#[option(custom)]`";

pub struct OptionType {
    /// The type as TOML spells it, or `None` if the type has an error.
    pub spelling: Option<String>,
    pub span: Span,
    /// The type of one item.
    pub item: Option<Type>,
    /// The type of a map's keys.
    pub key: Option<Type>,
    /// The definition of the option's enum, if the type is an enum.
    pub definition: Option<Rc<Definition>>,
}

/// A user's own type.
pub struct Custom {
    pub name: Text,
    pub entries: Entries,
    /// The keys as they were written. Empty if the field only uses the type and does not describe
    /// it.
    written: String,
}

impl Reader<'_> {
    pub(super) fn option_type(&mut self, ty: &Type, custom: Option<Argument>) -> OptionType {
        let (shape, item) = parts(ty);
        let mut read = OptionType::unread(shape.key().copied(), item);
        let scalar = match (parts(item).0, custom) {
            (Shape::List | Shape::Optional | Shape::Map(_), _) => {
                self.error(read.span, "`Vec`, `Option` and maps nest at most 1 deep").help(
                    "option text cannot tell the levels apart; give the inner level a `custom` type",
                );
                None
            }
            (_, Some(custom)) => self.custom(item, custom),
            _ => self.scalar(item, &mut read.definition),
        };
        let shape = shape.with_key(|key| self.scalar(key, &mut None));
        if let Some(scalar) = scalar.filter(|_| shape != Shape::Map(None)) {
            let shape = shape.with_key(|key| key.as_ref().map_or("", Scalar::name));
            read.spelling = Some(shape.spelled(scalar.name()));
        }
        read
    }

    /// Reads the type of an option that only code sets, which may be any type.
    pub(super) fn code_only_type(&mut self, ty: &Type) -> OptionType {
        let (shape, item) = match parts(ty) {
            (Shape::Map(_), _) => (Shape::One, ty),
            parts => parts,
        };
        let mut read = OptionType::unread(None, item);
        let scalar = if let Some(builtin) = builtin(item).filter(|ty| *ty != Builtin::Pipeline) {
            Scalar::Builtin(builtin)
        } else {
            // `Arc<dyn Fn(u32)>` is called `ArcDynFnU32`.
            let written = item.to_token_stream().to_string();
            let span = self.place(read.span);
            let name = span.holding(model::names::pass_name(&written));
            let full = path(item).filter(|path| path.get_ident().is_some());
            let full = full.and_then(|path| self.world.full_path(self.current(), path));
            let rust = table(span, vec![entry("type", text(span, full.unwrap_or(written)))]);
            self.declare_custom(Custom {
                name,
                entries: vec![entry("rust", rust)],
                written: String::new(),
            })
        };
        read.spelling = Some(shape.with_key(|_| "").spelled(scalar.name()));
        read
    }

    /// A built-in type, or an enum, whose `definition` is then set.
    fn scalar(&mut self, ty: &Type, definition: &mut Option<Rc<Definition>>) -> Option<Scalar> {
        // The user's own enum may be called `Pipeline` too.
        let is_users = |path| self.world.find(self.current(), path).is_ok();
        match builtin(ty) {
            Some(Builtin::Pipeline) if path(ty).is_some_and(is_users) => {}
            Some(builtin) => return Some(Scalar::Builtin(builtin)),
            None => {}
        }
        *definition = self.enum_named(ty, span(ty));
        match definition.as_deref()? {
            Definition::Enum(declared) => Some(Scalar::Named(declared.name.clone())),
            _ => None,
        }
    }

    fn enum_named(&mut self, item: &Type, span: Span) -> Option<Rc<Definition>> {
        let plain = path(item)
            .filter(|path| path.segments.iter().all(|segment| segment.arguments.is_none()));
        let nearest = plain.and_then(Path::get_ident).and_then(|ident| {
            Builtin::find(|row| row.rust_lookalikes.iter().any(|name| ident == name))
        });
        // The standard library derives nothing of passgen's.
        let plain =
            plain.filter(|path| !["std", "core"].iter().any(|name| path.segments[0].ident == name));
        let help = match (plain, nearest) {
            (_, Some(nearest)) => format!("use `{}`, which C and C++ have too", nearest.row().rust),
            (Some(path), None) => return Some(self.follow(path, Kind::Enum)?.1),
            _ if matches!(item, Type::Reference(_)) => {
                "an option owns its value: use `String`".into()
            }
            _ => format!(
                "use {} or an `OptionEnum`, alone or in `Vec`, `Option`, `BTreeMap` or `HashMap`; {CUSTOM_HELP}",
                Builtin::listed(|builtin| builtin.row().rust)
            ),
        };
        self.error(span, "an option cannot have this type").help(help);
        None
    }

    /// Declares the type that `custom` or `custom(…)` marks. On a `String` field, the type exists
    /// only in C++.
    fn custom(&mut self, item: &Type, custom: Argument) -> Option<Scalar> {
        let tokens = match custom.form {
            Form::Bare => proc_macro2::TokenStream::new(),
            Form::Called(tokens) => tokens,
            Form::Assigned(_) => {
                self.error(custom.span, "expected `custom` or `custom(key = value)`");
                return None;
            }
        };
        let written = tokens.to_string();
        let mut arguments = self.arguments(tokens);
        let name = self.take_text(&mut arguments, "name");
        let is_only_used = arguments.is_empty();
        let mut entries = self.entries(arguments, Keys::at(&["type"]).with(&["name"]), None);
        let Some(path) = path(item) else {
            self.error(item.span(), "a `custom` type needs a name")
                .help("give it an alias with `type`");
            return None;
        };
        let span = self.place(last(path).span());
        let name = match (name, builtin(item)) {
            (Some(name), _) => name,
            (None, Some(Builtin::String)) if is_only_used => return Some(Scalar::Cpp),
            (None, _) => span.holding(self::name(last(path))),
        };
        if builtin(item) != Some(Builtin::String) {
            let full = self.world.full_path(self.current(), path);
            let full = full.unwrap_or_else(|| path.to_token_stream().to_string());
            imply(&mut entries, "rust", table(span, vec![entry("type", text(span, full))]));
        }

        let written = if is_only_used { String::new() } else { written };
        Some(self.declare_custom(Custom { name, entries, written }))
    }

    fn declare_custom(&mut self, new: Custom) -> Scalar {
        let scalar = Scalar::Named(new.name.value.clone());
        match self.custom_types.iter_mut().find(|known| known.name == new.name) {
            Some(known) if new.written.is_empty() || known.written == new.written => {}
            Some(known) if known.written.is_empty() => *known = new,
            // Keep both of two declarations that disagree, so that they are reported as duplicates.
            _ => self.custom_types.push(new),
        }
        scalar
    }
}

impl OptionType {
    fn unread(key: Option<&Type>, item: &Type) -> Self {
        let (key, span) = (key.cloned(), span(item));
        Self { spelling: None, span, item: Some(item.clone()), key, definition: None }
    }
}

/// The shape of an option with this type, and the type of one item.
fn parts(ty: &Type) -> (Shape<&Type>, &Type) {
    use GenericArgument::Type as Of;
    if let Some(segment) = path(ty).and_then(|path| path.segments.last())
        && let PathArguments::AngleBracketed(generics) = &segment.arguments
    {
        match (segment.ident.to_string().as_str(), &Vec::from_iter(&generics.args)[..]) {
            ("Vec", [Of(item)]) => return (Shape::List, item),
            ("Option", [Of(item)]) => return (Shape::Optional, item),
            ("BTreeMap" | "HashMap", [Of(key), Of(value)]) => {
                return (Shape::Map(key), value);
            }
            _ => {}
        }
    }
    (Shape::One, ty)
}

/// Where a mistake in `ty` is shown.
fn span(ty: &Type) -> Span {
    path(ty).map_or_else(|| ty.span(), |path| last(path).span())
}

fn builtin(ty: &Type) -> Option<Builtin> {
    let name = last(path(ty)?);
    Builtin::find(|row| name == row.rust)
}

pub fn path(ty: &Type) -> Option<&Path> {
    match ty {
        Type::Group(inner) => path(&inner.elem),
        Type::Paren(inner) => path(&inner.elem),
        Type::Path(named) if named.qself.is_none() => Some(&named.path),
        _ => None,
    }
}

pub fn last(path: &Path) -> &Ident {
    &path.segments.last().expect("a parsed path has a segment").ident
}

pub fn name(ident: &Ident) -> String {
    ident.unraw().to_string()
}
