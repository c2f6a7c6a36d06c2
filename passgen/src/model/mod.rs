//! What every reader produces and every emitter consumes: passes, in no language's terms.
//!
//! What only one language can say is in a field named after that language, as it was written.

mod option;
mod size;
mod spellings;
mod types;

pub use option::{Constraint, OptionSet, PassOption, Value};
pub use spellings::{CppSpelling, CppSpellings};
pub use types::{Builtin, CustomType, Enum, EnumValue, Scalar, Shape, Type};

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
    pub dialects: CppSpellings,
    /// The project's own operations and interfaces that passes run on.
    pub anchors: CppSpellings,
    /// The prefix of each C API that a macro compiles, which a header must match.
    pub compiled_prefixes: Vec<Text>,
    /// The names of the groups in Rust source for which no macro compiles a C API.
    pub groups_without_c_api: Vec<String>,
    /// An include was unusable, so a name that seems unknown may be declared in it.
    pub incomplete: bool,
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
}

/// Passes that are registered and documented together.
#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    pub name: Text,
    /// Plain text.
    pub summary: String,
    /// Markdown.
    pub description: String,
    pub passes: Vec<Pass>,
    pub removed_passes: Vec<Removed>,
    /// Each is also among the former groups of every pass.
    pub former_names: Vec<Text>,
}

impl Group {
    pub fn new(name: Text) -> Self {
        let (summary, description, passes, removed_passes, former_names) = Default::default();
        Self { name, summary, description, passes, removed_passes, former_names }
    }

    /// Its name, then the former ones.
    pub fn names(&self) -> impl Iterator<Item = &Text> {
        [&self.name].into_iter().chain(&self.former_names)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Pass {
    /// Its name in pipeline text, from which the Rust names come.
    pub flag: Text,
    /// Its name in C and C++. One that was derived has the span of the flag.
    pub name: Text,
    pub anchor: Anchor,
    /// Plain text.
    pub summary: String,
    /// Markdown.
    pub description: String,
    /// The namespaces of the dialects that it may create.
    pub dialects: Vec<Text>,
    pub implementation: Implementation,
    /// In declared order, on which C++ initializers depend.
    pub options: Vec<PassOption>,
    pub removed_options: Vec<Removed>,
    pub statistics: Vec<Statistic>,
    pub examples: Vec<Example>,
    pub history: History,
    pub former_names: Vec<Text>,
    pub former_groups: Vec<Text>,
    pub cpp: PassCpp,
    /// The `Default` type of a `state` field in the generated struct of a pass written in Rust.
    pub rust_state: Option<Text>,
}

impl Pass {
    pub fn new(flag: Text, name: Text) -> Self {
        Self {
            flag,
            name,
            anchor: Anchor::Any,
            summary: String::new(),
            description: String::new(),
            dialects: Vec::new(),
            implementation: Implementation::Mlir,
            options: Vec::new(),
            removed_options: Vec::new(),
            statistics: Vec::new(),
            examples: Vec::new(),
            history: History::default(),
            former_names: Vec::new(),
            former_groups: Vec::new(),
            cpp: PassCpp::default(),
            rust_state: None,
        }
    }

    /// Its flag, then the former ones.
    pub fn flags(&self) -> impl Iterator<Item = &Text> {
        self.history.flags(&self.flag)
    }

    /// Its name, then the former ones.
    pub fn names(&self) -> impl Iterator<Item = &Text> {
        [&self.name].into_iter().chain(&self.former_names)
    }
}

/// What a pass runs on.
#[derive(Clone, Debug, PartialEq)]
pub enum Anchor {
    Any,
    /// Such as `gpu.module`.
    Operation(Text),
    /// Such as `FunctionOpInterface`.
    Interface(Text),
}

/// Where the body of a pass is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Implementation {
    /// In C++: one of MLIR's own, or the project's.
    Mlir,
    Rust,
}

impl Implementation {
    pub const ALL: [Self; 2] = [Self::Mlir, Self::Rust];

    pub fn name(self) -> &'static str {
        match self {
            Self::Mlir => "mlir",
            Self::Rust => "rust",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PassCpp {
    /// A hand-written call that takes the place of the generated create functions.
    pub constructor: Option<Text>,
    /// The base class, in place of the one that follows from the anchor.
    pub base: Option<Text>,
    /// The dialect classes, in place of those that follow from `dialects`.
    pub dialects: Option<Vec<Text>>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Statistic {
    /// Its name in reports, which may be any text.
    pub flag: Text,
    /// Its C++ member. One that was derived has the span of the flag.
    pub name: Text,
    pub help: String,
}

/// A run of a pass that the docs show.
#[derive(Clone, Debug, PartialEq)]
pub struct Example {
    /// IR.
    pub input: Text,
    /// Option text.
    pub options: Option<Text>,
    /// Texts that the output must contain.
    pub expect: Vec<Text>,
}

/// The earlier flags of a pass, option or enum value, and whether it is on its way out.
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

/// Whether `name` was derived from `flag` rather than written, so that it has no faults of its own.
pub fn is_derived(name: &Text, flag: Span) -> bool {
    name.span == flag
}
