//! Shows diagnostics with their source lines.

use std::iter::successors;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::{Diagnostic, Diagnostics, MOST_SHOWN, Severity};
use crate::source::{Sources, Span};

/// More of an include chain than this only hides the error.
const MOST_INCLUDES_SHOWN: usize = 12;
/// A message that quotes a huge token is cut to this many bytes.
const LONGEST_MESSAGE: usize = 2000;
/// A mark further into its line than this many bytes gets its place and no quote.
const LONGEST_QUOTE: usize = 10_000;

impl Diagnostics {
    /// Each diagnostic with its source lines, followed by a blank line.
    pub fn render(&self, sources: &Sources, color: bool) -> String {
        let renderer = if color { Renderer::styled() } else { Renderer::plain() };
        let mut shown = self.sorted();
        let is_cut = shown.len() > MOST_SHOWN;
        if is_cut {
            shown.sort_by_key(|diagnostic| !diagnostic.is_error());
            shown.truncate(MOST_SHOWN);
        }
        let note = format!("there are more, but one run shows at most {MOST_SHOWN} diagnostics");
        let more = is_cut.then(|| Group::with_title(Level::NOTE.primary_title(note)));
        let reports = shown.into_iter().map(|diagnostic| report(diagnostic, sources)).chain(more);
        reports.map(|report| renderer.render(&[report]) + "\n\n").collect()
    }
}

fn report<'a>(diagnostic: &'a Diagnostic, sources: &'a Sources) -> Group<'a> {
    let message = shortened(&diagnostic.message);
    let mut report = Group::with_title(match diagnostic.severity {
        Severity::Error => Level::ERROR.primary_title(message),
        Severity::Warning(lint) => Level::WARNING.primary_title(message).id(lint.name()),
    });
    if let Some(span) = diagnostic.span {
        report = quote(report, span, AnnotationKind::Primary, None, sources);
    }
    for (span, label) in &diagnostic.related {
        report = quote(report, *span, AnnotationKind::Context, Some(label), sources);
    }
    let includes = successors(diagnostic.span, |span| sources.get(span.file).included_at);
    for include in includes.skip(1).take(MOST_INCLUDES_SHOWN) {
        let (path, line) = (sources.get(include.file).path.display(), line(include, sources).0);
        report = report.element(Level::NOTE.message(format!("included from {path}:{line}")));
    }
    let extension = diagnostic.span.and_then(|span| sources.get(span.file).path.extension());
    let help = diagnostic.advice(extension.is_some_and(|extension| extension == "rs"));
    report.elements(help.map(|help| Level::HELP.message(shortened(help))))
}

/// Adds the first line of `span`, marked.
fn quote<'a>(
    report: Group<'a>,
    span: Span,
    kind: AnnotationKind,
    label: Option<&'a str>,
    sources: &'a Sources,
) -> Group<'a> {
    let file = sources.get(span.file);
    let (number, line) = line(span, sources);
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
fn line(span: Span, sources: &Sources) -> (usize, Range<usize>) {
    let text = &sources.get(span.file).text;
    let (before, after) = text.split_at(text.floor_char_boundary(span.bytes().start));
    let start = before.rfind('\n').map_or(0, |end| end + 1);
    let end = before.len() + after.find('\n').unwrap_or(after.len());
    (before.matches('\n').count() + 1, start..end)
}

fn shortened(message: &str) -> String {
    match message.split_at(message.floor_char_boundary(LONGEST_MESSAGE)) {
        (whole, "") => whole.to_owned(),
        (start, _) => format!("{start}…"),
    }
}
