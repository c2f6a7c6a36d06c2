//! A type with its own text.

use std::fmt;
use std::str::FromStr;

/// Rows and columns.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape(pub u32, pub u32);

impl FromStr for Shape {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (rows, columns) = text.split_once('x').ok_or("expected ROWSxCOLUMNS")?;
        let number = |text: &str| text.parse().map_err(|_| "expected a number");
        Ok(Self(number(rows)?, number(columns)?))
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.0, self.1)
    }
}
