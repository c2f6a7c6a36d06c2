//! A layout flattens the inheritance of a class or record, and says which expression gives each
//! field.

use std::rc::Rc;

use passgen_runtime::suggest;

use super::Evaluator;
use super::scope::{Scope, Site};
use crate::read::tablegen::syntax::Name;
use crate::read::tablegen::syntax::tree::{
    Call, Check, Class, Declaration, Expr, Ident, Item, Let, Piece, Type,
};
use crate::read::tablegen::{Error, Result};

#[derive(Default)]
pub struct Layout<'a> {
    /// The class or record itself, then each class that it derives from.
    pub parts: Vec<Part>,
    pub fields: Vec<Field<'a>>,
    pub locals: Vec<Local<'a>>,
    /// Each `let` of some bits of a field, to apply in order over the field's own value.
    pub patches: Vec<(Name, &'a [Piece], Source<'a>)>,
    pub checks: Vec<(&'a Check, Site)>,
}

#[derive(Clone, Copy, Default)]
pub struct Part {
    /// `None` for a `def`.
    pub class: Option<Name>,
    /// The variables in sight where the class or record is defined.
    pub scope: Scope,
    /// The loops whose variables replace the fields that this part reads.
    pub loops: Scope,
    pub first_local: u32,
    /// How many of the following parts are ancestors of this part.
    ancestors: u32,
}

#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub name: Name,
    pub ty: &'a Type,
    pub source: Option<Source<'a>>,
    pub may_stay_open: bool,
}

/// A template parameter or, with no type, a `defvar` in a body.
#[derive(Clone, Copy)]
pub struct Local<'a> {
    pub name: Name,
    pub part: u32,
    pub ty: Option<&'a Type>,
    pub source: Option<Source<'a>>,
}

/// An expression, and what its names can mean.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub expr: &'a Expr,
    pub site: Site,
}

/// What an enclosing `let` or `defm` adds to a definition.
#[derive(Clone, Copy)]
pub enum Addition<'a> {
    Let(&'a Let, Scope),
    Parent { call: &'a Call, scope: Scope, loops: Scope },
}

impl<'a> Layout<'a> {
    pub fn derives_from(&self, class: Name) -> bool {
        self.parts.iter().any(|part| part.class == Some(class))
    }

    /// The classes of this layout, with each class after its own ancestors.
    pub fn ancestors(&self) -> Vec<Name> {
        let mut parts: Vec<_> = (0_u32..).zip(&self.parts).collect();
        parts.sort_by_key(|&(index, part)| (index + part.ancestors, part.ancestors));
        parts.iter().filter_map(|(_, part)| part.class).collect()
    }

    pub fn position(&self, field: Name) -> Option<usize> {
        self.fields.iter().position(|candidate| candidate.name == field)
    }

    pub fn put_in_loops(&mut self, first_part: usize, loops: Scope) {
        self.parts[first_part..].iter_mut().for_each(|part| part.loops = loops);
    }

    /// The site that sees all that has been declared so far.
    pub fn end(&self) -> Site {
        Site::Inside {
            part: 0,
            fields: narrow(self.fields.len()),
            locals: narrow(self.locals.len()),
        }
    }

    /// Adds `field`. If one of the first `known` fields has its name, only that field's value is
    /// replaced.
    fn declare(&mut self, field: Field<'a>, known: usize) {
        match self.fields[..known].iter().position(|candidate| candidate.name == field.name) {
            Some(position) => self.replace(position, field.source),
            None => self.fields.push(field),
        }
    }

    fn replace(&mut self, position: usize, source: Option<Source<'a>>) {
        let field = &mut self.fields[position];
        field.source = source;
        self.patches.retain(|(name, ..)| *name != field.name);
    }

    fn absorb(&mut self, parent: &Self) {
        let (parts, locals) = (narrow(self.parts.len()), narrow(self.locals.len()));
        let moved = |source: Source<'a>| Source { site: source.site.moved_by(parts), ..source };
        self.parts[0].ancestors += narrow(parent.parts.len());
        let part = |part: &Part| Part { first_local: part.first_local + locals, ..*part };
        self.parts.extend(parent.parts.iter().map(part));
        let local = |local: &Local<'a>| Local {
            part: local.part + parts,
            source: local.source.map(moved),
            ..*local
        };
        self.locals.extend(parent.locals.iter().map(local));
        let known = self.fields.len();
        for field in &parent.fields {
            self.declare(Field { source: field.source.map(moved), ..*field }, known);
        }
        self.patches
            .extend(parent.patches.iter().map(|&(name, bits, source)| (name, bits, moved(source))));
        self.checks
            .extend(parent.checks.iter().map(|&(check, site)| (check, site.moved_by(parts))));
    }

    fn entries(&self) -> usize {
        let Self { parts, fields, locals, patches, checks } = self;
        parts.len() + fields.len() + locals.len() + patches.len() + checks.len()
    }
}

impl<'a> Evaluator<'a> {
    pub fn class(&self, name: Ident) -> Result<(&'a Class, Rc<Layout<'a>>)> {
        self.tables.classes.get(&*name).cloned().ok_or_else(|| self.unknown_class(name))
    }

