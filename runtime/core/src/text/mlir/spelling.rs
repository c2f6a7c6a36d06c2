//! This module writes values so that MLIR reads them unchanged. It tries each way of quoting a
//! value on the model of MLIR's parser, and keeps the first that works.

use super::parser::{self, Argument, shape_read};
use crate::text::quoting::{self, find_outside_brackets, is_space, trim};
use crate::text::settings::Assignment;
use crate::text::slips;
use crate::{Error, OptionDescriptor, Scalar, Shape, Value};

/// A made-up option that is put after a spelling to test it. If the spelling has an unpaired quote,
/// that quote pairs with a quote here, as it could with a real next option.
const NEXT: &str = "next=\"'\"";

/// `flag=value` for one option of `owner`, to be handed to MLIR directly and not in a pipeline.
///
/// # Errors
///
/// If no spelling carries the value.
pub fn assignment(owner: &str, option: &OptionDescriptor, value: &Value) -> Result<String, Error> {
    let is_lossy = |item: &&String| item.contains(char::REPLACEMENT_CHARACTER);
    if let Some(path) = value.items.iter().find(is_lossy)
        && matches!((option.scalar, option.key), (Scalar::Path, _) | (_, Some(Scalar::Path)))
    {
        return Err(
            Error::new(format!("the path {path:?} is not UTF-8")).in_option(owner, option.flag)
        );
    }
    if option.key.is_some() {
        return map(option, value)
            .ok_or_else(|| refusal(owner, option.flag, &option.text_of(value)));
    }
    let shape = shape_read(option, &value.items);
    let accept = |text: &str| is_read_alike(text, option.shape, shape);
    spell(option.flag, shape, &value.items, accept).ok_or_else(|| {
        let is_lost =
            |item: &&String| spell(option.flag, shape, &[(*item).clone()], accept).is_none();
        let lost = value.items.iter().find(is_lost).cloned();
        refusal(owner, option.flag, &lost.unwrap_or_else(|| value.items.join(",")))
    })
}

/// `flag=value` that MLIR and passgen both read as `value` inside a pipeline, if there is one.
#[must_use]
pub fn pipeline_assignment(option: &OptionDescriptor, value: &Value) -> Option<String> {
    if option.key.is_some() {
        return map(option, value).filter(|text| parser::fits_in_pipeline(text));
    }
    if option.shape == Shape::One && value.items == [""] {
        // MLIR 19 would keep the quotes of `""`.
        return Some(format!("{}=", option.flag));
    }
    let shape = shape_read(option, &value.items);
    let is_portable = |text: &str| {
        let block = format!("{{{text}}}");
        parser::fits_in_pipeline(text)
            && quoting::block_end(&block, 0) == Ok(block.len() - 1)
            && is_read_alike(text, option.shape, shape)
            && slips::is_clean(text)
    };
    let plain = option.assignment(value).filter(|text| is_portable(text));
    plain.or_else(|| spell(option.flag, shape, &value.items, is_portable))
}

/// `flag={key=value,…}`, if MLIR hands all of it to the map's parser. That parser is generated, and
/// knows no doubled quote.
fn map(option: &OptionDescriptor, value: &Value) -> Option<String> {
    let text = option.assignment(value)?;
    let has_both_quotes = value.items.iter().any(|item| item.contains('"') && item.contains('\''));
    (!has_both_quotes && Argument::read(&format!("{text} {NEXT}")).rest == NEXT).then_some(text)
}

/// Rewrites the option text of an `owner` whose option types are unknown.
///
/// # Errors
///
/// If the text is malformed, or MLIR cannot be made to read a value as passgen does.
pub fn untyped(owner: &str, text: &str) -> Result<String, Error> {
    let assignments = Assignment::all(owner, text).map(|given| {
        let given = given?;
        let (flag, written) = (given.flag, &text[given.span.clone()]);
        let [one, list] = [Shape::One, Shape::List].map(|shape| given.items(shape));
        let as_list = |text: &str| carries(text, Shape::List, &list);
        if as_list(written) && carries(written, Shape::One, &one) {
            return Ok(written.to_owned());
        }
        let is_alike = |text: &str, shape| is_read_alike(text, shape, shape);
        // `"a","b"` can only mean a list.
        let respelled = match find_outside_brackets(given.value, b',') {
            Some(_) => spell(flag, Shape::List, &list, |text| is_alike(text, Shape::List)),
            None => {
                spell(flag, Shape::One, &one, |text| as_list(text) && is_alike(text, Shape::One))
            }
        };
        let padded = list.iter().find(|item| trim(item) != *item);
        respelled.ok_or_else(|| refusal(owner, flag, padded.unwrap_or(&one[0])))
    });
    Ok(assignments.collect::<Result<Vec<_>, _>>()?.join(" "))
}

fn refusal(owner: &str, option: &str, item: &str) -> Error {
    let reason = if item.starts_with(is_space) || item.ends_with(is_space) {
        "it trims spaces from both ends"
    } else {
        "it has no way to escape this mix of quotes and brackets"
    };
    Error::new(format!("MLIR's option parser cannot carry {item:?}"))
        .in_option(owner, option)
        .with_help(reason)
}

/// The plainest spelling that MLIR reads as `items`, and that the caller can `accept`.
fn spell(
    flag: &str,
    shape: Shape,
    items: &[String],
    accept: impl Fn(&str) -> bool,
) -> Option<String> {
    let works = |wrapped: &[String], items: &[String]| {
        let text = parser::join(flag, shape, wrapped.iter().cloned());
        (carries(&text, shape, items) && accept(&text)).then_some(text)
    };
    // In a list an item is tried twice over, to see that it leaves its neighbour alone.
    let copies = if shape == Shape::List { 2 } else { 1 };
    let wrapped = items.iter().map(|item| {
        let is_plain = !item.is_empty() && !item.contains(quoting::is_special);
        let mut wrappers = [("", ""), ("\"", "\""), ("'", "'"), ("{", "}"), ("", "")];
        // `"a="b""` may work, but `{a="b"}` is easier to read.
        wrappers[1..].sort_by_key(|(open, _)| matches!(*open, "\"" | "'") && item.contains(open));
        let candidates = wrappers[usize::from(!is_plain)..].iter();
        candidates.map(|(open, close)| format!("{open}{item}{close}")).find(|candidate| {
            works(&vec![candidate.clone(); copies], &vec![item.clone(); copies]).is_some()
        })
    });
    works(&wrapped.collect::<Option<Vec<_>>>()?, items)
}

/// Whether MLIR reads the one assignment `text` as `items`, whatever follows.
fn carries(text: &str, shape: Shape, items: &[String]) -> bool {
    let followed = format!("{text} {NEXT}");
    let read = Argument::read(&followed);
    read.rest == NEXT && read.items(shape) == items
}

/// Whether passgen reads the one assignment `text` as MLIR does, whatever follows. A pass in MLIR's
/// registry has passgen's parser if passgen generated it, and a flag does not tell.
fn is_read_alike(text: &str, in_passgen: Shape, in_mlir: Shape) -> bool {
    let followed = format!("{text} {NEXT}");
    let read = Assignment::all("", &followed).next().and_then(Result::ok);
    read.is_some_and(|read| {
        read.span.end == text.len() && carries(text, in_mlir, &read.items(in_passgen))
    })
}
