//! Writes the files of the requested targets to a folder, or says which of them are stale.

use std::path::{Path, PathBuf};

use crate::model::Group;
use crate::output::Origin;
use crate::read::{self, Request};
use crate::session::Session;
use crate::source::Sources;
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
    let inputs: Vec<_> = request.inputs.iter().flat_map(|input| files(&input.path)).collect();
    let origin = Origin {
        groups: model.groups.iter().flat_map(Group::names).map(ToString::to_string).collect(),
        empty_input: first_empty(&inputs, &session.sources),
        inputs,
    };
    if let Some(input) = origin.empty_input.as_ref().filter(|_| model.groups.is_empty()) {
        let message = format!("`{}` is empty, so there is nothing to generate", input.display());
        (session.diagnostics.error_near(None, message))
            .help("restore it or, if its group is gone, delete the generated files");
        return false;
    }
    emit(session, Job { model: &model, settings }, &origin, folder, mode)
}

/// The files that an input stands for.
fn files(input: &Path) -> Vec<PathBuf> {
    read::toml_files_in(input).unwrap_or_else(|_| vec![input.to_owned()])
}

/// The first of `inputs` that holds only white space and comments.
fn first_empty(inputs: &[PathBuf], sources: &Sources) -> Option<PathBuf> {
    let is_blank = |line: &str| line.trim().is_empty() || line.trim_start().starts_with('#');
    let empty = sources.iter().filter(|file| file.text.lines().all(is_blank));
    empty.map(|file| &file.path).find(|path| inputs.contains(path)).cloned()
}

/// Writes to `folder` what the built-in table of MLIR's passes and pipelines gives.
pub fn upstream(session: &mut Session, settings: &Settings, folder: &Path) {
    let model = check::accept(upstream::passes::model());
    emit(session, Job { model: &model, settings }, &Origin::default(), folder, Mode::Write);
}

fn emit(session: &mut Session, job: Job, origin: &Origin, folder: &Path, mode: Mode) -> bool {
    let settings = job.settings;
    settings.targets.iter().for_each(|target| (target.check_run)(job, &mut session.diagnostics));
    if session.has_failed() {
        return false;
    }
    let batches = settings.targets.iter().flat_map(|target| (target.emit)(job)).collect();
    let done = match mode {
        Mode::Write => output::write(folder, origin, batches),
        Mode::Compare => output::stale_files(folder, batches).map(|stale| report(session, stale)),
    };
    session.ok(done);
    true
}

fn report(session: &mut Session, mut stale: Vec<String>) {
    let Some(last) = stale.pop() else { return };
    for message in stale {
        session.error(message);
    }
    session.diagnostics.error_near(None, last).help("run the same command without `--check`");
}
