//! Writes the files of the requested targets to a folder, or says which of them are stale.

use std::path::Path;

use super::Session;
use crate::output;
use crate::read::Request;
use crate::targets::{Job, Settings};

/// What to do with the generated files.
#[derive(Clone, Copy)]
pub enum Mode {
    Write,
    /// Write nothing, and report each file that writing would touch.
    Compare,
}

/// Brings `folder` up to date. Returns whether the definitions were sound.
pub fn run(
    session: &mut Session,
    request: &Request,
    settings: &Settings,
    folder: &Path,
    mode: Mode,
) -> bool {
    let Some(model) = session.load(request, settings) else { return false };
    let job = Job { model: &model, settings };
    settings.targets.iter().for_each(|target| target.check_run(job, &mut session.diagnostics));
    if session.has_failed() {
        return false;
    }
    let batches = settings.targets.iter().flat_map(|target| target.emit(job)).collect();
    let done = match mode {
        Mode::Write => output::write(folder, batches),
        Mode::Compare => output::stale_files(folder, batches).map(|stale| report(session, stale)),
    };
    if let Err(error) = done {
        session.error(error.to_string());
    }
    true
}

fn report(session: &mut Session, mut stale: Vec<String>) {
    let Some(last) = stale.pop() else { return };
    for message in stale {
        session.error(message);
    }
    session.diagnostics.error_near(None, last).help("run the same command without `--check`");
}
