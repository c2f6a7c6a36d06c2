//! This module evaluates every kind of expression except the bang operators.

use super::Evaluator;
use super::scope::Env;
use super::value::Value;
use crate::read::tablegen::syntax::tree::{Expr, ExprKind, Labelled, Piece, Type};
use crate::read::tablegen::{Result, limits};
use crate::source::Span;

impl<'a> Evaluator<'a> {
    pub fn evaluate(&mut self, expr: &'a Expr, env: Env) -> Result<Value> {
        let at = expr.span;
        self.step(at, |evaluator| match &expr.value {
            ExprKind::Unset => Ok(Value::Unset),
            ExprKind::Int(number) => Ok(Value::Int(*number)),
            ExprKind::String(string) => Ok(Value::String(string.get(at, evaluator.sources))),
            ExprKind::Name(name) => evaluator.look_up(*name, env, at),
            ExprKind::Bits(items) => evaluator.bits(items, env, at),
            ExprKind::List(items, ty) => evaluator.list(items, ty.as_deref(), env, at),
            ExprKind::Dag(items) => evaluator.dag(items, env, at),
            ExprKind::Instance(call) => evaluator.instantiate(call, env, at),
            ExprKind::Field(base, name) => match evaluator.evaluate(base, env)? {
                Value::Record(record) => evaluator.field(record, *name),
                other => Err(evaluator.mismatch("a record", &other, base.span)),
            },
            ExprKind::Element(list, index) => evaluator.element(list, index, env),
            ExprKind::Slice(list, pieces) => evaluator.slice(list, pieces, env, at),
            ExprKind::BitSlice(bits, pieces) => evaluator.bit_slice(bits, pieces, env, at),
            ExprKind::Paste(parts) => evaluator
                .evaluate(&parts[0], env)
                .and_then(|first| evaluator.paste(first, parts, env, at)),
            ExprKind::Operation(operation) => evaluator.operate(operation, env, at),
        })
    }

    /// Evaluates `expr` like the name of a `def`, where an identifier that is not local stands for
    /// its own text.
    pub fn evaluate_as_name(&mut self, expr: &'a Expr, env: Env) -> Result<Value> {
        match &expr.value {
            ExprKind::Name(name) => match self.look_up_local(*name, env, expr.span)? {
                Some(value) => Ok(value),
                None => self.budget.string(self.names[*name].to_owned(), expr.span, false),
            },
            ExprKind::Paste(parts) => {
                let first = self.evaluate_as_name(&parts[0], env)?;
                self.paste(first, parts, env, expr.span)
            }
            _ => self.evaluate(expr, env),
        }
    }

    pub fn evaluate_all(&mut self, exprs: &'a [Expr], env: Env) -> Result<Vec<Value>> {
        exprs.iter().map(|expr| self.evaluate(expr, env)).collect()
    }

    pub fn holds(&mut self, condition: &'a Expr, env: Env) -> Result<bool> {
        Ok(self.int(condition, env)? != 0)
    }

    pub fn int(&mut self, expr: &'a Expr, env: Env) -> Result<i64> {
        let value = self.evaluate(expr, env)?;
        self.expect_int(&value, expr.span)
    }

    /// The indices that `pieces` list. A range counts upward or downward, and a list gives its
    /// elements.
    pub fn indices(&mut self, pieces: &'a [Piece], env: Env) -> Result<Vec<Value>> {
        let mut indices = Vec::new();
        for Piece { first, last } in pieces {
            match (self.evaluate(first, env)?, last) {
                (Value::List(list), None) => indices.extend_from_slice(&list.items),
                (single, None) => indices.push(Value::Int(self.expect_int(&single, first.span)?)),
                (start, Some(last)) => {
                    let (start, end) = (self.expect_int(&start, first.span)?, self.int(last, env)?);
                    let distance = usize::try_from(start.abs_diff(end)).unwrap_or(usize::MAX);
                    limits::check_list(distance, last.span)?;
                    indices.extend(
                        (start..=end).chain((end..=start).rev()).take(distance + 1).map(Value::Int),
                    );
                }
            }
            limits::check_list(indices.len(), first.span)?;
        }
        Ok(indices)
    }

