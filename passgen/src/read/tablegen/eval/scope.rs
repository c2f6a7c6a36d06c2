//! This module resolves a name to the variable, field or record that it means where it is written.

use std::num::NonZeroU32;

use super::Evaluator;
use super::layout::{Part, narrow};
use super::record::Slot;
use super::value::{RecordId, Value};
use crate::read::tablegen::syntax::Name;
use crate::read::tablegen::syntax::tree::{Expr, Type};
use crate::read::tablegen::{Error, Result};
use crate::source::Span;

/// How many `def`s have run. A value that is computed late must not see later records.
pub type Time = u32;

/// The variables in sight, as the index of the innermost plus one. Each variable links to the next
/// outer variable.
#[derive(Clone, Copy, Default)]
pub struct Scope(Option<NonZeroU32>);

/// Where an expression stands.
#[derive(Clone, Copy)]
pub enum Site {
    /// In a part of a record, after this many of the part's fields and locals.
    Inside {
        part: u32,
        fields: u32,
        locals: u32,
    },
    Outside(Scope),
}

/// All that an expression is evaluated against.
#[derive(Clone, Copy)]
pub struct Env {
    pub site: Site,
    pub record: Option<RecordId>,
    /// When the record or variable was defined.
    pub defined: Time,
    /// The latest time whose records `!cast` and `!exists` can find. A variable takes its reader's
    /// horizon.
    pub horizon: Time,
    /// The first of [`Evaluator::bound`] that is in sight.
    pub first_bound: usize,
}

/// A `defvar` outside a body, a `defset`, an argument of a multiclass or a loop's variable.
#[derive(Clone)]
pub struct Variable<'a> {
    pub name: Name,
    pub span: Span,
    pub outer: Scope,
    pub ty: Option<&'a Type>,
    pub source: Option<(&'a Expr, Scope)>,
    pub slot: Slot,
    pub defined: Time,
    /// Whether the value is built from the `NAME` of the enclosing multiclass.
    pub holds_name: bool,
    pub is_loop: bool,
}

#[derive(Clone, Copy)]
pub enum Global {
    Record(RecordId),
    Variable(usize),
}

impl Site {
    pub fn moved_by(self, parts: u32) -> Self {
        match self {
            Self::Inside { part, fields, locals } => {
                Self::Inside { part: part + parts, fields, locals }
            }
            Self::Outside(_) => self,
        }
    }
}

impl Scope {
    pub fn innermost(self) -> Option<usize> {
        self.0.map(|number| number.get() as usize - 1)
    }
}

impl<'a> Evaluator<'a> {
    /// The environment for an expression of the running statement.
    pub fn env(&self, scope: Scope) -> Env {
        let (site, first_bound) = (Site::Outside(scope), self.bound.len());
        Env { site, record: None, defined: self.now, horizon: self.now, first_bound }
    }

