//! Decides which options a step may forward to which, and what becomes of an empty value.

use crate::check::values::has_default_in_code;
use crate::check::{Checked, Found, Item};
use crate::model::{Builtin, Entry, IfEmpty, OptionDef, Shape};

/// What the option `target` of `callee` gets when the option `own` of `pipeline` is empty. Whatever
/// the answer, the callee must end up with the value that the pipeline has.
pub fn if_empty(
    model: &Checked,
    (pipeline, own): (&Entry, &OptionDef),
    (callee, target): (Found, &OptionDef),
) -> IfEmpty {
    let restated = callee.restated_default(target);
    let starts_empty = !target.required
        && !has_default_in_code(target)
        && restated.is_none()
        && target.default.as_ref().is_none_or(|default| default.items().is_empty());
    let has_starting_value = own.default.is_none() && !own.required && !has_default_in_code(own);
    let value = match (own.ty.shape, model.item(own)) {
        // An absent optional is no value, and asks for the callee's default.
        (Shape::Optional, _) => return restated.map_or(IfEmpty::Omit, IfEmpty::Instead),
        _ if own.code_only || target.code_only => return IfEmpty::Give,
        // MLIR counts even an empty list as given, and a pass may ask.
        (Shape::List, _) => return if starts_empty { IfEmpty::Omit } else { IfEmpty::Give },
        (Shape::One, Item::Builtin(Builtin::Char)) => "the zero character",
        (Shape::One, Item::Custom(_) | Item::Cpp) if has_starting_value => {
            "the default of its type"
        }
        (Shape::One, _) => return IfEmpty::Give,
    };
    if starts_empty && target.ty.shape == Shape::One {
        return IfEmpty::Omit;
    }
    IfEmpty::Refuse(format!(
        "option `{}` of `{}` is {value}, which text cannot carry to option `{}` of `{}`; give it a \
         value, or make it optional",
        own.flag,
        pipeline.flag,
        target.flag,
        callee.entry().flag,
    ))
}

/// Whether the value of `own` can be handed to `target`.
pub fn fits(model: &Checked, own: &OptionDef, target: &OptionDef) -> bool {
    let keys_fit = match (model.key(own), model.key(target)) {
        (Some(from), Some(to)) => items_fit(from, to),
        (from, to) => from.is_none() && to.is_none(),
    };
    let items = match (model.item(own), model.item(target)) {
        (Item::Cpp, Item::Cpp) => own.cpp.ty == target.cpp.ty,
        // TOML and attributes spell one Rust type differently, so rustc compares the two.
        (Item::Custom(from), Item::Custom(to)) if target.code_only && from.rust_type.is_some() => {
            to.rust_type.is_some()
        }
        (from, to) => items_fit(from, to),
    };
    keys_fit && items && (own.ty.shape == Shape::List) == (target.ty.shape == Shape::List)
}

fn items_fit(from: Item, to: Item) -> bool {
    match (from, to) {
        (Item::Builtin(Builtin::Path), Item::Builtin(Builtin::String)) => true,
        (Item::Builtin(from), Item::Builtin(to)) => {
            from == to || (from.range().is_some() && to.range().is_some())
        }
        // A pipeline cannot name the enum of one of MLIR's passes, but it can declare a twin.
        (Item::Enum(from), Item::Enum(to)) => {
            from.values.iter().all(|value| to.values.iter().any(|other| other.flag == value.flag))
        }
        (Item::Custom(from), Item::Custom(to)) => from.name == to.name,
        _ => false,
    }
}

/// The option's type as a definition spells it, whoever defines the option.
pub fn type_name(model: &Checked, option: &OptionDef) -> String {
    let qualified = option.ty.scalar.name();
    let item = match (model.item(option), &option.cpp.ty) {
        (Item::Enum(declared), _) => &declared.name,
        (Item::Custom(custom), _) => &custom.name,
        (Item::Cpp, Some(ty)) => ty,
        _ => qualified,
    };
    option.ty.to_string().replace(qualified, item)
}
