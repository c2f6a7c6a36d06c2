//! The first half of every job: reading definitions and checking them.

use crate::check::{self, Checked};
use crate::diagnostic::Diagnostics;
use crate::model::{Group, Model};
use crate::read;
use crate::source::Sources;
use crate::targets::{Job, Settings};

/// What one run has read, and what it found wrong.
#[derive(Debug, Default)]
pub struct Session {
    pub sources: Sources,
    pub diagnostics: Diagnostics,
}

impl Session {
    /// Runs the shared check and that of each target in `settings`. Returns `None` after an error.
    pub fn check(&mut self, model: Model, settings: &Settings) -> Option<Checked> {
        self.check_despite_errors(model, settings).filter(|_| !self.has_failed())
    }

    /// The same for a job that only looks things up. Nothing may be emitted after an error.
    pub fn check_despite_errors(
        &mut self,
        mut model: Model,
        settings: &Settings,
    ) -> Option<Checked> {
        let pipelines = model.groups.iter_mut().flat_map(|group| &mut group.pipelines);
        pipelines
            .flat_map(|pipeline| &mut pipeline.written)
            .for_each(|steps| steps.locate(&self.sources));
        let entries = model.groups.iter_mut().flat_map(Group::entries_mut);
        entries
            .flat_map(|entry| &mut entry.rules)
            .for_each(|rule| rule.holds.locate(&self.sources));
        let model = check::check(model, settings.host, &mut self.diagnostics)?;
        if settings.targets.names_groups() {
            check::check_group_names(&model, &mut self.diagnostics);
        }
        for target in settings.targets.iter() {
            (target.check)(Job { model: &model, settings }, &mut self.diagnostics);
        }
        Some(model)
    }

    /// Fails a run that has only warnings.
    pub fn deny_warnings(&mut self) {
        if self.diagnostics.has_warnings() && !self.has_failed() {
            self.error("there are warnings, and `--deny-warnings` is set");
        }
    }

    /// Reports an error that has no place in a definition.
    pub fn error(&mut self, message: impl Into<String>) {
        self.diagnostics.error_near(None, message.into());
    }

    /// The value of `result`, whose error is reported as by [`Self::error`].
    pub fn ok<T>(&mut self, result: Result<T, String>) -> Option<T> {
        result.map_err(|message| self.error(message)).ok()
    }

    pub fn has_failed(&self) -> bool {
        self.diagnostics.has_errors()
    }
}

#[cfg(feature = "build")]
impl Session {
    /// Reads what `request` names, and checks it as [`Self::check`] does.
    pub fn load(&mut self, request: &read::Request, settings: &Settings) -> Option<Checked> {
        let model = read::read(request, &mut self.sources, &mut self.diagnostics);
        self.check(model, settings)
    }

    /// Loads definitions for a job that writes no code, and leaves their warnings to `check`.
    pub fn load_quietly(&mut self, request: &read::Request) -> Option<Checked> {
        let checked = self.load(request, &Settings::default());
        self.diagnostics.drop_warnings();
        checked
    }
}
