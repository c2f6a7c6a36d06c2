//! Checks one pipeline text against definitions, and gives its normal form.

use super::Session;
use crate::check::pipeline::{Checker, Style};
use crate::read::Request;
use crate::source::{Excerpt, SourceFile};

/// The normal form of `text`, for IR whose outermost operation is `root`. It is whole only if no
/// error was reported.
pub fn run(
    session: &mut Session,
    definitions: Request,
    text: &str,
    root: &str,
    style: Style,
) -> Option<String> {
    let model = session.load_quietly(&Request { is_project: true, ..definitions })?;
    let source = SourceFile { path: "<pipeline>".into(), text: text.to_owned(), included_at: None };
    let text = Excerpt::of_file(session.sources.add(source), text);
    Some(Checker::new(&model, &text, &mut session.diagnostics).pipeline(root, style))
}
