//! This module checks values against TableGen's types, and converts between them.

use super::Evaluator;
use super::value::{RecordId, Value};
use crate::read::tablegen::syntax::Name;
use crate::read::tablegen::syntax::tree::{Ident, Type};
use crate::read::tablegen::{Error, Kind, Result};
use crate::source::Span;

impl<'a> Evaluator<'a> {
    pub fn check_type(&self, ty: &Type) -> Result<()> {
        match ty {
            Type::List(element) => self.check_type(element),
            Type::Named(name) if !self.is_type(**name) => Err(self.unknown_class(*name)),
            _ => Ok(()),
        }
    }

    pub fn is_type(&self, name: Name) -> bool {
        self.tables.classes.contains_key(&name) || self.tables.aliases.contains_key(&name)
    }

    pub fn unknown_class(&self, name: Ident) -> Error {
        let text = &self.names[*name];
        let error = Error::new(name.span, format!("unknown class `{text}`"));
        if self.tables.multiclasses.contains_key(&*name) {
            error.help("it is a multiclass, which `defm` takes")
        } else if matches!(text, "Pass" | "InterfacePass" | "PassBase") {
            error.help("add `include \"mlir/Pass/PassBase.td\"` above this")
        } else {
            let mut classes: Vec<_> =
                self.tables.classes.keys().map(|class| &self.names[*class]).collect();
            classes.sort_unstable();
            error.suggest(text, classes)
        }
    }

    pub fn without_alias(&self, ty: &'a Type) -> &'a Type {
        match ty {
            Type::Named(name) => self.tables.aliases.get(&**name).copied().unwrap_or(ty),
            _ => ty,
        }
    }

    pub fn derives_from(&self, record: RecordId, class: Name) -> bool {
        self.record(record).layout.derives_from(class)
    }

    /// Converts `value` to the type of the field or parameter `name`, or reports the mismatch.
    pub fn assign(&mut self, value: &Value, ty: &'a Type, name: Name, at: Span) -> Result<Value> {
        self.convert(value, ty, at)?.ok_or_else(|| {
            let (name, ty, value) = (&self.names[name], self.type_text(ty), self.describe(value));
            Error::new(at, format!("`{name}` has the type `{ty}`, but this is {value}"))
        })
    }

    /// Converts `value` to `ty`. `None` if no conversion exists.
    pub fn convert(&mut self, value: &Value, ty: &'a Type, at: Span) -> Result<Option<Value>> {
        Ok(match (value, self.without_alias(ty)) {
            (Value::Unset, &Type::Bits(width)) => {
                Some(self.budget.bits(vec![Value::Unset; width], at)?)
            }
            (Value::Unset, _)
            | (Value::Int(_), Type::Int)
            | (Value::Int(0 | 1), Type::Bit)
            | (Value::String(_), Type::String)
            | (Value::Dag(_), Type::Dag) => Some(value.clone()),
            (Value::Bits(_), Type::Int) => value.as_int().map(Value::Int),
            (Value::Bits(bits), Type::Bit) if bits.items.len() == 1 => Some(bits.items[0].clone()),
            (Value::Bits(bits), &Type::Bits(width)) if bits.items.len() == width => {
                Some(value.clone())
            }
            (&Value::Int(number), &Type::Bits(width)) => self.int_to_bits(number, width, at)?,
            (&Value::Record(record), Type::Named(class)) => {
                self.budget.scan(self.record(record).layout.parts.len(), at)?;
                self.derives_from(record, **class).then(|| value.clone())
            }
            (Value::List(list), Type::List(element)) => {
                let mut items = Vec::with_capacity(list.items.len());
                for item in &list.items {
                    let Some(item) = self.convert(item, element, at)? else { return Ok(None) };
                    items.push(item);
                }
                Some(self.budget.list(items, at)?)
            }
            _ => None,
        })
    }

    /// Converts `number` to `bits<width>`. `None` if the number fits neither as signed nor as
    /// unsigned.
    pub fn int_to_bits(&mut self, number: i64, width: usize, at: Span) -> Result<Option<Value>> {
        let fits = width >= 64 || number >> width == 0 || width > 0 && number >> (width - 1) == -1;
        let bit = |index| Value::from(index < 64 && number >> index & 1 == 1);
        fits.then(|| self.budget.bits((0..width).map(bit).collect(), at)).transpose()
    }

    pub fn mismatch(&self, wanted: &str, found: &Value, at: Span) -> Error {
        let kind = if matches!(found, Value::Unset) { Kind::NoResult } else { Kind::Mistake };
        let message = format!("expected {wanted}, but this is {}", self.describe(found));
        Error::new(at, message).of_kind(kind)
    }

    pub fn expect_int(&self, value: &Value, at: Span) -> Result<i64> {
        value.as_int().ok_or_else(|| self.mismatch("an integer", value, at))
    }

    pub fn expect_string<'v>(&self, value: &'v Value, at: Span) -> Result<&'v str> {
        match value {
            Value::String(string) => Ok(&string.text),
            _ => Err(self.mismatch("a string", value, at)),
        }
    }

    pub fn expect_list<'v>(&self, value: &'v Value, at: Span) -> Result<&'v [Value]> {
        match value {
            Value::List(list) => Ok(&list.items),
            _ => Err(self.mismatch("a list", value, at)),
        }
    }

    /// The position that `index` names among `length` things.
    pub fn position(&self, index: &Value, length: usize, at: Span) -> Result<usize> {
        let index = self.expect_int(index, at)?;
        usize::try_from(index).ok().filter(|&position| position < length).ok_or_else(|| {
            Error::new(at, format!("the index {index} is out of range for a size of {length}"))
                .of_kind(Kind::NoResult)
        })
    }
}
