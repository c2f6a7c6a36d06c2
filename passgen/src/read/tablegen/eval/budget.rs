//! The budget counts the steps and the depth of evaluation, and enforces their limits.
//!
//! Building a value costs steps too, whether or not it is freed, so one limit bounds both time and
//! memory.

use std::rc::Rc;
use std::sync::Arc;

use super::Evaluator;
use super::value::{Label, Sequence, Value};
use crate::read::tablegen::limits::Stack;
use crate::read::tablegen::syntax::tree::Str;
use crate::read::tablegen::{Result, limits};
use crate::source::Span;

/// Looking at this many items of a list or table takes about as long as one step.
const ITEMS_PER_STEP: usize = 4;
/// Allocating this many bytes counts as one step.
const BYTES_PER_STEP: usize = 32;
/// What the allocator and a reference count add to each block.
const OVERHEAD_BYTES: usize = 64;

pub struct Budget {
    steps_left: usize,
    depth: usize,
    stack: Stack,
}

impl Budget {
    pub fn new(source_bytes: usize, stack: Stack) -> Self {
        Self { steps_left: limits::WORK.most + source_bytes, depth: 0, stack }
    }

    pub fn work(&mut self, steps: usize, span: Span) -> Result<()> {
        if steps > self.steps_left {
            return Err(limits::WORK.exceeded(span));
        }
        self.steps_left -= steps;
        Ok(())
    }

    pub fn scan(&mut self, items: usize, span: Span) -> Result<()> {
        self.work(items / ITEMS_PER_STEP, span)
    }

    /// Accounts for a block of `count` values of `T`.
    pub fn allocate<T>(&mut self, count: usize, span: Span) -> Result<()> {
        let bytes = count.saturating_mul(size_of::<T>()).saturating_add(OVERHEAD_BYTES);
        self.work(bytes / BYTES_PER_STEP, span)
    }

    pub fn string(&mut self, text: String, span: Span, is_code: bool) -> Result<Value> {
        limits::VALUE.check(text.len(), span)?;
        self.allocate::<u8>(text.len(), span)?;
        Ok(Value::String(Arc::new(Str { text: text.into(), span, is_code })))
    }

    pub fn list(&mut self, items: Vec<Value>, span: Span) -> Result<Value> {
        self.sequence(items, Vec::new(), span).map(Value::List)
    }

    pub fn dag(&mut self, items: Vec<Value>, labels: Vec<Label>, span: Span) -> Result<Value> {
        self.sequence(items, labels, span).map(Value::Dag)
    }

    /// Builds a `bits` value. The least significant bit comes first in `bits`.
    pub fn bits(&mut self, bits: Vec<Value>, span: Span) -> Result<Value> {
        self.sequence(bits, Vec::new(), span).map(Value::Bits)
    }

    fn sequence(
        &mut self,
        items: Vec<Value>,
        labels: Vec<Label>,
        at: Span,
    ) -> Result<Rc<Sequence>> {
        limits::check_list(items.len(), at)?;
        self.allocate::<Value>(items.len() + labels.len(), at)?;
        let sequence = Sequence::new(items, labels);
        self.stack.check(limits::NESTING, sequence.depth, at)?;
        Ok(Rc::new(sequence))
    }
}

impl Evaluator<'_> {
    /// Runs one step of evaluation, and counts it against the limits on work and recursion.
    pub fn step<T>(&mut self, span: Span, run: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        self.budget.work(1, span)?;
        self.budget.stack.check(limits::RECURSION, self.budget.depth + 1, span)?;
        self.budget.depth += 1;
        let outcome = run(self);
        self.budget.depth -= 1;
        outcome
    }
}
