//! This module reads a struct with `#[pass]`, `#[pipeline]` or `#[derive(PassOptions)]`.

use syn::spanned::Spanned;
use syn::{Attribute, DeriveInput, LitStr, Meta, Path};

use super::arguments::{self, Argument, Form, Keys};
use super::{
    Definition, Entries, Item, Kind, Reader, Role, Struct, entry, reported, table, text, text_of,
    types,
};
use crate::read::document::{Data, Node};

impl Reader<'_> {
    pub(super) fn structure(
        &mut self,
        item: &Item,
        input: &DeriveInput,
        written: &syn::Fields,
    ) -> Struct {
        let span = self.place(input.ident.span());
        let mut entries = Entries::new();
        let mut uses = Vec::new();
        if item.kind.is_entry() {
            let mut arguments = self.arguments(item.arguments.clone());
            let mut lists = Entries::new();
            let keys = if item.kind == Kind::Pipeline {
                uses = self.uses(&mut arguments);
                Keys::at(&["pipeline"]).without(&["option", "summary-has-code"]).with(&["uses"])
            } else {
                for (written, key) in [("runs", "runs"), ("runs_after", "runs-after")] {
                    let argument = self.take(&mut arguments, written);
                    lists.extend(argument.map(|list| entry(key, self.flags(written, list))));
                }
                Keys::at(&["pass"]).without(&["option", "statistic", "rust", "summary-has-code"])
            };
            entries = self.entries(arguments, keys, None);
            entries.extend(lists);
            self.summarize(&input.attrs, &mut entries);
        }
        if let (Some(misplaced), _) = self.attribute(&input.attrs, "option") {
            self.error(misplaced, "`#[option]` belongs on a field");
        }
        let is_in_mlir = text_of(&entries, "implementation")
            .is_some_and(|implementation| implementation.value == "mlir");

        let (mut fields, mut options, mut statistics) = (Vec::new(), Vec::new(), Vec::new());
        for written in written {
            let Some((field, node)) = self.field(written, item.kind) else { continue };
            match field.role {
                Role::Option { .. } | Role::Set(_) => options.extend(node),
                Role::Statistic => statistics.extend(node),
                Role::State if is_in_mlir => {
                    self.error(field.name.span(), "only a pass implemented in Rust has state")
                        .help("mark the field `#[option]` or `#[statistic]`");
                }
                // A field called `state` is the only state that TOML can declare too.
                Role::State
                    if let (true, Some(path)) = (field.name == "state", types::path(&field.ty)) =>
                {
                    let state = self.world.full_path(self.current(), path);
                    let state = state.map(|path| vec![entry("state", text(span, path))]);
                    entries.extend(state.map(|state| entry("rust", table(span, state))));
                }
                Role::State => {}
            }
            fields.push(field);
        }
        entries.push(entry("option", span.holding(Data::List(options))));
        if item.kind == Kind::Pass {
            entries.push(entry("statistic", span.holding(Data::List(statistics))));
        } else if item.kind == Kind::Set {
            self.declare("option-set", span.holding(types::name(&input.ident)), entries.clone());
        }
        let flag = text_of(&entries, "flag").map(|flag| flag.value);
        Struct { name: input.ident.clone(), flag, fields, uses, table: table(span, entries) }
    }

    /// Reads the structs that a pipeline lists, since a macro cannot find one by its flag.
    fn uses(&mut self, arguments: &mut Vec<Argument>) -> Vec<(String, Path)> {
        let paths = self.structs(arguments, "uses").into_iter();
        let flags = paths.filter_map(|path| match &*self.follow(&path, Kind::Pass)?.1 {
            Definition::Struct(used) => Some((used.flag.clone()?, path)),
            _ => None,
        });
        flags.collect()
    }

    /// Reads `key("cse", Other)` as flags. A macro can see another pass only through its struct.
    fn flags(&mut self, key: &str, Argument { span, form, .. }: Argument) -> Node {
        let Form::Called(tokens) = form else {
            self.error(span, format!("expected `{key}(\"flag\", Struct)`"));
            return reported(self.place(span));
        };
        let flags = arguments::split(tokens).into_iter().filter_map(|tokens| {
            if let Ok(flag) = syn::parse2::<LitStr>(tokens.iter().cloned().collect()) {
                return Some(text(self.place(flag.span()), flag.value()));
            }
            let path = self.path(&tokens)?;
            let (_, definition) = self.follow(&path, Kind::Pass)?;
            let Definition::Struct(inner) = &*definition else { return None };
            Some(text(self.place(types::last(&path).span()), inner.flag.clone()?))
        });
        let flags = flags.collect();
        self.place(span).holding(Data::List(flags))
    }

    /// Reports a `cfg` on `what`, and a `cfg_attr` that holds an attribute of passgen's.
    pub(super) fn refuse_conditions(&mut self, attributes: &[Attribute], what: &str) {
        for attribute in attributes {
            if attribute.path().is_ident("cfg") || hides_marker(attribute) {
                self.error(attribute.path().span(), format!("{what} cannot depend on a `cfg`"))
                    .help("one header and one manual serve every build: remove the condition");
            }
        }
    }
}

/// Whether `attribute` is a `cfg_attr` that holds `option` or `statistic`.
pub fn hides_marker(attribute: &Attribute) -> bool {
    let Meta::List(list) = &attribute.meta else { return false };
    let inner = arguments::split(list.tokens.clone()).into_iter().skip(1);
    let mut names = inner.filter_map(|tokens| tokens.first().map(ToString::to_string));
    list.path.is_ident("cfg_attr") && names.any(|name| name == "option" || name == "statistic")
}
