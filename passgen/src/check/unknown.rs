//! Says why a flag names no pass, and what to write instead.

use passgen_runtime::{Error, suggest};

use super::Checked;
use super::pipeline::descriptors;
use crate::model::Removed;
use crate::upstream::former;

/// Starts the flags that MLIR builds into `mlir-opt` alone.
const TEST_PREFIX: &str = "test-";

impl Checked {
    /// What the definitions say of a `flag` that is gone, or else what is known from MLIR's past.
    pub fn removal(&self, flag: &str) -> Option<Removed> {
        let groups = self.layers().flat_map(|layer| &layer.groups);
        let mut declared = groups.flat_map(|group| &group.removed_passes);
        declared.find(|gone| gone.flag.value == flag).cloned().or_else(|| {
            let may_exist = |flag| self.find(flag).is_some() || self.may_be_a_test_pass(flag);
            Some(former::find(flag).filter(|gone| gone.successors().all(may_exist))?.removed())
        })
    }

    /// The error for a `flag` that [`Self::find`] does not know. Advice takes a search through all
    /// flags.
    pub fn unknown_flag(&self, flag: &str, may_search: bool) -> Error {
        if let Some(removed) = may_search.then(|| self.removal(flag)).flatten() {
            return descriptors::removed(&removed).error("pass");
        }
        let error = match &self.opt {
            Some(opt) => Error::new(format!("`{}` has no pass called `{flag}`", opt.program)),
            None => Error::new(format!("no pass is called `{flag}`")),
        };
        if may_search { error.with_help(self.advice(flag)) } else { error }
    }

    fn advice(&self, flag: &str) -> String {
        const ADD_A_TOOL: &str = "add `--opt TOOL` or `--known tool:TOOL`";
        let is_for_tests = self.may_be_a_test_pass(flag);
        let candidates =
            self.available_flags().filter(|other| !is_for_tests || other.starts_with(TEST_PREFIX));
        match (suggest::did_you_mean(flag, candidates), self.advice_on_steps) {
            (Some(likely), Some(advice)) => format!("{likely}\nhelp: {advice}"),
            (Some(likely), None) => likely,
            (None, Some(advice)) => advice.to_owned(),
            _ if is_for_tests => {
                format!("only a tool knows MLIR's `test-…` passes, so {ADD_A_TOOL}")
            }
            _ if self.has_tool => "`passgen list WORD` finds passes".to_owned(),
            _ => format!("`passgen list WORD` finds passes; for your compiler's, {ADD_A_TOOL}"),
        }
    }

    fn may_be_a_test_pass(&self, flag: &str) -> bool {
        flag.starts_with(TEST_PREFIX) && !self.has_tool
    }
}
