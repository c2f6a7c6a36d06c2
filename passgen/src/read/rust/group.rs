//! This module reads a call of `pass_group!`.

use proc_macro2::{TokenStream, TokenTree};
use syn::parse::{ParseStream, Parser};
use syn::{Attribute, Path};

use super::arguments::{self, Argument, Form, Keys};
use super::{
    Definition, Entries, Item, ItemId, Kind, Reader, conditional, entry, imply, table, text,
    text_of,
};
use crate::model::names::{DEFAULT_PREFIX, checked_prefix};
use crate::read::document::{Data, Fields, Node, Syntax, validate};
use crate::source::{Span, Text};

/// The keys of a group that TOML has at the top of its file.
const FILE_KEYS: [&str; 3] = ["removed", "dialect", "anchor"];

pub struct Members {
    pub name: Option<String>,
    /// The struct of each pass.
    pub passes: Vec<Path>,
    /// The struct of each pipeline.
    pub pipelines: Vec<Path>,
    /// The prefix of the group's C API, or `None` if the group has no C API.
    pub c_prefix: Option<Text>,
}

impl Reader<'_> {
    pub(super) fn group(&mut self, item: &Item) -> Option<Members> {
        let parse = |input: ParseStream| {
            Ok((Attribute::parse_outer(input)?, input.parse::<TokenStream>()?))
        };
        let parsed = parse.parse2(item.arguments.clone());
        let (attributes, tokens) = parsed.map_err(|error| self.syntax_error(&error)).ok()?;
        for attribute in attributes.iter().filter(|attribute| !attribute.path().is_ident("doc")) {
            self.error(
                super::types::last(attribute.path()).span(),
                "a group takes only doc comments",
            );
        }
        let mut arguments = self.arguments(tokens);
        let c_api = self.take_word(&mut arguments, "c_api").map(|span| self.place(span));
        let prefix = self.take_text(&mut arguments, "prefix");
        if let Some(prefix) = &prefix
            && let Err(message) = checked_prefix(prefix)
        {
            self.diagnostics.error(prefix.span, message);
        }
        if let (Some(prefix), None) = (&prefix, c_api) {
            self.diagnostics.error(prefix.span, "only a C API has a prefix").help("add `c_api`");
        }
        let c_prefix = c_api.map(|span| prefix.unwrap_or(span.holding(DEFAULT_PREFIX.to_owned())));
        let paths = ["passes", "pipelines"].map(|key| self.structs(&mut arguments, key)).concat();

        let (of_file, of_group) =
            arguments.into_iter().partition(|argument| FILE_KEYS.contains(&&*argument.key));
        let keys = Keys::at(&["group"]).without(&["implementation", "summary-has-code"]);
        let keys =
            keys.with(&["passes", "pipelines", "c_api", "prefix", "removed", "dialect", "anchor"]);
        let mut entries = self.entries(of_group, keys, None);
        self.summarize(&attributes, &mut entries);
        let name = text_of(&entries, "name").map(|name| name.value);

        let (mut found, mut passes, mut pipelines) = (Vec::new(), Vec::new(), Vec::new());
        for path in paths {
            let Some((id, _)) = self.follow(&path, Kind::Pass) else { continue };
            found.push(id);
            let list =
                if self.world.item(id).kind == Kind::Pass { &mut passes } else { &mut pipelines };
            list.push(path);
        }
        let (span, root) = (self.place(item.span), self.entries(of_file, Keys::at(&[]), None));
        self.add_group(span, root, entries, found);
        Some(Members { name, passes, pipelines, c_prefix })
    }

    /// Takes `key(First, Second)` out of `arguments`.
    pub(super) fn structs(&mut self, arguments: &mut Vec<Argument>, key: &str) -> Vec<Path> {
        let Some(argument) = self.take(arguments, key) else { return Vec::new() };
        let Form::Called(tokens) = argument.form else {
            self.error(argument.span, format!("expected `{key}(First, Second)`"));
            return Vec::new();
        };
        let mut paths = Vec::new();
        for tokens in arguments::split(tokens) {
            paths.extend(self.if_compiled(&tokens).and_then(|tokens| self.path(tokens)));
        }
        paths
    }

    /// The tokens of `member` after its `cfg` attributes, if all of those hold.
    fn if_compiled<'t>(&mut self, mut member: &'t [TokenTree]) -> Option<&'t [TokenTree]> {
        while let Some((predicate, rest)) = conditional(member).filter(|(_, rest)| !rest.is_empty())
        {
            let holds = self.world.holds(self.current(), predicate);
            if holds.is_none() {
                self.incomplete = true;
                self.error(
                    member[1].span(),
                    "cannot tell from the source whether this is compiled",
                )
                .help("a member of a group can depend on cargo features");
            }
            member = holds?.then_some(rest)?;
        }
        Some(member)
    }

    /// Makes a document with no group of the `passes` and pipelines that have no group yet, so that
    /// they join the group of a TOML file.
    pub fn hand_over_the_rest(&mut self, mut passes: Vec<ItemId>) -> Option<Fields> {
        let span = self.keep_ungrouped(&mut passes)?;
        let mut root = self.tables(span, passes);
        // The group that takes them may have another default.
        for (_, list) in &mut root {
            let Data::List(tables) = &mut list.value else { continue };
            for node in tables {
                if let Data::Table(entries) = &mut node.value {
                    imply(entries, "implementation", text(span, "rust"));
                }
            }
        }
        validate(table(span, root), Syntax::Attributes, self.diagnostics).map(Fields::of)
    }

    /// Keeps the `passes` and pipelines that have no group yet, and returns the place of the first.
    fn keep_ungrouped(&mut self, passes: &mut Vec<ItemId>) -> Option<Span> {
        passes.retain(|id| !self.grouped.contains(id) && self.world.item(*id).kind.is_entry());
        let first = *passes.first()?;
        Some(self.world.place(first, self.world.item(first).span))
    }

    /// Makes a group of the `passes` and pipelines that have no group yet. Returns whether there were any.
    pub fn group_the_rest(&mut self, name: &str, mut passes: Vec<ItemId>) -> bool {
        let Some(span) = self.keep_ungrouped(&mut passes) else { return false };
        self.add_group(span, Entries::new(), vec![entry("name", text(span, name))], passes);
        true
    }

    fn add_group(
        &mut self,
        span: Span,
        mut root: Entries,
        mut group: Entries,
        passes: Vec<ItemId>,
    ) {
        group.push(entry("implementation", text(span, "rust")));
        root.push(entry("group", table(span, group)));
        root.extend(self.tables(span, passes));
        self.documents.push(table(span, root));
    }

    /// The keys `pass` and `pipeline` for `passes`, which then count as grouped.
    fn tables(&mut self, span: Span, passes: Vec<ItemId>) -> Entries {
        let mut root = Entries::new();
        for kind in [Kind::Pass, Kind::Pipeline] {
            let tables = passes.iter().filter_map(|&id| match &*self.read(id)? {
                Definition::Struct(read) if self.world.item(id).kind == kind => {
                    Some(read.table.clone())
                }
                _ => None,
            });
            let tables: Vec<Node> = tables.collect();
            root.push(entry(kind.name(), span.holding(Data::List(tables))));
        }
        self.grouped.extend(passes);
        root
    }
}
