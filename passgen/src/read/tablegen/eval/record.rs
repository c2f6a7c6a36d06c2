//! Records, whose fields are computed when first read.

use std::borrow::Cow;
use std::rc::Rc;
use std::sync::Arc;

use super::layout::{Layout, Source, narrow};
use super::scope::{Env, Site, Time};
use super::value::{RecordId, Value};
use super::{Evaluator, encloses};
use crate::read::tablegen::syntax::Name;
use crate::read::tablegen::syntax::tree::{Call, Check, Ident, Piece, Str, Type};
use crate::read::tablegen::{Error, Result};
use crate::source::Span;

/// Showing a message costs as much as this many steps.
const DUMP_STEPS: usize = 5000;

pub struct Record<'a> {
    pub name: RecordName,
    pub span: Span,
    pub layout: Rc<Layout<'a>>,
    pub defined: Time,
    pub id: RecordId,
    /// The fields, then the locals. Empty until one is read.
    slots: Box<[Slot]>,
}

#[derive(Clone)]
pub enum RecordName {
    Given(Arc<Str>),
    Anonymous(usize),
}

#[derive(Clone)]
pub enum Slot {
    Pending,
    InProgress,
    Known(Value),
}

impl Slot {
    /// The value, or `None` if the caller must compute it and then [`Self::leave`].
    pub fn enter(&mut self, name: &str, at: Span) -> Result<Option<Value>> {
        match self {
            Self::Known(value) => Ok(Some(value.clone())),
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

    pub fn record_name(&self, id: RecordId) -> Cow<'_, str> {
        match &self.record(id).name {
            RecordName::Given(name) => Cow::Borrowed(&name.text),
            RecordName::Anonymous(number) => Cow::Owned(format!("anonymous_{number}")),
        }
    }

    /// How a message refers to it.
    pub fn record_label(&self, id: RecordId) -> Cow<'_, str> {
        match self.record(id).layout.parts[0].class {
            Some(class) => Cow::Owned(format!("{}<…>", &self.names[class])),
            None => self.record_name(id),
        }
    }

    pub fn name_value(&mut self, id: RecordId) -> Result<Value> {
        match &self.record(id).name {
            RecordName::Given(name) => Ok(Value::String(Arc::clone(name))),
            RecordName::Anonymous(_) => {
                self.budget.string(self.record_name(id).into_owned(), self.record(id).span, false)
            }
        }
    }

    pub fn anonymous_number(&mut self) -> usize {
        self.tables.anonymous.push(None);
        self.tables.anonymous.len() - 1
    }

    pub fn add_record(
        &mut self,
        name: RecordName,
        span: Span,
        layout: Rc<Layout<'a>>,
        defined: Time,
    ) -> Result<RecordId> {
        self.budget.work(8, span)?;
        self.budget.allocate::<Record>(4, span)?;
        let index = narrow(self.records.len());
        let id = RecordId { index, original: index };
        if let RecordName::Anonymous(number) = name {
            self.tables.anonymous[number].get_or_insert(id);
        }
        self.records.push(Record { name, span, layout, defined, id, slots: Box::default() });
        Ok(id)
    }

    /// The value of `Class<arguments>`.
    pub fn instantiate(&mut self, call: &'a Call, env: Env, at: Span) -> Result<Value> {
        let (class, layout) = self.class(call.name)?;
        let positions = self.match_arguments(call, &class.parameters)?;
        let mut arguments = Vec::with_capacity(positions.len());
        for (argument, position) in call.arguments.iter().zip(positions) {
            let (value, parameter) =
                (self.evaluate(&argument.value, env)?, &class.parameters[position]);
            let value = self.assign(&value, &parameter.ty, *parameter.name, argument.value.span)?;
            self.budget.scan(value.weight(), at)?;
            arguments.push((position, value));
        }
        let key = (*call.name, arguments.into_boxed_slice());
        let original = self.tables.instances.get(&key).copied();
        let name = match original {
            Some(original) if !self.is_part_of_pass(&layout) => return Ok(Value::Record(original)),
            Some(original) => self.record(original).name.clone(),
            None => RecordName::Anonymous(self.anonymous_number()),
        };
        let mut id = self.add_record(name, at, Rc::clone(&layout), env.horizon)?;
        for (position, value) in &key.1 {
            *self.slot(id, layout.fields.len() + position, at)? = Slot::Known(value.clone());
        }
        if let Some(original) = original {
            id.original = original.index;
            self.records[id.index as usize].id = id;
        } else {
            self.budget.allocate::<(usize, Value)>(key.1.len(), at)?;
            self.tables.instances.insert(key, id);
            self.check_record(id, class.name.span.file == self.input)?;
        }
        Ok(Value::Record(id))
    }

