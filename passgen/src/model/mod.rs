//! What every reader produces and every emitter consumes: passes, in no language's terms.
//!
//! What only one language can say is in a field named after that language, as it was written.

mod builtin;
mod catalog;
mod condition;
mod entry;
pub mod names;
mod options;
mod pass;
mod pipeline;
pub mod reserved;
mod steps;
mod summary;
mod tool;
mod types;

pub use builtin::{Builtin, Kind};
pub use catalog::{Catalog, CppSpelling, Operation};
pub use condition::{Condition, Connectives, Operator, Predicate, Test};
pub use entry::{Anchor, Entry, Example, Implementation, Rule};
pub use options::{Constraint, OptionCpp, OptionDef, OptionSet, Options, Value};
pub use pass::{Inherited, Pass, PassCpp, Statistic};
pub use pipeline::{Callee, Pipeline};
pub use steps::{
    Argument, Call, Conversion, Empty, Forward, IfEmpty, OptionRef, Origin, Part, Piece, Source,
    Step,
};
pub use summary::{Inline, Summary};
pub use tool::{Opt, ToolFacts, UNKNOWN};
pub use types::{CustomType, Enum, EnumValue, Scalar, Shape, Type};

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::diagnostic::Levels;
use crate::source::{Span, Text};

/// The version of the TOML and snapshot formats.
pub const FORMAT: i128 = 1;

/// All inputs together. Names are global across them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Model {
    pub groups: Vec<Group>,
    pub enums: Vec<Enum>,
    pub types: Vec<CustomType>,
    /// Kept only to be checked: a pass holds its own copy of each option that it uses.
    pub option_sets: Vec<OptionSet>,
    /// The project's own dialects.
    pub dialects: Vec<CppSpelling>,
    /// The project's own operations and interfaces that passes run on.
    pub anchors: Vec<CppSpelling>,
    /// The prefix of each C API that a macro compiles, which a header must match.
    pub compiled_prefixes: Vec<Text>,
    /// The names of the groups in Rust source for which no macro compiles a C API.
    pub groups_without_c_api: Vec<String>,
    pub expanded: Expanded,
    /// An include was unusable, so a name that seems unknown may be declared in it.
    pub incomplete: bool,
    /// How a step can name further passes, from a reader that takes no `--known`.
    pub advice_on_steps: Option<&'static str>,
    /// The definitions that are referred to and not generated.
    pub known: Option<Box<Model>>,
    /// The files and folders that the inputs name in `[[known]]`.
    pub stated_known: Vec<PathBuf>,
    /// Whether the known definitions include all of MLIR's own pass files, of whatever release.
    pub has_mlir_files: bool,
    pub opt: Option<Opt>,
    pub catalog: Catalog,
}

/// The definitions in Rust source that TOML includes. Macros generate their Rust, so generated files
/// only refer to it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Expanded {
    /// The Rust module of each enum, by name.
    pub enums: BTreeMap<String, String>,
    /// The Rust module of each pass and pipeline, by flag.
    pub entries: BTreeMap<String, String>,
    /// The name of each `pass_group!`.
    pub groups: Vec<String>,
}

impl Model {
    /// Whether Rust defines the C functions of `group`, so that a header may declare them.
    pub fn has_c_api(&self, group: &Group) -> bool {
        !self.groups_without_c_api.contains(&group.name.value)
    }

    /// Every pass, with its group.
    pub fn passes(&self) -> impl Iterator<Item = (&Group, &Pass)> {
        self.groups.iter().flat_map(|group| group.passes.iter().map(move |pass| (group, pass)))
    }

    /// Every pipeline, with its group.
    pub fn pipelines(&self) -> impl Iterator<Item = (&Group, &Pipeline)> {
        self.groups.iter().flat_map(|group| group.pipelines.iter().map(move |found| (group, found)))
    }

    /// Every pass and pipeline, with its group.
    pub fn entries(&self) -> impl Iterator<Item = (&Group, &Entry)> {
        self.groups.iter().flat_map(|group| group.entries().map(move |entry| (group, entry)))
    }