    fn bits(&mut self, items: &'a [Expr], env: Env, at: Span) -> Result<Value> {
        let mut bits = Vec::new();
        for item in items.iter().rev() {
            match self.evaluate(item, env)? {
                Value::Bits(more) => bits.extend_from_slice(&more.items),
                bit @ (Value::Unset | Value::Int(0 | 1)) => bits.push(bit),
                other => return Err(self.mismatch("a bit", &other, item.span)),
            }
            limits::check_list(bits.len(), at)?;
        }
        self.budget.bits(bits, at)
    }

    fn list(
        &mut self,
        items: &'a [Expr],
        ty: Option<&'a Type>,
        env: Env,
        at: Span,
    ) -> Result<Value> {
        let mut values = self.evaluate_all(items, env)?;
        if let Some(ty) = ty {
            self.check_type(ty)?;
            for (value, item) in values.iter_mut().zip(items) {
                *value = self.convert(value, ty, item.span)?.ok_or_else(|| {
                    self.mismatch(&format!("`{}`", self.type_text(ty)), value, item.span)
                })?;
            }
        }
        self.budget.list(values, at)
    }

    fn dag(&mut self, items: &'a [Labelled], env: Env, at: Span) -> Result<Value> {
        let values =
            items.iter().map(|(item, _)| self.evaluate(item, env)).collect::<Result<_>>()?;
        let labels = items.iter().map(|(_, label)| label.as_ref());
        let labels = labels
            .map(|label| label.map(|literal| literal.get(literal.span, self.sources)))
            .collect();
        self.budget.dag(values, labels, at)
    }

    fn element(&mut self, list: &'a Expr, index: &'a Expr, env: Env) -> Result<Value> {
        let (items, position) = (self.evaluate(list, env)?, self.evaluate(index, env)?);
        let items = self.expect_list(&items, list.span)?;
        Ok(items[self.position(&position, items.len(), index.span)?].clone())
    }

    fn slice(&mut self, list: &'a Expr, pieces: &'a [Piece], env: Env, at: Span) -> Result<Value> {
        let items = self.evaluate(list, env)?;
        let chosen = self.choose(self.expect_list(&items, list.span)?, pieces, env, at)?;
        self.budget.list(chosen, at)
    }

    fn bit_slice(
        &mut self,
        base: &'a Expr,
        pieces: &'a [Piece],
        env: Env,
        at: Span,
    ) -> Result<Value> {
        let mut value = self.evaluate(base, env)?;
        if let Value::Int(number) = value {
            value = self.int_to_bits(number, 64, at)?.unwrap_or(value);
        }
        let Value::Bits(bits) = &value else {
            return Err(self.mismatch("bits", &value, base.span));
        };
        let mut chosen = self.choose(&bits.items, pieces, env, at)?;
        chosen.reverse();
        self.budget.bits(chosen, at)
    }

    fn choose(
        &mut self,
        items: &[Value],
        pieces: &'a [Piece],
        env: Env,
        at: Span,
    ) -> Result<Vec<Value>> {
        let indices = self.indices(pieces, env)?;
        indices
            .iter()
            .map(|index| Ok(items[self.position(index, items.len(), at)?].clone()))
            .collect()
    }

    pub fn cast_to_string(&mut self, value: &Value, at: Span) -> Result<Value> {
        match value {
            Value::String(_) => Ok(value.clone()),
            Value::Record(record) => Ok(self.name_value(*record)),
            _ if let Some(number) = value.as_int() => {
                self.budget.string(number.to_string(), at, false)
            }
            _ => Err(self.mismatch("a string, an integer or a record", value, at)),
        }
    }
}
