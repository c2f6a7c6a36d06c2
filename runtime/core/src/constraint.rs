//! This module checks an option's values against its range or its set of allowed values.

use std::cmp::Ordering;
use std::fmt;

use crate::{Error, Scalar, suggest};

/// What each value of an option must satisfy. Bounds are inclusive.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Constraint<'a> {
    /// The least value.
    pub min: Option<&'a str>,
    /// The greatest value.
    pub max: Option<&'a str>,
    /// The only values allowed, unless empty.
    pub one_of: &'a [&'a str],
}

impl<'a> Constraint<'a> {
    #[doc(hidden)]
    #[must_use]
    pub const fn new(min: Option<&'a str>, max: Option<&'a str>, one_of: &'a [&'a str]) -> Self {
        Self { min, max, one_of }
    }

    /// Checks one value of type `scalar`, given as it prints.
    #[doc(hidden)]
    pub fn check(&self, scalar: Scalar, value: &str) -> Result<(), Error> {
        let holds = |bound: &str, wanted: fn(Ordering) -> bool| {
            scalar.compare(value, bound).is_some_and(wanted)
        };
        let admitted = self.min.is_none_or(|min| holds(min, Ordering::is_ge))
            && self.max.is_none_or(|max| holds(max, Ordering::is_le))
            && (self.one_of.is_empty()
                || self.one_of.iter().any(|allowed| holds(allowed, Ordering::is_eq)));
        if admitted {
            return Ok(());
        }
        Err(Error::new(format!("`{value}` is not allowed")).with_help(format!("it must be {self}")))
    }
}

/// Completes "it must be …", and is empty if anything is allowed.
impl fmt::Display for Constraint<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.one_of, self.min, self.max) {
            ([], Some(min), Some(max)) => write!(f, "from {min} to {max}"),
            ([], Some(min), None) => write!(f, "at least {min}"),
            ([], None, Some(max)) => write!(f, "at most {max}"),
            (values, ..) => f.write_str(&suggest::quoted_list(values, "or")),
        }
    }
}
