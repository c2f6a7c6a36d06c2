//! What callers see of a pass or a pipeline: its flag, names, anchor, options and docs.

use super::{History, OptionDef, Options, Summary, Test, UNKNOWN};
use crate::diagnostic::Levels;
use crate::source::{Excerpt, Text};

/// Something that pipeline text can name, as an entry of MLIR's registry is.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry {
    /// The name in pipeline text, from which the Rust names come.
    pub flag: Text,
    /// The name in C and C++. A name that was derived has the span of the flag.
    pub name: Text,
    pub anchor: Anchor,
    pub summary: Summary,
    /// Markdown.
    pub description: String,
    pub implementation: Implementation,
    /// Whether only a tool has told of it, so that its flag is the one way to reach it.
    pub is_from_tool: bool,
    pub options: Options,
    pub rules: Vec<Rule>,
    pub examples: Vec<Example>,
    pub history: History,
    pub former_names: Vec<Text>,
    pub former_groups: Vec<Text>,
    /// The warnings that it allows or asks for.
    pub levels: Levels,
}

impl Entry {
    pub fn new(flag: Text, name: Text) -> Self {
        Self { flag, name, ..Self::default() }
    }

    /// The flag, then the former ones.
    pub fn flags(&self) -> impl Iterator<Item = &Text> {
        self.history.flags(&self.flag)
    }

    /// The option that is, or was, called `flag`.
    pub fn option(&self, flag: &str) -> Option<&OptionDef> {
        self.options.iter().find(|option| option.flags().any(|known| known.value == flag))
    }

    /// Why options that break `rule` are refused, in every language.
    pub fn refusal(&self, rule: &Rule) -> String {
        format!("the options of `{}` break a rule: {}", self.flag, rule.message)
    }

    /// The name, then the former ones.
    pub fn names(&self) -> impl Iterator<Item = &Text> {
        [&self.name].into_iter().chain(&self.former_names)
    }
}

/// What an entry runs on.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Anchor {
    #[default]
    Any,
    /// Such as `gpu.module`.
    Operation(Text),
    /// Such as `FunctionOpInterface`.
    Interface(Text),
    /// A tool did not tell. The entry is taken to suit any place that it is given.
    Unknown,
}

impl Anchor {
    /// The operation or the interface.
    pub fn name(&self) -> Option<&Text> {
        match self {
            Self::Operation(name) | Self::Interface(name) => Some(name),
            Self::Any | Self::Unknown => None,
        }
    }

    /// The operation, if it is one.
    pub fn operation(&self) -> Option<&str> {
        match self {
            Self::Operation(name) => Some(name),
            Self::Any | Self::Unknown | Self::Interface(_) => None,
        }
    }

    /// How a definition writes it, unless that leaves it out.
    pub fn key_and_value(&self) -> Option<(&'static str, &str)> {
        match self {
            Self::Any => None,
            Self::Operation(name) => Some(("anchor", name)),
            Self::Interface(name) => Some(("interface", name)),
            Self::Unknown => Some(("anchor", UNKNOWN)),
        }
    }
}

/// Where the body of an entry is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Implementation {
    /// In C++, be it in MLIR itself or in the project.
    #[default]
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

/// What must hold between the options of an entry.
#[derive(Clone, Debug, PartialEq)]
pub struct Rule {
    /// The condition, as it was written.
    pub holds: Excerpt,
    /// Plain text.
    pub message: String,
    /// What `holds` says. The check fills this in.
    pub test: Test,
}

/// A run that the docs show.
#[derive(Clone, Debug, PartialEq)]
pub struct Example {
    /// The IR before the run.
    pub input: Text,
    /// Option text.
    pub options: Option<Text>,
    /// Texts that the output must contain.
    pub expect: Vec<Text>,
}
