//! Says what the user's compiler has. By default that is MLIR 22, as the built-in table knows it. A
//! tool, or the pass files of another release, takes its place.

use super::{Checked, Found};
use crate::model::{Entry, Opt, Origin, Pipeline, ToolFacts};
use crate::upstream::passes::{self, BuiltIn};

impl Checked {
    /// What each tool among the inputs and the known definitions has told of itself.
    pub fn tools(&self) -> impl Iterator<Item = &ToolFacts> {
        let groups = self.layers().filter(|_| self.has_tool).flat_map(|model| &model.groups);
        groups.filter_map(|group| group.tool.as_ref())
    }

    /// Whether a tool or known files take the place of the built-in MLIR.
    pub fn has_other_mlir(&self) -> bool {
        self.has_tool || self.has_mlir_files
    }

    /// Whether a row of the built-in table counts. A tool has all of MLIR that there is, and MLIR's
    /// files have all but its pipelines.
    pub(super) fn keeps(&self, row: &BuiltIn) -> bool {
        !self.has_tool && (row.is_pipeline || !self.has_mlir_files)
    }

    /// The pipeline that `found` is, if its steps are known. The built-in steps are those of one
    /// release, which need not be that of the known files.
    pub fn with_steps<'f>(&self, found: Found<'f>) -> Option<&'f Pipeline> {
        let is_outdated = found.origin == Origin::Mlir && self.has_other_mlir();
        found.callee.as_pipeline().filter(|pipeline| pipeline.written.is_some() && !is_outdated)
    }

    /// Whether a tool has the pipeline `entry` without any code of the project's.
    pub fn is_registered(&self, entry: &Entry) -> bool {
        let is_in_opt = self.opt.as_ref().is_some_and(|opt| opt.options.contains_key(&*entry.flag));
        entry.is_from_tool || is_in_opt || passes::find(&entry.flag).is_some()
    }

    /// The tool of `--opt`, if it lacks `entry`.
    pub fn opt_without(&self, entry: &Entry) -> Option<&Opt> {
        self.opt.as_ref().filter(|opt| !opt.options.contains_key(&*entry.flag))
    }

    /// Whether `found` can run in the tool of `--opt`, as it is or as its steps.
    pub fn is_available(&self, found: Found) -> bool {
        self.opt_without(found.entry()).is_none() || self.with_steps(found).is_some()
    }

    pub fn available_flags(&self) -> impl Iterator<Item = &str> {
        let is_available =
            |flag: &str| self.find(flag).is_some_and(|found| self.is_available(found));
        let private =
            self.layers().flat_map(|layer| layer.pipelines()).filter(|(_, it)| it.is_private);
        let private: Vec<_> = private.map(|(_, pipeline)| pipeline.flag.as_str()).collect();
        let public = self.flags().filter(move |flag| !private.contains(flag));
        public.filter(move |flag| self.opt.is_none() || is_available(flag))
    }
}
