//! This module carries an option's value between a typed field and text.
//!
//! Every field type is `FromStr` and `Display`, so each item travels as its plain text, free of
//! quotes. That lets a user's own types, foreign ones too, work without a trait of ours.

use std::fmt::Display;
use std::str::FromStr;

use crate::Error;

/// The items of one option: exactly one for a plain option, at most one for an optional one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Value {
    /// Each item as its type prints it.
    pub items: Vec<String>,
}

impl Value {
    /// The value of a plain field.
    pub fn one(item: &impl Display) -> Self {
        Self::all([item])
    }

    /// The value of a list or an optional field.
    pub fn all(items: impl IntoIterator<Item = impl Display>) -> Self {
        Self { items: items.into_iter().map(|item| item.to_string()).collect() }
    }

    /// Converts to a plain field.
    ///
    /// # Errors
    ///
    /// If `T` refuses an item.
    pub fn to_one<T: FromStr<Err: Display>>(&self) -> Result<T, Error> {
        self.to_optional()?.ok_or_else(|| Error::new("a value is needed"))
    }

    /// Converts to an optional field.
    ///
    /// # Errors
    ///
    /// If `T` refuses an item.
    pub fn to_optional<T: FromStr<Err: Display>>(&self) -> Result<Option<T>, Error> {
        self.items.last().map(|item| parse(item)).transpose()
    }

    /// Converts to a list field.
    ///
    /// # Errors
    ///
    /// If `T` refuses an item.
    pub fn to_list<T: FromStr<Err: Display>>(&self) -> Result<Vec<T>, Error> {
        self.items.iter().map(|item| parse(item)).collect()
    }
}

fn parse<T: FromStr<Err: Display>>(item: &str) -> Result<T, Error> {
    item.parse().map_err(|error| Error::new(format!("`{item}` is not valid: {error}")))
}

/// The declared default of an option whose type is the user's own.
///
/// # Panics
///
/// If the type refuses it. Only the type's own code can tell, and `Default` cannot fail.
#[must_use]
pub fn custom_default<T: FromStr<Err: Display>>(option: &str, text: &str) -> T {
    parse(text).unwrap_or_else(|error| panic!("the declared default of `{option}`: {error}"))
}
