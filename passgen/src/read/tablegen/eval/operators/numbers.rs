//! This module evaluates the operators for arithmetic and comparison.

use std::cmp::Ordering;

use super::{Env, Evaluator, Expr, Operands, Result, Value};

impl<'a> Evaluator<'a> {
    pub(super) fn reduce(
        &self,
        call: &Operands,
        combine: fn(i64, i64) -> Option<i64>,
    ) -> Result<Value> {
        let mut total = self.int_operand(call, 0)?;
        for index in 1..call.values.len() {
            let next = self.int_operand(call, index)?;
            total = combine(total, next)
                .ok_or_else(|| call.error(&format!("has no result for {total} and {next}")))?;
        }
        Ok(Value::Int(total))
    }

    /// Combines the operands in order, and stops evaluating them once the result equals `settled`.
    pub(super) fn short_circuit(
        &mut self,
        operands: &'a [Expr],
        env: Env,
        settled: i64,
        combine: fn(i64, i64) -> i64,
    ) -> Result<Value> {
        let mut total = !settled;
        for operand in operands {
            if total != settled {
                total = combine(total, self.int(operand, env)?);
            }
        }
        Ok(Value::Int(total))
    }

    pub(super) fn log_two(&self, call: &Operands) -> Result<Value> {
        let log = self.int_operand(call, 0)?.checked_ilog2();
        log.map(|log| Value::Int(log.into())).ok_or_else(|| call.error("needs a positive number"))
    }

    pub(super) fn are_equal(&self, call: &Operands) -> Result<bool> {
        match &call.values[..] {
            [a @ Value::Record(_), b @ Value::Record(_)] => Ok(a == b),
            [Value::Record(_), other] => Err(self.mismatch("a record", other, call.exprs[1].span)),
            _ => self.compare(call).map(Ordering::is_eq),
        }
    }

    pub(super) fn compare(&self, call: &Operands) -> Result<Ordering> {
        let Value::String(first) = &call.values[0] else {
            return Ok(self.int_operand(call, 0)?.cmp(&self.int_operand(call, 1)?));
        };
        Ok((*first.text).cmp(self.string_operand(call, 1)?))
    }
}
