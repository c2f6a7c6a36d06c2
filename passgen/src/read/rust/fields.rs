//! This module reads the fields of a pass or an option set.

use passgen_runtime::suggest;
use proc_macro2::{Ident, Span, TokenStream};
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::{Attribute, Type};

use super::arguments::{Argument, Form, Keys};
use super::structs::hides_marker;
use super::{Definition, Entries, Kind, Reader, entry, imply, table, text, text_of, types};
use crate::read::document::Node;

pub struct Field {
    pub name: Ident,
    pub ty: Type,
    pub role: Role,
    /// The field's `cfg` attributes, which only a field of state may have.
    pub conditions: Vec<Attribute>,
}

pub enum Role {
    Option(Box<Leaf>),
    /// All the options of a set.
    Set(Vec<Leaf>),
    Statistic,
    State,
}

/// One option, wherever it is declared.
#[derive(Clone)]
pub struct Leaf {
    pub flag: String,
    /// The type as TOML spells it, or `None` if the type has an error.
    ty: Option<String>,
    /// The enum or the user's own type, as the option's module writes it.
    pub item: Option<Type>,
    /// The type of a map's keys, likewise.
    pub key: Option<Type>,
    pub constant: Option<Constant>,
}

/// Where a default that is a constant is written.
#[derive(Clone)]
pub enum Constant {
    /// On the field itself.
    Own(TokenStream),
    /// On the option at this position of a set.
    Shared(TokenStream, usize),
}

impl Field {
    pub fn options(&self) -> &[Leaf] {
        match &self.role {
            Role::Option(leaf) => std::slice::from_ref(&**leaf),
            Role::Set(leaves) => leaves,
            Role::Statistic | Role::State => &[],
        }
    }
}

