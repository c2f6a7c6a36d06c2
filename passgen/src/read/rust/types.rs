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
    /// The type inside any `Vec` or `Option`, or `None` if that type is built in.
    pub item: Option<Type>,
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
        let (shape, item) = shape(ty);
        let span = path(item).map_or_else(|| item.span(), |path| last(path).span());
        let mut read = OptionType { spelling: None, span, item: None, definition: None };
        let scalar = match (self::shape(item).0, custom) {
            (Shape::List | Shape::Optional, _) => {
                self.error(span, "`Vec` and `Option` nest at most 1 deep").help(
                    "option text cannot tell the levels apart; give the inner level a `custom` type",
                );
                None
            }
            (_, Some(custom)) => {
                read.item = Some(item.clone());
                self.custom(item, custom)
            }
            _ if let Some(builtin) = builtin(item) => Some(Scalar::Builtin(builtin)),
            _ => {
                read.item = Some(item.clone());
                read.definition = self.enum_named(item, span);
                match read.definition.as_deref() {
                    Some(Definition::Enum(enumeration)) => {
                        Some(Scalar::Named(enumeration.name.clone()))
                    }
                    _ => None,
                }
            }
        };
        read.spelling = scalar.map(|scalar| model::Type::new(shape, scalar).to_string());
        read
    }

    fn enum_named(&mut self, item: &Type, span: Span) -> Option<Rc<Definition>> {
        let plain = path(item)
            .filter(|path| path.segments.iter().all(|segment| segment.arguments.is_none()));
        let nearest = plain.and_then(Path::get_ident).and_then(|ident| {
            Builtin::find(|row| row.rust_lookalikes.iter().any(|name| ident == name))
        });
        // The standard library derives nothing of passgen's.
        let plain = plain.filter(|path| {
            !["std", "core", "char", "PathBuf"].iter().any(|name| path.segments[0].ident == name)
        });
        let help = match (plain, nearest) {
            (_, Some(nearest)) => format!("use `{}`, which C and C++ have too", nearest.row().rust),
            (Some(path), None) => return Some(self.follow(path, Kind::Enum)?.1),
            _ if matches!(item, Type::Reference(_)) => {
                "an option owns its value: use `String`".into()
            }
            _ => format!(
                "use {} or an `OptionEnum`, alone or in `Vec` or `Option`; {CUSTOM_HELP}",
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

        let scalar = Scalar::Named(name.value.clone());
        let written = if is_only_used { String::new() } else { written };
        let new = Custom { name, entries, written };
        match self.custom_types.iter_mut().find(|known| known.name == new.name) {
            Some(known) if is_only_used || known.written == new.written => {}
            Some(known) if known.written.is_empty() => *known = new,
            // Keep both of two declarations that disagree, so that they are reported as duplicates.
            _ => self.custom_types.push(new),
        }
        Some(scalar)
    }
}

/// The shape of an option with this type, and the type of one item.
fn shape(ty: &Type) -> (Shape, &Type) {
    if let Some(segment) = path(ty).and_then(|path| path.segments.last())
        && let PathArguments::AngleBracketed(generics) = &segment.arguments
        && let (Some(GenericArgument::Type(item)), 1) = (generics.args.first(), generics.args.len())
    {
        match segment.ident.to_string().as_str() {
            "Vec" => return (Shape::List, item),
            "Option" => return (Shape::Optional, item),
            _ => {}
        }
    }
    (Shape::One, ty)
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
