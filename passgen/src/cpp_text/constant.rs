//! Built-in types, and the values of simple expressions.

use super::Code;
use crate::model::{Builtin, Kind, Value};

/// Whether `text` is the C++ type of a built-in type on every target, as `int32_t` is and `size_t`
/// is not.
pub fn is_canonical_type(text: &str) -> bool {
    type_name(text).is_some_and(|name| canonical(&name).is_some())
}

/// The built-in type that the C++ type `text` is read as.
pub fn builtin_type(text: &str) -> Option<Builtin> {
    let name = type_name(text)?;
    canonical(&name).or_else(|| Builtin::find(|row| row.cpp_relatives.contains(&name.as_str())))
}

/// The built-in type that holds exactly the values of the C++ type `text`, where [`builtin_type`]
/// gives another or none.
pub fn exact_type(text: &str) -> Option<Builtin> {
    let name = type_name(text)?.replace(' ', "");
    Some(match name.trim_start_matches("mlir::") {
        "int8_t" | "signedchar" => Builtin::I8,
        "int16_t" | "short" | "shortint" => Builtin::I16,
        "uint8_t" | "unsignedchar" => Builtin::U8,
        "uint16_t" | "unsignedshort" => Builtin::U16,
        "size_t" => Builtin::Usize,
        "float" => Builtin::F32,
        "char" => Builtin::Char,
        "OpPassManager" => Builtin::Pipeline,
        _ => return None,
    })
}

fn canonical(name: &str) -> Option<Builtin> {
    Builtin::find(|row| {
        row.cpp.strip_prefix("std::").unwrap_or(row.cpp) == name || row.cpp_aliases.contains(&name)
    })
    .filter(|builtin| builtin.is_reserved())
}

/// The words of a type, without `std::`.
fn type_name(text: &str) -> Option<String> {
    let code = Code::new(text)?;
    let words = code.words();
    match words.strip_prefix(&["::"]).unwrap_or(words) {
        ["std", "::", name] => Some((*name).to_owned()),
        // Without its namespace, this may be any class.
        ["string"] => None,
        words => Some(words.join(" ")),
    }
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
        let whole = match (&self.value, builtin.kind()) {
            (Value::Text(_), Kind::Text) | (Value::Float(_), Kind::Float) => {
                return Some(self.value.clone());
            }
            (Value::Text(_), Kind::Bool) => 1,
            (Value::Text(_) | Value::List(_) | Value::Map(_), _) | (_, Kind::Text) => return None,
            (Value::Float(number), Kind::Bool) => (*number != 0.0).into(),
            (Value::Float(number), _) => {
                Some(*number as i128).filter(|whole| holds(builtin, *whole))?
            }
            (Value::Bool(value), _) => (*value).into(),
            (Value::Integer(number), _) => *number,
        };
        Some(match builtin.kind() {
            Kind::Bool => Value::Bool(whole != 0),
            Kind::Float => Value::Float(whole as f64),
            _ => Value::Integer(wrapped(builtin, whole)?),
        })
    }

    /// Whether an option of the type `builtin` gets the value that a reader would expect.
    pub fn suits(&self, builtin: Builtin) -> bool {
        match (&self.value, builtin.kind()) {
            (Value::Integer(number), Kind::Bool) => matches!(number, 0 | 1),
            (Value::Integer(_), Kind::Float) => true,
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
                let ty = Builtin::find(|row| row.c_limits.contains(&name))?;
                Self::limit(ty, &end.to_ascii_lowercase())
            }
            _ => None,
        }
    }

    fn limit(ty: Builtin, end: &str) -> Option<Self> {
        let range = ty.range()?;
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
            ("-", Value::Integer(number)) => {
                (Value::Integer(wrapped(self.ty, -number)?), holds(self.ty, -number))
            }
            ("~", Value::Integer(number)) => (Value::Integer(wrapped(self.ty, !number)?), false),
            _ => return None,
        };
        Some(Self { value, is_literal: self.is_literal && is_plain, ty: self.ty })
    }
}

fn holds(ty: Builtin, number: i128) -> bool {
    ty.range().is_some_and(|range| range.contains(&number))
}

fn wrapped(ty: Builtin, number: i128) -> Option<i128> {
    let (low, high) = ty.range()?.into_inner();
    Some((number - low).rem_euclid(high - low + 1) + low)
}
