//! Writes the files of the requested targets to a folder, or says which of them are stale.

use std::path::Path;

use super::Session;
use crate::read::Request;
use crate::targets::{Job, Settings};
use crate::{check, output, upstream};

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
    emit(session, Job { model: &model, settings }, folder, mode)
}

/// Writes to `folder` what the built-in table of MLIR's passes and pipelines gives.
pub fn upstream(session: &mut Session, settings: &Settings, folder: &Path) {
    let model = check::accept(upstream::passes::model());
    emit(session, Job { model: &model, settings }, folder, Mode::Write);
}

fn emit(session: &mut Session, job: Job, folder: &Path, mode: Mode) -> bool {
    let settings = job.settings;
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
