//! A declared pipeline, which is an [`Entry`] that runs other entries.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::ops::{Deref, DerefMut};

use super::{Entry, OptionDef, Pass, Value};
use crate::source::{Excerpt, Text};

#[derive(Clone, Debug, PartialEq)]
pub struct Pipeline {
    pub entry: Entry,
    /// The key `steps`, as it was written. A pipeline without it is built by the user's own code.
    pub written: Option<Excerpt>,
    /// What `written` says. The check fills this in.
    pub steps: Vec<Step>,
    /// The flags that stand in the options of its steps, as `cse` does in
    /// `inline{default-pipeline=cse}`, be it in a literal or a default. The check fills this in.
    pub inner_flags: BTreeSet<String>,
    /// The flags of the options that `steps` read and whose default is code, in `cpp.default` or
    /// `rust.default`. Any other language must be given their values. The check fills this in.
    pub defaults_in_code: Vec<String>,
}

impl Pipeline {
    pub fn new(entry: Entry) -> Self {
        let (written, steps, inner_flags, defaults_in_code) = Default::default();
        Self { entry, written, steps, inner_flags, defaults_in_code }
    }

    /// The options that [`Self::defaults_in_code`] names.
    pub fn options_with_default_in_code(&self) -> impl Iterator<Item = &OptionDef> {
        self.options.iter().filter(|option| self.defaults_in_code.contains(&option.flag))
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

    /// Every step in every branch, each before the steps inside it. Other pipelines stay one step.
    pub fn all_steps(&self) -> impl Iterator<Item = &Step> {
        let mut pending: Vec<_> = self.steps.iter().rev().collect();
        std::iter::from_fn(move || {
            let step = pending.pop()?;
            match step {
                Step::Nest { steps, .. } => pending.extend(steps.iter().rev()),
                Step::If { then, otherwise, .. } => {
                    pending.extend(then.iter().chain(otherwise).rev());
                }
                Step::Call(_) | Step::Hook(_) => {}
            }
            Some(step)
        })
    }

    /// The passes and pipelines that any branch names.
    pub fn calls(&self) -> impl Iterator<Item = &Call> {
        self.all_steps()
            .filter_map(|step| if let Step::Call(call) = step { Some(call) } else { None })
    }

    /// The hooks that any branch names, once for each time that it does.
    pub fn hooks(&self) -> impl Iterator<Item = &Text> {
        self.all_steps()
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

    /// What a message calls it.
    pub fn noun(self) -> &'static str {
        match self {
            Self::Pass(_) => "pass",
            Self::Pipeline(_) => "pipeline",
        }
    }
}

/// One checked step. Every flag in it is the current flag of something that exists.
#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    Call(Call),
    /// `anchor(steps)`. A nest in which no step is taken is left out of the pass manager.
    Nest {
        anchor: String,
        steps: Vec<Step>,
    },
    /// `if (test) { then } else { otherwise }`. An `else if` is an `otherwise` of one step.
    If {
        test: Test,
        then: Vec<Step>,
        otherwise: Vec<Step>,
    },
    /// `@name`: a function of the user's, which is given the pass manager and the options.
    Hook(Text),
}

/// A pass or a pipeline, with the options that a step gives it.
#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    pub flag: Text,
    /// In the callee's order of options, and at most one for each.
    pub arguments: Vec<Argument>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Argument {
    /// The flag of the callee's option.
    pub option: String,
    pub source: Source,
}

/// Where the value of an [`Argument`] comes from.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// The items of a value that the step spells out, each as its type prints it.
    Literal(passgen_runtime::Value),
    /// `$flag`: the pipeline's own option.
    ///
    /// The two types are the same, or integers of different widths, or a path and a string, or two
    /// enums of which the callee's has every flag of the pipeline's.
    Forward { option: String, if_empty: IfEmpty },
    /// `$(test)`
    Test(Test),
}

/// What a forward does with an empty value: an absent optional, a list or map with no items, the
/// zero character, or the starting value of a user's type, which only its own language can print.
#[derive(Clone, Debug, PartialEq)]
pub enum IfEmpty {
    /// Gives it as any other value. This is also what holds of a type that has no empty value.
    Give,
    /// Leaves the callee's option unset.
    Omit,
    /// Gives these items, which are the default that the callee's definition restates.
    Instead(passgen_runtime::Value),
    /// Refuses the pipeline for this reason, since the value has no text and the callee would start
    /// from another.
    Refuse(String),
}

/// A condition on the pipeline's options, with its text for the docs.
#[derive(Clone, Debug)]
pub struct Test {
    pub condition: Condition,
    pub written: String,
}

/// How a condition is spaced takes no part in comparisons.
impl PartialEq for Test {
    fn eq(&self, other: &Self) -> bool {
        self.condition == other.condition
    }
}

/// Each `option` here is the flag of one of the pipeline's options.
#[derive(Clone, Debug, PartialEq)]
pub enum Condition {
    /// A boolean that is true, any other optional that is present, or a text or list that is not
    /// empty.
    Holds {
        option: String,
    },
    /// A boolean, number or text against a literal of its type. An absent optional is unequal to
    /// everything, and neither less nor greater. Texts are ordered by their bytes.
    Compare {
        option: String,
        operator: Operator,
        literal: Value,
    },
    /// An enum that has one of these values. Every comparison of an enum becomes this, by the
    /// declared order of its values. An absent optional has none of them.
    Among {
        option: String,
        flags: Vec<String>,
    },
    Not(Box<Condition>),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Equal,
    Unequal,
    AtMost,
    AtLeast,
    Less,
    Greater,
}

impl Operator {
    /// `<=` comes before `<`, so that the first sign that fits a text is the right one.
    pub const ALL: [Self; 6] =
        [Self::Equal, Self::Unequal, Self::AtMost, Self::AtLeast, Self::Less, Self::Greater];

    /// The sign in `steps`, which is also that of Rust, C++ and Python.
    pub fn sign(self) -> &'static str {
        match self {
            Self::Equal => "==",
            Self::Unequal => "!=",
            Self::AtMost => "<=",
            Self::AtLeast => ">=",
            Self::Less => "<",
            Self::Greater => ">",
        }
    }

    /// Whether the comparison holds of two values in this `order`, or in none.
    pub fn holds(self, order: Option<Ordering>) -> bool {
        order.map_or(self == Self::Unequal, |order| match self {
            Self::Equal => order.is_eq(),
            Self::Unequal => order.is_ne(),
            Self::AtMost => order.is_le(),
            Self::AtLeast => order.is_ge(),
            Self::Less => order.is_lt(),
            Self::Greater => order.is_gt(),
        })
    }
}
