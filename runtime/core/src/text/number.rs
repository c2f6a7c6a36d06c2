//! This module reads numbers in every spelling that MLIR accepts, which are more than Rust's
//! `FromStr` takes.

/// Reads a decimal, hexadecimal (`0x`), binary (`0b`) or octal (`0o` or `0`) integer.
pub(crate) fn integer(text: &str) -> Option<i128> {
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

/// Reads a float. MLIR uses `strtod`, which also takes hexadecimal such as `0x1.8p1`.
pub(crate) fn float(text: &str) -> Option<f64> {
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
    // Scale in two steps, because the whole power may be out of range where the product is not.
    let magnitude = significand * 2_f64.powi(scale / 2) * 2_f64.powi(scale - scale / 2);
    Some(if text.starts_with('-') { -magnitude } else { magnitude })
}
