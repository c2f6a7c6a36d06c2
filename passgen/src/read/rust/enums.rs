//! This module reads an enum with `#[derive(OptionEnum)]`.

use heck::ToKebabCase;
use proc_macro2::Ident;
use syn::spanned::Spanned;
use syn::{DataEnum, DeriveInput, Variant};

use super::arguments::Keys;
use super::{Reader, entry, imply, table, text, text_of, types};
use crate::model::names::type_name;
use crate::read::document::{Data, Node};
use crate::source::Text;

pub struct Enum {
    pub name: String,
    /// The name and flag of each variant.
    variants: Vec<(String, String)>,
    /// The flag of the variant that is marked `#[default]`.
    pub default: Option<String>,
}

impl Enum {
    pub fn flag_of(&self, variant: &str) -> Option<String> {
        self.variants.iter().find(|(name, _)| name == variant).map(|(_, flag)| flag.clone())
    }
}

impl Reader<'_> {
    pub(super) fn enumeration(&mut self, input: &DeriveInput, data: &DataEnum) -> Enum {
        let (_, mut arguments) = self.attribute(&input.attrs, "option");
        let name = self.take_text(&mut arguments, "name");
        let name = self.name_of(&input.ident, name);
        let keys = Keys::at(&["enum"]).without(&["values"]).with(&["name"]);
        let mut entries = self.entries(arguments, keys, None);
        self.help(&input.attrs, &mut entries);

        let mut read = Enum { name: name.value.clone(), variants: Vec::new(), default: None };
        let values = data.variants.iter().map(|variant| self.variant(variant, &mut read)).collect();
        entries.push(entry("values", name.span.holding(Data::List(values))));
        self.declare("enum", name, entries);
        read
    }

    fn variant(&mut self, variant: &Variant, read: &mut Enum) -> Node {
        if !matches!(variant.fields, syn::Fields::Unit) {
            self.error(variant.fields.span(), "a value of an option enum cannot hold data")
                .help(types::CUSTOM_HELP);
        }
        self.refuse_conditions(&variant.attrs, "a value");
        let (_, arguments) = self.attribute(&variant.attrs, "option");
        let mut entries = self.entries(arguments, Keys::at(&["enum", "values"]), None);
        self.help(&variant.attrs, &mut entries);

        let rust_name = types::name(&variant.ident);
        let name = self.name_of(&variant.ident, text_of(&entries, "name"));
        imply(&mut entries, "name", text(name.span, name.value));
        imply(&mut entries, "flag", text(name.span, rust_name.to_kebab_case()));
        let flag = text_of(&entries, "flag").map(|flag| flag.value);
        if variant.attrs.iter().any(|attribute| attribute.path().is_ident("default")) {
            read.default.clone_from(&flag);
        }
        read.variants.extend(flag.map(|flag| (rust_name, flag)));
        table(name.span, entries)
    }

    /// The name in C and C++. Reports an error unless generated Rust would spell that name as
    /// `ident`.
    fn name_of(&mut self, ident: &Ident, written: Option<Text>) -> Text {
        let name = written.unwrap_or_else(|| self.place(ident.span()).holding(types::name(ident)));
        let expected = type_name(&name);
        if *ident != expected {
            self.error(ident.span(), format!("generated Rust would call this `{expected}`"))
                .help("rename it, or change `name`");
        }
        name
    }
}