    /// Runs its assertions and, `in_full`, computes every field.
    pub fn check_record(&mut self, id: RecordId, in_full: bool) -> Result<()> {
        let (layout, span) = (Rc::clone(&self.record(id).layout), self.record(id).span);
        for (check, site) in &layout.checks {
            let outcome = self.check(check, self.record_env(id, *site));
            self.recover(outcome.map_err(|error| self.within(error, id)))?;
        }
        for (index, field) in layout.fields.iter().enumerate().take_while(|_| in_full) {
            if !field.may_stay_open {
                let outcome = self.field_at(id, index, span);
                self.recover(outcome.map_err(|error| self.within(error, id)))?;
            }
        }
        Ok(())
    }

    /// Points at the record too, unless the error is in the record's own text.
    pub fn within(&self, error: Error, id: RecordId) -> Error {
        let Record { span, layout, .. } = self.record(id);
        let is_inside = |place: Span| {
            let is_own = |it: &Source| matches!(it.site, Site::Inside { part: 0, .. });
            let sources = layout.fields.iter().filter_map(|field| field.source);
            let mut sources = sources.chain(layout.locals.iter().filter_map(|local| local.source));
            encloses(*span, place)
                || layout.parts[0].class.is_none()
                    && sources.any(|it| is_own(&it) && encloses(it.expr.span, place))
        };
        if error.diagnostic.span.is_some_and(is_inside) || !error.diagnostic.related.is_empty() {
            return error;
        }
        error.related(*span, "for this record")
    }

    pub fn check(&mut self, check: &'a Check, env: Env) -> Result<()> {
        if let Some(condition) = &check.condition
            && self.holds(condition, env)?
        {
            return Ok(());
        }
        let span = check.message.span;
        let message = match self.evaluate(&check.message, env)? {
            Value::String(message) => message.text.to_string(),
            other => self.repr(&other, span)?,
        };
        if let Some(condition) = &check.condition {
            return Err(Error::new(condition.span, format!("assertion failed: {message}")));
        }
        self.budget.work(DUMP_STEPS + message.len(), span)?;
        self.diagnostics.warning(span, format!("dump: {message}"));
        Ok(())
    }

    pub fn field(&mut self, id: RecordId, name: Ident) -> Result<Value> {
        let layout = &self.record(id).layout;
        let index = layout.position(*name).ok_or_else(|| self.unknown_field(layout, name))?;
        self.budget.scan(index, name.span)?;
        self.field_at(id, index, name.span)
    }

    pub fn field_at(&mut self, id: RecordId, index: usize, at: Span) -> Result<Value> {
        let field = self.record(id).layout.fields[index];
        self.memoized(id, index, at.holding(field.name), |it| {
            let mut value = it.compute(id, field.source, Some(field.ty), at.holding(field.name))?;
            let layout = Rc::clone(&it.record(id).layout);
            it.budget.scan(layout.patches.len(), at)?;
            for (_, bits, source) in layout.patches.iter().filter(|it| it.0 == field.name) {
                // Some bits may be set from others of the same field.
                it.slot(id, index, at)?.leave(Some(&value));
                value = it.patch(&value, bits, *source, id)?;
            }
            Ok(value)
        })
    }

    pub fn local(&mut self, id: RecordId, index: usize, at: Span) -> Result<Value> {
        let layout = &self.record(id).layout;
        let (local, slot) = (layout.locals[index], layout.fields.len() + index);
        let name = at.holding(local.name);
        self.memoized(id, slot, name, |it| it.compute(id, local.source, local.ty, name))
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
            Some(it) => (self.evaluate(it.expr, self.record_env(id, it.site))?, it.expr.span),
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

    fn slot(&mut self, id: RecordId, index: usize, at: Span) -> Result<&mut Slot> {
        let record = &mut self.records[id.index as usize];
        if record.slots.is_empty() {
            let count = record.layout.fields.len() + record.layout.locals.len();
            self.budget.allocate::<Slot>(count, at)?;
            record.slots = vec![Slot::Pending; count].into();
        }
        Ok(&mut record.slots[index])
    }

    fn record_env(&self, id: RecordId, site: Site) -> Env {
        let defined = self.record(id).defined;
        Env { site, record: Some(id), defined, horizon: defined, first_bound: self.bound.len() }
    }

    /// Equal options are kept apart, so that a diagnostic about one points at the right pass.
    fn is_part_of_pass(&self, layout: &Layout) -> bool {
        let is_part = |class: Name| matches!(&self.names[class], "Option" | "Statistic");
        layout.parts.iter().any(|part| part.class.is_some_and(is_part))
    }
}
