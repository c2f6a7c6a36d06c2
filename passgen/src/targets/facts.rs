//! The sentences that comments in every language share, as plain text.

use crate::check::Checked;
use crate::cpp_text;
use crate::model::{Anchor, OptionDef, Pass};
use crate::source::Text;

/// What `pass` runs on.
pub fn anchor(pass: &Pass) -> String {
    match &pass.anchor {
        Anchor::Any if let Some(class) = anchor_class(pass) => format!("It runs on {class}."),
        Anchor::Any => "It runs on any operation.".to_owned(),
        Anchor::Operation(name) => format!("It runs on {}.", name.value),
        Anchor::Interface(name) => format!("It runs on operations that implement {}.", name.value),
    }
}

/// The class that `cpp.base` runs on, which is all that is known of an anchor without a name.
pub fn anchor_class(pass: &Pass) -> Option<&str> {
    let (_, class) = cpp_text::base_class(pass.cpp.base.as_ref()?)?;
    (!class.is_empty()).then_some(class)
}

/// The default and the allowed values of `option`; empty if it has neither.
pub fn values(model: &Checked, option: &OptionDef) -> String {
    let default = model.default_text(option).or(option.rust_default.as_ref().map(Text::to_string));
    let default = default.map(|text| format!("Default: {text}."));
    let default = default.or(option.required.then(|| "Required.".to_owned()));
    let one_of: Vec<_> = option.constraint.one_of.iter().map(ToString::to_string).collect();
    let allowed = match one_of.as_slice() {
        [] => option.constraint.with_runtime(|range| range.to_string()),
        values => values.join(", "),
    };
    let allowed = (!allowed.is_empty()).then(|| format!("Allowed: {allowed}."));
    default.into_iter().chain(allowed).collect::<Vec<_>>().join(" ")
}

/// The note on a former name of what is now called `current`.
pub fn renamed(current: &str) -> String {
    format!("use `{current}`")
}
