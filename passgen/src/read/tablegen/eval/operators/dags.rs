//! This module evaluates the operators on dags, such as `!con` and `!getdagarg`.

use super::{Error, Evaluator, Operands, Operator, Result, Span, Value};
use crate::read::tablegen::eval::value::{Label, Sequence};
use crate::read::tablegen::limits;

impl<'a> Evaluator<'a> {
    pub(super) fn concatenate_dags(&mut self, call: &Operands) -> Result<Value> {
        let (mut items, mut labels) = (vec![Value::Unset], vec![None]);
        for (index, expr) in call.exprs.iter().enumerate() {
            let dag = self.dag_operand(call, index)?;
            if items[0] == Value::Unset {
                items[0] = dag.items[0].clone();
            } else if dag.items[0] != Value::Unset && dag.items[0] != items[0] {
                let wanted = format!("the operator to be {}", self.describe(&items[0]));
                return Err(self.mismatch(&wanted, &call.values[index], expr.span));
            }
            labels[0] = labels[0].take().or_else(|| dag.labels[0].clone());
            items.extend_from_slice(&dag.items[1..]);
            labels.extend_from_slice(&dag.labels[1..]);
            limits::check_list(items.len(), call.at)?;
        }
        self.budget.dag(items, labels, call.at)
    }

    pub(super) fn build_dag(&mut self, call: &Operands) -> Result<Value> {
        let given = |index| {
            (call.values[index] != Value::Unset).then(|| self.list_operand(call, index)).transpose()
        };
        let (arguments, names) = (given(1)?, given(2)?);
        let count = arguments.or(names).map_or(0, <[_]>::len);
        if names.is_some_and(|names| names.len() != count) {
            return Err(call.error("needs as many names as arguments"));
        }
        let (mut items, mut labels) = (vec![call.values[0].clone()], vec![None]);
        items.extend_from_slice(arguments.unwrap_or_default());
        for name in names.unwrap_or_default() {
            labels.push(self.label(name, call.exprs[2].span)?);
        }
        items.resize(count + 1, Value::Unset);
        labels.resize(count + 1, None);
        self.budget.dag(items, labels, call.at)
    }

    pub(super) fn get_part(&mut self, call: &Operands<'a>) -> Result<Value> {
        let dag = self.dag_operand(call, 0)?;
        let index = if call.values.len() == 2 { self.argument_index(dag, call)? } else { 0 };
        if matches!(call.operator, Operator::GetDagName | Operator::GetDagOpName) {
            return Ok(dag.labels[index].clone().map_or(Value::Unset, Value::String));
        }
        let part = &dag.items[index];
        let Some(ty) = call.ty else { return Ok(part.clone()) };
        match self.is_a(part, ty, call.at)? {
            true => Ok(part.clone()),
            false if index > 0 => Ok(Value::Unset),
            false => Err(self.mismatch(&format!("`{}`", self.type_text(ty)), part, call.at)),
        }
    }

    pub(super) fn set_part(&mut self, call: &Operands) -> Result<Value> {
        let (dag, last) = (self.dag_operand(call, 0)?, call.values.len() - 1);
        let index = if last == 2 { self.argument_index(dag, call)? } else { 0 };
        let (mut items, mut labels) = (dag.items.to_vec(), dag.labels.to_vec());
        if matches!(call.operator, Operator::SetDagName | Operator::SetDagOpName) {
            labels[index] = self.label(&call.values[last], call.exprs[last].span)?;
        } else {
            items[index] = call.values[last].clone();
            labels[0].take_if(|_| index == 0);
        }
        self.budget.dag(items, labels, call.at)
    }

    /// The item that the second operand picks, by number or by name.
    fn argument_index(&self, dag: &Sequence, call: &Operands) -> Result<usize> {
        let (key, at) = (&call.values[1], call.exprs[1].span);
        let Value::String(name) = key else {
            return Ok(1 + self.position(key, dag.items.len() - 1, at)?);
        };
        let is_named = |&index: &usize| {
            dag.labels[index].as_ref().is_some_and(|label| label.text == name.text)
        };
        let missing = || Error::new(at, format!("the dag has no argument `${}`", name.text));
        (1..dag.items.len()).find(is_named).ok_or_else(missing)
    }

    fn label(&self, name: &Value, at: Span) -> Result<Label> {
        match name {
            Value::Unset => Ok(None),
            Value::String(name) => Ok(Some(name.clone())),
            _ => Err(self.mismatch("a string", name, at)),
        }
    }

    fn dag_operand<'v>(&self, call: &'v Operands, index: usize) -> Result<&'v Sequence> {
        match &call.values[index] {
            Value::Dag(dag) => Ok(dag),
            other => Err(self.mismatch("a dag", other, call.exprs[index].span)),
        }
    }
}
