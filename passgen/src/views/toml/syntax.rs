//! Fills the tables of a TOML document, in the layout that a person would give them.

use toml_edit::{Array, ArrayOfTables, InlineTable, Item, Table};

use crate::diagnostic::{Level, Levels};
use crate::model::Value;
use crate::source::Text;

const WIDTH: usize = 100;

/// One table. A key whose text or list is empty is left out.
#[derive(Default)]
pub struct Keys(pub Table);

impl Keys {
    pub fn set(&mut self, key: &str, item: impl Into<Item>) {
        self.0.insert(key, item.into());
    }

    /// Sets `outer.key`.
    pub fn set_within(&mut self, outer: &str, key: &str, item: impl Into<Item>) {
        let mut dotted = InlineTable::new();
        dotted.set_dotted(true);
        self.0.entry(outer).or_insert(dotted.into())[key] = item.into();
    }

    pub fn text(&mut self, key: &str, text: &str) {
        if !text.is_empty() {
            self.set(key, text);
        }
    }

    /// A key under `cpp`, where empty text has a meaning.
    pub fn cpp(&mut self, key: &str, code: Option<&Text>) {
        if let Some(code) = code {
            self.set_within("cpp", key, code.as_str());
        }
    }

    pub fn texts<'a>(&mut self, key: &str, texts: impl IntoIterator<Item = &'a str>) {
        let list = list(key, texts);
        if !list.is_empty() {
            self.set(key, list);
        }
    }

    pub fn levels(&mut self, levels: &Levels) {
        for level in Level::ALL {
            self.texts(level.name(), levels.names(level));
        }
    }
}

/// The list for `key`, on one line if it fits there.
pub fn list<'a>(key: &str, texts: impl IntoIterator<Item = &'a str>) -> Array {
    let list = Array::from_iter(texts);
    if format!("{key} = {list}").len() > WIDTH { one_to_a_line(list) } else { list }
}

/// Tables with a `[[header]]` each.
pub fn tables(all: impl IntoIterator<Item = Keys>) -> ArrayOfTables {
    all.into_iter().map(|keys| keys.0).collect()
}

/// Tables with a line each if they all fit on one, and otherwise with headers.
pub fn rows(all: impl IntoIterator<Item = Keys>) -> Item {
    let tables = tables(all);
    let rows = one_to_a_line(tables.clone().into_array());
    let fits = rows.to_string().lines().all(|line| line.len() <= WIDTH);
    if fits { rows.into() } else { tables.into() }
}

/// A table that has no header of its own, and is named only in those of its `entries`.
pub fn headless<'a>(entries: impl IntoIterator<Item = (&'a str, Item)>) -> Table {
    let mut table = Table::from_iter(entries);
    table.set_implicit(true);
    table
}

fn one_to_a_line(mut list: Array) -> Array {
    list.iter_mut().for_each(|item| item.decor_mut().set_prefix("\n  "));
    list.set_trailing_comma(true);
    list.set_trailing("\n");
    list
}

pub fn value(given: &Value) -> toml_edit::Value {
    match given {
        Value::Bool(value) => (*value).into(),
        Value::Integer(number) if let Ok(number) = i64::try_from(*number) => number.into(),
        // The library holds no `u64`, so the last digit goes in the text that follows the number.
        Value::Integer(number) => {
            let mut tens = value(&Value::Integer(number / 10));
            tens.decor_mut().set_suffix((number % 10).to_string());
            tens
        }
        Value::Float(number) => (*number).into(),
        Value::Text(text) => text.into(),
        Value::List(items) => items.iter().map(|item| value(item)).collect(),
        Value::Map(entries) => {
            entries.iter().map(|(key, item)| (key.to_string(), value(item))).collect()
        }
    }
}
