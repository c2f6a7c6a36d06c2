//! This module evaluates the operators that take a type or find records by name, such as `!cast`.

use super::{Error, Evaluator, Operands, Result, Span, Type, Value};
use crate::read::tablegen::eval::passes::record_order;
use crate::read::tablegen::eval::scope::Global;
use crate::read::tablegen::eval::value::RecordId;

impl<'a> Evaluator<'a> {
    pub(super) fn cast(&mut self, call: &Operands, ty: &'a Type) -> Result<Value> {
        let value = match (&call.values[0], self.without_alias(ty)) {
            (Value::Unset, _) => Value::Unset,
            (value, Type::String) => return self.cast_to_string(value, call.at),
            (Value::String(name), Type::Named(_)) => {
                let missing = || Error::new(call.at, format!("no record is named `{}`", name.text));
                Value::Record(self.record_named(call)?.ok_or_else(missing)?)
            }
            (value, _) => value.clone(),
        };
        self.convert(&value, ty, call.at)?.ok_or_else(|| {
            call.error(&format!(
                "cannot make a `{}` of {}",
                self.type_text(ty),
                self.describe(&value)
            ))
        })
    }

    pub(super) fn is_a(&mut self, value: &Value, ty: &'a Type, at: Span) -> Result<bool> {
        // `int` converts to `bit` and `bits`, so every integer counts, whatever its value.
        if let (Value::Int(_), Type::Bit | Type::Bits(_)) = (value, self.without_alias(ty)) {
            return Ok(true);
        }
        Ok(self.convert(value, ty, at)?.is_some())
    }

    pub(super) fn exists(&mut self, call: &Operands, ty: &'a Type) -> Result<Value> {
        let Some(record) = self.record_named(call)? else { return Ok(false.into()) };
        self.is_a(&Value::Record(record), ty, call.at).map(Value::from)
    }

    pub(super) fn instances(&mut self, call: &Operands, ty: &'a Type) -> Result<Value> {
        self.need_all_statements(call.at)?;
        let pattern = (!call.values.is_empty()).then(|| self.pattern(call, 0)).transpose()?;
        self.budget.work(self.records.len(), call.at)?;
        let mut found = Vec::new();
        for index in 0..self.records.len() {
            let (id, defined) = (self.records[index].id, self.records[index].defined);
            // A record is not among the instances while its own fields are computed.
            let is_reader = call.env.record.is_some_and(|reader| reader.original == id.original);
            let is_visible = id.index == id.original && defined <= call.env.defined && !is_reader;
            if is_visible && self.is_a(&Value::Record(id), ty, call.at)? {
                let name = self.record_name(id).to_owned();
                self.budget.work(8 + name.len(), call.at)?;
                if pattern.as_ref().map_or(Ok(true), |pattern| self.search(pattern, &name, call))? {
                    found.push((name, Value::Record(id)));
                }
            }
        }
        found.sort_by(|(a, _), (b, _)| record_order(a, b));
        self.budget.list(found.into_iter().map(|(_, record)| record).collect(), call.at)
    }

    /// The record that the first operand names, if it is defined by then.
    fn record_named(&mut self, call: &Operands) -> Result<Option<RecordId>> {
        let name = self.string_operand(call, 0)?;
        let number =
            name.strip_prefix("anonymous_").and_then(|digits| digits.parse::<usize>().ok());
        let record = match self.tables.globals.get(name) {
            Some(Global::Record(record)) => Some(*record),
            _ => number.and_then(|number| *self.tables.anonymous.get(number)?),
        };
        let record = record.filter(|record| self.record(*record).defined <= call.env.horizon);
        if record.is_none() {
            self.need_all_statements(call.at)?;
            self.misses += 1;
        }
        Ok(record)
    }
}
