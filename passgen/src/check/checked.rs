//! The model that emitters take, and what they may ask of it.

use std::collections::HashMap;
use std::ops::Deref;
use std::sync::OnceLock;

use super::lookup::Positions;
use super::values::may_set_default;
use crate::model::{
    Builtin, CustomType, Enum, EnumValue, Group, Kind, Model, OptionDef, Origin, Scalar, Shape,
    Summary, Value,
};
use crate::upstream::passes;

/// Starts the type name of an option of a known pass, to keep it apart from the project's types.
const KNOWN_QUALIFIER: &str = "known::";

/// A model that has been through the shared check, and so has its defaults filled in.
#[derive(Debug)]
pub struct Checked {
    pub(super) model: Model,
    pub(super) declared: Declared,
    /// What the model is to the project whose steps are followed.
    pub(super) origin: Origin,
    /// What was in [`Model::known`].
    pub(super) known: Option<Box<Checked>>,
    pub(super) positions: OnceLock<Positions>,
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

impl<'a> Item<'a> {
    /// What `value` stands for, if this is an enum.
    pub fn enum_value(self, value: &Value) -> Option<(&'a Enum, &'a EnumValue)> {
        let (Self::Enum(declared), Value::Text(flag)) = (self, value) else { return None };
        let is_meant = |value: &&EnumValue| value.flags().any(|known| known.value == *flag);
        Some((declared, declared.values.iter().find(is_meant)?))
    }

    /// What sort of value a built-in type holds.
    pub fn kind(self) -> Option<Kind> {
        if let Self::Builtin(builtin) = self { Some(builtin.kind()) } else { None }
    }

    /// The built-in type whose rules hold in option text. Every other type is a string there.
    pub fn in_text(self) -> Builtin {
        if let Self::Builtin(builtin) = self { builtin } else { Builtin::String }
    }

    /// Whether Rust has no type for the item, and so holds the text that C++ will parse.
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
    pub(super) fn new(mut model: Model, declared: Declared, origin: Origin) -> Self {
        let known = model.known.take().map(|known| Box::new(Self::of_known(*known)));
        Self { model, declared, origin, known, positions: OnceLock::new() }
    }

    /// The mistakes of known definitions are for the project that generates them to hear of.
    fn of_known(known: Model) -> Self {
        let mut checked = super::accept_from(Origin::Known, known);
        let entries = checked.model.groups.iter_mut().flat_map(Group::entries_mut);
        for option in entries.flat_map(|entry| &mut entry.options.current) {
            let ty = &mut option.ty.value;
            for scalar in ty.key.iter_mut().chain([&mut ty.scalar]) {
                if let Scalar::Named(name) = scalar {
                    name.insert_str(0, KNOWN_QUALIFIER);
                }
            }
        }
        checked
    }

    /// The type of one item of `option`, which may belong to anything that [`Self::find`] gives.
    pub fn item(&self, option: &OptionDef) -> Item<'_> {
        self.resolve(&option.ty.scalar)
    }

    fn resolve(&self, scalar: &Scalar) -> Item<'_> {
        let name = scalar.name();
        let item = if let Some(name) = name.strip_prefix(passes::QUALIFIER) {
            passes::enumeration(name).map(Item::Enum)
        } else if let Some((name, known)) =
            name.strip_prefix(KNOWN_QUALIFIER).zip(self.known.as_ref())
        {
            known.declared.item(&known.enums, &known.types, &Scalar::from_name(name))
        } else {
            self.declared.item(&self.enums, &self.types, scalar)
        };
        item.unwrap_or(Item::Cpp)
    }

    /// What the option's items really are, where its C++ type tells more than [`Self::item`]: a
    /// `size_t` is a `usize` and a `uint8_t` a `u8`, though Rust and C hold a `u64` and text.
    pub fn real_item(&self, option: &OptionDef) -> Item<'_> {
        let real = option.cpp.ty.as_ref().and_then(|written| crate::cpp_text::real_type(written));
        let lists_values = option.cpp.flags.as_ref().is_some_and(|flags| flags.contains("values"));
        match (self.item(option), real) {
            (Item::Cpp, Some(real)) if !real.is_reserved() && !lists_values => Item::Builtin(real),
            (Item::Builtin(held), Some(real))
                if held.is_reserved()
                    && !real.is_reserved()
                    && held.kind() == real.kind()
                    && real.kind() != Kind::Text =>
            {
                Item::Builtin(real)
            }
            (item, _) => item,
        }
    }

    /// The type of the option's keys, if it is a map.
    pub fn key(&self, option: &OptionDef) -> Option<Item<'_>> {
        Some(self.resolve(option.ty.key.as_ref()?))
    }

    /// The option's shape in Rust and C. Both treat it as optional if only C++ knows its default.
    pub fn portable_shape(&self, option: &OptionDef) -> Shape {
        let only_cpp_knows = option.cpp.default.is_some()
            || may_set_default(option)
            || self.item(option).is_foreign();
        match option.ty.shape {
            Shape::One if option.default.is_none() && only_cpp_knows => Shape::Optional,
            shape => shape,
        }
    }

    /// The option's default as it stands in option text.
    pub fn default_text(&self, option: &OptionDef) -> Option<String> {
        let value = passgen_runtime::Value::all(option.default.as_ref()?.items());
        Some(self.value_text(option, &value))
    }

    /// A `value` of `option` as it stands in option text.
    pub fn value_text(&self, option: &OptionDef, value: &passgen_runtime::Value) -> String {
        let scalar = self.item(option).in_text().runtime();
        match option.ty.key {
            Some(_) => value.to_map_text(scalar),
            None => value.to_text(option.ty.shape, scalar),
        }
    }

    /// A model of `group` alone, with none of the help of its passes and enums.
    pub fn without_help(&self, group: &Group) -> Self {
        let enums = self.enums_of(group).into_iter().cloned().collect();
        let (groups, types) = (vec![group.clone()], self.types.clone());
        let mut model = Model { groups, enums, types, ..Model::default() };
        for entry in model.groups.iter_mut().flat_map(Group::entries_mut) {
            entry.summary = Summary::default();
            entry.options.current.iter_mut().for_each(|option| option.help.clear());
        }
        for declared in &mut model.enums {
            declared.help.clear();
            declared.values.iter_mut().for_each(|value| value.help.clear());
        }
        let declared = Declared::new(&model);
        Self::new(model, declared, self.origin)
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
        let enums =
            model.enums.iter().zip(0..).map(|(declared, at)| (&declared.name, Position::Enum(at)));
        let types =
            model.types.iter().zip(0..).map(|(custom, at)| (&custom.name, Position::Custom(at)));
        let mut positions = HashMap::new();
        for (name, position) in enums.chain(types) {
            positions.entry(name.value.clone()).or_insert(position);
        }
        Self(positions)
    }

    /// Makes `scalar` mean the user's type, if one is declared under a built-in type's name.
    pub fn prefer_declared(&self, scalar: &mut Scalar) {
        if matches!(scalar, Scalar::Builtin(builtin) if !builtin.is_reserved())
            && self.0.contains_key(scalar.name())
        {
            *scalar = Scalar::Named(scalar.name().to_owned());
        }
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
        let options = group.entries().flat_map(|entry| &entry.options);
        let mut used: Vec<_> = options
            .flat_map(|option| option.ty.scalars())
            .filter_map(|scalar| match self.0.get(scalar.name())? {
                Position::Enum(at) => Some(*at),
                Position::Custom(_) => None,
            })
            .collect();
        used.sort_unstable();
        used.dedup();
        used.into_iter().map(|at| &enums[at]).collect()
    }
}
