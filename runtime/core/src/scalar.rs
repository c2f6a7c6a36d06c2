//! This module holds the types that an option's values can have, and how each is read, compared
//! and printed.
//!
//! A built-in type is one row of the table below. The rest of the runtime asks only for a type's
//! [`Kind`], so a new integer or float type needs nothing but its row.

use std::cmp::Ordering;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::text::{number, quoting};
use crate::{EnumDescriptor, Error, Pipeline, Warning};

/// Bounds how deep pipelines in options hold each other, so that checking them keeps to the stack.
const MAX_BRACES: usize = 32;

/// Defines [`Scalar`] from rows of the form `Variant: "name in a definition", kind;`.
macro_rules! scalars {
    ($($variant:ident: $name:literal, $kind:expr;)*) => {
        /// The type of one value of an option.
        #[derive(Clone, Copy, Debug)]
        #[non_exhaustive]
        pub enum Scalar {
            $(#[doc = concat!("The built-in type `", $name, "`.")] $variant,)*
            /// One of a fixed set of flags.
            Enum(&'static EnumDescriptor),
            /// A type of the user's, by name, which parses and prints itself.
            Custom(&'static str),
        }

        impl Scalar {
            /// The type's name in a definition.
            #[must_use]
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                    Self::Enum(descriptor) => descriptor.name,
                    Self::Custom(name) => name,
                }
            }

            pub(crate) fn kind(self) -> Kind {
                match self {
                    $(Self::$variant => $kind,)*
                    Self::Enum(descriptor) => Kind::Enum(descriptor),
                    Self::Custom(_) => Kind::Custom,
                }
            }
        }
    };
}

scalars! {
    Bool: "bool", Kind::Bool;
    I32: "i32", Kind::integer(i32::MIN, i32::MAX);
    I64: "i64", Kind::integer(i64::MIN, i64::MAX);
    U32: "u32", Kind::integer(u32::MIN, u32::MAX);
    U64: "u64", Kind::integer(u64::MIN, u64::MAX);
    F64: "f64", Kind::float::<f64>();
    String: "string", Kind::String;
    I8: "i8", Kind::integer(i8::MIN, i8::MAX);
    I16: "i16", Kind::integer(i16::MIN, i16::MAX);
    U8: "u8", Kind::integer(u8::MIN, u8::MAX);
    U16: "u16", Kind::integer(u16::MIN, u16::MAX);
    Usize: "usize", Kind::Integer(0..=usize::MAX as i128);
    F32: "f32", Kind::float::<f32>();
    Char: "char", Kind::Char;
    Path: "path", Kind::String;
    Pipeline: "pipeline", Kind::Pipeline;
}

/// A family of types that are read, compared and printed alike.
pub(crate) enum Kind {
    Bool,
    Integer(RangeInclusive<i128>),
    /// `round` gives the type's nearest value, which is infinite beyond the type's range.
    Float {
        round: fn(f64) -> f64,
    },
    /// One ASCII character, which is what a `char` of C and C++ holds.
    Char,
    String,
    Pipeline,
    Enum(&'static EnumDescriptor),
    Custom,
}

impl Kind {
    fn integer<T: Into<i128>>(least: T, greatest: T) -> Self {
        Self::Integer(least.into()..=greatest.into())
    }

    fn float<T: FromStr + Display>() -> Self {
        // Round through text, as values travel, so that an `f32` of 0.1 still prints as 0.1.
        let round = |number: f64| {
            let nearest = number.to_string().parse::<T>().ok();
            nearest.and_then(|nearest| nearest.to_string().parse().ok()).unwrap_or(number)
        };
        Self::Float { round }
    }
}

impl Scalar {
    /// The values that an integer type holds.
    #[doc(hidden)]
    #[must_use]
    pub fn integer_range(self) -> Option<RangeInclusive<i128>> {
        match self.kind() {
            Kind::Integer(range) => Some(range),
            _ => None,
        }
    }

    /// Turns any spelling that MLIR accepts into the spelling that Rust's `FromStr` takes: `0x10`
    /// gives `16`, and an enum value's former flag gives its current flag.
    #[doc(hidden)]
    pub fn normalize(self, text: &str, warnings: &mut Vec<Warning>) -> Result<String, Error> {
        match self.kind() {
            Kind::Bool => match text {
                "" | "true" | "True" | "TRUE" | "1" => Ok(true.to_string()),
                "false" | "False" | "FALSE" | "0" => Ok(false.to_string()),
                _ => Err(self.refuse(text, "`true` or `false`")),
            },
            Kind::Integer(range) => number::integer(text)
                .filter(|number| range.contains(number))
                .filter(|_| *range.start() < 0 || !text.starts_with('-'))
                .map(|number| number.to_string())
                .ok_or_else(|| {
                    let (least, greatest) = range.into_inner();
                    self.refuse(text, &format!("an integer from {least} to {greatest}"))
                }),
            Kind::Float { round } => {
                let number = number::float(text).ok_or_else(|| self.refuse(text, "a number"))?;
                let rounded = round(number);
                if number.is_finite() && !rounded.is_finite() {
                    return Err(self.refuse(text, "a number within the type's range"));
                }
                Ok(rounded.to_string())
            }
            Kind::Enum(descriptor) => {
                let value = &descriptor.values[descriptor.index_of(text)?];
                warnings.extend(value.history.warning("value", value.flag, text));
                Ok(value.flag.to_owned())
            }
            Kind::Char => match text.as_bytes() {
                [_] => Ok(text.to_owned()),
                _ => Err(self.refuse(text, "one ASCII character")),
            },
            Kind::Pipeline if quoting::brace_depth(text) > MAX_BRACES => {
                Err(Error::new(format!("braces nest at most {MAX_BRACES} deep in a pipeline")))
            }
            Kind::Pipeline => Ok(text.parse::<Pipeline>()?.to_string()),
            Kind::String | Kind::Custom => Ok(text.to_owned()),
        }
    }

    /// Orders two normalized values: numbers by size, and all other values as text.
    pub(crate) fn compare(self, left: &str, right: &str) -> Option<Ordering> {
        match self.kind() {
            Kind::Integer(_) => left.parse::<i128>().ok()?.partial_cmp(&right.parse().ok()?),
            Kind::Float { round } => {
                round(left.parse().ok()?).partial_cmp(&round(right.parse().ok()?))
            }
            _ => Some(left.cmp(right)),
        }
    }

    /// Writes a normalized value as option text.
    pub(crate) fn print(self, item: &str) -> String {
        match (self.kind(), item.parse::<f64>()) {
            // `Debug` writes 1e300 with an exponent, not 300 zeros.
            (Kind::Float { .. }, Ok(number)) => format!("{number:?}"),
            (Kind::Pipeline, _) => quoting::embrace(item),
            _ => quoting::quote(item),
        }
    }

    fn refuse(self, text: &str, expected: &str) -> Error {
        let message = match text {
            "" => "a value is needed".to_owned(),
            _ => format!("`{text}` is not a valid `{}`", self.name()),
        };
        Error::new(message).with_help(format!("it must be {expected}"))
    }
}