impl Reader<'_> {
    /// Reads a field. Also returns the table of its option or statistic, unless an error spoilt the
    /// table.
    pub(super) fn field(
        &mut self,
        field: &syn::Field,
        owner: Kind,
    ) -> Option<(Field, Option<Node>)> {
        let name = field.ident.clone()?;
        let (option, mut arguments) = self.attribute(&field.attrs, "option");
        let (statistic, of_statistic) = self.attribute(&field.attrs, "statistic");
        if option.or(statistic).is_some()
            || owner != Kind::Pass
            || field.attrs.iter().any(hides_marker)
        {
            self.refuse_conditions(&field.attrs, "an option or a statistic");
        }
        let (role, entries) = match (option, statistic, owner) {
            (None, None, Kind::Pass) => (Role::State, None),
            (None, Some(_), Kind::Pass) => {
                let keys = Keys::at(&["pass", "statistic"]);
                let mut entries = self.entries(of_statistic, keys, None);
                self.describe(field, &name, &mut entries);
                (Role::Statistic, Some(entries))
            }
            (_, Some(statistic), _) => {
                self.error(statistic, "this field is an option, so it cannot be a statistic");
                (Role::Statistic, None)
            }
            _ if self.take_word(&mut arguments, "flatten").is_some() => self.set(field, arguments),
            _ => self.option(field, &name, arguments),
        };
        let span = self.place(option.or(statistic).unwrap_or(name.span()));
        let conditions =
            field.attrs.iter().filter(|attribute| attribute.path().is_ident("cfg")).cloned();
        let field = Field { name, ty: field.ty.clone(), role, conditions: conditions.collect() };
        Some((field, entries.map(|entries| table(span, entries))))
    }

    /// Adds the flag and the help that the field implies.
    fn describe(&mut self, field: &syn::Field, name: &Ident, entries: &mut Entries) {
        self.help(&field.attrs, entries);
        let flag = types::name(name).trim_matches('_').replace('_', "-");
        imply(entries, "flag", text(self.place(name.span()), flag));
    }

    fn option(
        &mut self,
        field: &syn::Field,
        name: &Ident,
        mut arguments: Vec<Argument>,
    ) -> (Role, Option<Entries>) {
        let from = self.take(&mut arguments, "from");
        let custom = self.take(&mut arguments, "custom");
        let is_switched_on = |key: &str| {
            arguments.iter().any(|argument| {
                argument.key == key
                    && match &argument.form {
                        Form::Assigned(tokens) => {
                            matches!(&tokens[..], [word] if word.to_string() == "true")
                        }
                        _ => true,
                    }
            })
        };
        let (is_required, is_code_only) = (is_switched_on("required"), is_switched_on("code_only"));
        let ty = if is_code_only && custom.is_none() {
            self.code_only_type(&field.ty)
        } else {
            self.option_type(&field.ty, custom)
        };
        let variants = match ty.definition.as_deref() {
            Some(Definition::Enum(variants)) => Some(variants),
            _ => None,
        };
        let constant = Self::take_constant(&mut arguments, variants);
        let keys =
            Keys::at(&["pass", "option"]).without(&["use", "type", "defaults", "after", "rust"]);
        let mut entries =
            self.entries(arguments, keys.with(&["custom", "flatten", "from"]), variants);
        self.describe(field, name, &mut entries);
        if let Some(constant) = &constant {
            self.constant_default(constant, &mut entries);
        }

        let span = self.place(ty.span);
        let flag = text_of(&entries, "flag").map_or_else(|| types::name(name), |flag| flag.value);
        let mut leaf = Leaf {
            flag,
            ty: ty.spelling,
            item: ty.item,
            key: ty.key,
            constant: constant.map(Constant::Own),
        };
        if let Some(from) = from {
            let entries = self.shared(from, &mut leaf, ty.span, entries);
            return (Role::Option(leaf.into()), entries);
        }
        if let Some(variants) = variants.filter(|variants| leaf.ty.as_ref() == Some(&variants.name))
            && let Some(default) = &variants.default
            && !is_required
            && leaf.constant.is_none()
        {
            imply(&mut entries, "default", text(span, default));
        }
        // With no type the option is dropped, once its other keys have been validated.
        let spelling = leaf.ty.as_deref().map(|spelling| text(span, spelling));
        entries.push(entry("type", spelling.unwrap_or_else(|| super::reported(span))));
        (Role::Option(leaf.into()), Some(entries))
    }

    /// Rewrites `entries` to `use` the option `leaf` of the set that `from` names.
    fn shared(
        &mut self,
        from: Argument,
        leaf: &mut Leaf,
        ty: Span,
        mut entries: Entries,
    ) -> Option<Entries> {
        let Form::Assigned(tokens) = from.form else {
            self.error(from.span, "expected `from = OptionSet`");
            return None;
        };
        let path = self.path(&tokens)?;
        let (set, leaves) = self.options_of(&path)?;
        let flag = text_of(&entries, "flag")?;
        let Some((original, position)) =
            leaves.iter().zip(0..).find(|(known, _)| known.flag == *flag)
        else {
            self.diagnostics
                .error(flag.span, format!("the set `{set}` has no option `{flag}`"))
                .help(suggest::advice(&flag, "options", leaves.iter().map(|option| &*option.flag)));
            return None;
        };
        if let (Some(theirs), Some(ours)) = (&original.ty, &leaf.ty)
            && theirs != ours
        {
            self.error(ty, format!("`{flag}` has the type `{theirs}` in `{set}`, not `{ours}`"))
                .help("a shared option keeps its type");
        }
        if leaf.constant.is_none() && original.constant.is_some() {
            leaf.constant = Some(Constant::Shared(path.to_token_stream(), position));
        }
        entries.retain(|(key, _)| key.value != "flag");
        entries.push(entry("use", text(flag.span, format!("{set}.{flag}"))));
        Some(entries)
    }

    fn set(&mut self, field: &syn::Field, arguments: Vec<Argument>) -> (Role, Option<Entries>) {
        let (mut defaults, others): (Vec<_>, Vec<_>) =
            arguments.into_iter().partition(|argument| argument.key == "defaults");
        for other in others {
            self.error(other.span, format!("`{}` has no meaning here", other.key))
                .help("a whole set takes only `defaults(…)`; for one option, use `from = Set`");
        }
        let Some(path) = types::path(&field.ty) else {
            self.error(field.ty.span(), "expected a struct with `#[derive(PassOptions)]`");
            return (Role::Set(Vec::new()), None);
        };
        let Some((set, mut leaves)) = self.options_of(path) else {
            return (Role::Set(Vec::new()), None);
        };
        for (position, leaf) in
            leaves.iter_mut().enumerate().filter(|(_, leaf)| leaf.constant.is_some())
        {
            leaf.constant = Some(Constant::Shared(field.ty.to_token_stream(), position));
        }
        let defaults = Vec::from_iter(self.take(&mut defaults, "defaults"));
        let mut entries = self.entries(defaults, Keys::at(&["pass", "option"]), None);
        entries.push(entry("use", text(self.place(types::last(path).span()), set)));
        (Role::Set(leaves), Some(entries))
    }

    /// The name and the options of a set.
    fn options_of(&mut self, path: &syn::Path) -> Option<(String, Vec<Leaf>)> {
        let (_, definition) = self.follow(path, Kind::Set)?;
        let Definition::Struct(set) = &*definition else { return None };
        // Give up on a set with a duplicate option. The duplicate is reported with the set, and
        // nested sets would multiply it.
        let mut seen = std::collections::HashSet::new();
        let leaves = set.fields.iter().flat_map(Field::options);
        let (unique, again): (Vec<_>, Vec<_>) =
            leaves.cloned().partition(|leaf| seen.insert(leaf.flag.clone()));
        self.incomplete |= !again.is_empty();
        again.is_empty().then(|| (types::name(&set.name), unique))
    }
}
