//! Keeps who has which name, and reports a second claim on one.

use std::collections::HashSet;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::diagnostic::{Diagnostic, Diagnostics, Severity};
use crate::source::{Span, Text};

/// Names that must differ from each other.
pub struct Scope<'m> {
    /// Such as "Rust name".
    what: &'static str,
    severity: Severity,
    claims: FxHashMap<String, Claim<'m>>,
}

struct Claim<'m> {
    span: Span,
    /// The definition that a name is generated from, and which of its names this is.
    purpose: Option<(&'m Text, u32)>,
}

impl Claim<'_> {
    /// A loop gives many definitions one place, so their texts count too.
    fn repeats(&self, other: &Self) -> bool {
        let place = |it: &Self| it.purpose.map(|(owner, _)| owner.span);
        self.purpose == other.purpose && place(self) == place(other)
    }
}

impl Scope<'_> {
    pub fn new(what: &'static str) -> Self {
        Self { what, severity: Severity::Error, claims: FxHashMap::default() }
    }

    /// A scope in which a collision works as long as the user keeps the two apart.
    pub fn advisory(what: &'static str) -> Self {
        Self { severity: Severity::Warning, ..Self::new(what) }
    }

    pub fn with_room_for(mut self, names: usize) -> Self {
        self.claims.reserve(names);
        self
    }
}

pub struct Claims<'a> {
    pub diagnostics: &'a mut Diagnostics,
    /// Two definitions that collide in one name usually do in many, and are reported once.
    reported: HashSet<(Span, Span)>,
}

impl<'a> Claims<'a> {
    pub fn new(diagnostics: &'a mut Diagnostics) -> Self {
        Self { diagnostics, reported: HashSet::new() }
    }

    /// Claims flags or names as they were written.
    pub fn written<'t>(&mut self, scope: &mut Scope, names: impl IntoIterator<Item = &'t Text>) {
        for name in names {
            let claim = Claim { span: name.span, purpose: None };
            let Some(first) = scope.claims.get(&name.value) else {
                scope.claims.insert(name.value.clone(), claim);
                continue;
            };
            if self.reported.insert((first.span, name.span)) {
                let message = format!("duplicate {} `{name}`", scope.what);
                let error = self.diagnostics.error(name.span, message);
                if first.span == name.span {
                    error.help("this one definition is brought in twice");
                } else if name.span.bytes().is_empty() {
                    error
                        .related(first.span, "first used here")
                        .help("name one with `NAME=FILE.td`");
                } else {
                    error.related(first.span, "first used here").help("rename or remove one");
                }
            }
        }
    }

    /// Claims the names generated from the text at `span`, which is, or was, the name of `owner`.
    ///
    /// A former name may give the same names as the current one, as `a_b` and `a-b` do.
    pub fn generated<'m>(
        &mut self,
        scope: &mut Scope<'m>,
        owner: &'m Text,
        span: Span,
        names: impl IntoIterator<Item = String>,
    ) {
        for (role, name) in (0..).zip(names) {
            let claim = Claim { span, purpose: Some((owner, role)) };
            match scope.claims.entry(name) {
                Entry::Vacant(entry) => drop(entry.insert(claim)),
                Entry::Occupied(first) if first.get().repeats(&claim) => {}
                Entry::Occupied(first) if self.reported.insert((first.get().span, span)) => {
                    let message =
                        format!("two definitions give the {} `{}`", scope.what, first.key());
                    self.diagnostics
                        .push(Diagnostic::new(scope.severity, Some(span), message))
                        .related(first.get().span, "the other one")
                        .help("rename one");
                }
                Entry::Occupied(_) => {}
            }
        }
    }
}
