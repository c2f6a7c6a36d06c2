//! This module expands multiclasses, and names the records that they define.

use std::rc::Rc;
use std::sync::Arc;

use super::Evaluator;
use super::layout::Addition;
use super::record::Slot;
use super::scope::{Scope, defined_twice};
use super::statements::Context;
use super::value::Value;
use crate::read::tablegen::syntax::Name;
use crate::read::tablegen::syntax::tree::{Call, Def, Expr, ExprKind, Ident, Multiclass, Str};
use crate::read::tablegen::{Error, Result};
use crate::source::Span;

impl<'a> Evaluator<'a> {
    pub fn define_multiclass(
        &mut self,
        multiclass: &'a Multiclass,
        context: &Context<'a>,
    ) -> Result<()> {
        multiclass.parameters.iter().try_for_each(|parameter| self.check_type(&parameter.ty))?;
        multiclass.parents.iter().try_for_each(|parent| self.multiclass(parent.name).map(drop))?;
        match self.tables.multiclasses.insert(*multiclass.name, (multiclass, context.clone())) {
            Some((first, _)) => Err(defined_twice(
                &self.names[*multiclass.name],
                multiclass.name.span,
                first.name.span,
            )),
            None => Ok(()),
        }
    }

    fn multiclass(&self, name: Ident) -> Result<(&'a Multiclass, Context<'a>)> {
        self.tables.multiclasses.get(&*name).cloned().ok_or_else(|| {
            let text = &self.names[*name];
            let error = Error::new(name.span, format!("unknown multiclass `{text}`"));
            if self.tables.classes.contains_key(&*name) {
                return error.help("it is a class, which `def` takes");
            }
            error.suggest(text, self.tables.multiclasses.keys().map(|name| &self.names[*name]))
        })
    }

    pub fn defm(&mut self, defm: &'a Def, span: Span, context: &Context<'a>) -> Result<()> {
        let span = defm.name.as_ref().map_or(span, |name| name.span);
        let name = if let Some(name) = self.given_name(defm, context)? {
            name
        } else {
            let name = self.anonymous_name(None, span);
            self.prefixed(&name.text, context, span)?
        };
        let is_class = |call: &Call| self.tables.classes.contains_key(&*call.name);
        let count = 1 + defm.parents[1..].iter().take_while(|call| !is_class(call)).count();
        let (multiclasses, classes) = defm.parents.split_at(count);
        let parents = classes.iter().map(|call| Addition::Parent {
            call,
            scope: context.scope,
            loops: context.loops,
        });
        let outer = context.lets.iter().chain(context.afterwards.iter()).copied();
        let afterwards: Rc<[_]> = parents.chain(outer).collect();
        self.budget.allocate::<Addition>(afterwards.len(), span)?;
        let caller = Context { afterwards, defm: context.defm.or(Some(span)), ..context.clone() };
        multiclasses.iter().try_for_each(|call| self.expand(call, &name, &caller))
    }

    fn expand(&mut self, call: &'a Call, name: &Arc<Str>, caller: &Context<'a>) -> Result<()> {
        let (multiclass, Context { mut scope, lets, .. }) = self.multiclass(call.name)?;
        let positions = self.match_arguments(call, &multiclass.parameters)?;
        let variable = self.declare(&mut scope, Name::NAME, call.name.span)?;
        (variable.slot, variable.holds_name) = (Slot::Known(Value::String(Arc::clone(name))), true);
        for (position, parameter) in multiclass.parameters.iter().enumerate() {
            let source = match positions.iter().position(|given| *given == position) {
                Some(given) => Some((&call.arguments[given].value, caller.scope)),
                None => parameter.value.as_ref().map(|default| (default, scope)),
            };
            let variable = self.declare(&mut scope, *parameter.name, parameter.name.span)?;
            (variable.source, variable.ty) = (source, Some(&parameter.ty));
        }
        let context = Context { scope, lets, ..caller.clone() };
        for parent in &multiclass.parents {
            self.step(parent.name.span, |evaluator| evaluator.expand(parent, name, &context))?;
        }
        self.block(&multiclass.body, context)
    }

    /// The name of `def`, or `None` if it is anonymous. In a multiclass, a name that does not
    /// mention `NAME` gets `NAME` as a prefix.
    pub fn given_name(&mut self, def: &'a Def, context: &Context<'a>) -> Result<Option<Arc<Str>>> {
        let Some(expr) = &def.name else { return Ok(None) };
        let name = match self.evaluate_as_name(expr, self.env(context.scope))? {
            Value::Unset => return Ok(None),
            Value::String(name) => name,
            other => return Err(self.mismatch("a string for the name", &other, expr.span)),
        };
        if context.defm.is_none() || self.mentions_name(expr, context.scope)? {
            return Ok(Some(name));
        }
        self.prefixed(&name.text, context, expr.span).map(Some)
    }

    fn prefixed(&mut self, name: &str, context: &Context<'a>, at: Span) -> Result<Arc<Str>> {
        let prefix = self.look_up_local(Name::NAME, self.env(context.scope), at)?;
        let prefix = prefix.as_ref().map_or(Ok(""), |prefix| self.expect_string(prefix, at))?;
        self.budget.allocate::<u8>(prefix.len() + name.len(), at)?;
        Ok(Str::new([prefix, name].concat(), at))
    }

    pub fn mentions_name(&mut self, expr: &Expr, scope: Scope) -> Result<bool> {
        let mut pending = vec![expr];
        while let Some(expr) = pending.pop() {
            self.budget.work(1, expr.span)?;
            if let ExprKind::Name(name) = expr.value
                && let Some(index) = self.find_variable(name, scope, expr.span)?
                && self.variables[index].holds_name
            {
                return Ok(true);
            }
            pending.extend(expr.children());
        }
        Ok(false)
    }
}
