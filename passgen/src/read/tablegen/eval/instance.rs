//! This module creates the anonymous records that are written as values: `Class<arguments>`.

use std::rc::Rc;

use super::Evaluator;
use super::layout::Layout;
use super::record::Slot;
use super::scope::Env;
use super::value::Value;
use crate::read::tablegen::syntax::Name;
use crate::read::tablegen::syntax::tree::Call;
use crate::read::tablegen::{Kind, Result};
use crate::source::Span;

/// Instances with equal keys are the same record. A key is the class, and each argument with its
/// position.
pub type InstanceKey = (Name, Box<[(usize, Option<Value>)]>);

impl<'a> Evaluator<'a> {
    pub fn instantiate(&mut self, call: &'a Call, env: Env, at: Span) -> Result<Value> {
        let (class, layout) = self.class(call.name)?;
        let positions = self.match_arguments(call, &class.parameters)?;
        let count = call.arguments.len();
        let (mut arguments, mut slots) = (Vec::with_capacity(count), Vec::with_capacity(count));
        for (argument, position) in call.arguments.iter().zip(positions) {
            let (expr, parameter) = (&argument.value, &class.parameters[position]);
            let (slot, value) = match self.evaluate(expr, env) {
                Err(error) if error.kind == Kind::NoResult => {
                    self.budget.allocate::<u8>(512, at)?;
                    (Slot::Failed(Rc::new(error)), None)
                }
                outcome => {
                    let value =
                        self.assign(&outcome?, &parameter.ty, *parameter.name, expr.span)?;
                    self.budget.scan(value.weight(), at)?;
                    (Slot::Known(value.clone()), Some(value))
                }
            };
            arguments.push((position, value));
            slots.push((layout.fields.len() + position, slot));
        }
        let key = (*call.name, arguments.into_boxed_slice());
        self.budget.scan(layout.parts.len(), at)?;
        let original = self.tables.instances.get(&key).copied();
        let name = match original {
            Some(original) if !is_part_of_pass(&layout) => return Ok(Value::Record(original)),
            Some(original) => Some(self.record(original).name.clone()),
            None => None,
        };
        let mut id = self.add_record(name, at, layout, env.horizon)?;
        for (index, slot) in slots {
            *self.slot(id, index, at)? = slot;
        }
        if let Some(original) = original {
            id.original = original.index;
            self.records[id.index as usize].id = id;
        } else {
            self.budget.allocate::<(usize, Value)>(key.1.len(), at)?;
            self.tables.instances.insert(key, id);
            self.check_record(id, false)?;
        }
        Ok(Value::Record(id))
    }
}

/// Equal options and statistics stay separate records, so that a diagnostic points at the right
/// pass.
fn is_part_of_pass(layout: &Layout) -> bool {
    layout.derives_from(Name::OPTION) || layout.derives_from(Name::STATISTIC)
}
