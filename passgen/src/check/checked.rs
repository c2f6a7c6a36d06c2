//! The model that emitters take, and what they may ask of it.

use std::collections::{BTreeMap, HashMap};
use std::iter::repeat;
use std::ops::Deref;

use super::values::may_set_default;
use crate::model::{Builtin, CustomType, Enum, Group, Model, PassOption, Scalar, Shape};

/// A model in which checking found no error.
#[derive(Debug)]
pub struct Checked {
    pub(super) model: Model,
    pub(super) declared: Declared,
}

/// The type of one item of an option, with its name looked up.
#[derive(Clone, Copy, Debug)]
pub enum Item<'a> {
    Builtin(Builtin),
    Enum(&'a Enum),
    Custom(&'a CustomType),
    /// Known only by the option's C++ type.
    Cpp,
}

impl Item<'_> {
    /// Whether Rust holds it as the text that C++ parses, having no type for it.
    pub fn is_foreign(self) -> bool {
        matches!(self, Self::Cpp | Self::Custom(CustomType { rust_type: None, .. }))
    }
}

impl Deref for Checked {
    type Target = Model;

    fn deref(&self) -> &Model {
        &self.model
    }
}

impl Checked {
    pub fn item(&self, option: &PassOption) -> Item<'_> {
        self.declared.item(&self.enums, &self.types, &option.ty.scalar).unwrap_or(Item::Cpp)
    }

    /// The option's shape in Rust and C. One whose default only C++ knows is optional there.
    pub fn portable_shape(&self, option: &PassOption) -> Shape {
        let only_cpp_knows = option.cpp.default.is_some()
            || may_set_default(option)
            || self.item(option).is_foreign();
        match option.ty.shape {
            Shape::One if option.default.is_none() && only_cpp_knows => Shape::Optional,
            shape => shape,
        }
    }

    /// The option's default as it stands in option text.
    pub fn default_text(&self, option: &PassOption) -> Option<String> {
        let value = passgen_runtime::Value::all(option.default.as_ref()?.items());
        let scalar = match self.item(option) {
            Item::Builtin(builtin) => builtin,
            _ => Builtin::String,
        };
        Some(value.to_text(option.ty.shape, scalar.runtime()))
    }

    /// The same interface, with none of the help of its passes.
    pub fn without_help(&self) -> Self {
        let mut model = self.model.clone();
        for pass in model.groups.iter_mut().flat_map(|group| &mut group.passes) {
            pass.summary.clear();
            pass.options.iter_mut().for_each(|option| option.help.clear());
        }
        for declared in &mut model.enums {
            declared.help.clear();
            declared.values.iter_mut().for_each(|value| value.help.clear());
        }
        Self { declared: Declared::new(&model), model }
    }

    /// Each enum that a pass of `group` uses, with each former group of that pass.
    pub fn former_enums_of<'a>(&'a self, group: &'a Group) -> Vec<(&'a str, &'a Enum)> {
        let mut pairs = BTreeMap::new();
        for pass in &group.passes {
            for (former, option) in
                pass.former_groups.iter().flat_map(|it| repeat(it).zip(&pass.options))
            {
                if let Item::Enum(declared) = self.item(option) {
                    pairs.insert((former.as_str(), declared.name.as_str()), declared);
                }
            }
        }
        pairs.into_iter().map(|((former, _), declared)| (former, declared)).collect()
    }

    /// The enums that the options of `group` use, in declared order.
    pub fn enums_of(&self, group: &Group) -> Vec<&Enum> {
        self.declared.enums_of(&self.enums, group)
    }
}

/// Where each enum and user's type is in the model, by name.
#[derive(Debug)]
pub(super) struct Declared(HashMap<String, Position>);

#[derive(Clone, Copy, Debug)]
enum Position {
    Enum(usize),
    Custom(usize),
}

impl Declared {
    pub fn new(model: &Model) -> Self {
        let enums = model.enums.iter().zip(0..).map(|(it, at)| (&it.name, Position::Enum(at)));
        let types = model.types.iter().zip(0..).map(|(it, at)| (&it.name, Position::Custom(at)));
        let mut positions = HashMap::new();
        for (name, position) in enums.chain(types) {
            positions.entry(name.value.clone()).or_insert(position);
        }
        Self(positions)
    }

    pub fn item<'a>(
        &self,
        enums: &'a [Enum],
        types: &'a [CustomType],
        scalar: &Scalar,
    ) -> Option<Item<'a>> {
        Some(match scalar {
            Scalar::Builtin(builtin) => Item::Builtin(*builtin),
            Scalar::Cpp => Item::Cpp,
            Scalar::Named(name) => match *self.0.get(name)? {
                Position::Enum(at) => Item::Enum(&enums[at]),
                Position::Custom(at) => Item::Custom(&types[at]),
            },
        })
    }

    pub fn enums_of<'a>(&self, enums: &'a [Enum], group: &Group) -> Vec<&'a Enum> {
        let options = group.passes.iter().flat_map(|pass| &pass.options);
        let mut used: Vec<_> = options
            .filter_map(|option| match self.0.get(option.ty.scalar.name())? {
                Position::Enum(at) => Some(*at),
                Position::Custom(_) => None,
            })
            .collect();
        used.sort_unstable();
        used.dedup();
        used.into_iter().map(|at| &enums[at]).collect()
    }
}
