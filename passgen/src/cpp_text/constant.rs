//! Built-in types, and the values of simple expressions.

use super::Code;
use crate::model::{Builtin, Value};

/// The spellings of each type without `std::`, for a 64-bit target.
const TYPES: [(Builtin, &[&str]); 7] = [
    (Builtin::Bool, &["bool"]),
    (Builtin::I32, &["int", "int32_t", "signed", "signed int"]),
    (Builtin::I64, &["int64_t", "long", "long int", "long long", "long long int"]),
    (Builtin::U32, &["unsigned", "uint32_t", "unsigned int"]),
    (Builtin::U64, &["uint64_t", "size_t", "unsigned long", "unsigned long long"]),
    (Builtin::F64, &["double", "float"]),
    (Builtin::String, &["string"]),
];

/// The C library's names for the ends of a range, without `_MIN` or `_MAX`.
const LIMITS: [(Builtin, &[&str]); 4] = [
    (Builtin::I32, &["INT", "INT32"]),
    (Builtin::I64, &["INT64", "LLONG"]),
    (Builtin::U32, &["UINT", "UINT32"]),
    (Builtin::U64, &["UINT64", "ULLONG", "SIZE"]),
];

/// The type that C++ output uses where a definition names none.
pub fn canonical_type(builtin: Builtin) -> &'static str {
    match TYPES.iter().find(|(it, _)| *it == builtin) {
        Some((_, [first, ..])) if builtin != Builtin::String => first,
        _ => "std::string",
    }
}

/// Whether `text` is a canonical type on every target, as `int32_t` is and `size_t` is not.
pub fn is_canonical_type(text: &str) -> bool {
    let is_distinct = ["long", "size_t", "float"].iter().any(|word| text.contains(word));
    builtin_type(text).is_some() && !is_distinct
}

pub fn builtin_type(text: &str) -> Option<Builtin> {
    let code = Code::new(text)?;
    let words = code.words();
    let name = match words.strip_prefix(&["::"]).unwrap_or(words) {
        ["std", "::", name] => (*name).to_owned(),
        ["string"] => return None,
        words => words.join(" "),
    };
    TYPES.iter().find(|(_, names)| names.contains(&name.as_str())).map(|(builtin, _)| *builtin)
}

/// The value of an expression, before it is converted to an option's type.
#[derive(Clone, Debug)]
pub struct Constant {
    pub value: Value,
    /// Whether writing `value` says all that the expression says.
    pub is_literal: bool,
    /// The type in which `-` and `~` work on it.
    ty: Builtin,
}

impl Constant {
    pub fn of(code: &Code) -> Option<Self> {
        let is_signed = |word: &&str| ["-", "+", "~"].contains(word);
        let words = code.words();
        let signs = words.iter().copied().take_while(is_signed).count();
        let operand = Self::operand(&code.inner(signs, 0))?;
        words[..signs].iter().rev().try_fold(operand, |operand, sign| operand.signed(sign))
    }

    /// What C++ makes of it in an option of the type `builtin`. `None` if that cannot work.
    #[expect(clippy::cast_possible_truncation, clippy::cast_precision_loss, reason = "as C++ does")]
    pub fn converted(&self, builtin: Builtin) -> Option<Value> {
        let whole = match (&self.value, builtin) {
            (Value::Text(_), Builtin::String) | (Value::Float(_), Builtin::F64) => {
                return Some(self.value.clone());
            }
            (Value::Text(_), Builtin::Bool) => 1,
            (Value::Text(_) | Value::List(_), _) | (_, Builtin::String) => return None,
            (Value::Float(number), Builtin::Bool) => (*number != 0.0).into(),
            (Value::Float(number), _) => Some(*number as i128).filter(|it| holds(builtin, *it))?,
            (Value::Bool(value), _) => (*value).into(),
            (Value::Integer(number), _) => *number,
        };
        Some(match builtin {
            Builtin::Bool => Value::Bool(whole != 0),
            Builtin::F64 => Value::Float(whole as f64),
            _ => Value::Integer(wrapped(builtin, whole)?),
        })
    }

    /// Whether an option of the type `builtin` gets the value that a reader would expect.
    pub fn suits(&self, builtin: Builtin) -> bool {
        match (&self.value, builtin) {
            (Value::Integer(number), Builtin::Bool) => matches!(number, 0 | 1),
            (Value::Integer(_), Builtin::F64) => true,
            (value, _) => self.converted(builtin).as_ref() == Some(value),
        }
    }

