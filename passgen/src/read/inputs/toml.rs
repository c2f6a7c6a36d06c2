//! Parses TOML into a document.

use std::collections::BTreeSet;

use toml::de::{DeTable, DeValue};

use super::Request;
use super::files::Parse;
use crate::diagnostic::Diagnostics;
use crate::limits;
use crate::model::Value;
use crate::read::document::{Data, Node, Syntax, validate};
use crate::source::{FileId, Span, zero_byte_advice};

/// The keys that start a file of definitions, and not the TOML files of other tools.
const TELLING_KEYS: [&str; 7] =
    ["group", "pass", "pipeline", "known", "extends", "enum", "option-set"];

/// Whether `text` is meant for passgen, even if it is half typed.
pub fn is_toml_of_definitions(text: &str) -> bool {
    let root = DeTable::parse_recoverable(text).0.into_inner();
    root.keys().any(|key| TELLING_KEYS.contains(&key.get_ref().as_ref()))
}

pub fn parser(request: &Request) -> Parse {
    if request.reads_broken_toml { parse_broken } else { parse }
}

fn parse_broken(file: FileId, text: &str, diagnostics: &mut Diagnostics) -> Option<Node> {
    validated(file, DeTable::parse_recoverable(text).0.into_inner(), diagnostics)
}

/// `None` if the file has a syntax error, after which its other keys cannot be trusted.
fn parse(file: FileId, text: &str, diagnostics: &mut Diagnostics) -> Option<Node> {
    let (root, errors) = DeTable::parse_recoverable(text);
    if let Some(advice) = errors.first().and_then(|_| zero_byte_advice(text)) {
        diagnostics.error(Span::new(file, errors[0].span().unwrap_or(0..0)), advice);
        return None;
    }
    let mut lines = BTreeSet::new();
    for error in errors.iter().take(limits::MOST_READ_ERRORS) {
        let bytes = error.span().unwrap_or(0..0);
        // A second error on a line follows from the first.
        if lines.insert(text[..text.floor_char_boundary(bytes.start)].rfind('\n')) {
            let help = cause(error.message(), text.get(bytes.start..).unwrap_or(""));
            diagnostics.error(Span::new(file, bytes), error.message()).help = help;
        }
    }
    errors.is_empty().then(|| validated(file, root.into_inner(), diagnostics))?
}

fn validated(file: FileId, root: DeTable, diagnostics: &mut Diagnostics) -> Option<Node> {
    validate(Span::new(file, 0..0).holding(table(file, root)), Syntax::Toml, diagnostics)
}

/// What the parser's `message` leaves unsaid about the error at the start of `rest`.
fn cause(message: &str, rest: &str) -> Option<String> {
    match rest.chars().next()? {
        // The library's errors have no kind, so only the message tells this one apart.
        _ if message.contains("recursion") => Some(
            "TOML's tables and lists nest at most 80 deep: look for a bracket that is not closed"
                .to_owned(),
        ),
        // Such as a no-break space or a curly quote, which look like the plain ones.
        c if !c.is_ascii() => {
            Some(format!("this is U+{:04X}, not a plain character", u32::from(c)))
        }
        _ => None,
    }
}

fn table(file: FileId, table: DeTable) -> Data {
    let entries = table.into_iter().map(|(key, value)| {
        (Span::new(file, key.span()).holding(key.into_inner().into_owned()), node(file, value))
    });
    let mut entries: Vec<_> = entries.collect();
    entries.sort_by_key(|(key, _)| key.span);
    Data::Table(entries)
}

fn node(file: FileId, value: toml::Spanned<DeValue>) -> Node {
    let span = Span::new(file, value.span());
    let too_large = Data::Unsupported("a number that is too large");
    span.holding(match value.into_inner() {
        DeValue::String(text) => Data::Scalar(Value::Text(text.into_owned())),
        DeValue::Boolean(value) => Data::Scalar(Value::Bool(value)),
        // Wider than TOML's own integers, so that every `u64` can be written.
        DeValue::Integer(number) => i128::from_str_radix(number.as_str(), number.radix())
            .map_or(too_large, |number| Data::Scalar(Value::Integer(number))),
        DeValue::Float(number) => {
            number.as_str().parse().map_or(too_large, |number| Data::Scalar(Value::Float(number)))
        }
        DeValue::Datetime(_) => Data::Unsupported("a date"),
        DeValue::Array(items) => {
            Data::List(items.into_iter().map(|item| node(file, item)).collect())
        }
        DeValue::Table(entries) => table(file, entries),
    })
}
