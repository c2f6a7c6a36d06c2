//! This module matches the arguments of a class or multiclass to its parameters.

use super::Evaluator;
use crate::read::tablegen::syntax::tree::{Call, Declaration};
use crate::read::tablegen::{Error, Result};
use crate::source::Span;

impl Evaluator<'_> {
    /// The position among the `parameters` of each argument of `call`.
    pub fn match_arguments(
        &mut self,
        call: &Call,
        parameters: &[Declaration],
    ) -> Result<Vec<usize>> {
        let (count, span) = (call.arguments.len(), call.name.span);
        self.budget.scan(parameters.len() * (4 + count / 4), span)?;
        let names = self.names;
        let callee = &names[*call.name];
        let fail = |span: Span, message: String| {
            let list: Vec<_> = parameters.iter().map(|parameter| &names[*parameter.name]).collect();
            Err(Error::new(span, message).help(format!("it is `{callee}<{}>`", list.join(", "))))
        };
        let (mut positions, mut has_named) = (Vec::with_capacity(call.arguments.len()), false);
        for (index, argument) in call.arguments.iter().enumerate() {
            let at = argument.name.map_or(argument.value.span, |name| name.span);
            let position = match argument.name {
                Some(name) => parameters
                    .iter()
                    .position(|parameter| parameter.name == name)
                    .ok_or_else(|| {
                        let known = parameters.iter().map(|parameter| &names[*parameter.name]);
                        self.unknown(name, "parameter", known)
                    })?,
                None if has_named => return fail(at, "this follows a named argument".to_owned()),
                None if index < parameters.len() => index,
                None => return fail(at, format!("too many arguments for `{callee}`")),
            };
            has_named |= argument.name.is_some();
            if has_named && positions.contains(&position) {
                return fail(
                    at,
                    format!("`{}` is given twice", &names[*parameters[position].name]),
                );
            }
            positions.push(position);
        }
        for (position, parameter) in parameters.iter().enumerate() {
            if parameter.value.is_none() && !positions.contains(&position) {
                let parameter = &names[*parameter.name];
                return fail(span, format!("`{callee}` needs a value for `{parameter}`"));
            }
        }
        Ok(positions)
    }
}
