//! Errors and warnings, collected so that one run shows them all.

use std::collections::{HashMap, HashSet};
use std::iter::successors;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use passgen_runtime::suggest;

use crate::source::{FileId, Sources, Span};

/// More of an include chain than this only hides the error.
const MOST_INCLUDES_SHOWN: usize = 12;
/// A message that quotes a huge token is cut to this many bytes.
const LONGEST_MESSAGE: usize = 2000;
/// A mark further into its line than this many bytes gets its place and no quote.
const LONGEST_QUOTE: usize = 10_000;
const MOST_SHOWN: usize = 100;
/// Bounds their memory. Many may be one mistake in a shared option, found at each use.
const MOST_KEPT: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Severity {
    /// It cannot work.
    Error,
    /// It works, but is a trap.
    Warning,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Diagnostic {
    pub severity: Severity,
    pub message: String,
    /// `None` for a file that could not be read at all.
    pub span: Option<Span>,
    /// Other places that take part, each with its label.
    pub related: Vec<(Span, String)>,
    pub help: Option<String>,
}

impl Diagnostic {
    pub fn new(severity: Severity, span: Option<Span>, message: impl Into<String>) -> Self {
        Self { severity, message: message.into(), span, related: Vec::new(), help: None }
    }

    /// Says how to fix it.
    pub fn help(&mut self, help: impl Into<String>) -> &mut Self {
        self.help = Some(help.into());
        self
    }

    /// Points at another place that takes part.
    pub fn related(&mut self, span: Span, label: impl Into<String>) -> &mut Self {
        self.related.push((span, label.into()));
        self
    }
}

#[derive(Debug, Default)]
pub struct Diagnostics {
    list: Vec<Diagnostic>,
    searches: usize,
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

    /// An error at the unknown `name`, with advice on the `known` names, which are called `plural`.
    pub fn unknown<'a>(
        &mut self,
        span: Span,
        message: String,
        (name, plural): (&str, &str),
        known: impl IntoIterator<Item = &'a str>,
    ) {
        // A search reads every known name, so one for each mistake would take quadratic time.
        self.searches += 1;
        let help = (self.searches <= MOST_SHOWN).then(|| suggest::advice(name, plural, known));
        self.error(span, message).help = help;
    }

    pub fn error(&mut self, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        self.push(Diagnostic::new(Severity::Error, Some(span), message))
    }

    pub fn warning(&mut self, span: Span, message: impl Into<String>) -> &mut Diagnostic {
        self.push(Diagnostic::new(Severity::Warning, Some(span), message))
    }

    /// An error at `span` if there is one, such as for a file that may have been included.
    pub fn error_near(&mut self, span: Option<Span>, message: String) -> &mut Diagnostic {
        self.push(Diagnostic::new(Severity::Error, span, message))
    }

    pub fn has(&self, severity: Severity) -> bool {
        self.list.iter().any(|diagnostic| diagnostic.severity == severity)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Diagnostic> {
        self.list.iter_mut()
    }

    pub fn retain(&mut self, keep: impl FnMut(&Diagnostic) -> bool) {
        self.list.retain(keep);
    }

    /// In source order, and each once: a mistake in a shared option is found at every use.
    pub fn sorted(&self) -> Vec<&Diagnostic> {
        let mut seen = HashSet::new();
        let mut unique: Vec<_> = (self.list.iter())
            .filter(|it| seen.insert((it.severity, it.span, &it.message, &it.related)))
            .collect();
        unique.sort_by_key(|diagnostic| diagnostic.span);
        unique
    }

    /// Each diagnostic with its source lines, followed by a blank line.
    pub fn render(&self, sources: &Sources, color: bool) -> String {
        let renderer = if color { Renderer::styled() } else { Renderer::plain() };
        let mut lines = Lines { sources, starts: HashMap::new() };
        let mut shown = self.sorted();
        let is_cut = shown.len() > MOST_SHOWN;
        if is_cut {
            shown.sort_by_key(|it| it.severity == Severity::Warning);
            shown.truncate(MOST_SHOWN);
        }
        let note = format!("there are more, but one run shows at most {MOST_SHOWN} diagnostics");
        let more = is_cut.then(|| Group::with_title(Level::NOTE.primary_title(note)));
        let reports = shown.into_iter().map(|it| lines.report(it)).chain(more);
        reports.map(|report| renderer.render(&[report]) + "\n\n").collect()
    }
}

/// Finds the line of a span without scanning its file again for each diagnostic.
struct Lines<'a> {
    sources: &'a Sources,
    starts: HashMap<FileId, Vec<usize>>,
}

impl<'a> Lines<'a> {
    fn report(&mut self, diagnostic: &'a Diagnostic) -> Group<'a> {
        let level = match diagnostic.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let mut report = Group::with_title(level.primary_title(shortened(&diagnostic.message)));
        if let Some(span) = diagnostic.span {
            report = self.quote(report, span, AnnotationKind::Primary, None);
        }
        for (span, label) in &diagnostic.related {
            report = self.quote(report, *span, AnnotationKind::Context, Some(label));
        }
        let sources = self.sources;
        let includes = successors(diagnostic.span, |span| sources.get(span.file).included_at);
        for include in includes.skip(1).take(MOST_INCLUDES_SHOWN) {
            let (path, line) = (sources.get(include.file).path.display(), self.line(include).0);
            report = report.element(Level::NOTE.message(format!("included from {path}:{line}")));
        }
        report.elements(diagnostic.help.iter().map(|help| Level::HELP.message(shortened(help))))
    }

    /// Adds the first line of `span`, marked.
    fn quote(
        &mut self,
        report: Group<'a>,
        span: Span,
        kind: AnnotationKind,
        label: Option<&'a str>,
    ) -> Group<'a> {
        let file = self.sources.get(span.file);
        let (number, line) = self.line(span);
        let text = &file.text[line.clone()];
        let column = |offset: usize| text.floor_char_boundary(offset.saturating_sub(line.start));
        let (start, path) = (column(span.bytes().start), file.path.to_string_lossy());
        if start > LONGEST_QUOTE {
            let column = text[..start].chars().count() + 1;
            return report.element(Origin::path(path).line(number).char_column(column));
        }
        let text = &text[..text.floor_char_boundary(start + LONGEST_QUOTE)];
        let marked = kind.span(start..column(span.bytes().end).min(text.len())).label(label);
        report.element(Snippet::source(text).path(path).line_start(number).annotation(marked))
    }

    /// The number and the bytes of the line on which `span` starts.
    fn line(&mut self, span: Span) -> (usize, Range<usize>) {
        let text = &self.sources.get(span.file).text;
        let starts = self.starts.entry(span.file).or_insert_with(|| {
            [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect()
        });
        let number = starts.partition_point(|&start| start <= span.bytes().start);
        (number, starts[number - 1]..starts.get(number).map_or(text.len(), |next| next - 1))
    }
}

fn shortened(message: &str) -> String {
    match message.split_at(message.floor_char_boundary(LONGEST_MESSAGE)) {
        (whole, "") => whole.to_owned(),
        (start, _) => format!("{start}…"),
    }
}
