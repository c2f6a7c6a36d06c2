//! The choices that belong to one run, and not to the definitions.

use std::collections::BTreeMap;

use super::{ALL, Target};
use crate::check::Checked;
use crate::model::{Host, names};

/// What a target works from.
#[derive(Clone, Copy)]
pub struct Job<'a> {
    pub model: &'a Checked,
    pub settings: &'a Settings,
}

impl Job<'_> {
    /// Whether the run writes the target called `kind`.
    pub fn emits(self, kind: &str) -> bool {
        self.settings.targets.has(kind)
    }
}

#[derive(Clone, Debug)]
pub struct Settings {
    pub targets: Selection,
    pub host: Host,
    /// What C names start with.
    pub prefix: String,
    /// Whether help text stays out of the files that many sources include.
    pub split: bool,
    /// By flag, the Rust module that has the generated items of a known pass or pipeline.
    pub extern_paths: BTreeMap<String, String>,
}

impl Settings {
    /// The settings of a run that writes `targets` and changes nothing else.
    pub fn of(targets: Selection) -> Self {
        Self {
            targets,
            host: Host::Mlir,
            prefix: names::DEFAULT_PREFIX.to_owned(),
            split: false,
            extern_paths: BTreeMap::new(),
        }
    }
}

/// Selects no target, so that only the shared check runs.
impl Default for Settings {
    fn default() -> Self {
        Self::of(Selection::named([]))
    }
}

/// The targets of one run.
#[derive(Clone, Debug)]
pub struct Selection {
    kinds: Vec<&'static str>,
    /// Whether the user asked for them by name. If not, a target leaves out what it cannot write.
    pub is_named: bool,
}

impl Selection {
    /// The targets called `kinds`, and those that they build on.
    pub fn named<'k>(kinds: impl IntoIterator<Item = &'k str>) -> Self {
        let kinds: Vec<_> = kinds.into_iter().collect();
        Self { is_named: true, ..Self::matching(|target| kinds.contains(&target.kind)) }
    }

    /// What `generate` writes when it is not told.
    pub fn default_for(host: Host) -> Self {
        Self::matching(|target| target.default_for.contains(&host))
    }

    pub fn all() -> Self {
        Self::matching(|_| true)
    }

    fn matching(is_wanted: impl Fn(&Target) -> bool) -> Self {
        let wanted = ALL.iter().filter(|target| is_wanted(target));
        let kinds = wanted.flat_map(|target| target.builds_on.into_iter().chain([target.kind]));
        Self { kinds: kinds.collect(), is_named: false }
    }

    /// Whether the run's output tells groups apart by name. One that selects no target may write a
    /// snapshot or a site, which do.
    pub fn names_groups(&self) -> bool {
        self.kinds.is_empty() || self.iter().any(|target| target.names_groups)
    }

    pub fn has(&self, kind: &str) -> bool {
        self.kinds.contains(&kind)
    }

    pub fn iter(&self) -> impl Iterator<Item = &'static Target> {
        ALL.iter().filter(|target| self.has(target.kind))
    }
}
