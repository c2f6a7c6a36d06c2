//! This module evaluates the operators on lists, such as `!foreach` and `!range`.

use std::iter::successors;

use rustc_hash::FxHashSet;

use super::{Evaluator, Operands, Operator, Result, Value};
use crate::read::tablegen::limits;

impl<'a> Evaluator<'a> {
    /// A dag's operator is mapped too, and so are the parts of each dag among its arguments.
    pub(super) fn map(&mut self, call: &Operands<'a>, sequence: &Value) -> Result<Value> {
        let (Value::List(old) | Value::Dag(old)) = sequence else {
            return Err(self.mismatch("a list or a dag", sequence, call.exprs[0].span));
        };
        let is_dag = matches!(sequence, Value::Dag(_));
        let mut items = Vec::with_capacity(old.items.len());
        for item in &old.items {
            items.push(match item {
                Value::Dag(_) if is_dag => {
                    self.step(call.at, |evaluator| evaluator.map(call, item))?
                }
                _ => self.evaluate_body(call, [item.clone()])?,
            });
        }
        if is_dag {
            self.budget.dag(items, old.labels.to_vec(), call.at)
        } else {
            self.budget.list(items, call.at)
        }
    }

    pub(super) fn filter(&mut self, call: &Operands<'a>) -> Result<Value> {
        let mut kept = Vec::new();
        for item in self.list_operand(call, 0)? {
            let verdict = self.evaluate_body(call, [item.clone()])?;
            if self.expect_int(&verdict, call.exprs[1].span)? != 0 {
                kept.push(item.clone());
            }
        }
        self.budget.list(kept, call.at)
    }

    pub(super) fn fold(&mut self, call: &Operands<'a>) -> Result<Value> {
        let mut total = call.values[0].clone();
        for item in self.list_operand(call, 1)? {
            total = self.evaluate_body(call, [total, item.clone()])?;
        }
        Ok(total)
    }

    /// Evaluates the last operand, with `values` for the variables.
    fn evaluate_body<const N: usize>(
        &mut self,
        call: &Operands<'a>,
        values: [Value; N],
    ) -> Result<Value> {
        self.bound.extend(call.variables.iter().copied().zip(values));
        let outcome = self.evaluate(&call.exprs[call.values.len()], call.env);
        self.bound.truncate(self.bound.len() - N);
        outcome
    }

    pub(super) fn concatenate_lists(&mut self, call: &Operands) -> Result<Value> {
        let mut items = Vec::new();
        for index in 0..call.values.len() {
            items.extend_from_slice(self.list_operand(call, index)?);
            limits::check_list(items.len(), call.at)?;
        }
        self.budget.list(items, call.at)
    }

    pub(super) fn size(&self, call: &Operands) -> Result<usize> {
        match &call.values[0] {
            Value::String(string) => Ok(string.text.len()),
            Value::List(list) => Ok(list.items.len()),
            Value::Dag(dag) => Ok(dag.items.len() - 1),
            other => Err(self.mismatch("a string, a list or a dag", other, call.exprs[0].span)),
        }
    }

    pub(super) fn split_first(&mut self, call: &Operands) -> Result<Value> {
        match self.list_operand(call, 0)? {
            [] => Err(call.error("needs a list that is not empty")),
            [head, ..] if call.operator == Operator::Head => Ok(head.clone()),
            [_, tail @ ..] => self.budget.list(tail.to_vec(), call.at),
        }
    }

    pub(super) fn flatten(&mut self, call: &Operands) -> Result<Value> {
        let (lists, mut items) = (self.list_operand(call, 0)?, Vec::new());
        for list in lists {
            let Value::List(list) = list else { return Ok(call.values[0].clone()) };
            items.extend_from_slice(&list.items);
            limits::check_list(items.len(), call.at)?;
        }
        self.budget.list(items, call.at)
    }

    pub(super) fn remove(&mut self, call: &Operands) -> Result<Value> {
        let (items, unwanted) = (self.list_operand(call, 0)?, self.list_operand(call, 1)?);
        self.budget.work(2 * (items.len() + unwanted.len()), call.at)?;
        // As with `!eq`, bits count as their number, and lists and dags equal nothing.
        let key = |item: &Value| match item {
            Value::String(_) | Value::Record(_) => Some(item.clone()),
            _ => item.as_int().map(Value::Int),
        };
        let unwanted: FxHashSet<_> = unwanted.iter().filter_map(key).collect();
        let kept = items.iter().filter(|item| key(item).is_none_or(|key| !unwanted.contains(&key)));
        self.budget.list(kept.cloned().collect(), call.at)
    }

    pub(super) fn splat(&mut self, call: &Operands) -> Result<Value> {
        let count = usize::try_from(self.int_operand(call, 1)?);
        let count = count.map_err(|_| call.error("cannot take a negative count"))?;
        limits::check_list(count, call.at)?;
        self.budget.list(vec![call.values[0].clone(); count], call.at)
    }

    pub(super) fn range(&mut self, call: &Operands) -> Result<Value> {
        let operand = |index| self.int_operand(call, index);
        let (start, end, step) = match &call.values[..] {
            [Value::List(list)] => (0, list.items.len().try_into().unwrap_or(i64::MAX), 1),
            [_] => (0, operand(0)?, 1),
            [_, _] => (operand(0)?, operand(1)?, 1),
            _ => (operand(0)?, operand(1)?, operand(2)?),
        };
        if step == 0 {
            return Err(call.error("cannot take a step of 0"));
        }
        let distance = if (start < end) == (step > 0) { start.abs_diff(end) } else { 0 };
        let count = usize::try_from(distance.div_ceil(step.unsigned_abs())).unwrap_or(usize::MAX);
        limits::check_list(count, call.at)?;
        let numbers = successors(Some(start), |number| number.checked_add(step));
        self.budget.list(numbers.take(count).map(Value::Int).collect(), call.at)
    }
}
