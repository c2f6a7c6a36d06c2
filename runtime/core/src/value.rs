//! This module carries an option's value between a typed field and text.
//!
//! Every item can be parsed and displayed, so each item travels as its plain text, free of
//! quotes. That lets a user's own types, foreign ones too, work without a trait of ours.

use std::cmp::Ordering;
use std::fmt::Display;
use std::str::FromStr;

use crate::{Error, Scalar};

/// The items of one option: exactly one for a plain option, at most one for an optional one,
/// and keys and values by turns for a map.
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

    /// The value of a map field.
    pub fn map(entries: impl IntoIterator<Item = (impl Display, impl Display)>) -> Self {
        Self::all(entries.into_iter().flat_map(|(key, value)| [key.to_string(), value.to_string()]))
    }

    /// The keys and values of a map.
    pub(crate) fn entries(&self) -> &[[String; 2]] {
        self.items.as_chunks().0
    }

    /// Puts the entries of a map in the order of their keys. A repeated key keeps its last value.
    pub(crate) fn order_by(&mut self, key: Scalar) {
        let mut entries = self.entries().to_vec();
        entries.reverse();
        entries
            .sort_by(|[left, _], [right, _]| key.compare(left, right).unwrap_or(Ordering::Equal));
        entries.dedup_by(|[left, _], [right, _]| left == right);
        self.items = entries.into_flattened();
    }

    /// Converts to a map field.
    ///
    /// # Errors
    ///
    /// If `K` refuses a key, or `V` a value.
    pub fn to_map<K, V, Map>(&self) -> Result<Map, Error>
    where
        K: FromStr<Err: Display>,
        V: FromStr<Err: Display>,
        Map: FromIterator<(K, V)>,
    {
        self.entries().iter().map(|[key, value]| Ok((parse(key)?, parse(value)?))).collect()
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
