//! Holds a tree against the schema, and removes what does not fit so that checking can go on.

use std::collections::HashMap;

use passgen_runtime::suggest;

use super::{Data, Node};
use crate::diagnostic::Diagnostics;
use crate::model::{FORMAT, Value};
use crate::schema::{self, Key, Kind, Table};
use crate::source::{Span, Text};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    Toml,
    Snapshot,
    /// Under TOML's keys, with null for a value that its reader has reported.
    Attributes,
}

/// The tree with only what fits, under TOML's keys. `None` if nothing in it can be trusted.
pub fn validate(mut root: Node, syntax: Syntax, diagnostics: &mut Diagnostics) -> Option<Node> {
    if let Data::Table(entries) = &root.value
        && let Some((_, format)) = entries.iter().find(|(key, _)| key.value == "format")
        && let Data::Scalar(Value::Integer(version)) = format.value
        && version != FORMAT
    {
        diagnostics
            .error(format.span, format!("format {version} is not one that this passgen reads"))
            .help(format!("it reads format {FORMAT}; a later format needs a later passgen"));
        return None;
    }
    let table = if syntax == Syntax::Snapshot { &schema::SNAPSHOT } else { &schema::FILE };
    Validator { syntax, diagnostics }
        .fits("the file", &mut root, Kind::Table(table))
        .then_some(root)
}

struct Validator<'a> {
    syntax: Syntax,
    diagnostics: &'a mut Diagnostics,
}

impl Validator<'_> {
    fn fits(&mut self, key: &str, node: &mut Node, kind: Kind) -> bool {
        match (kind, &mut node.value) {
            (Kind::Format, Data::Scalar(Value::Integer(_)))
            | (Kind::Text, Data::Scalar(Value::Text(_)))
            | (Kind::Bool, Data::Scalar(Value::Bool(_)))
            | (Kind::Number, Data::Scalar(Value::Integer(_) | Value::Float(_)))
            | (Kind::Item | Kind::Value, Data::Scalar(_)) => {}
            (_, Data::Null) if self.syntax == Syntax::Attributes => return false,
            (Kind::Choice(choices), Data::Scalar(Value::Text(text))) => {
                if !choices.contains(&text.as_str()) {
                    self.diagnostics
                        .error(node.span, format!("`{text}` is not a value of `{key}`"))
                        .help(suggest::advice(text, "values", choices.iter().copied()));
                    return false;
                }
            }
            (Kind::Value, Data::List(items)) => {
                items.retain_mut(|item| self.fits(key, item, Kind::Item));
            }
            (Kind::Value, Data::Table(entries)) => {
                entries.retain_mut(|(name, item)| self.fits(name, item, Kind::Item));
            }
            (Kind::List(kind), Data::List(items)) => {
                for item in items {
                    if !self.fits(key, item, *kind) {
                        item.value = Data::Null;
                    }
                }
            }
            (Kind::Named(kind), Data::Table(entries)) => {
                entries.retain_mut(|(name, value)| self.fits(name, value, *kind));
            }
            (Kind::Table(table), Data::Table(entries)) => self.table(node.span, entries, table),
            (_, found) => {
                let message = format!("expected {}, found {}", describe(kind), found.describe());
                let fix = self.fix(key, kind, found);
                self.diagnostics.error(node.span, message).help = fix;
                return false;
            }
        }
        true
    }

    fn table(&mut self, span: Span, entries: &mut Vec<(Text, Node)>, table: &Table) {
        let syntax = self.syntax;
        let written =
            |key: &Key| if syntax == Syntax::Snapshot { key.snapshot_name } else { key.name };
        let valid = || table.keys.iter().map(written);
        let mut seen = HashMap::new();
        let mut misspelt = Vec::new();
        entries.retain_mut(|(name, value)| {
            let Some(key) = table.keys.iter().find(|key| written(key) == name.value) else {
                misspelt.extend(suggest::nearest(name, valid()));
                self.diagnostics
                    .error(name.span, format!("unknown key `{name}` in {}", table.what))
                    .help(suggest::advice(name, "keys", valid()));
                return false;
            };
            if matches!(value.value, Data::Null) {
                misspelt.extend((syntax == Syntax::Attributes).then_some(key.name));
                return false;
            }
            if let Some(first) = seen.insert(written(key), name.span) {
                self.diagnostics
                    .error(name.span, format!("`{name}` is given twice"))
                    .related(first, "first given here");
                return false;
            }
            key.name.clone_into(&mut name.value);
            self.fits(key.name, value, key.kind)
        });
        for key in table.keys.iter().filter(|key| key.required) {
            if !seen.contains_key(written(key)) && !misspelt.contains(&written(key)) {
                self.diagnostics
                    .error(span, format!("{} needs the key `{}`", table.what, written(key)))
                    .help(format!("add `{}`: {}", written(key), key.description()));
            }
        }
        // Lowering must not take a key for missing that is only misspelt or malformed.
        let mistaken = misspelt.into_iter().chain(seen.into_keys());
        let mistaken = mistaken.filter(|name| !entries.iter().any(|(key, _)| key.value == *name));
        let mistaken =
            mistaken.map(|name| (span.holding(name.to_owned()), span.holding(Data::Null)));
        entries.extend(mistaken.collect::<Vec<_>>());
    }

    fn fix(&self, key: &str, kind: Kind, found: &Data) -> Option<String> {
        match (kind, found) {
            (Kind::Text, Data::Scalar(value)) => Some(format!("put it in quotes: \"{value}\"")),
            (Kind::List(Kind::Table(_)), Data::Table(_)) if self.syntax == Syntax::Toml => {
                Some(format!("each `{key}` has a header in double brackets: `[[…]]`"))
            }
            (Kind::Table(_), Data::List(_)) if self.syntax == Syntax::Toml => {
                Some(format!("`{key}` has a header in single brackets: `[…]`"))
            }
            (Kind::List(Kind::Text | Kind::Item), Data::Scalar(_)) => {
                Some("put it in brackets".to_owned())
            }
            _ => None,
        }
    }
}

fn describe(kind: Kind) -> &'static str {
    match kind {
        Kind::Format => "an integer",
        Kind::Text | Kind::Choice(_) => "a string",
        Kind::Bool => "a boolean",
        Kind::Number => "a number",
        Kind::Item => "a boolean, a number or a string",
        Kind::Value => "a boolean, a number, a string, a list or a table",
        Kind::List(Kind::Table(_)) => "a list of tables",
        Kind::List(_) => "a list",
        Kind::Table(_) | Kind::Named(_) => "a table",
    }
}
