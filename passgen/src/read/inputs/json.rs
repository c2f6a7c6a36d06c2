//! Parses a JSON snapshot into a document.

use std::fmt;

use serde_core::de::{Deserializer as _, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::diagnostic::Diagnostics;
use crate::model::Value;
use crate::read::document::{Data, Node, Syntax, validate};
use crate::source::{FileId, Span, Text, zero_byte_advice};

/// Twice the depth of any snapshot. It bounds the recursion here.
const MOST_LEVELS: usize = 16;

pub fn parse(file: FileId, text: &str, diagnostics: &mut Diagnostics) -> Option<Node> {
    match serde_json::from_str(text) {
        Ok(raw) => validate(Json { file, text }.node(raw, 0), Syntax::Snapshot, diagnostics),
        Err(error) => {
            let lines_before = text.split_inclusive('\n').take(error.line().saturating_sub(1));
            let at = lines_before.map(str::len).sum::<usize>() + error.column().saturating_sub(1);
            let message = zero_byte_advice(text).unwrap_or_else(|| error.to_string());
            diagnostics.error(Span::new(file, at..at + 1), message);
            None
        }
    }
}

/// A default or a bound, as a snapshot holds it.
impl From<&Value> for serde_json::Value {
    fn from(value: &Value) -> Self {
        match value {
            Value::Bool(value) => (*value).into(),
            Value::Integer(value) => serde_json::Number::from_i128(*value).into(),
            Value::Float(value) => (*value).into(),
            Value::Text(value) => value.as_str().into(),
            Value::List(items) => items.iter().map(|item| &item.value).collect(),
            Value::Map(entries) => {
                entries.iter().map(|(key, item)| (key.to_string(), &item.value)).collect()
            }
        }
    }
}

/// `serde_json` gives no places, but a raw value is a slice of the text, whose address does.
struct Json<'a> {
    file: FileId,
    text: &'a str,
}

impl Json<'_> {
    fn span(&self, raw: &RawValue) -> Span {
        let start = raw.get().as_ptr().addr() - self.text.as_ptr().addr();
        Span::new(self.file, start..start + raw.get().len())
    }

    fn node(&self, raw: &RawValue, depth: usize) -> Node {
        let data = match depth {
            MOST_LEVELS => Data::Unsupported("nesting deeper than the limit of 16"),
            _ => self.data(raw.get(), depth + 1).unwrap_or(Data::Unsupported("a malformed value")),
        };
        self.span(raw).holding(data)
    }

    fn data(&self, text: &str, depth: usize) -> serde_json::Result<Data> {
        Ok(match text.as_bytes().first() {
            Some(b'{') => {
                let entries = serde_json::Deserializer::from_str(text).deserialize_map(Entries)?;
                let entry = |(key, value)| Ok((self.key(key)?, self.node(value, depth)));
                Data::Table(entries.into_iter().map(entry).collect::<serde_json::Result<_>>()?)
            }
            Some(b'[') => {
                let items: Vec<&RawValue> = serde_json::from_str(text)?;
                Data::List(items.into_iter().map(|item| self.node(item, depth)).collect())
            }
            Some(b'n') => Data::Null,
            Some(b't' | b'f') => Data::Scalar(Value::Bool(text == "true")),
            Some(b'"') => Data::Scalar(Value::Text(serde_json::from_str(text)?)),
            _ => match (text.parse(), text.parse()) {
                (Ok(integer), _) => Data::Scalar(Value::Integer(integer)),
                (_, Ok(float)) => Data::Scalar(Value::Float(float)),
                _ => Data::Unsupported("a malformed number"),
            },
        })
    }

    fn key(&self, raw: &RawValue) -> serde_json::Result<Text> {
        Ok(self.span(raw).holding(serde_json::from_str(raw.get())?))
    }
}

/// Keeps the order of an object's keys, and repeated ones, which a map would lose.
struct Entries;

impl<'a> Visitor<'a> for Entries {
    type Value = Vec<(&'a RawValue, &'a RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(self, mut map: M) -> Result<Self::Value, M::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}
