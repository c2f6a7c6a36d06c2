//! Puts each diagnostic at a place in the file that is being edited, and makes fixes of its advice.

use std::iter::successors;
use std::path::Path;

use passgen_runtime::suggest;

use super::{Place, Point, identity};
use crate::diagnostic::{Diagnostic, MOST_SHOWN, Severity};
use crate::session::Session;
use crate::source::{Sources, Span};

pub struct Finding {
    pub place: Place,
    pub severity: Severity,
    /// With its help, on a second line.
    pub message: String,
    pub related: Vec<(Place, String)>,
    /// Each is a word, and what to write for it.
    pub fixes: Vec<(Place, String)>,
}

/// What `session` has found that concerns `file`.
pub fn of(session: &Session, file: &Path) -> Vec<Finding> {
    let all = session.diagnostics.sorted().into_iter();
    all.filter_map(|found| finding(found, &session.sources, file)).take(MOST_SHOWN).collect()
}

fn finding(found: &Diagnostic, sources: &Sources, file: &Path) -> Option<Finding> {
    let is_here = |span: &Span| {
        sources.try_get(span.file).is_some_and(|source| identity(&source.path) == file)
    };
    // A mistake in another file shows at the include that leads there, or where it involves this one.
    let includes = successors(found.span, |span| sources.try_get(span.file)?.included_at);
    let here = includes.chain(found.related.iter().map(|(span, _)| *span)).find(is_here);
    let place = match (here, found.span) {
        (Some(span), _) => Place::of(sources, span)?,
        // Another input of the project shows its own mistakes, but a known file is not checked.
        (None, Some(span)) if sources.is_own(span.file) => return None,
        (None, _) => Place { file: file.into(), start: Point::default(), end: Point::default() },
    };
    let own = found.span.map(|span| (span, "the mistake is here"));
    let related =
        own.into_iter().chain(found.related.iter().map(|(span, it)| (*span, it.as_str())));
    let related = related.filter(|(span, _)| Some(*span) != here);
    let placed = |(span, text): (Span, &str)| Some((Place::of(sources, span)?, text.to_owned()));

    let help = found.help.as_deref();
    let offers = help.into_iter().flat_map(suggest::offered);
    let fixes = offers.filter_map(|meant| {
        Some((written_for(meant, &found.message, found.span.filter(is_here)?, sources)?, meant))
    });
    Some(Finding {
        place,
        severity: found.severity,
        message: help.into_iter().fold(found.message.clone(), |all, help| all + "\nhelp: " + help),
        related: related.filter_map(placed).collect(),
        fixes: fixes.filter_map(placed).collect(),
    })
}

/// The word at `span` in whose place `meant` belongs. A span may hold more, such as quotes, or an
/// option with its value. The `message` quotes the word, and perhaps some around it.
fn written_for(meant: &str, message: &str, span: Span, sources: &Sources) -> Option<Span> {
    let text = sources.get(span.file).text.get(span.bytes())?;
    let quoted = message.split(['`', '"']).skip(1).step_by(2);
    let words: Vec<_> = quoted.filter(|word| *word != meant && text.contains(word)).collect();
    let word = suggest::nearest(meant, words.iter().copied()).or(words.last().copied())?;
    let start = span.bytes().start + text.rfind(word)?;
    Some(Span::new(span.file, start..start + word.len()))
}
