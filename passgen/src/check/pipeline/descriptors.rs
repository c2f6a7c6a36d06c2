//! Describes a pass to the runtime as generated code would, so that both read text alike.
//!
//! The runtime's descriptors are static, so these are leaked. Equal ones are leaked only once, since
//! an editor's server checks the same passes at each keystroke.

use std::any::{Any, TypeId};
use std::collections::HashMap;
use std::fmt::Debug;
use std::sync::{LazyLock, Mutex, PoisonError};

use passgen_runtime::{
    EnumDescriptor, EnumValueDescriptor, OptionDescriptor, OptionList, PassDescriptor, Removed,
    Scalar, Shape,
};

use crate::check::{Checked, Item};
use crate::model::{self, Anchor, Builtin, Entry, Enum, OptionDef};

/// Applies a `History`, for which the three kinds of descriptor have setters of the same name.
macro_rules! with_history {
    ($descriptor:expr, $history:expr) => {{
        let descriptor = $descriptor.with_former_flags(texts(&$history.former_flags));
        $history
            .deprecated
            .iter()
            .fold(descriptor, |descriptor, note| descriptor.with_deprecation(text(note)))
    }};
}

pub fn pass(model: &Checked, pass: &Entry) -> &'static PassDescriptor {
    let options = pass.options.iter().map(|declared| option(model, declared));
    let mut descriptor = PassDescriptor::new(text(&pass.flag), text(&pass.name))
        .with_options(list(options))
        .with_removed(list(pass.options.removed.iter().map(removed)));
    if let Anchor::Operation(name) = &pass.anchor {
        descriptor = descriptor.with_anchor(text(name));
    }
    kept(with_history!(descriptor, pass.history))
}

/// A list of one option, for reading a single value of a `builtin` type.
pub fn single_value(owner: &str, flag: &str, builtin: Builtin) -> OptionList {
    let option = OptionDescriptor::new(text(&flag), Shape::One, builtin.runtime());
    PassDescriptor::new(text(&owner), "").with_options(kept([option])).option_list()
}

pub fn removed(removed: &model::Removed) -> Removed {
    Removed::new(text(&removed.flag), text(&removed.advice))
}

fn option(model: &Checked, option: &OptionDef) -> OptionDescriptor {
    let scalar = |item: Item| match item {
        Item::Builtin(_) | Item::PassManager => item.in_text().runtime(),
        Item::Enum(declared) => Scalar::Enum(enumeration(declared)),
        Item::Custom(custom) => Scalar::Custom(text(&custom.name)),
        Item::Cpp => Scalar::Custom(text(&option.ty.scalar.name())),
    };
    let mut descriptor = OptionDescriptor::new(
        text(&option.flag),
        option.ty.shape.runtime(),
        scalar(model.item(option)),
    )
    .with_one_of(texts(&option.constraint.one_of));
    descriptor.key = model.shape(option).key().copied().map(scalar);
    descriptor.required = option.required;
    descriptor.code_only = option.code_only;
    descriptor.has_computed_default = option.rust_default.is_some() || option.cpp.default.is_some();
    descriptor.default =
        model.default_text(option).filter(|_| !option.code_only).as_ref().map(text);
    descriptor.constraint.min = option.constraint.min.as_ref().map(text);
    descriptor.constraint.max = option.constraint.max.as_ref().map(text);
    with_history!(descriptor, option.history)
}

fn enumeration(declared: &Enum) -> &'static EnumDescriptor {
    let values = declared.values.iter();
    let values = values
        .map(|value| with_history!(EnumValueDescriptor::new(text(&value.flag), ""), value.history));
    let descriptor = EnumDescriptor::new(text(&declared.name), list(values))
        .with_removed(list(declared.removed_values.iter().map(removed)));
    kept(descriptor)
}

fn text(value: &impl ToString) -> &'static str {
    kept(value.to_string()).as_str()
}

fn texts(values: &[impl ToString]) -> &'static [&'static str] {
    list(values.iter().map(text))
}

fn list<T: Any + Debug + Sync>(items: impl Iterator<Item = T>) -> &'static [T] {
    kept(items.collect::<Vec<_>>()).as_slice()
}

/// The one static copy of `value`. Descriptors have no `Hash`, so their debug text stands for them.
fn kept<T: Any + Debug + Sync>(value: T) -> &'static T {
    type Kept = HashMap<(TypeId, String), &'static (dyn Any + Sync)>;
    static KEPT: LazyLock<Mutex<Kept>> = LazyLock::new(Mutex::default);
    let key = (TypeId::of::<T>(), format!("{value:?}"));
    let mut all = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    let copy: &'static dyn Any = *all.entry(key).or_insert_with(|| Box::leak(Box::new(value)));
    copy.downcast_ref().expect("the type is part of the key")
}
