//! This module describes a pass and its statistics.

use super::{ExampleDescriptor, History, OptionDescriptor, OptionList, Removed};
use crate::Error;

/// Everything a host needs to know about a pass or a pipeline.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PassDescriptor {
    /// Its name in pipeline text.
    pub flag: &'static str,
    /// Its name in C and C++.
    pub name: &'static str,
    /// What it does, in one sentence.
    pub summary: &'static str,
    /// The operation it runs on; any, if `None`.
    pub anchor: Option<&'static str>,
    /// The C++ class of the interface that its operations must have, such as
    /// `mlir::FunctionOpInterface`.
    pub interface: Option<&'static str>,
    /// The dialects it may create.
    pub dialects: &'static [&'static str],
    /// Its options, in declared order.
    pub options: &'static [OptionDescriptor],
    /// Options it once had.
    pub removed_options: &'static [Removed],
    /// Its counters.
    pub statistics: &'static [StatisticDescriptor],
    /// The examples in its definition.
    pub examples: &'static [ExampleDescriptor],
    /// Whether it is written in Rust, rather than existing in MLIR.
    pub in_rust: bool,
    /// Whether it is a pipeline whose steps generated Rust knows.
    #[doc(hidden)]
    pub has_steps: bool,
    /// Its earlier flags and deprecation.
    pub history: History,
}

impl PassDescriptor {
    #[doc(hidden)]
    #[must_use]
    pub const fn new(flag: &'static str, name: &'static str) -> Self {
        Self {
            flag,
            name,
            summary: "",
            anchor: None,
            interface: None,
            dialects: &[],
            options: &[],
            removed_options: &[],
            statistics: &[],
            examples: &[],
            in_rust: false,
            has_steps: false,
            history: History::NONE,
        }
    }

    setters! {
        with_summary(text: &'static str) => summary = text;
        with_anchor(operation: &'static str) => anchor = Some(operation);
        with_interface(class: &'static str) => interface = Some(class);
        with_dialects(names: &'static [&'static str]) => dialects = names;
        with_options(list: &'static [OptionDescriptor]) => options = list;
        with_removed(list: &'static [Removed]) => removed_options = list;
        with_statistics(list: &'static [StatisticDescriptor]) => statistics = list;
        with_examples(list: &'static [ExampleDescriptor]) => examples = list;
        written_in_rust(yes: bool) => in_rust = yes;
        with_steps(yes: bool) => has_steps = yes;
        with_former_flags(flags: &'static [&'static str]) => history.former_flags = flags;
        with_deprecation(note: &'static str) => history.deprecated = Some(note);
    }

    /// Checks that the pass can stand in a pipeline that runs on the operation `parent`.
    ///
    /// # Errors
    ///
    /// If the pass is anchored on another operation.
    pub fn check_anchor(&self, parent: &str) -> Result<(), Error> {
        let flag = self.flag;
        match self.anchor {
            Some(anchor) if anchor != parent && parent != "any" => {
                Err(Error::new(format!("`{flag}` runs on `{anchor}`, not on `{parent}`"))
                    .with_help(format!("nest it: `{anchor}({flag})`")))
            }
            _ => Ok(()),
        }
    }

    /// The pass's options, for code that does not care what owns them.
    #[doc(hidden)]
    #[must_use]
    pub const fn option_list(&self) -> OptionList {
        OptionList::new(self.flag, self.options, self.removed_options)
    }
}

impl From<&PassDescriptor> for OptionList {
    fn from(pass: &PassDescriptor) -> Self {
        pass.option_list()
    }
}

/// One counter of a pass.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct StatisticDescriptor {
    /// Its name in reports.
    pub flag: &'static str,
    /// What it counts.
    pub help: &'static str,
}

impl StatisticDescriptor {
    #[doc(hidden)]
    #[must_use]
    pub const fn new(flag: &'static str, help: &'static str) -> Self {
        Self { flag, help }
    }
}
