//! Reports every mistake in definitions, for every target, and writes nothing.

use super::{Session, examples, same_as};
use crate::check::Checked;
use crate::diagnostic::{Diagnostics, Lint};
use crate::read::Request;
use crate::targets::{Job, Selection, Settings};

/// Checks what `request` names, with C names that start with `prefix`. With an `opt`, it also runs
/// the examples, or else `compares` the pipelines with that tool's, and says which are the same.
pub fn run(
    session: &mut Session,
    request: &Request,
    prefix: String,
    compares: bool,
) -> Option<String> {
    let model = definitions(session, request, prefix)?;
    let tool = request.opt_tool();
    examples::check(&model, tool.as_ref().filter(|_| !compares), &mut session.diagnostics);
    tool.filter(|_| compares).map(|tool| same_as::run(session, &model, &tool))
}

/// The part of [`run`] that only reads.
pub fn definitions(session: &mut Session, request: &Request, prefix: String) -> Option<Checked> {
    let request = Request { checks_libraries: true, is_project: true, ..request.clone() };
    let settings = Settings { prefix, ..Settings::of(Selection::all()) };
    let model = session.load(&request, &settings)?;

    let mut refusals = Diagnostics::default();
    for target in settings.targets.iter() {
        (target.check_run)(Job { model: &model, settings: &settings }, &mut refusals);
    }
    // A refusal stops only a `generate` that asks for that target, so here it is a warning.
    session.diagnostics.add_as_warnings(Lint::CannotGenerate, refusals);
    Some(model)
}
