//! Checks one pipeline text against definitions, and gives its normal form.

use super::Session;
use crate::check::pipeline::{Checker, Style};
use crate::read::Request;
use crate::source::{Excerpt, SourceFile};

/// A pipeline to check.
pub struct Query<'a> {
    pub text: &'a str,
    /// The outermost operation of the IR.
    pub root: &'a str,
    pub style: Style,
}

/// The normal form of the text, which is whole only if no error was reported.
pub fn run(session: &mut Session, definitions: &Request, query: &Query) -> Option<String> {
    let model = session.load_quietly(&Request { is_project: true, ..definitions.clone() })?;
    let text = query.text.to_owned();
    let file =
        session.sources.add(SourceFile { path: "<pipeline>".into(), text, included_at: None });
    let text = Excerpt::of_file(file, query.text);
    Some(Checker::new(&model, &text, &mut session.diagnostics).pipeline(query.root, query.style))
}