    /// Every pass and pipeline that is not private, with its group.
    pub fn public(&self) -> impl Iterator<Item = (&Group, &Entry)> {
        self.groups.iter().flat_map(|group| group.public().map(move |it| (group, it.entry())))
    }

    /// The options of every option set, then those of every pass and pipeline.
    pub fn option_lists(&self) -> impl Iterator<Item = &Options> {
        let of_sets = self.option_sets.iter().map(|set| &set.options);
        of_sets.chain(self.entries().map(|(_, entry)| &entry.options))
    }
}

/// Passes and pipelines that are registered and documented together.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Group {
    pub name: Text,
    /// Plain text.
    pub summary: Summary,
    /// Markdown.
    pub description: String,
    pub passes: Vec<Pass>,
    pub pipelines: Vec<Pipeline>,
    /// The flags of passes and pipelines that are gone.
    pub removed_passes: Vec<Removed>,
    /// Each former name is also among the former groups of every pass in the group.
    pub former_names: Vec<Text>,
    /// The warnings that it allows or asks for.
    pub levels: Levels,
    /// Whether C++ includes it in a namespace of the user's choice, as it does a TableGen file.
    pub has_own_namespace: bool,
    /// Where the C++ of a known group is, if `[[known]]` says so.
    pub cpp_namespace: Option<String>,
    /// Whether it is known from one of MLIR's own pass files, of whatever release.
    pub is_of_mlir: bool,
    pub tool: Option<ToolFacts>,
}

impl Group {
    pub fn new(name: Text) -> Self {
        Self { name, ..Self::default() }
    }

    /// Whether backticks in the help of its options mark code, as they do by custom in TableGen, from
    /// which a tool's help comes too.
    pub fn help_has_code(&self) -> bool {
        self.has_own_namespace || self.tool.is_some()
    }

    /// Its passes, then its pipelines.
    pub fn callees(&self) -> impl Iterator<Item = Callee<'_>> {
        self.passes.iter().map(Callee::Pass).chain(self.pipelines.iter().map(Callee::Pipeline))
    }

    /// Those of [`Self::callees`] that are not private, which alone are registered, bound and documented.
    pub fn public(&self) -> impl Iterator<Item = Callee<'_>> {
        self.callees().filter(|callee| !callee.is_private())
    }

    /// What callers see of each of [`Self::callees`].
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.callees().map(Callee::entry)
    }

    pub fn entries_mut(&mut self) -> impl Iterator<Item = &mut Entry> {
        let passes = self.passes.iter_mut().map(|pass| &mut pass.entry);
        passes.chain(self.pipelines.iter_mut().map(|pipeline| &mut pipeline.entry))
    }

    /// Its name, then the former ones.
    pub fn names(&self) -> impl Iterator<Item = &Text> {
        [&self.name].into_iter().chain(&self.former_names)
    }
}

/// The compiler framework that generated Rust runs its passes in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Host {
    /// MLIR, through the crate `passgen-mlir`.
    Mlir,
    /// pliron, through the crate `passgen-pliron`.
    Pliron,
}

/// The earlier flags of a pass, option or enum value, and whether it is deprecated.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct History {
    pub former_flags: Vec<Text>,
    pub deprecated: Option<String>,
}

impl History {
    /// `current`, then the former flags.
    pub fn flags<'a>(&'a self, current: &'a Text) -> impl Iterator<Item = &'a Text> {
        [current].into_iter().chain(&self.former_flags)
    }
}

/// A flag that no longer works.
#[derive(Clone, Debug, PartialEq)]
pub struct Removed {
    pub flag: Text,
    pub advice: String,
}

/// Whether `name` was derived from `flag` rather than written. Checks skip a derived name, because
/// its mistakes are reported at the flag.
pub fn is_derived(name: &Text, flag: Span) -> bool {
    name.span == flag
}
