//! Decides how a step forwards an option: whether and how its items are converted, and what becomes
//! of an empty value.

use crate::check::values::has_default_in_code;
use crate::check::{Checked, Found, Item};
use crate::model::{Builtin, Conversion, Empty, Entry, IfEmpty, Kind, OptionDef, Shape};

/// The value of the option `own` of `pipeline` that the option `target` of `callee` is not given as it
/// is. Whatever the answer, the callee must end up with the value that the pipeline has.
pub fn exception(
    model: &Checked,
    (pipeline, own): (&Entry, &OptionDef),
    (callee, target): (Found, &OptionDef),
) -> Option<(Empty, IfEmpty)> {
    let restated = callee.restated_default(target);
    let starts_empty = !target.required
        && !has_default_in_code(target)
        && restated.is_none()
        && target.default.as_ref().is_none_or(|default| default.items().is_empty());
    let has_starting_value = own.default.is_none() && !own.required && !has_default_in_code(own);
    let (empty, value) = match (&own.ty.shape, model.item(own)) {
        // An absent optional is no value, and asks for the callee's default.
        (Shape::Optional, _) => {
            return Some((Empty::Absent, restated.map_or(IfEmpty::Omit, IfEmpty::Instead)));
        }
        _ if own.code_only || target.code_only => return None,
        // MLIR counts even an empty list as given, and a pass may ask.
        (Shape::List | Shape::Map(_), _) => {
            return starts_empty.then_some((Empty::NoItems, IfEmpty::Omit));
        }
        (Shape::One, Item::Builtin(Builtin::Char)) => (Empty::ZeroChar, "the zero character"),
        (Shape::One, _) if has_starting_value => (Empty::Unprintable, "the default of its type"),
        (Shape::One, _) => return None,
    };
    if starts_empty && target.ty.shape == Shape::One {
        return Some((empty, IfEmpty::Omit));
    }
    let reason = format!(
        "option `{}` of `{}` is {value}, which text cannot carry to option `{}` of `{}`; give it a \
         value, or make it optional",
        own.flag,
        pipeline.flag,
        target.flag,
        callee.entry().flag,
    );
    Some((empty, IfEmpty::Refuse(reason)))
}

/// How the items of `own` become those of `target`, if they can.
pub fn conversion(model: &Checked, own: &OptionDef, target: &OptionDef) -> Option<Conversion> {
    let shapes_fit = match (model.shape(own), model.shape(target)) {
        (Shape::Map(from), Shape::Map(to)) => of_item(from, to).is_some(),
        (Shape::List, Shape::List) => true,
        (from, to) => !from.is_collection() && !to.is_collection(),
    };
    let conversion = match (model.item(own), model.item(target)) {
        _ if target.has_unknown_type() => Some(Conversion::Text),
        (Item::Cpp, Item::Cpp) => (own.cpp.ty == target.cpp.ty).then_some(Conversion::None),
        // TOML and attributes spell one Rust type differently, so rustc compares the two.
        (Item::Custom(from), Item::Custom(to)) if target.code_only && from.rust_type.is_some() => {
            to.rust_type.as_ref().map(|_| Conversion::None)
        }
        (from, to) => of_item(from, to),
    };
    conversion.filter(|_| shapes_fit)
}

pub fn of_item(from: Item, to: Item) -> Option<Conversion> {
    match (from, to) {
        _ if from == to => Some(Conversion::None),
        (Item::Builtin(Builtin::Path), Item::Builtin(Builtin::String)) => Some(Conversion::Text),
        (Item::Builtin(from), Item::Builtin(to)) if to.holds(from) => Some(Conversion::Widen(to)),
        (Item::Builtin(from), Item::Builtin(to)) => {
            (from.kind() == to.kind() && to.kind() != Kind::Text).then_some(Conversion::Narrow(to))
        }
        // A pipeline cannot name the enum of one of MLIR's passes, but it can declare a twin.
        (Item::Enum(from), Item::Enum(to)) => {
            let has = |flag: &str| to.values.iter().any(|value| value.flag.value == flag);
            from.values.iter().all(|value| has(&value.flag)).then_some(Conversion::Text)
        }
        (Item::Custom(from), Item::Custom(to)) => {
            (from.name == to.name).then_some(Conversion::None)
        }
        _ => None,
    }
}
