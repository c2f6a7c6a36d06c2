//! The resolved type of an option: its names looked up, and what its C++ type tells taken into
//! account. Every check and every target judges a value by this one type.

use std::collections::HashMap;

use super::Checked;
use super::values::may_set_default;
use crate::cpp_text;
use crate::model::{
    Builtin, CustomType, Enum, EnumValue, Group, Kind, Model, OptionDef, Scalar, Shape, Value,
};
use crate::upstream::passes;

/// Starts the type name of an option of a known pass, to keep it apart from the project's types.
pub(super) const KNOWN_QUALIFIER: &str = "known::";

/// The type of one item of an option, or of a map's keys.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Item<'a> {
    Builtin(Builtin),
    Enum(&'a Enum),
    Custom(&'a CustomType),
    /// An `OpPassManager` that C++ declares. Unlike a `pipeline`, its text is wrapped in its anchor.
    PassManager,
    /// Known only by the option's C++ type.
    Cpp,
}

impl<'a> Item<'a> {
    /// The type that a definition writes, or else the narrower one that the C++ type of `option` is.
    pub(super) fn narrowed(self, option: &OptionDef) -> Self {
        let exact = option.cpp.ty.as_ref().and_then(|written| cpp_text::exact_type(written));
        let lists_values =
            || option.cpp.flags.as_ref().is_some_and(|flags| flags.contains("values"));
        match (self, exact) {
            (Self::Cpp, Some(_)) if lists_values() => self,
            (Self::Cpp, Some(Builtin::Pipeline)) => Self::PassManager,
            (Self::Cpp, Some(exact)) => Self::Builtin(exact),
            (Self::Builtin(written), Some(exact)) if written.holds(exact) => Self::Builtin(exact),
            _ => self,
        }
    }

    /// Its name in a definition.
    pub fn name(self) -> &'a str {
        match self {
            Self::Builtin(_) | Self::PassManager => self.in_text().name(),
            Self::Enum(declared) => &declared.name,
            Self::Custom(custom) => &custom.name,
            Self::Cpp => Scalar::Cpp.name(),
        }
    }

    /// What sort of value a built-in type holds.
    pub fn kind(self) -> Option<Kind> {
        if let Self::Builtin(builtin) = self { Some(builtin.kind()) } else { None }
    }

    /// The built-in type whose rules hold in option text.
    pub fn in_text(self) -> Builtin {
        match self {
            Self::Builtin(builtin) => builtin,
            Self::PassManager => Builtin::Pipeline,
            Self::Enum(_) | Self::Custom(_) | Self::Cpp => Builtin::String,
        }
    }

    /// Whether Rust has no type for the item, and so holds the text that C++ will parse.
    pub fn is_foreign(self) -> bool {
        matches!(
            self,
            Self::Cpp | Self::PassManager | Self::Custom(CustomType { rust_type: None, .. })
        )
    }

    /// What `value` stands for, if this is an enum.
    pub fn enum_value(self, value: &Value) -> Option<(&'a Enum, &'a EnumValue)> {
        let (Self::Enum(declared), Value::Text(flag)) = (self, value) else { return None };
        let is_meant = |value: &&EnumValue| value.flags().any(|known| known.value == *flag);
        Some((declared, declared.values.iter().find(is_meant)?))
    }
}

/// Each `option` here may belong to anything that [`Checked::find`] gives.
impl Checked {
    /// The type of one item of `option`.
    pub fn item(&self, option: &OptionDef) -> Item<'_> {
        self.resolve(&option.ty.scalar).narrowed(option)
    }

    pub fn shape(&self, option: &OptionDef) -> Shape<Item<'_>> {
        option.ty.shape.with_key(|key| self.resolve(key))
    }

    /// What Rust and C keep a value of `option` in. It is optional if only C++ knows the default, and
    /// a number is as wide as the definition writes it, even if fewer values are allowed.
    pub fn storage(&self, option: &OptionDef) -> (Shape<Item<'_>>, Item<'_>) {
        let written = self.resolve(&option.ty.scalar);
        let only_cpp_knows = option.default.is_none()
            && (option.cpp.default.is_some() || may_set_default(option) || written.is_foreign());
        let shape = match self.shape(option) {
            Shape::One if only_cpp_knows => Shape::Optional,
            shape => shape,
        };
        (shape, if written == Item::Cpp { self.item(option) } else { written })
    }

    /// The option's type as a message or a page shows it.
    pub fn type_name(&self, option: &OptionDef) -> String {
        let item = match (self.item(option), &option.cpp.ty) {
            _ if option.has_unknown_type() => "unknown",
            (Item::Cpp, Some(written)) => written,
            (item, _) => item.name(),
        };
        self.shape(option).with_key(|key| key.name()).spelled(item)
    }

    /// The option's default as it stands in option text.
    pub fn default_text(&self, option: &OptionDef) -> Option<String> {
        let value = passgen_runtime::Value::all(option.default.as_ref()?.items());
        Some(self.value_text(option, &value))
    }

    /// The same for a reader. C++'s `0.3f` is `0.3` here, and not the double that it widens to.
    #[expect(clippy::cast_possible_truncation, reason = "the value was a `float`")]
    pub fn shown_default(&self, option: &OptionDef) -> Option<String> {
        let is_float_literal =
            option.cpp.default.as_ref().is_some_and(|code| code.ends_with(['f', 'F']));
        match option.default.as_deref()? {
            Value::Float(number)
                if is_float_literal || self.item(option) == Item::Builtin(Builtin::F32) =>
            {
                Some(format!("{:?}", *number as f32))
            }
            _ => self.default_text(option),
        }
    }

    /// A `value` of `option` as it stands in option text.
    pub fn value_text(&self, option: &OptionDef, value: &passgen_runtime::Value) -> String {
        let scalar = self.item(option).in_text().runtime();
        match &option.ty.shape {
            Shape::Map(_) => value.to_map_text(scalar),
            shape => value.to_text(shape.runtime(), scalar),
        }
    }

    fn resolve(&self, scalar: &Scalar) -> Item<'_> {
        let name = scalar.name();
        let item = if let Some(name) = name.strip_prefix(passes::QUALIFIER) {
            passes::enumeration(name).map(Item::Enum)
        } else if let Some((name, known)) =
            name.strip_prefix(KNOWN_QUALIFIER).zip(self.known.as_ref())
        {
            known.declared.item(&known.enums, &known.types, &Scalar::Named(name.to_owned()))
        } else {
            self.declared.item(&self.enums, &self.types, scalar)
        };
        item.unwrap_or(Item::Cpp)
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
