//! This module finds option text that passgen reads, but that MLIR refuses, reads differently or
//! changes when it prints a pipeline.

use super::parser::{self, Argument};
use crate::scalar::Kind;
use crate::text::quoting::is_space;
use crate::text::settings::Assignment;
use crate::{OptionDescriptor, OptionList, Shape, Value, Warning};

/// Notices `options` that MLIR cuts out of a pipeline at the wrong brace.
#[must_use]
pub fn unbalanced(options: &str) -> Option<Warning> {
    (!parser::fits_in_pipeline(options)).then(|| {
        Warning::new("MLIR counts braces even inside quotes, and these do not pair up")
            .at(0..options.len())
    })
}

/// Notices each option in `text` that MLIR's parser does not read as passgen's does.
#[must_use]
pub fn misread(owner: impl Into<OptionList>, text: &str) -> Vec<Warning> {
    let list: OptionList = owner.into();
    let warnings = Assignment::all(list.owner, text).flatten().filter_map(|given| {
        let option = &list.options[list.index_of(given.flag).ok()?];
        let read = Argument::read(&text[given.span.start..]);
        let meant = given.items(option.shape);
        let items = read.items(parser::shape_read(option, &meant));
        let is_switch = matches!(option.scalar.kind(), Kind::Bool) && option.shape != Shape::List;
        let message = if read.flag != given.flag {
            format!("MLIR reads {:?} as one flag, since only a space ends an option", read.flag)
        } else if read.value.is_none() && !is_switch {
            "MLIR refuses this flag without `=`".to_owned()
        } else if items != meant && option.key.is_none() {
            let meant: Vec<_> = meant.iter().map(String::as_str).collect();
            let [items, meant] = [items, meant].map(|items| shown(option.shape, &items));
            format!("MLIR reads {items}, not {meant}")
        } else if read.rest != text[given.span.end..].trim_start_matches(is_space) {
            "MLIR ends this value elsewhere".to_owned()
        } else {
            return None;
        };
        Some(Warning::new(message).in_option(list.owner, option.flag).at(given.span))
    });
    warnings.collect()
}

/// Notices a value that changes when MLIR prints a pipeline and reads it back.
#[must_use]
pub fn misprinted(owner: &str, option: &OptionDescriptor, value: &Value) -> Option<Warning> {
    let printed = match option.scalar.kind() {
        _ if option.key.is_some() => return None,
        Kind::String => {
            let printed = parser::print(option.flag, option.shape, &value.items);
            let read = Argument::read(&printed);
            if read.rest.is_empty()
                && read.items(parser::shape_read(option, &value.items)) == value.items
            {
                return None;
            }
            printed
        }
        Kind::Float { round } => value.to_list::<f64>().ok()?.into_iter().find_map(|number| {
            let printed = format!("{number:.6e}");
            (number.is_finite() && printed.parse().map(round) != Ok(number)).then_some(printed)
        })?,
        _ => return None,
    };
    let message = format!("MLIR prints this value as `{printed}`, which it reads back as another");
    let help = "no spelling avoids that; it matters in a crash reproducer or a dumped pipeline";
    Some(Warning::new(message).in_option(owner, option.flag).with_help(help))
}

fn shown(shape: Shape, items: &[&str]) -> String {
    match (shape, items) {
        (Shape::List, _) => format!("{items:?}"),
        (_, [item]) => format!("{item:?}"),
        _ => "no value".to_owned(),
    }
}