    /// Adds a variable to `scope`, for the caller to give a value or a source.
    pub fn declare(
        &mut self,
        scope: &mut Scope,
        name: Name,
        at: Span,
    ) -> Result<&mut Variable<'a>> {
        // The vector may be twice as large as its contents.
        self.budget.allocate::<Variable>(2, at)?;
        let outer = *scope;
        *scope = Scope(NonZeroU32::new(narrow(self.variables.len() + 1)));
        Ok(self.variables.push_mut(Variable {
            name,
            span: at,
            outer,
            ty: None,
            source: None,
            slot: Slot::Pending,
            defined: self.now,
            holds_name: false,
            is_loop: false,
        }))
    }

    pub fn define_global(&mut self, name: &str, global: Global, at: Span) -> Result<()> {
        self.budget.allocate::<u8>(name.len(), at)?;
        let Some(first) = self.tables.globals.insert(name.into(), global) else { return Ok(()) };
        let first = match first {
            Global::Record(record) => self.record(record).span,
            Global::Variable(index) => self.variables[index].span,
        };
        Err(defined_twice(name, at, first))
    }

    pub fn look_up(&mut self, name: Name, env: Env, at: Span) -> Result<Value> {
        if let Some(value) = self.look_up_local(name, env, at)? {
            return Ok(value);
        }
        self.budget.scan(self.names[name].len() / 16, at)?;
        match self.tables.globals.get(&self.names[name]).copied() {
            Some(Global::Record(record)) if self.record(record).defined <= env.defined => {
                Ok(Value::Record(record))
            }
            Some(Global::Variable(index)) => self.variable(index, env.horizon, at),
            _ => Err(self.unknown_name(name, env, at)),
        }
    }

    /// `None` for a global name or an unknown one, either of which a paste takes as text.
    pub fn look_up_local(&mut self, name: Name, env: Env, at: Span) -> Result<Option<Value>> {
        let bound = &self.bound[env.first_bound..];
        self.budget.scan(bound.len(), at)?;
        if let Some((_, value)) = bound.iter().rfind(|(variable, _)| *variable == name) {
            return Ok(Some(value.clone()));
        }
        if let Some(value) = self.look_up_member(name, env, at)? {
            return Ok(Some(value));
        }
        let variable = self.find_variable(name, self.scope(env), at)?;
        variable.map(|index| self.variable(index, env.horizon, at)).transpose()
    }

    /// A `defvar` of the body hides a field, and a field hides a parameter. A loop in progress then
    /// replaces a field of its name.
    fn look_up_member(&mut self, name: Name, env: Env, at: Span) -> Result<Option<Value>> {
        let (Site::Inside { part, fields, locals }, Some(record)) = (env.site, env.record) else {
            return Ok(None);
        };
        self.budget.scan((fields + locals) as usize, at)?;
        let layout = &self.record(record).layout;
        let Part { class, first_local: first, loops, .. } = layout.parts[part as usize];
        let local = (first as usize..(first + locals) as usize)
            .rfind(|&index| layout.locals[index].name == name && layout.locals[index].part == part);
        let is_defvar = local.is_some_and(|index| layout.locals[index].ty.is_none());
        let own =
            class.filter(|_| fields > 0).map_or(layout, |class| &self.tables.classes[&class].1);
        let is_field =
            !is_defvar && own.fields[..fields as usize].iter().any(|field| field.name == name);
        match local {
            _ if is_field => match self.find_variable(name, loops, at)? {
                Some(index) => self.variable(index, env.horizon, at).map(Some),
                None => self.field(record, at.holding(name)).map(Some),
            },
            Some(index) => self.local(record, index, at).map(Some),
            None if name == Name::NAME && class.is_some() => Ok(Some(self.name_value(record))),
            None => Ok(None),
        }
    }

    fn scope(&self, env: Env) -> Scope {
        match (env.site, env.record) {
            (Site::Outside(scope), _) => scope,
            (Site::Inside { part, .. }, Some(record)) => {
                self.record(record).layout.parts[part as usize].scope
            }
            (Site::Inside { .. }, None) => Scope::default(),
        }
    }

    /// The variables of `scope`, from the innermost outward.
    pub fn in_sight(&self, scope: Scope) -> impl Iterator<Item = usize> {
        std::iter::successors(scope.innermost(), |&index| self.variables[index].outer.innermost())
    }

    pub fn find_variable(&mut self, name: Name, scope: Scope, at: Span) -> Result<Option<usize>> {
        let mut passed = 0;
        let found = self.in_sight(scope).find(|&index| {
            passed += 1;
            self.variables[index].name == name
        });
        self.budget.scan(passed, at).map(|()| found)
    }

    pub fn variable(&mut self, index: usize, horizon: Time, at: Span) -> Result<Value> {
        let Variable { name, ty, source, defined, .. } = self.variables[index];
        if let Some(value) = self.variables[index].slot.enter(&self.names[name], at)? {
            return Ok(value);
        }
        let Some((expr, scope)) = source else { return Ok(Value::Unset) };
        let misses = self.misses;
        let env = Env { defined, horizon: horizon.max(defined), ..self.env(scope) };
        let outcome = self.evaluate(expr, env).and_then(|value| match ty {
            Some(ty) => self.assign(&value, ty, name, expr.span),
            None => Ok(value),
        });
        // Do not cache a value that depends on a missing record, which may exist for the next
        // reader.
        self.variables[index].slot.leave(outcome.as_ref().ok().filter(|_| self.misses == misses));
        outcome
    }

    pub fn unknown_name(&self, name: Name, env: Env, at: Span) -> Error {
        let text = &self.names[name];
        let error = Error::new(at, format!("unknown name `{text}`"));
        if self.tables.classes.contains_key(&name) {
            return error.help(format!("it is a class; `{text}<…>` makes a record of it"));
        }
        if let Some(&Global::Record(later)) = self.tables.globals.get(text) {
            return error.related(self.record(later).span, "defined too late");
        }
        let mut names: Vec<_> = self.bound.iter().map(|(name, _)| *name).collect();
        if let Some(layout) = env.record.map(|record| &self.record(record).layout) {
            names.extend(layout.fields.iter().map(|field| field.name));
            names.extend(layout.locals.iter().map(|local| local.name));
        }
        names.extend(self.in_sight(self.scope(env)).map(|index| self.variables[index].name));
        let locals = names.into_iter().map(|name| &self.names[name]);
        let globals = self.tables.globals.keys().map(|name| &**name);
        error.suggest(text, locals.chain(globals).filter(|candidate| *candidate != text))
    }
}

pub fn defined_twice(name: &str, at: Span, first: Span) -> Error {
    let error = Error::new(at, format!("`{name}` is defined twice"));
    if at == first { error } else { error.related(first, "first defined here") }
}
