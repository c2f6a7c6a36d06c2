//! The types of options.

use std::fmt;

use super::{Builtin, History, Removed, names};
use crate::diagnostic::Levels;
use crate::source::Text;

/// How many items an option holds. Shapes do not nest, because option text cannot tell a list of
/// lists from a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape<Key = Scalar> {
    One,
    Optional,
    List,
    /// With the type of its keys.
    Map(Key),
}

impl<Key> Shape<Key> {
    pub fn key(&self) -> Option<&Key> {
        if let Self::Map(key) = self { Some(key) } else { None }
    }

    /// The same shape, with the type of a map's keys converted.
    pub fn with_key<'a, Other>(&'a self, convert: impl FnOnce(&'a Key) -> Other) -> Shape<Other> {
        match self {
            Self::One => Shape::One,
            Self::Optional => Shape::Optional,
            Self::List => Shape::List,
            Self::Map(key) => Shape::Map(convert(key)),
        }
    }

    /// Whether it holds any number of items.
    pub fn is_collection(&self) -> bool {
        matches!(self, Self::List | Self::Map(_))
    }

    /// The shape in a descriptor, to which a map is a list that has keys.
    pub fn runtime(&self) -> passgen_runtime::Shape {
        match self {
            Self::One => passgen_runtime::Shape::One,
            Self::Optional => passgen_runtime::Shape::Optional,
            Self::List | Self::Map(_) => passgen_runtime::Shape::List,
        }
    }
}

impl Shape<&str> {
    /// The type that has this shape and items of the type `item`, as a definition spells it.
    pub fn spelled(self, item: &str) -> String {
        match self {
            Self::One => item.to_owned(),
            Self::Optional => format!("optional<{item}>"),
            Self::List => format!("list<{item}>"),
            Self::Map(key) => format!("map<{key},{item}>"),
        }
    }
}

/// An option's type as its definition writes it. `Checked::item` and `Checked::shape` resolve it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Type {
    pub shape: Shape,
    /// The type of each item, which for a map is each value.
    pub scalar: Scalar,
}

impl Type {
    pub fn new(shape: Shape, scalar: Scalar) -> Self {
        Self { shape, scalar }
    }

    /// The type of the keys, if any, then that of the items.
    pub fn scalars(&self) -> impl Iterator<Item = &Scalar> {
        self.shape.key().into_iter().chain([&self.scalar])
    }

    pub fn scalars_mut(&mut self) -> impl Iterator<Item = &mut Scalar> {
        let key = if let Shape::Map(key) = &mut self.shape { Some(key) } else { None };
        key.into_iter().chain([&mut self.scalar])
    }

    /// The `items` of a value of this type. Among those of a map, each key stands before its item.
    pub fn without_keys<I: IntoIterator>(
        &self,
        items: I,
    ) -> impl Iterator<Item = I::Item> + use<I> {
        let keys = usize::from(self.shape.key().is_some());
        items.into_iter().skip(keys).step_by(1 + keys)
    }
}

/// The type of one item.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Scalar {
    Builtin(Builtin),
    /// An [`Enum`] or a [`CustomType`].
    Named(String),
    /// Known only by the option's C++ type. Other languages pass it as text.
    Cpp,
}

impl Scalar {
    pub fn from_name(name: &str) -> Self {
        match Builtin::ALL.iter().copied().find(|builtin| builtin.name() == name) {
            Some(builtin) => Self::Builtin(builtin),
            None if name == Self::Cpp.name() => Self::Cpp,
            None => Self::Named(name.to_owned()),
        }
    }

    /// Whether a definition may declare an enum or a type called `name`.
    pub fn is_free_name(name: &str) -> bool {
        match Self::from_name(name) {
            Self::Builtin(builtin) => !builtin.is_reserved(),
            Self::Named(_) => true,
            Self::Cpp => false,
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Builtin(builtin) => builtin.name(),
            Self::Named(name) => name,
            Self::Cpp => "cpp",
        }
    }
}

/// As a definition spells it.
impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.shape.with_key(Scalar::name).spelled(self.scalar.name()))
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Enum {
    pub name: Text,
    pub help: String,
    pub values: Vec<EnumValue>,
    /// Whether a value was dropped for a mistake, which has been reported.
    pub incomplete: bool,
    pub removed_values: Vec<Removed>,
    /// A C++ enum that already exists. Without one, C++ output declares its own.
    pub cpp_type: Option<Text>,
    /// The warnings that it allows or asks for.
    pub levels: Levels,
}

impl Enum {
    /// The flag of each value with each of its names: the current one, and one for each former flag.
    pub fn value_names(&self) -> impl Iterator<Item = (&Text, Text)> {
        self.values.iter().flat_map(|value| {
            let former = value.history.former_flags.iter();
            let former = former.map(|flag| flag.span.holding(names::value_name(flag)));
            [value.name.clone()].into_iter().chain(former).map(|name| (&value.flag, name))
        })
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct EnumValue {
    /// Its name in option text.
    pub flag: Text,
    /// Its name in code. One that was derived has the span of the flag.
    pub name: Text,
    pub help: String,
    pub history: History,
    /// The C++ expression, in place of `Type::Name`.
    pub cpp_value: Option<Text>,
}

impl EnumValue {
    /// Its flag, then the former ones.
    pub fn flags(&self) -> impl Iterator<Item = &Text> {
        self.history.flags(&self.flag)
    }
}

/// A user's type with its own parse and print. A language that it has no type in passes it as text.
#[derive(Clone, Debug, PartialEq)]
pub struct CustomType {
    pub name: Text,
    pub help: String,
    pub rust_type: Option<Text>,
    pub cpp_type: Option<Text>,
}
