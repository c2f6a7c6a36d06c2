//! A declared pipeline, which is an [`Entry`] that runs other entries.

use std::collections::BTreeSet;
use std::ops::{Deref, DerefMut};

use super::{Call, Entry, OptionDef, OptionRef, Pass, Step};
use crate::source::{Excerpt, Text};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pipeline {
    pub entry: Entry,
    /// The key `steps`, as it was written. A pipeline without it is built by the user's own code.
    pub written: Option<Excerpt>,
    /// What `written` says. The check fills this in.
    pub steps: Vec<Step>,
    /// The flags that stand in the options of its steps, as `cse` does in
    /// `inline{default-pipeline=cse}`, be it in a literal or a default. The check fills this in.
    pub inner_flags: BTreeSet<String>,
    /// The options that `steps` read and whose default is code, in `cpp.default` or `rust.default`.
    /// Any other language must be given their values. The check fills this in.
    pub defaults_in_code: Vec<OptionRef>,
    /// The options that no step reads, unless there is a hook, which may. The check fills this in.
    pub unused: Vec<OptionRef>,
    /// The only dialects and operations that may remain after it. With none, it promises nothing.
    pub leaves: Vec<Text>,
    /// Whether only the steps of the project's other pipelines can name it.
    pub is_private: bool,
}

impl Pipeline {
    pub fn new(entry: Entry) -> Self {
        Self { entry, ..Self::default() }
    }

    /// The options that [`Self::defaults_in_code`] names.
    pub fn options_with_default_in_code(&self) -> impl Iterator<Item = &OptionDef> {
        self.defaults_in_code.iter().map(|option| option.of(self))
    }

    /// Why a language refuses to take the steps, if it lacks the default of `option` and is given no
    /// value.
    pub fn unknown_default(&self, option: &OptionDef) -> String {
        let language = if option.rust_default.is_some() { "Rust" } else { "C++" };
        format!(
            "option `{}` of `{}` has a default that only {language} knows; give it a value, or \
             write its `default` in the definition",
            option.flag, self.flag
        )
    }

    /// The passes and pipelines that any branch names.
    pub fn calls(&self) -> impl Iterator<Item = &Call> {
        Step::calls(&self.steps)
    }

    /// The hooks that any branch names, once for each time that it does.
    pub fn hooks(&self) -> impl Iterator<Item = &Text> {
        Step::all(&self.steps)
            .filter_map(|step| if let Step::Hook(name) = step { Some(name) } else { None })
    }
}

impl Deref for Pipeline {
    type Target = Entry;

    fn deref(&self) -> &Entry {
        &self.entry
    }
}

impl DerefMut for Pipeline {
    fn deref_mut(&mut self) -> &mut Entry {
        &mut self.entry
    }
}

/// What a flag in pipeline text stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Callee<'a> {
    Pass(&'a Pass),
    Pipeline(&'a Pipeline),
}

impl<'a> Callee<'a> {
    pub fn entry(self) -> &'a Entry {
        match self {
            Self::Pass(pass) => pass,
            Self::Pipeline(pipeline) => pipeline,
        }
    }

    pub fn as_pass(self) -> Option<&'a Pass> {
        if let Self::Pass(pass) = self { Some(pass) } else { None }
    }

    pub fn as_pipeline(self) -> Option<&'a Pipeline> {
        if let Self::Pipeline(pipeline) = self { Some(pipeline) } else { None }
    }

    pub fn is_private(self) -> bool {
        self.as_pipeline().is_some_and(|pipeline| pipeline.is_private)
    }

    pub fn runs_after(self) -> &'a [Text] {
        self.as_pass().map_or(&[], |pass| &pass.runs_after)
    }

    pub fn removes(self) -> &'a [Text] {
        self.as_pass().map_or(&[], |pass| &pass.removes)
    }

    pub fn leaves(self) -> &'a [Text] {
        self.as_pipeline().map_or(&[], |pipeline| &pipeline.leaves)
    }

    /// What a message calls it.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Pass(_) => "pass",
            Self::Pipeline(_) => "pipeline",
        }
    }
}
