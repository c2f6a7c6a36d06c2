//! Reports every mistake in definitions, for every target, and writes nothing.

use super::{Session, examples};
use crate::diagnostic::{Diagnostics, Lint};
use crate::read::Request;
use crate::targets::{Job, Selection, Settings};

/// Checks what `request` names, with C names that start with `prefix`. With an `opt`, it also runs
/// the examples.
pub fn run(session: &mut Session, request: Request, prefix: String) {
    let request = Request { checks_libraries: true, is_project: true, ..request };
    let settings = Settings { prefix, ..Settings::of(Selection::all()) };
    let Some(model) = session.load(&request, &settings) else { return };

    let mut refusals = Diagnostics::default();
    for target in settings.targets.iter() {
        (target.check_run)(Job { model: &model, settings: &settings }, &mut refusals);
    }
    // A refusal stops only a `generate` that asks for that target, so here it is a warning.
    session.diagnostics.add_as_warnings(Lint::CannotGenerate, refusals);

    examples::check(&model, request.opt_tool().as_ref(), &mut session.diagnostics);
}
