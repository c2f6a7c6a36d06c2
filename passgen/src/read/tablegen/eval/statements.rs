//! This module runs TableGen's statements, which define classes, records and variables.

use std::rc::Rc;

use super::Evaluator;
use super::layout::Addition;
use super::record::Slot;
use super::scope::{Global, Scope, defined_twice};
use super::value::Value;
use crate::read::tablegen::syntax::Name;
use crate::read::tablegen::syntax::tree::{Block, Class, Def, Defvar, Ident, Statement, Type};
use crate::read::tablegen::{Error, Result};
use crate::source::{Span, Spanned};

/// What surrounds a statement.
#[derive(Clone, Default)]
pub struct Context<'a> {
    pub scope: Scope,
    /// The variables of the loops in progress, with those around a `defm` in progress.
    pub loops: Scope,
    /// The first variable of the innermost block. Outside all blocks, variables are global.
    pub block_start: Option<usize>,
    /// The enclosing `let`s, which apply before a record's body.
    pub lets: Rc<[Addition<'a>]>,
    /// What each `defm` in progress adds after the body, from the innermost outward.
    pub afterwards: Rc<[Addition<'a>]>,
    /// The outermost `defm` in progress.
    pub defm: Option<Span>,
    /// Whether the statement runs for the user's own file, whose definitions are checked in full.
    pub is_own: bool,
}

impl<'a> Evaluator<'a> {
    pub fn statement(
        &mut self,
        statement: &'a Spanned<Statement>,
        context: &mut Context<'a>,
    ) -> Result<()> {
        let span = statement.span;
        self.step(span, |evaluator| match &statement.value {
            Statement::Class(class) => evaluator.define_class(class, context),
            Statement::Def(def) => evaluator.def(def, span, context),
            Statement::Multiclass(multiclass) => evaluator.define_multiclass(multiclass, context),
            Statement::Defm(defm) => evaluator.defm(defm, span, context),
            Statement::Defvar(defvar) => evaluator.defvar(defvar, context),
            Statement::Defset { ty, name, body } => evaluator.defset(ty, *name, body, context),
            Statement::Deftype { name, ty } => evaluator.deftype(*name, ty),
            Statement::Let { bindings, body } => {
                evaluator.budget.scan(context.lets.len() + bindings.len(), span)?;
                let added = bindings.iter().map(|binding| Addition::Let(binding, context.scope));
                let lets = context.lets.iter().copied().chain(added).collect();
                evaluator.block(body, Context { lets, ..context.clone() })
            }
            Statement::Foreach { variable, pieces, body } => {
                evaluator.repeat(*variable, pieces, body, context)
            }
            Statement::If { condition, then, otherwise } => {
                let holds = evaluator.holds(condition, evaluator.env(context.scope))?;
                evaluator.block(if holds { then } else { otherwise }, context.clone())
            }
            Statement::Check(check) => {
                let outcome = evaluator.check(check, evaluator.env(context.scope));
                evaluator.recover(outcome.map_err(|error| match context.defm {
                    Some(defm) => error.related(defm, "for this `defm`"),
                    None => error,
                }))
            }
        })
    }

    pub fn block(&mut self, block: &'a Block, mut context: Context<'a>) -> Result<()> {
        context.block_start = Some(self.variables.len());
        block.iter().try_for_each(|statement| self.statement(statement, &mut context))
    }

    fn define_class(&mut self, class: &'a Class, context: &Context<'a>) -> Result<()> {
        let name = class.name;
        let mut layout = Self::start_layout(Some(class), context.scope);
        // The class can be named in its own definition, as if it were declared ahead.
        let declared = self.tables.classes.insert(*name, (class, Rc::default()));
        if let Some((first, _)) = declared
            && !(first.parameters.is_empty() && first.parents.is_empty() && first.body.is_empty())
        {
            return Err(defined_twice(&self.names[*name], name.span, first.name.span));
        }
        class.parameters.iter().try_for_each(|parameter| self.check_type(&parameter.ty))?;
        self.fill(&mut layout, &class.parents, &context.lets, &class.body)?;
        // The parser saw only the forward declaration, so it may have skipped passes of this class.
        if declared.is_some() && layout.derives_from(Name::PASS_BASE) {
            self.need_all_statements(name.span)?;
        }
        let layout = Rc::new(layout);
        self.tables.classes.insert(*name, (class, Rc::clone(&layout)));
        if context.is_own { self.check_unused(&layout) } else { Ok(()) }
    }

    fn def(&mut self, def: &'a Def, span: Span, context: &Context<'a>) -> Result<()> {
        let name = self.given_name(def, context)?;
        let span = context.defm.or(def.name.as_ref().map(|name| name.span)).unwrap_or(span);
        let mut layout = Self::start_layout(None, context.scope);
        self.fill(&mut layout, &def.parents, &context.lets, &def.body)?;
        layout.put_in_loops(0, context.loops);
        self.add(&mut layout, &context.afterwards)?;
        self.now += 1;
        let layout = Rc::new(layout);
        let id = self.add_record(name.clone(), span, Rc::clone(&layout), self.now)?;
        if let Some(name) = name {
            self.define_global(&name.text, Global::Record(id), span)?;
        }
        self.budget.allocate::<Value>(self.open_sets.len(), span)?;
        self.open_sets.iter_mut().for_each(|set| set.push(Value::Record(id)));
        if context.is_own {
            self.check_literal_arguments(&layout)?;
        }
        self.check_record(id, context.is_own)
    }

    fn defvar(&mut self, defvar: &'a Defvar, context: &mut Context<'a>) -> Result<()> {
        let (Defvar { name, value }, outer) = (defvar, context.scope);
        let index = self.variables.len();
        let Some(block_start) = context.block_start else {
            self.declare(&mut Scope::default(), **name, name.span)?.source = Some((value, outer));
            self.define_global(&self.names[**name], Global::Variable(index), name.span)?;
            return if context.is_own { self.check_variable(index) } else { Ok(()) };
        };
        if let Some(first) = self.find_variable(**name, outer, name.span)?
            && first >= block_start
        {
            return Err(defined_twice(&self.names[**name], name.span, self.variables[first].span));
        }
        let holds_name = context.defm.is_some() && self.mentions_name(value, outer)?;
        let variable = self.declare(&mut context.scope, **name, name.span)?;
        (variable.source, variable.holds_name) = (Some((value, outer)), holds_name);
        Ok(())
    }

    fn check_variable(&mut self, index: usize) -> Result<()> {
        let misses = self.misses;
        match self.variable(index, self.now, self.variables[index].span) {
            // The value may `!cast` to a record that will be defined before the variable is read.
            Err(error) if !error.is_fatal() && self.misses > misses => Ok(()),
            outcome => self.recover(outcome),
        }
    }

    fn defset(
        &mut self,
        ty: &'a Type,
        name: Ident,
        body: &'a Block,
        context: &mut Context<'a>,
    ) -> Result<()> {
        self.check_type(ty)?;
        self.open_sets.push(Vec::new());
        body.iter().try_for_each(|statement| self.statement(statement, context))?;
        let records = self.open_sets.pop().unwrap_or_default();
        let records = self.budget.list(records, name.span)?;
        let records = self.assign(&records, ty, *name, name.span)?;
        let global = Global::Variable(self.variables.len());
        self.declare(&mut Scope::default(), *name, name.span)?.slot = Slot::Known(records);
        self.define_global(&self.names[*name], global, name.span)
    }

    fn deftype(&mut self, name: Ident, ty: &'a Type) -> Result<()> {
        self.check_type(ty)?;
        if self.is_type(*name) {
            return Err(Error::new(
                name.span,
                format!("`{}` is already a type", &self.names[*name]),
            ));
        }
        self.tables.aliases.insert(*name, self.without_alias(ty));
        Ok(())
    }
}
