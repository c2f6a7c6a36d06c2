//! Operators that take a type, or find records by name.

use super::{Error, Evaluator, Operands, Result, Span, Type, Value};
use crate::read::tablegen::eval::passes::record_order;
use crate::read::tablegen::eval::scope::Global;
use crate::read::tablegen::eval::value::RecordId;

impl<'a> Evaluator<'a> {
    pub(super) fn cast(&mut self, it: &Operands, ty: &'a Type) -> Result<Value> {
        let value = match (&it.values[0], self.without_alias(ty)) {
            (Value::Unset, _) => Value::Unset,
            (value, Type::String) => return self.cast_to_string(value, it.at),
            (Value::String(name), Type::Named(_)) => {
                let missing = || Error::new(it.at, format!("no record is named `{}`", name.text));
                Value::Record(self.record_named(it)?.ok_or_else(missing)?)
            }
            (value, _) => value.clone(),
        };
        self.convert(&value, ty, it.at)?.ok_or_else(|| {
            it.error(&format!(
                "cannot make a `{}` of {}",
                self.type_text(ty),
                self.describe(&value)
            ))
        })
    }

    pub(super) fn is_a(&mut self, value: &Value, ty: &'a Type, at: Span) -> Result<bool> {
        // An integer's type converts to these, whatever its value.
        if let (Value::Int(_), Type::Bit | Type::Bits(_)) = (value, self.without_alias(ty)) {
            return Ok(true);
        }
        Ok(self.convert(value, ty, at)?.is_some())
    }

    pub(super) fn exists(&mut self, it: &Operands, ty: &'a Type) -> Result<Value> {
        let Some(record) = self.record_named(it)? else { return Ok(false.into()) };
        self.is_a(&Value::Record(record), ty, it.at).map(Value::from)
    }

    pub(super) fn instances(&mut self, it: &Operands, ty: &'a Type) -> Result<Value> {
        self.need_all_statements(it.at)?;
        let pattern = (!it.values.is_empty()).then(|| self.pattern(it, 0)).transpose()?;
        self.budget.work(self.records.len(), it.at)?;
        let mut found = Vec::new();
        for index in 0..self.records.len() {
            let (id, defined) = (self.records[index].id, self.records[index].defined);
            // A record is not among the instances while its own fields are computed.
            let is_reader = it.env.record.is_some_and(|reader| reader.original == id.original);
            let is_visible = id.index == id.original && defined <= it.env.defined && !is_reader;
            if is_visible && self.is_a(&Value::Record(id), ty, it.at)? {
                let name = self.record_name(id).into_owned();
                self.budget.work(8 + name.len(), it.at)?;
                if pattern.as_ref().map_or(Ok(true), |pattern| self.search(pattern, &name, it))? {
                    found.push((name, Value::Record(id)));
                }
            }
        }
        found.sort_by(|(a, _), (b, _)| record_order(a, b));
        self.budget.list(found.into_iter().map(|(_, record)| record).collect(), it.at)
    }

    /// The record that the first operand names, if it is defined by then.
    fn record_named(&mut self, it: &Operands) -> Result<Option<RecordId>> {
        self.budget.scan(it.values[0].weight(), it.at)?;
        let name = self.string_operand(it, 0)?;
        let number = name.strip_prefix("anonymous_").and_then(|it| it.parse::<usize>().ok());
        let record = match self.tables.globals.get(name) {
            Some(Global::Record(record)) => Some(*record),
            _ => number.and_then(|number| *self.tables.anonymous.get(number)?),
        };
        let record = record.filter(|record| self.record(*record).defined <= it.env.horizon);
        if record.is_none() {
            self.need_all_statements(it.at)?;
            self.misses += 1;
        }
        Ok(record)
    }
}
