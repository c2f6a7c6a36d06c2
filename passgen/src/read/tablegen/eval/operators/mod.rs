//! This module evaluates the operands of a bang operator, and calls the operator's implementation.

mod dags;
mod lists;
mod numbers;
mod records;
mod strings;

use super::Evaluator;
use super::scope::Env;
use super::value::Value;
use crate::read::tablegen::syntax::tree::{Expr, Operation, Type};
use crate::read::tablegen::syntax::{Name, Operator};
use crate::read::tablegen::{Error, Result};
use crate::source::Span;

/// A call of an operator, with its operands evaluated. The parser has checked their number.
struct Operands<'a> {
    operator: Operator,
    ty: Option<&'a Type>,
    /// The variables that the last operand sees. If there are any, it is not among the `values`.
    variables: &'a [Name],
    values: Vec<Value>,
    exprs: &'a [Expr],
    env: Env,
    at: Span,
}

impl Operands<'_> {
    fn error(&self, problem: &str) -> Error {
        Error::new(self.at, format!("`{}` {problem}", self.operator.name()))
    }
}

impl<'a> Evaluator<'a> {
    pub fn operate(&mut self, operation: &'a Operation, env: Env, at: Span) -> Result<Value> {
        let Operation { operator, ty, variables, operands } = operation;
        match (operator, &**operands) {
            (Operator::If, [condition, then, otherwise]) => {
                let chosen = if self.holds(condition, env)? { then } else { otherwise };
                return self.evaluate(chosen, env);
            }
            (Operator::Cond, cases) => return self.first_case(cases, env, at),
            (Operator::And, _) => return self.short_circuit(operands, env, 0, |a, b| a & b),
            (Operator::Or, _) => return self.short_circuit(operands, env, -1, |a, b| a | b),
            _ => {}
        }
        let count = operands.len() - usize::from(!variables.is_empty());
        let (values, ty) = (self.evaluate_all(&operands[..count], env)?, ty.as_ref());
        ty.map_or(Ok(()), |ty| self.check_type(ty))?;
        let call =
            Operands { operator: *operator, ty, variables, values, exprs: operands, env, at };
        match operator {
            Operator::Foreach => self.map(&call, &call.values[0]),
            Operator::Filter => self.filter(&call),
            Operator::Foldl => self.fold(&call),
            _ => self.apply(&call),
        }
    }

    /// Evaluates `a # b`, which joins lists if `first` is a list, and strings otherwise.
    pub fn paste(&mut self, first: Value, exprs: &'a [Expr], env: Env, at: Span) -> Result<Value> {
        let is_list = matches!(first, Value::List(_));
        let operator = if is_list { Operator::ListConcat } else { Operator::StrConcat };
        let mut values = Vec::with_capacity(exprs.len());
        values.push(first);
        if is_list {
            values.extend(self.evaluate_all(&exprs[1..], env)?);
        } else {
            for expr in &exprs[1..] {
                values.push(self.evaluate_as_name(expr, env)?);
            }
            for (value, expr) in values.iter_mut().zip(exprs) {
                *value = self.cast_to_string(value, expr.span)?;
            }
        }
        self.apply(&Operands { operator, ty: None, variables: &[], values, exprs, env, at })
    }

