//! This module holds the records, and computes each of their fields when it is first read.

use std::rc::Rc;
use std::sync::Arc;

use super::Evaluator;
use super::layout::{Layout, Source, narrow};
use super::scope::{Env, Site, Time};
use super::value::{RecordId, Value};
use crate::read::tablegen::syntax::tree::{Ident, Piece, Str, Type};
use crate::read::tablegen::{Error, Result};
use crate::source::Span;

pub struct Record<'a> {
    pub name: Arc<Str>,
    pub span: Span,
    pub layout: Rc<Layout<'a>>,
    pub defined: Time,
    pub id: RecordId,
    /// The fields, then the locals. Empty until the first of them is read.
    slots: Box<[Slot]>,
}

#[derive(Clone)]
pub enum Slot {
    Pending,
    InProgress,
    Known(Value),
    /// An argument whose evaluation failed. The error is reported only if the argument is read.
    Failed(Rc<Error>),
}

impl Slot {
    /// The value, or `None` if the caller must compute it and then [`Self::leave`].
    pub fn enter(&mut self, name: &str, at: Span) -> Result<Option<Value>> {
        match self {
            Self::Known(value) => Ok(Some(value.clone())),
            Self::Failed(error) => Err(Error::clone(error)),
            Self::InProgress => Err(Error::new(at, format!("`{name}` depends on its own value"))
                .help("a name stands for its last value, so a `let` cannot extend an earlier one")),
            Self::Pending => {
                *self = Self::InProgress;
                Ok(None)
            }
        }
    }

    pub fn leave(&mut self, value: Option<&Value>) {
        *self = value.cloned().map_or(Self::Pending, Self::Known);
    }
}

impl<'a> Evaluator<'a> {
    pub fn record(&self, id: RecordId) -> &Record<'a> {
        &self.records[id.index as usize]
    }

    pub fn record_name(&self, id: RecordId) -> &str {
        &self.record(id).name.text
    }

    pub fn name_value(&self, id: RecordId) -> Value {
        Value::String(Arc::clone(&self.record(id).name))
    }

    /// Takes the next name of the form `anonymous_7`, for `record` or else for a `defm`.
    pub fn anonymous_name(&mut self, record: Option<RecordId>, at: Span) -> Arc<Str> {
        self.tables.anonymous.push(record);
        Str::new(format!("anonymous_{}", self.tables.anonymous.len() - 1), at)
    }

    pub fn add_record(
        &mut self,
        name: Option<Arc<Str>>,
        span: Span,
        layout: Rc<Layout<'a>>,
        defined: Time,
    ) -> Result<RecordId> {
        self.budget.allocate::<Record>(4, span)?;
        let index = narrow(self.records.len());
        let id = RecordId { index, original: index };
        let name = name.unwrap_or_else(|| self.anonymous_name(Some(id), span));
        self.records.push(Record { name, span, layout, defined, id, slots: Box::default() });
        Ok(id)
    }

    pub fn field(&mut self, id: RecordId, name: Ident) -> Result<Value> {
        let layout = &self.record(id).layout;
        let index = layout.position(*name).ok_or_else(|| self.unknown_field(layout, name))?;
        self.budget.scan(index, name.span)?;
        self.field_at(id, index, name.span)
    }

    pub fn field_at(&mut self, id: RecordId, index: usize, at: Span) -> Result<Value> {
        let field = self.record(id).layout.fields[index];
        self.memoized(id, index, at.holding(field.name), |evaluator| {
            let mut value =
                evaluator.compute(id, field.source, Some(field.ty), at.holding(field.name))?;
            let layout = Rc::clone(&evaluator.record(id).layout);
            evaluator.budget.scan(layout.patches.len(), at)?;
            for (_, bits, source) in layout.patches.iter().filter(|patch| patch.0 == field.name) {
                // Some bits may be set from others of the same field.
                evaluator.slot(id, index, at)?.leave(Some(&value));
                value = evaluator.patch(&value, bits, *source, id)?;
            }
            Ok(value)
        })
    }

    pub fn local(&mut self, id: RecordId, index: usize, at: Span) -> Result<Value> {
        let layout = &self.record(id).layout;
        let (local, slot) = (layout.locals[index], layout.fields.len() + index);
        let name = at.holding(local.name);
        self.memoized(id, slot, name, |evaluator| {
            evaluator.compute(id, local.source, local.ty, name)
        })
    }

    fn memoized(
        &mut self,
        id: RecordId,
        slot: usize,
        name: Ident,
        compute: impl FnOnce(&mut Self) -> Result<Value>,
    ) -> Result<Value> {
        let text = &self.names[*name];
        if let Some(value) = self.slot(id, slot, name.span)?.enter(text, name.span)? {
            return Ok(value);
        }
        let outcome = self.step(name.span, compute);
        self.slot(id, slot, name.span)?.leave(outcome.as_ref().ok());
        outcome
    }

    fn compute(
        &mut self,
        id: RecordId,
        source: Option<Source<'a>>,
        ty: Option<&'a Type>,
        name: Ident,
    ) -> Result<Value> {
        let (value, at) = match source {
            Some(source) => {
                (self.evaluate(source.expr, self.record_env(id, source.site))?, source.expr.span)
            }
            None => (Value::Unset, name.span),
        };
        match ty {
            Some(ty) => self.assign(&value, ty, *name, at),
            None => Ok(value),
        }
    }

    fn patch(
        &mut self,
        old: &Value,
        bits: &'a [Piece],
        new: Source<'a>,
        id: RecordId,
    ) -> Result<Value> {
        let (env, at) = (self.record_env(id, new.site), new.expr.span);
        let Value::Bits(old) = old else {
            return Err(Error::new(at, "only a field of type `bits<…>` can be set in parts"));
        };
        let (indices, value) = (self.indices(bits, env)?, self.evaluate(new.expr, env)?);
        let new = match &value {
            Value::Int(number) => self.int_to_bits(*number, indices.len(), at)?,
            Value::Unset => Some(self.budget.bits(vec![Value::Unset; indices.len()], at)?),
            _ => Some(value.clone()),
        };
        let mut patched = old.items.to_vec();
        match new {
            Some(Value::Bits(new)) if new.items.len() == indices.len() => {
                for (index, bit) in indices.iter().rev().zip(&new.items) {
                    patched[self.position(index, old.items.len(), at)?] = bit.clone();
                }
                self.budget.bits(patched, at)
            }
            _ => Err(self.mismatch(&format!("`bits<{}>`", indices.len()), &value, at)),
        }
    }

    pub fn slot(&mut self, id: RecordId, index: usize, at: Span) -> Result<&mut Slot> {
        let record = &mut self.records[id.index as usize];
        if record.slots.is_empty() {
            let count = record.layout.fields.len() + record.layout.locals.len();
            self.budget.allocate::<Slot>(count, at)?;
            record.slots = vec![Slot::Pending; count].into();
        }
        Ok(&mut record.slots[index])
    }

    /// Frees the computed values of a `def`. An instance keeps its values, which include its
    /// arguments.
    pub fn forget_values(&mut self, id: RecordId) {
        let record = &mut self.records[id.index as usize];
        if record.layout.parts[0].class.is_none() {
            record.slots = Box::default();
        }
    }

    pub fn record_env(&self, id: RecordId, site: Site) -> Env {
        let defined = self.record(id).defined;
        Env { site, record: Some(id), defined, horizon: defined, first_bound: self.bound.len() }
    }
}
