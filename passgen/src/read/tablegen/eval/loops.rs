//! This module runs `foreach`, whose variable is visible beyond the loop's own text.
//!
//! llvm-tblgen keeps a field or a loop's variable as a bare name until the record is complete, and a
//! loop then replaces its name throughout each record that it defines. So the innermost loop wins
//! over a field, even where a parent class reads that field, and over an outer loop.

use rustc_hash::FxHashMap;

use super::Evaluator;
use super::layout::Addition;
use super::record::Slot;
use super::scope::{Scope, Variable};
use super::statements::Context;
use super::value::Value;
use crate::read::tablegen::Result;
use crate::read::tablegen::syntax::tree::{Block, Ident, Piece};

impl<'a> Evaluator<'a> {
    pub fn repeat(
        &mut self,
        variable: Ident,
        pieces: &'a [Piece],
        body: &'a Block,
        context: &Context<'a>,
    ) -> Result<()> {
        let items = self.indices(pieces, self.env(context.scope))?;
        let hides_a_loop = self.find_variable(*variable, context.loops, variable.span)?.is_some();
        for item in &items {
            let mut context = context.clone();
            if hides_a_loop {
                self.replace_outer_loops(variable, item, &mut context)?;
            }
            for scope in [&mut context.scope, &mut context.loops] {
                let declared = self.declare(scope, *variable, variable.span)?;
                (declared.slot, declared.is_loop) = (Slot::Known(item.clone()), true);
            }
            self.block(body, context)?;
        }
        Ok(())
    }

    /// Copies the variables in sight with `item` for each loop called `name`, so that the `defvar`s
    /// and `let`s between two such loops read the inner one:
    ///
    /// ```text
    /// foreach x = [1] in let size = x in foreach x = [2] in def : Sized;  // `size` is 2.
    /// ```
    fn replace_outer_loops(
        &mut self,
        name: Ident,
        item: &Value,
        context: &mut Context<'a>,
    ) -> Result<()> {
        let in_sight: Vec<_> = self.in_sight(context.scope).collect();
        self.budget.work(in_sight.len() + context.lets.len(), name.span)?;
        let (mut scope, mut copies) = (Scope::default(), FxHashMap::default());
        let mut is_inside = false;
        for index in in_sight.into_iter().rev() {
            let mut copy = Variable { outer: scope, ..self.variables[index].clone() };
            if copy.is_loop && copy.name == *name {
                (copy.slot, is_inside) = (Slot::Known(item.clone()), true);
            } else if let Some((expr, _)) = copy.source.filter(|_| is_inside) {
                (copy.source, copy.slot) = (Some((expr, scope)), Slot::Pending);
            }
            *self.declare(&mut scope, *name, name.span)? = copy;
            copies.insert(Some(index), scope);
        }
        let lets = context.lets.iter().map(|addition| match *addition {
            Addition::Let(binding, old) => {
                Addition::Let(binding, copies.get(&old.innermost()).copied().unwrap_or(old))
            }
            parent @ Addition::Parent { .. } => parent,
        });
        (context.lets, context.scope) = (lets.collect(), scope);
        Ok(())
    }
}
