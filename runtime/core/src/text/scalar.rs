//! Reads the spellings that MLIR accepts for one item into the one that Rust's `FromStr` takes.

use std::ops::RangeInclusive;

use crate::{Error, Scalar, Warning};

impl Scalar {
    /// The plain spelling of `text`: `0x10` gives `16`, and a former enum flag the current one.
    pub(super) fn normalize(
        self,
        text: &str,
        warnings: &mut Vec<Warning>,
    ) -> Result<String, Error> {
        match self {
            Self::Bool => match text {
                "" | "true" | "True" | "TRUE" | "1" => Ok(true.to_string()),
                "false" | "False" | "FALSE" | "0" => Ok(false.to_string()),
                _ => Err(self.refuse(text, "`true` or `false`")),
            },
            Self::F64 => float(text)
                .map(|number| number.to_string())
                .ok_or_else(|| self.refuse(text, "a number")),
            Self::Enum(descriptor) => {
                let value = &descriptor.values[descriptor.index_of(text)?];
                warnings.extend(value.history.warning("value", value.flag, text));
                Ok(value.flag.to_owned())
            }
            _ => match self.integer_range() {
                Some(range) => integer(text)
                    .filter(|number| range.contains(number))
                    .filter(|_| *range.start() < 0 || !text.starts_with('-'))
                    .map(|number| number.to_string())
                    .ok_or_else(|| {
                        let (least, greatest) = range.into_inner();
                        self.refuse(text, &format!("an integer from {least} to {greatest}"))
                    }),
                None => Ok(text.to_owned()),
            },
        }
    }

    /// The values that an integer type holds.
    #[doc(hidden)]
    #[must_use]
    pub fn integer_range(self) -> Option<RangeInclusive<i128>> {
        match self {
            Self::I32 => Some(i32::MIN.into()..=i32::MAX.into()),
            Self::I64 => Some(i64::MIN.into()..=i64::MAX.into()),
            Self::U32 => Some(0..=u32::MAX.into()),
            Self::U64 => Some(0..=u64::MAX.into()),
            _ => None,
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

fn integer(text: &str) -> Option<i128> {
    let (sign, magnitude) = text.strip_prefix('-').map_or((1, text), |rest| (-1, rest));
    let (radix, digits) = match magnitude.as_bytes() {
        [b'0', b'x' | b'X', ..] => (16, &magnitude[2..]),
        [b'0', b'b' | b'B', ..] => (2, &magnitude[2..]),
        [b'0', b'o', ..] => (8, &magnitude[2..]),
        [b'0', ..] => (8, magnitude),
        _ => (10, magnitude),
    };
    let magnitude = u64::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))?;
    Some(sign * i128::from(magnitude))
}

/// MLIR uses `strtod`, which also takes hexadecimal such as `0x1.8p1`.
fn float(text: &str) -> Option<f64> {
    let lower = text.to_ascii_lowercase();
    let Some(hexadecimal) = lower.strip_prefix(['-', '+']).unwrap_or(&lower).strip_prefix("0x")
    else {
        return text.parse().ok();
    };
    let (mantissa, exponent) = hexadecimal.split_once('p').unwrap_or((hexadecimal, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let mut digits = whole.chars().chain(fraction.chars()).map(|c| c.to_digit(16).map(f64::from));
    let first = digits.next()??;
    let significand = digits.try_fold(first, |sum, digit| Some(sum * 16.0 + digit?))?;
    let scale =
        exponent.parse::<i32>().ok()?.checked_sub(i32::try_from(4 * fraction.len()).ok()?)?;
    // In two steps, because the whole power may be out of range where the product is not.
    let magnitude = significand * 2_f64.powi(scale / 2) * 2_f64.powi(scale - scale / 2);
    Some(if text.starts_with('-') { -magnitude } else { magnitude })
}
