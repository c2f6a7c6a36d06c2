//! The types of options.

use std::fmt;

pub use passgen_runtime::Shape;

use super::{History, Removed};
use crate::source::Text;

/// Flat, because option text cannot tell a list of lists from a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Type {
    pub shape: Shape,
    pub scalar: Scalar,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Builtin {
    Bool,
    I32,
    I64,
    U32,
    U64,
    F64,
    String,
}

impl Builtin {
    pub const ALL: [Self; 7] =
        [Self::Bool, Self::I32, Self::I64, Self::U32, Self::U64, Self::F64, Self::String];

    pub fn runtime(self) -> passgen_runtime::Scalar {
        use passgen_runtime::Scalar;
        match self {
            Self::Bool => Scalar::Bool,
            Self::I32 => Scalar::I32,
            Self::I64 => Scalar::I64,
            Self::U32 => Scalar::U32,
            Self::U64 => Scalar::U64,
            Self::F64 => Scalar::F64,
            Self::String => Scalar::String,
        }
    }

    pub fn name(self) -> &'static str {
        self.runtime().name()
    }
}

impl Scalar {
    pub fn from_name(name: &str) -> Self {
        match Builtin::ALL.into_iter().find(|builtin| builtin.name() == name) {
            Some(builtin) => Self::Builtin(builtin),
            None if name == Self::Cpp.name() => Self::Cpp,
            None => Self::Named(name.to_owned()),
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
        let item = self.scalar.name();
        match self.shape {
            Shape::One => f.write_str(item),
            Shape::Optional => write!(f, "optional<{item}>"),
            Shape::List => write!(f, "list<{item}>"),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Enum {
    pub name: Text,
    pub help: String,
    pub values: Vec<EnumValue>,
    /// Whether a value was dropped for a mistake, which has been reported.
    pub incomplete: bool,
    pub removed_values: Vec<Removed>,
    /// A C++ enum that already exists. Without one, C++ output declares its own.
    pub cpp_type: Option<Text>,
}

#[derive(Clone, Debug, PartialEq)]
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
