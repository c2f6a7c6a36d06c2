//! The bang operators.

mod dags;
mod lists;
mod numbers;
mod records;
mod strings;

use super::Evaluator;
use super::scope::Env;
use super::value::Value;
use crate::read::tablegen::syntax::Operator;
use crate::read::tablegen::syntax::tree::{Expr, Operation, Type};
use crate::read::tablegen::{Error, Result};
use crate::source::Span;

/// An operation whose operands are known. The parser has checked how many there are.
struct Operands<'a> {
    operator: Operator,
    ty: Option<&'a Type>,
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
        match (operator, &**operands, &**variables) {
            (Operator::If, [condition, then, otherwise], _) => {
                let chosen = if self.holds(condition, env)? { then } else { otherwise };
                self.evaluate(chosen, env)
            }
            (Operator::Cond, cases, _) => self.first_case(cases, env, at),
            (Operator::And, ..) => self.short_circuit(operands, env, 0, |a, b| a & b),
            (Operator::Or, ..) => self.short_circuit(operands, env, -1, |a, b| a | b),
            (Operator::Foreach, [over, body], &[name]) => self.map(name, over, body, env, at),
            (Operator::Filter, [list, test], &[name]) => self.filter(name, list, test, env, at),
            (Operator::Foldl, [start, list, body], &[total, item]) => {
                self.fold([total, item], start, list, body, env)
            }
            _ => {
                let (values, ty) = (self.evaluate_all(operands, env)?, ty.as_ref());
                ty.map_or(Ok(()), |ty| self.check_type(ty))?;
                self.apply(&Operands { operator: *operator, ty, values, exprs: operands, env, at })
            }
        }
    }

    fn apply(&mut self, it: &Operands<'a>) -> Result<Value> {
        use Operator as Op;
        match it.operator {
            Op::Add => self.reduce(it, |a, b| Some(a.wrapping_add(b))),
            Op::Sub => self.reduce(it, |a, b| Some(a.wrapping_sub(b))),
            Op::Mul => self.reduce(it, |a, b| Some(a.wrapping_mul(b))),
            Op::Div => self.reduce(it, i64::checked_div),
            Op::Xor => self.reduce(it, |a, b| Some(a ^ b)),
            Op::Shl => self.reduce(it, |a, b| a.checked_shl(b.try_into().ok()?)),
            Op::Sra => self.reduce(it, |a, b| a.checked_shr(b.try_into().ok()?)),
            Op::Srl => self.reduce(it, |a, b| {
                a.cast_unsigned().checked_shr(b.try_into().ok()?).map(u64::cast_signed)
            }),
            Op::Not => Ok((self.int_operand(it, 0)? == 0).into()),
            Op::LogTwo => self.log_two(it),
            Op::Eq => self.are_equal(it).map(Value::from),
            Op::Ne => self.are_equal(it).map(|equal| (!equal).into()),
            Op::Lt => self.compare(it).map(|order| order.is_lt().into()),
            Op::Le => self.compare(it).map(|order| order.is_le().into()),
            Op::Gt => self.compare(it).map(|order| order.is_gt().into()),
            Op::Ge => self.compare(it).map(|order| order.is_ge().into()),

            Op::StrConcat => self.concatenate_strings(&it.values, it.exprs, it.env, it.at),
            Op::Interleave => self.interleave(it),
            Op::Substr => self.substring(it),
            Op::Find => self.find(it),
            Op::Subst => self.substitute(it),
            Op::ToLower => self.text(self.string_operand(it, 0)?.to_ascii_lowercase(), it),
            Op::ToUpper => self.text(self.string_operand(it, 0)?.to_ascii_uppercase(), it),
            Op::Match => self.is_match(it),
            Op::Repr => self.repr(&it.values[0], it.at).and_then(|text| self.text(text, it)),

            Op::Size => self.size(it).map(Value::from),
            Op::Empty => self.size(it).map(|size| (size == 0).into()),
            Op::Head | Op::Tail => self.split_first(it),
            Op::ListConcat => self.concatenate_lists(&it.values, it.exprs, it.at),
            Op::ListFlatten => self.flatten(it),
            Op::ListRemove => self.remove(it),
            Op::ListSplat => self.splat(it),
            Op::Range => self.range(it),

            Op::Con => self.concatenate_dags(it),
            Op::Dag => self.build_dag(it),
            Op::GetDagArg | Op::GetDagOp | Op::GetDagName | Op::GetDagOpName => self.get_part(it),
            Op::SetDagArg | Op::SetDagOp | Op::SetDagName | Op::SetDagOpName => self.set_part(it),

            Op::Initialized => Ok((!matches!(it.values[0], Value::Unset)).into()),
            Op::Cast if let Some(ty) = it.ty => self.cast(it, ty),
            Op::Isa if let Some(ty) = it.ty => self.is_a(&it.values[0], ty, it.at).map(Value::from),
            Op::Exists if let Some(ty) = it.ty => self.exists(it, ty),
            Op::Instances if let Some(ty) = it.ty => self.instances(it, ty),
            _ => Err(it.error("cannot take these operands")),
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

    fn int_operand(&self, it: &Operands, index: usize) -> Result<i64> {
        self.expect_int(&it.values[index], it.exprs[index].span)
    }

    fn string_operand<'v>(&self, it: &'v Operands, index: usize) -> Result<&'v str> {
        self.expect_string(&it.values[index], it.exprs[index].span)
    }

    fn list_operand<'v>(&self, it: &'v Operands, index: usize) -> Result<&'v [Value]> {
        self.expect_list(&it.values[index], it.exprs[index].span)
    }
}