    fn operand(code: &Code) -> Option<Self> {
        let literal = |value, ty| Some(Self { value, is_literal: true, ty });
        if let Some(text) = code.string() {
            return literal(Value::Text(text), Builtin::String);
        }
        if let Some((head, inside)) = code.applied("(") {
            let is_empty = inside.words().is_empty();
            if builtin_type(&head) == Some(Builtin::String) {
                let text = if is_empty { String::new() } else { inside.string()? };
                return literal(Value::Text(text), Builtin::String);
            }
            let (class, end) = head.split_once(">::").filter(|_| is_empty)?;
            let ty = class.trim_start_matches("::").strip_prefix("std::numeric_limits<")?;
            return Self::limit(builtin_type(ty)?, end);
        }
        match code.words()[..] {
            [word] if let Ok(value) = word.parse() => literal(Value::Bool(value), Builtin::Bool),
            [word] if word.starts_with(|c: char| c.is_ascii_digit() || c == '.') => {
                let word = word.replace('\'', "").to_ascii_lowercase();
                Self::integer(&word).or_else(|| Self::float(&word))
            }
            [word] => {
                let (name, end) = word.split_once('_')?;
                let (ty, _) = LIMITS.iter().find(|(_, names)| names.contains(&name))?;
                Self::limit(*ty, &end.to_ascii_lowercase())
            }
            _ => None,
        }
    }

    fn limit(ty: Builtin, end: &str) -> Option<Self> {
        let range = ty.runtime().integer_range()?;
        let number = match end {
            "max" => range.end(),
            "min" | "lowest" => range.start(),
            _ => return None,
        };
        Some(Self { value: Value::Integer(*number), is_literal: false, ty })
    }

    fn integer(word: &str) -> Option<Self> {
        let (digits, suffix) = word.split_at(word.trim_end_matches(['u', 'l']).len());
        let (radix, digits) = match digits.split_at_checked(2) {
            Some(("0x", digits)) => (16, digits),
            Some(("0b", digits)) => (2, digits),
            _ => (if digits.starts_with('0') { 8 } else { 10 }, digits),
        };
        let number = u64::from_str_radix(digits, radix).ok()?.into();
        let (is_unsigned, is_long) = (suffix.contains('u'), suffix.contains('l'));
        // A literal has the first of these types that it may have and that holds it.
        let types = [
            (Builtin::I32, !is_unsigned && !is_long),
            (Builtin::U32, !is_long && (is_unsigned || radix != 10)),
            (Builtin::I64, !is_unsigned),
            (Builtin::U64, true),
        ];
        let (ty, _) = types.into_iter().find(|&(ty, allowed)| allowed && holds(ty, number))?;
        Some(Self { value: Value::Integer(number), is_literal: true, ty })
    }

    fn float(word: &str) -> Option<Self> {
        let digits = word.strip_suffix('f').unwrap_or(word);
        let precise: f64 = digits.parse().ok().filter(|_| digits.contains(['.', 'e']))?;
        let number = if digits == word { precise } else { digits.parse::<f32>().ok()?.into() };
        let is_literal = number.to_bits() == precise.to_bits();
        let constant = Self { value: Value::Float(number), is_literal, ty: Builtin::F64 };
        number.is_finite().then_some(constant)
    }

    fn signed(self, sign: &str) -> Option<Self> {
        let (value, is_plain) = match (sign, &self.value) {
            ("+", Value::Integer(_) | Value::Float(_)) => return Some(self),
            ("-", Value::Float(number)) => (Value::Float(-number), true),
            ("-", Value::Integer(it)) => {
                (Value::Integer(wrapped(self.ty, -it)?), holds(self.ty, -it))
            }
            ("~", Value::Integer(it)) => (Value::Integer(wrapped(self.ty, !it)?), false),
            _ => return None,
        };
        Some(Self { value, is_literal: self.is_literal && is_plain, ty: self.ty })
    }
}

fn holds(ty: Builtin, number: i128) -> bool {
    ty.runtime().integer_range().is_some_and(|range| range.contains(&number))
}

fn wrapped(ty: Builtin, number: i128) -> Option<i128> {
    let (low, high) = ty.runtime().integer_range()?.into_inner();
    Some((number - low).rem_euclid(high - low + 1) + low)
}
