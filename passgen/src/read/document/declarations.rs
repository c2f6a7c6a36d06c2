//! Lowers what passes refer to by name: enums, types, dialects and anchors.

use super::{Fields, Lowering};
use crate::diagnostic::{Level, Levels, Lint};
use crate::model::names;
use crate::model::{CppSpelling, CustomType, Enum, EnumValue, History, Removed, Summary};
use crate::source::Text;

impl Lowering<'_> {
    pub(super) fn declarations(&mut self, root: &mut Fields) {
        self.model.enums.extend(root.named_tables("enum").map(enumeration));
        self.model.types.extend(root.named_tables("type").map(custom_type));
        self.model.dialects.extend(root.named_tables("dialect").filter_map(spelling));
        self.model.anchors.extend(root.named_tables("anchor").filter_map(spelling));
    }
}

fn enumeration((name, mut fields): (Text, Fields)) -> Enum {
    let written = fields.written("values").len();
    let values: Vec<_> = fields.tables("values").filter_map(enum_value).collect();
    let mut levels = Levels::default();
    update_levels(&mut levels, &mut fields);
    Enum {
        name,
        help: fields.string("help"),
        levels,
        incomplete: values.len() < written,
        values,
        removed_values: removed(&mut fields),
        cpp_type: fields.table("cpp").text("type"),
    }
}

fn enum_value(mut fields: Fields) -> Option<EnumValue> {
    let flag = fields.text("flag")?;
    let mut history = History::default();
    update_history(&mut history, &mut fields);
    Some(EnumValue {
        name: name_or(&mut fields, &flag, names::value_name),
        flag,
        help: fields.string("help"),
        history,
        cpp_value: fields.table("cpp").text("value"),
    })
}

fn custom_type((name, mut fields): (Text, Fields)) -> CustomType {
    CustomType {
        name,
        help: fields.string("help"),
        rust_type: fields.table("rust").text("type"),
        cpp_type: fields.table("cpp").text("type"),
    }
}

fn spelling((name, mut fields): (Text, Fields)) -> Option<CppSpelling> {
    Some(CppSpelling { name, class: fields.table("cpp").text("type")? })
}

/// The key `name`, or else what `derive` makes of the flag.
pub(super) fn name_or(fields: &mut Fields, flag: &Text, derive: fn(&str) -> String) -> Text {
    fields.text("name").unwrap_or_else(|| flag.span.holding(derive(flag)))
}

/// Overwrites `slot` if its key was given.
pub(super) fn update<T>(slot: &mut T, given: Option<T>) {
    if let Some(value) = given {
        *slot = value;
    }
}

pub(super) fn update_history(history: &mut History, fields: &mut Fields) {
    history.former_flags.extend(fields.texts("former-flags"));
    update(&mut history.deprecated, fields.text("deprecated").map(|note| Some(note.value)));
}

pub(super) fn update_levels(levels: &mut Levels, fields: &mut Fields) {
    for level in Level::ALL {
        for lint in fields.texts(level.name()).iter().filter_map(|name| Lint::named(name)) {
            levels.set(lint, level);
        }
    }
}

pub(super) fn removed(fields: &mut Fields) -> Vec<Removed> {
    let entry = |mut table: Fields| {
        Some(Removed { flag: table.text("flag")?, advice: table.string("advice") })
    };
    fields.tables("removed").filter_map(entry).collect()
}

/// A new summary is plain unless its own table says otherwise.
pub(super) fn update_summary(summary: &mut Summary, fields: &mut Fields) {
    let (text, marks_code) = (fields.text("summary"), fields.boolean("summary-has-code"));
    if text.is_some() || marks_code.is_some() {
        let text = text.map_or_else(|| summary.to_string(), |text| text.value);
        *summary = Summary::new(text, marks_code == Some(true));
    }
}