    /// A layout that holds only the class's parameters, for [`Self::fill`] to complete.
    pub fn start_layout(class: Option<&'a Class>, scope: Scope) -> Layout<'a> {
        let parameters = class.map_or(&[][..], |class| &class.parameters);
        let mut layout = Layout::default();
        let class = class.map(|class| *class.name);
        layout.parts.push(Part { class, scope, ..Part::default() });
        for Declaration { ty, name, value, .. } in parameters {
            let source = value.as_ref().map(|expr| Source { expr, site: layout.end() });
            layout.locals.push(Local { name: **name, part: 0, ty: Some(ty), source });
        }
        layout
    }

    /// Adds the parents, the enclosing `let`s and the body, in the order in which they override.
    pub fn fill(
        &mut self,
        layout: &mut Layout<'a>,
        parents: &'a [Call],
        lets: &[Addition<'a>],
        body: &'a [Item],
    ) -> Result<()> {
        for parent in parents {
            self.inherit(layout, parent, layout.end())?;
        }
        self.add(layout, lets)?;
        for item in body {
            let site = layout.end();
            match item {
                Item::Field(declaration) => self.declare_field(layout, declaration)?,
                Item::Let(binding) => self.set(layout, binding, site)?,
                Item::Defvar(defvar) => {
                    self.budget.allocate::<Local>(2, defvar.name.span)?;
                    let source = Some(Source { expr: &defvar.value, site });
                    layout.locals.push(Local { name: *defvar.name, part: 0, ty: None, source });
                }
                Item::Check(check) => {
                    self.budget.allocate::<Local>(1, check.message.span)?;
                    layout.checks.push((check, site));
                }
            }
        }
        Ok(())
    }

    pub fn add(&mut self, layout: &mut Layout<'a>, additions: &[Addition<'a>]) -> Result<()> {
        additions.iter().try_for_each(|addition| match *addition {
            Addition::Let(binding, scope) => self.set(layout, binding, Site::Outside(scope)),
            Addition::Parent { call, scope, loops } => {
                let first = layout.parts.len();
                self.inherit(layout, call, Site::Outside(scope))?;
                layout.put_in_loops(first, loops);
                Ok(())
            }
        })
    }

    fn inherit(&mut self, layout: &mut Layout<'a>, call: &'a Call, site: Site) -> Result<()> {
        let span = call.name.span;
        if layout.parts[0].class == Some(*call.name) {
            return Err(Error::new(span, "a class cannot derive from itself"));
        }
        let (class, parent) = self.class(call.name)?;
        let positions = self.match_arguments(call, &class.parameters)?;
        let overlap = (layout.fields.len() + layout.patches.len()) * parent.fields.len();
        self.budget.scan(overlap / 4, span)?;
        self.budget.allocate::<Field>(parent.entries(), span)?;
        let first = layout.locals.len();
        layout.absorb(&parent);
        for (argument, position) in call.arguments.iter().zip(positions) {
            layout.locals[first + position].source = Some(Source { expr: &argument.value, site });
        }
        Ok(())
    }

    fn declare_field(&mut self, layout: &mut Layout<'a>, field: &'a Declaration) -> Result<()> {
        let Declaration { ty, name, value, may_stay_open } = field;
        self.check_type(ty)?;
        self.budget.scan(layout.entries(), name.span)?;
        self.budget.allocate::<Field>(1, name.span)?;
        let source = value.as_ref().map(|expr| Source { expr, site: layout.end() });
        let field = Field { name: **name, ty, source, may_stay_open: *may_stay_open };
        layout.declare(field, layout.fields.len());
        Ok(())
    }

    fn set(&mut self, layout: &mut Layout<'a>, binding: &'a Let, site: Site) -> Result<()> {
        let Let { name, bits, value } = binding;
        self.budget.scan(4 + layout.entries(), name.span)?;
        let Some(position) = layout.position(**name) else {
            return self.recover::<()>(Err(self.unknown_field(layout, *name)));
        };
        let source = Source { expr: value, site };
        if bits.is_empty() {
            layout.replace(position, Some(source));
        } else {
            self.budget.allocate::<Field>(1, name.span)?;
            layout.patches.push((**name, bits, source));
        }
        Ok(())
    }

    pub fn unknown_field(&self, layout: &Layout, name: Ident) -> Error {
        let fields = layout.fields.iter().map(|field| &self.names[field.name]);
        self.unknown(name, "field", fields)
    }

    pub fn unknown(&self, name: Ident, kind: &str, known: impl Iterator<Item = &'a str>) -> Error {
        let text = &self.names[*name];
        let advice = suggest::advice(text, &format!("{kind}s"), known);
        Error::new(name.span, format!("unknown {kind} `{text}`")).help(advice)
    }
}

/// Converts a count to `u32`. The limit on work keeps every count far below the maximum.
pub fn narrow(count: usize) -> u32 {
    u32::try_from(count).unwrap_or(u32::MAX)
}
