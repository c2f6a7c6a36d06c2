//! The JSON Schema of the TOML format, from the same tables that the reader checks files against.

use serde_json::{Map, Value, json};

use crate::model::FORMAT;
use crate::schema::{self, Kind, Table};

/// The latest draft that TOML editors have in common.
const DRAFT: &str = "http://json-schema.org/draft-07/schema#";

pub fn text() -> String {
    let head = json!({
        "$schema": DRAFT,
        "title": "passgen definitions",
        "description": "A group of compiler passes, and what they share.",
    });
    format!("{:#}\n", merged(head, of_table(&schema::FILE)))
}

fn of_table(table: &Table) -> Value {
    let properties = table.keys.iter().map(|key| {
        (
            key.name.to_owned(),
            merged(json!({ "description": key.description() }), of_kind(key.kind)),
        )
    });
    let properties: Map<_, _> = properties.collect();
    let mut schema =
        json!({ "type": "object", "additionalProperties": false, "properties": properties });
    let required: Vec<_> =
        table.keys.iter().filter(|key| key.required).map(|key| key.name).collect();
    if !required.is_empty() {
        schema["required"] = required.into();
    }
    schema
}

fn of_kind(kind: Kind) -> Value {
    match kind {
        Kind::Format => json!({ "type": "integer", "const": FORMAT }),
        Kind::Text => json!({ "type": "string" }),
        Kind::Choice(choices) => json!({ "type": "string", "enum": choices }),
        Kind::Bool => json!({ "type": "boolean" }),
        Kind::Number => json!({ "type": "number" }),
        Kind::Item => json!({ "type": ["boolean", "number", "string"] }),
        Kind::Value => json!({
            "type": ["boolean", "number", "string", "array", "object"],
            "items": of_kind(Kind::Item),
            "additionalProperties": of_kind(Kind::Item),
        }),
        Kind::List(item) => json!({ "type": "array", "items": of_kind(*item) }),
        Kind::Table(table) => of_table(table),
        Kind::Named(value) => json!({ "type": "object", "additionalProperties": of_kind(*value) }),
    }
}

/// The keys of the object `first`, then those of `second`.
fn merged(mut first: Value, second: Value) -> Value {
    if let (Value::Object(first), Value::Object(second)) = (&mut first, second) {
        first.extend(second);
    }
    first
}
