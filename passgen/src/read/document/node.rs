//! A tree of values with their places.

use crate::model::Value;
use crate::source::{Span, Spanned, Text};

pub type Node = Spanned<Data>;

#[derive(Clone, Debug)]
pub enum Data {
    /// The same as leaving the key out.
    Null,
    Scalar(Value),
    List(Vec<Node>),
    /// In source order.
    Table(Vec<(Text, Node)>),
    /// Something that no key takes, such as "a date".
    Unsupported(&'static str),
}

impl Data {
    pub(super) fn describe(&self) -> &'static str {
        match self {
            Self::Null => "null",
            Self::Scalar(value) => value.describe(),
            Self::List(_) => "a list",
            Self::Table(_) => "a table",
            Self::Unsupported(what) => what,
        }
    }
}

/// Takes a validated table apart. A key that is absent reads as empty.
pub struct Fields {
    pub span: Span,
    entries: Vec<(Text, Node)>,
}

impl Fields {
    pub fn of(node: Node) -> Self {
        let entries = if let Data::Table(entries) = node.value { entries } else { Vec::new() };
        Self { span: node.span, entries }
    }

    /// Where `key` is written, if it is.
    pub fn key(&self, key: &str) -> Option<Span> {
        self.keys().find(|written| written.value == key).map(|written| written.span)
    }

    /// The keys not yet taken.
    pub fn keys(&self) -> impl Iterator<Item = &Text> {
        self.entries.iter().map(|(key, _)| key)
    }

    /// The string, or the strings of the list, under `key`, which is left in place.
    pub fn peek(&self, key: &str) -> impl Iterator<Item = &str> {
        self.written(key).iter().filter_map(|node| match &node.value {
            Data::Scalar(Value::Text(text)) => Some(text.as_str()),
            _ => None,
        })
    }

    /// The string under `key` in each table of the list under `list`, which is left in place.
    pub fn peek_in_each(&self, list: &str, key: &str) -> impl Iterator<Item = &str> {
        let entries = self.written(list).iter().flat_map(|node| match &node.value {
            Data::Table(entries) => entries.as_slice(),
            _ => &[],
        });
        entries.filter_map(move |(name, node)| match &node.value {
            Data::Scalar(Value::Text(text)) if name.value == key => Some(text.as_str()),
            _ => None,
        })
    }

    /// The items of the list under `key`, or the one thing in its place, whether or not they fit.
    pub fn written(&self, key: &str) -> &[Node] {
        let node =
            self.entries.iter().find(|(written, _)| written.value == key).map(|(_, node)| node);
        node.map_or(&[], |node| match &node.value {
            Data::List(items) => items,
            _ => std::slice::from_ref(node),
        })
    }

    fn take(&mut self, key: &str) -> Option<Node> {
        let position = self.keys().position(|written| written.value == key)?;
        Some(self.entries.remove(position).1)
    }

    fn list(&mut self, key: &str) -> impl Iterator<Item = Node> + use<> {
        match self.take(key).map(|node| node.value) {
            Some(Data::List(items)) => items.into_iter(),
            _ => Vec::new().into_iter(),
        }
    }

    pub fn text(&mut self, key: &str) -> Option<Text> {
        text(self.take(key)?)
    }

    pub fn boolean(&mut self, key: &str) -> Option<bool> {
        self.value(key).map(|given| given.value == Value::Bool(true))
    }

    pub fn string(&mut self, key: &str) -> String {
        self.text(key).map(|text| text.value).unwrap_or_default()
    }

    pub fn texts(&mut self, key: &str) -> Vec<Text> {
        self.list(key).filter_map(text).collect()
    }

    pub fn value(&mut self, key: &str) -> Option<Spanned<Value>> {
        value(self.take(key)?)
    }

    pub fn values(&mut self, key: &str) -> Vec<Spanned<Value>> {
        self.list(key).filter_map(value).collect()
    }

    pub fn table(&mut self, key: &str) -> Self {
        Self::of(self.take(key).unwrap_or(self.span.holding(Data::Null)))
    }

    pub fn tables(&mut self, key: &str) -> impl Iterator<Item = Self> + use<> {
        self.list(key).filter(|node| !matches!(node.value, Data::Null)).map(Self::of)
    }

    pub fn named_tables(&mut self, key: &str) -> impl Iterator<Item = (Text, Self)> + use<> {
        self.table(key).entries.into_iter().map(|(name, node)| (name, Self::of(node)))
    }

    pub fn named_values(&mut self, key: &str) -> Vec<(Text, Spanned<Value>)> {
        let entries = self.table(key).entries.into_iter();
        entries.filter_map(|(name, node)| Some((name, value(node)?))).collect()
    }
}

fn text(node: Node) -> Option<Text> {
    match node.value {
        Data::Scalar(Value::Text(text)) => Some(node.span.holding(text)),
        _ => None,
    }
}

fn value(node: Node) -> Option<Spanned<Value>> {
    Some(node.span.holding(match node.value {
        Data::Scalar(value) => value,
        Data::List(items) => Value::List(items.into_iter().filter_map(value).collect()),
        Data::Table(entries) => {
            let entry = |(key, item): (Text, Node)| {
                Some((key.span.holding(Value::Text(key.value)), value(item)?))
            };
            Value::Map(entries.into_iter().filter_map(entry).collect())
        }
        _ => return None,
    }))
}
