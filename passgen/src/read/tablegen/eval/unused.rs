//! These checks find mistakes in the parts of the user's own text that no record evaluates.

use super::Evaluator;
use super::layout::{Layout, Source};
use super::scope::Site;
use super::value::Value;
use crate::read::tablegen::Result;
use crate::read::tablegen::syntax::Name;
use crate::read::tablegen::syntax::tree::{Expr, ExprKind, Type};

impl<'a> Evaluator<'a> {
    /// Checks the names, calls and literals that a class writes itself.
    pub fn check_unused(&mut self, class: &Layout<'a>) -> Result<()> {
        self.check_literal_arguments(class)?;
        let mut members: Vec<_> = class.fields.iter().map(|field| field.name).collect();
        members.extend(class.locals.iter().filter(|local| local.part == 0).map(|local| local.name));
        members.push(Name::NAME);
        for field in &class.fields {
            self.check_literal(field.source, field.ty, field.name)?;
        }
        let sources = class.fields.iter().map(|field| field.source);
        let sources = sources.chain(class.locals.iter().map(|local| local.source));
        for expr in sources.filter_map(own) {
            let outcome = self.check_names(expr, class, &mut members);
            self.recover(outcome)?;
        }
        Ok(())
    }

    pub fn check_literal_arguments(&mut self, layout: &Layout<'a>) -> Result<()> {
        layout.locals.iter().try_for_each(|local| match local.ty {
            Some(ty) => self.check_literal(local.source, ty, local.name),
            None => Ok(()),
        })
    }

    fn check_literal(
        &mut self,
        source: Option<Source<'a>>,
        ty: &'a Type,
        name: Name,
    ) -> Result<()> {
        let Some(expr) = own(source) else { return Ok(()) };
        let value = match &expr.value {
            ExprKind::Int(number) => Value::Int(*number),
            ExprKind::String(string) => Value::String(string.get(expr.span, self.sources)),
            _ => return Ok(()),
        };
        let outcome = self.assign(&value, ty, name, expr.span);
        self.recover(outcome)
    }

    fn check_names(
        &mut self,
        expr: &Expr,
        class: &Layout<'a>,
        known: &mut Vec<Name>,
    ) -> Result<()> {
        let (span, scope, outer) = (expr.span, class.parts[0].scope, known.len());
        self.budget.scan(4 + known.len(), span)?;
        let mut children = expr.children();
        match &expr.value {
            ExprKind::Name(name)
                if !known.contains(name)
                    && !self.tables.globals.contains_key(&self.names[*name])
                    && self.find_variable(*name, scope, span)?.is_none() =>
            {
                let error = self.unknown_name(*name, self.env(scope), span);
                let members = known.iter().map(|member| &self.names[*member]);
                return Err(error.suggest(&self.names[*name], members));
            }
            ExprKind::Instance(call) => {
                let (callee, _) = self.class(call.name)?;
                self.match_arguments(call, &callee.parameters).map(drop)?;
            }
            ExprKind::Operation(operation) => known.extend(&operation.variables),
            // After a `#`, an unknown name is text.
            ExprKind::Paste(parts) => {
                children.truncate(1);
                children
                    .extend(parts[1..].iter().filter(|part| !matches!(***part, ExprKind::Name(_))));
            }
            _ => {}
        }
        let outcome =
            children.into_iter().try_for_each(|child| self.check_names(child, class, known));
        known.truncate(outer);
        outcome
    }
}

/// The expression of `source`, unless the expression is inherited.
fn own(source: Option<Source<'_>>) -> Option<&Expr> {
    source
        .filter(|source| matches!(source.site, Site::Inside { part: 0, .. }))
        .map(|source| source.expr)
}
