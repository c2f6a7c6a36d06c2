//! Arithmetic and comparison.

use std::cmp::Ordering;

use super::{Env, Evaluator, Expr, Operands, Result, Value};

impl<'a> Evaluator<'a> {
    pub(super) fn reduce(
        &self,
        it: &Operands,
        combine: fn(i64, i64) -> Option<i64>,
    ) -> Result<Value> {
        let mut total = self.int_operand(it, 0)?;
        for index in 1..it.values.len() {
            let next = self.int_operand(it, index)?;
            total = combine(total, next)
                .ok_or_else(|| it.error(&format!("has no result for {total} and {next}")))?;
        }
        Ok(Value::Int(total))
    }

    /// Leaves the rest unevaluated once the result is `settled`.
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

    pub(super) fn log_two(&self, it: &Operands) -> Result<Value> {
        let log = self.int_operand(it, 0)?.checked_ilog2();
        log.map(|log| Value::Int(log.into())).ok_or_else(|| it.error("needs a positive number"))
    }

    pub(super) fn are_equal(&mut self, it: &Operands) -> Result<bool> {
        match &it.values[..] {
            [a @ Value::Record(_), b @ Value::Record(_)] => Ok(a == b),
            [Value::Record(_), other] => Err(self.mismatch("a record", other, it.exprs[1].span)),
            _ => self.compare(it).map(Ordering::is_eq),
        }
    }

    pub(super) fn compare(&mut self, it: &Operands) -> Result<Ordering> {
        let Value::String(first) = &it.values[0] else {
            return Ok(self.int_operand(it, 0)?.cmp(&self.int_operand(it, 1)?));
        };
        self.budget.scan(it.values[0].weight(), it.at)?;
        Ok((*first.text).cmp(self.string_operand(it, 1)?))
    }
}
