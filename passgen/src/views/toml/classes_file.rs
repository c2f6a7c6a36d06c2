//! Adds declarations to a file that a person may have laid out in any of TOML's ways.

use toml_edit::{DocumentMut, Item};

use super::syntax::{self, Keys};
use crate::model::{CppSpelling, FORMAT};

/// The file's `text`, if it exists, with `declarations`. An error says what is wrong with `text`.
pub fn with(text: Option<&str>, declarations: &[(&str, CppSpelling)]) -> Result<String, String> {
    let start = format!("format = {FORMAT}\n");
    let text = text.unwrap_or(&start);
    let mut document = text.parse::<DocumentMut>().map_err(|error| error.to_string())?;
    // Tables with no position of their own would stand in the midst of the file.
    let positions = (text.len().cast_signed() + 1)..;
    // A comment at the end stays with what stands above it.
    let mut last_words = document.trailing().as_str().unwrap_or("").trim_end().to_owned();
    for ((kind, CppSpelling { name, class }), position) in declarations.iter().zip(positions) {
        let mut keys = Keys::default();
        keys.cpp("type", Some(class));
        let mut declaration = keys.0;
        declaration.set_position(Some(position));

        if document.get(kind).is_none_or(Item::is_table) && !last_words.is_empty() {
            declaration.decor_mut().set_prefix(std::mem::take(&mut last_words) + "\n\n");
            document.set_trailing("");
        }
        let all = document.entry(kind).or_insert(syntax::headless([]).into());
        let all = all.as_table_like_mut().ok_or_else(|| format!("`{kind}` is not a table"))?;
        if all.insert(name, declaration.into()).is_some() {
            return Err(format!("`{kind}` has a `{name}` already, with no valid `cpp.type`"));
        }
    }
    // The library writes `\n` and no byte-order mark, whatever it read.
    let mark = if text.starts_with('\u{feff}') { "\u{feff}" } else { "" };
    let edited = format!("{mark}{document}");
    Ok(if text.contains("\r\n") {
        edited.replace("\r\n", "\n").replace('\n', "\r\n")
    } else {
        edited
    })
}
