//! Errors and warnings, collected so that one run shows them all.

mod levels;
mod lint;
#[cfg(feature = "build")]
mod render;

use std::collections::HashSet;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use passgen_runtime::{Error, suggest};

pub use self::levels::{Level, Levels, Policy};
pub use self::lint::Lint;
use crate::source::Span;

pub const MOST_SHOWN: usize = 100;
/// Bounds their memory. Many may be one mistake in a shared option, found at each use.
const MOST_KEPT: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Severity {
    /// It cannot work.
    Error,
    /// It works, but is a trap.
    Warning(Lint),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    pub severity: Severity,
    pub message: String,
    pub span: Option<Span>,
    /// With no `span`, the file that it is about, such as one that could not be read at all.
    pub file: Option<PathBuf>,
    /// Other places that take part, each with its label.
    pub related: Vec<(Span, String)>,
    pub help: Option<String>,
    /// Takes the place of a `help` that speaks of TOML, for a definition in Rust attributes.
    pub attribute_help: Option<&'static str>,
}

impl Diagnostic {
    pub fn new(severity: Severity, span: Option<Span>, message: impl Into<String>) -> Self {
        let (file, related, help, attribute_help) = Default::default();
        Self { severity, message: message.into(), span, file, related, help, attribute_help }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// Says how to fix the mistake.
    pub fn help(&mut self, help: impl Into<String>) -> &mut Self {
        self.help = Some(help.into());
        self
    }

    /// Says how to fix it in Rust attributes, where that differs from TOML.
    pub fn attribute_help(&mut self, help: &'static str) -> &mut Self {
        self.attribute_help = Some(help);
        self
    }

    /// The help that suits the syntax of the definition.
    pub fn advice(&self, is_in_attributes: bool) -> Option<&str> {
        self.attribute_help.filter(|_| is_in_attributes).or(self.help.as_deref())
    }

    /// Points at another place that takes part.
    pub fn related(&mut self, span: Span, label: impl Into<String>) -> &mut Self {
        if span != Span::BUILT_IN {
            self.related.push((span, label.into()));
        }
        self
    }
}

#[derive(Debug, Default)]
pub struct Diagnostics {
    pub policy: Policy,
    /// With the allowed warnings too, since a definition that allows one may be read later.
    list: Vec<Diagnostic>,
    searches: usize,
    /// The pairs of definitions whose collision has been reported, and how gravely.
    collisions: HashSet<(Span, Span, Severity)>,
}

impl Diagnostics {
    pub fn push(&mut self, diagnostic: Diagnostic) -> &mut Diagnostic {
        if self.list.len() > MOST_KEPT {
            let dropped = self.list.remove(MOST_KEPT);
            if dropped.severity == Severity::Error {
                // The run must still fail.
                self.list[MOST_KEPT - 1] = dropped;
            }
        }
        self.list.push_mut(diagnostic)
    }

    /// What the runtime found, with its message and its help.
    pub fn report(&mut self, severity: Severity, span: Option<Span>, found: &Error) {
        let diagnostic = Diagnostic::new(severity, span, found.message());
        self.push(diagnostic).help = found.help().map(str::to_owned);
    }

    /// An error at the unknown `name`, with advice on the `known` names, which are called `plural`.
    pub fn unknown<'a>(
        &mut self,
        span: Span,
        message: String,
        (name, plural): (&str, &str),
        known: impl IntoIterator<Item = &'a str>,
    ) {
        let help = self.may_search().then(|| suggest::advice(name, plural, known));
        self.error(span, message).help = help;
    }

    /// Counts one search for a misspelt name, and says whether to make it. A search reads every
    /// known name, so one for each mistake would take quadratic time.
    pub fn may_search(&mut self) -> bool {
        self.searches += 1;
        self.searches <= MOST_SHOWN
    }

    pub fn error(&mut self, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        self.push(Diagnostic::new(Severity::Error, Some(span), message))
    }

    pub fn warning(
        &mut self,
        lint: Lint,
        span: Span,
        message: impl Into<String>,
    ) -> &mut Diagnostic {
        self.push(Diagnostic::new(Severity::Warning(lint), Some(span), message))
    }

    /// An error at `span` if there is one, such as for a file that may have been included.
    pub fn error_near(&mut self, span: Option<Span>, message: String) -> &mut Diagnostic {
        self.push(Diagnostic::new(Severity::Error, span, message))
    }

    /// An error about the whole of `file`.
    pub fn error_in(&mut self, file: &Path, message: String) -> &mut Diagnostic {
        let error = self.error_near(None, message);
        error.file = Some(file.to_owned());
        error
    }

    /// An error at the place that names `file`, if there is one.
    pub fn cannot_read(&mut self, file: &Path, named_at: Option<Span>, reason: impl Display) {
        self.error_in(file, format!("cannot read `{}`: {reason}", file.display())).span = named_at;
    }

    pub fn has_errors(&self) -> bool {
        self.list.iter().any(Diagnostic::is_error)
    }

    /// Whether there is a diagnostic of this `severity`, be it allowed or not.
    pub fn has(&self, severity: Severity) -> bool {
        self.list.iter().any(|diagnostic| diagnostic.severity == severity)
    }

    /// Whether there is a warning that is not allowed.
    pub fn has_warnings(&self) -> bool {
        self.shown().any(|diagnostic| !diagnostic.is_error())
    }

    fn shown(&self) -> impl Iterator<Item = &Diagnostic> {
        self.list.iter().filter(|diagnostic| match diagnostic.severity {
            Severity::Error => true,
            Severity::Warning(lint) => {
                let related = diagnostic.related.iter().map(|(span, _)| *span);
                self.policy.level(lint, diagnostic.span.into_iter().chain(related)) == Level::Warn
            }
        })
    }

    pub fn has_error_at(&self, span: Span) -> bool {
        self.list.iter().any(|diagnostic| diagnostic.is_error() && diagnostic.span == Some(span))
    }

    /// Whether a collision of two definitions is still to be reported. Two that collide in one name
    /// usually do so in many, and in every language.
    pub fn is_new_collision(&mut self, first: Span, second: Span, severity: Severity) -> bool {
        !self.collisions.contains(&(first, second, Severity::Error))
            && self.collisions.insert((first, second, severity))
    }

    pub fn append(&mut self, others: Self) {
        others.list.into_iter().for_each(|other| _ = self.push(other));
    }

    pub fn add_as_warnings(&mut self, lint: Lint, others: Self) {
        for other in others.list {
            let severity = if other.is_error() { Severity::Warning(lint) } else { other.severity };
            self.push(Diagnostic { severity, ..other });
        }
    }

    pub fn drop_warnings(&mut self) {
        // An unreadable known file may be why a name is not found.
        let kept = [Severity::Error, Severity::Warning(Lint::UnreadableKnown)];
        self.list.retain(|diagnostic| kept.contains(&diagnostic.severity));
    }

    pub fn retain(&mut self, keep: impl FnMut(&Diagnostic) -> bool) {
        self.list.retain(keep);
    }

    /// Those to show, in source order and each once: a mistake in a shared option is found at every use.
    pub fn sorted(&self) -> Vec<&Diagnostic> {
        let mut seen = HashSet::new();
        let mut unique: Vec<_> = (self.shown())
            .filter(|found| {
                seen.insert((found.severity, found.span, &found.message, &found.related))
            })
            .collect();
        // A diagnostic with no place, such as the verdict of `--deny-warnings`, is best read last.
        // At one place, warnings come first, whichever target found what.
        unique.sort_by_key(|found| (found.span.is_none(), found.span, found.is_error()));
        unique
    }
}
