//! Finds two definitions that claim one name. The shared check claims the names that users wrote,
//! and each target claims the names that it generates.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::diagnostic::{Diagnostic, Diagnostics, Lint, Severity};
use crate::source::{Span, Text};

/// Names that must differ from each other.
pub struct Scope<'m> {
    /// What a message calls one of the names, such as "Rust name".
    what: &'static str,
    severity: Severity,
    claims: FxHashMap<String, Claim<'m>>,
}

struct Claim<'m> {
    span: Span,
    /// The definition that a name is generated from, and the name's position among its others.
    purpose: Option<(&'m Text, u32)>,
}

impl Claim<'_> {
    /// Whether both are the same name of the same definition. A TableGen loop gives many
    /// definitions one place, so their texts count as well as their places.
    fn repeats(&self, other: &Self) -> bool {
        let place = |claim: &Self| claim.purpose.map(|(owner, _)| owner.span);
        self.purpose == other.purpose && place(self) == place(other)
    }
}

impl<'m> Scope<'m> {
    pub fn new(what: &'static str) -> Self {
        Self { what, severity: Severity::Error, claims: FxHashMap::default() }
    }

    /// A scope in which a collision is a warning, because the user can keep the two apart.
    pub fn advisory(what: &'static str) -> Self {
        Self { severity: Severity::Warning(Lint::NameCollision), ..Self::new(what) }
    }

    /// Claims flags or names as they were written.
    pub fn written<'t>(
        &mut self,
        names: impl IntoIterator<Item = &'t Text>,
        diagnostics: &mut Diagnostics,
    ) {
        for name in names {
            let Some(first) = self.claims.get(&name.value) else {
                self.claims.insert(name.value.clone(), Claim { span: name.span, purpose: None });
                continue;
            };
            if diagnostics.is_new_collision(first.span, name.span, self.severity) {
                let error =
                    diagnostics.error(name.span, format!("duplicate {} `{name}`", self.what));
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
    pub fn generated(
        &mut self,
        owner: &'m Text,
        span: Span,
        names: impl IntoIterator<Item = String>,
        diagnostics: &mut Diagnostics,
    ) {
        for (position, name) in (0..).zip(names) {
            let claim = Claim { span, purpose: Some((owner, position)) };
            let taken = match self.claims.entry(name) {
                Entry::Vacant(free) => {
                    free.insert(claim);
                    continue;
                }
                Entry::Occupied(taken) => taken,
            };
            let first = taken.get();
            if !first.repeats(&claim)
                && diagnostics.is_new_collision(first.span, span, self.severity)
            {
                let message = format!("two definitions give the {} `{}`", self.what, taken.key());
                diagnostics
                    .push(Diagnostic::new(self.severity, Some(span), message))
                    .related(first.span, "the other one")
                    .help("rename one");
            }
        }
    }
}