    fn apply(&mut self, call: &Operands<'a>) -> Result<Value> {
        use Operator as Op;
        // The other operators may read the whole of each operand.
        if !matches!(
            call.operator,
            Op::Size | Op::Empty | Op::Head | Op::Tail | Op::ListConcat | Op::Range | Op::Substr
        ) {
            for value in &call.values {
                self.budget.scan(value.weight(), call.at)?;
            }
        }
        match call.operator {
            Op::Add => self.reduce(call, |a, b| Some(a.wrapping_add(b))),
            Op::Sub => self.reduce(call, |a, b| Some(a.wrapping_sub(b))),
            Op::Mul => self.reduce(call, |a, b| Some(a.wrapping_mul(b))),
            Op::Div => self.reduce(call, i64::checked_div),
            Op::Xor => self.reduce(call, |a, b| Some(a ^ b)),
            Op::Shl => self.reduce(call, |a, b| a.checked_shl(b.try_into().ok()?)),
            Op::Sra => self.reduce(call, |a, b| a.checked_shr(b.try_into().ok()?)),
            Op::Srl => self.reduce(call, |a, b| {
                a.cast_unsigned().checked_shr(b.try_into().ok()?).map(u64::cast_signed)
            }),
            Op::Not => Ok((self.int_operand(call, 0)? == 0).into()),
            Op::LogTwo => self.log_two(call),
            Op::Eq => self.are_equal(call).map(Value::from),
            Op::Ne => self.are_equal(call).map(|equal| (!equal).into()),
            Op::Lt => self.compare(call).map(|order| order.is_lt().into()),
            Op::Le => self.compare(call).map(|order| order.is_le().into()),
            Op::Gt => self.compare(call).map(|order| order.is_gt().into()),
            Op::Ge => self.compare(call).map(|order| order.is_ge().into()),

            Op::StrConcat => self.concatenate_strings(call),
            Op::Interleave => self.interleave(call),
            Op::Substr => self.substring(call),
            Op::Find => self.find(call),
            Op::Subst => self.substitute(call),
            Op::ToLower => self.text(self.string_operand(call, 0)?.to_ascii_lowercase(), call),
            Op::ToUpper => self.text(self.string_operand(call, 0)?.to_ascii_uppercase(), call),
            Op::Match => self.is_match(call),
            Op::Repr => self.repr(&call.values[0], call.at).and_then(|text| self.text(text, call)),

            Op::Size => self.size(call).map(Value::from),
            Op::Empty => self.size(call).map(|size| (size == 0).into()),
            Op::Head | Op::Tail => self.split_first(call),
            Op::ListConcat => self.concatenate_lists(call),
            Op::ListFlatten => self.flatten(call),
            Op::ListRemove => self.remove(call),
            Op::ListSplat => self.splat(call),
            Op::Range => self.range(call),

            Op::Con => self.concatenate_dags(call),
            Op::Dag => self.build_dag(call),
            Op::GetDagArg | Op::GetDagOp | Op::GetDagName | Op::GetDagOpName => self.get_part(call),
            Op::SetDagArg | Op::SetDagOp | Op::SetDagName | Op::SetDagOpName => self.set_part(call),

            Op::Initialized => Ok((!matches!(call.values[0], Value::Unset)).into()),
            Op::Cast if let Some(ty) = call.ty => self.cast(call, ty),
            Op::Isa if let Some(ty) = call.ty => {
                self.is_a(&call.values[0], ty, call.at).map(Value::from)
            }
            Op::Exists if let Some(ty) = call.ty => self.exists(call, ty),
            Op::Instances if let Some(ty) = call.ty => self.instances(call, ty),
            _ => Err(call.error("cannot take these operands")),
        }
    }

    fn first_case(&mut self, cases: &'a [Expr], env: Env, at: Span) -> Result<Value> {
        for [condition, value] in cases.as_chunks().0 {
            if self.holds(condition, env)? {
                return self.evaluate(value, env);
            }
        }
        Err(Error::new(at, "no condition of this `!cond` holds").help("end it with `true: …`"))
    }

    fn int_operand(&self, call: &Operands, index: usize) -> Result<i64> {
        self.expect_int(&call.values[index], call.exprs[index].span)
    }

    fn string_operand<'v>(&self, call: &'v Operands, index: usize) -> Result<&'v str> {
        self.expect_string(&call.values[index], call.exprs[index].span)
    }

    fn list_operand<'v>(&self, call: &'v Operands, index: usize) -> Result<&'v [Value]> {
        self.expect_list(&call.values[index], call.exprs[index].span)
    }
}
