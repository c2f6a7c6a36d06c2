//! The steps of a pipeline in resolved form, which is what the check makes of their text.
//!
//! No question is left in this form. A step has its callee and its nesting, and an argument says how
//! it is converted and when it is left unset. `--expand` and the targets only follow it.
//!
//! Two steps are equal if their texts mean the same. What the check derives from the definitions of
//! their options takes no part, so that `diff` reports a change of type only once.

use std::fmt;
use std::ops::Deref;

use super::{Builtin, Entry, OptionDef, Test};
use crate::source::Text;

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
#[derive(Clone, Debug)]
pub struct Call {
    /// The callee's current flag.
    pub flag: Text,
    /// The flag in the step, which may be a former one. With `origin`, it names one definition.
    pub written: String,
    pub origin: Origin,
    /// In the callee's order of options, and at most one for each.
    pub arguments: Vec<Argument>,
}

impl Call {
    /// Each list of steps that stands in one of its options.
    pub fn held(&self) -> impl DoubleEndedIterator<Item = &[Step]> {
        let parts = self.arguments.iter().flat_map(|argument| argument.source.parts());
        parts.filter_map(
            |part| if let Part::Steps { steps, .. } = part { Some(&steps[..]) } else { None },
        )
    }
}

impl Step {
    /// Each of `steps` in every branch and option, before the steps inside it. Other pipelines stay
    /// one step.
    pub fn all(steps: &[Self]) -> impl Iterator<Item = &Self> {
        let mut pending: Vec<_> = steps.iter().rev().collect();
        std::iter::from_fn(move || {
            let step = pending.pop()?;
            match step {
                Self::Call(call) => pending.extend(call.held().flatten().rev()),
                Self::Nest { steps, .. } => pending.extend(steps.iter().rev()),
                Self::If { then, otherwise, .. } => {
                    pending.extend(then.iter().chain(otherwise).rev());
                }
                Self::Hook(_) => {}
            }
            Some(step)
        })
    }

    /// The passes and pipelines that [`Self::all`] names.
    pub fn calls(steps: &[Self]) -> impl Iterator<Item = &Call> {
        Self::all(steps)
            .filter_map(|step| if let Self::Call(call) = step { Some(call) } else { None })
    }
}

impl PartialEq for Call {
    fn eq(&self, other: &Self) -> bool {
        self.flag == other.flag
            && self.arguments.len() == other.arguments.len()
            && self.arguments.iter().all(|argument| other.arguments.contains(argument))
    }
}

/// Where a definition is from. Of two with one flag, the earlier kind wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Origin {
    /// An input, which is generated.
    Own,
    /// A `--known` input, which is only referred to.
    Known,
    /// The built-in table.
    Mlir,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Argument {
    /// The callee's option.
    pub option: OptionRef,
    pub source: Source,
}

/// Where the value of an [`Argument`] comes from.
#[derive(Clone, Debug, PartialEq)]
pub enum Source {
    /// The items of a value that the step spells out, each as its type prints it.
    Literal(passgen_runtime::Value),
    /// `$flag`
    Forward(Forward),
    /// `$(test)`
    Test(Test),
    /// The items of a list, or else the one part that is the value.
    Parts(Vec<Part>),
}

/// What gives items to a value that a step puts together.
#[derive(Clone, Debug, PartialEq)]
pub enum Part {
    /// One item, such as `sm_${sm}`.
    Text(Vec<Piece>),
    /// Every item that one of the pipeline's options has, which may be none.
    Option(OptionRef, Conversion),
    /// One item: the text of the steps that are taken, with each declared pipeline expanded. A wrapper
    /// stands around it even if there are none.
    Steps { wrapper: Option<String>, steps: Vec<Step> },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    Text(String),
    /// An option that always has one item.
    Option(OptionRef),
}

impl Source {
    pub fn parts(&self) -> &[Part] {
        if let Self::Parts(parts) = self { parts } else { &[] }
    }

    /// The pipeline's options whose values reach the step, whole or in part.
    pub fn forwarded(&self) -> Vec<&OptionRef> {
        if let Self::Forward(forward) = self {
            return vec![&forward.option];
        }
        let each = self.parts().iter().flat_map(|part| match part {
            Part::Text(pieces) => pieces.iter().filter_map(Piece::option).collect(),
            Part::Option(own, _) => vec![own],
            Part::Steps { .. } => Vec::new(),
        });
        each.collect()
    }
}

impl Piece {
    fn option(&self) -> Option<&OptionRef> {
        if let Self::Option(own) = self { Some(own) } else { None }
    }
}

/// The value of one of the pipeline's own options, on its way to a step.
#[derive(Clone, Debug)]
pub struct Forward {
    pub option: OptionRef,
    pub conversion: Conversion,
    /// The one value that is not given as it is, if there is such a value, and what happens then.
    pub exception: Option<(Empty, IfEmpty)>,
}

impl PartialEq for Forward {
    fn eq(&self, other: &Self) -> bool {
        self.option == other.option
    }
}

/// How a forwarded item becomes one of the type that the callee takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conversion {
    /// The two types are the same.
    None,
    /// To this type of number, which has every value of the other.
    Widen(Builtin),
    /// To this type of number, which lacks some values of the other. Those are refused.
    Narrow(Builtin),
    /// Through its text: a path to a string, an enum to another that has all its flags, or anything
    /// to a type that is not known.
    Text,
}

/// A value that says nothing, or has no text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Empty {
    /// An optional that is absent.
    Absent,
    /// A list or a map with no items.
    NoItems,
    /// The zero character, which a `char` starts as.
    ZeroChar,
    /// What a user's type starts as. Only a language that has the type can print it, and there it
    /// is given as any other value.
    Unprintable,
}

/// What a forward does in place of giving an [`Empty`] value.
#[derive(Clone, Debug)]
pub enum IfEmpty {
    /// Leaves the callee's option unset.
    Omit,
    /// Gives these items, which are the default that the callee's definition restates.
    Instead(passgen_runtime::Value),
    /// Refuses the pipeline for this reason, since the callee would start from another value.
    Refuse(String),
}

/// One option of a pass or a pipeline. It reads as the option's current flag.
#[derive(Clone, Debug)]
pub struct OptionRef {
    flag: String,
    position: usize,
}

impl OptionRef {
    pub fn new(owner: &Entry, position: usize) -> Self {
        Self { flag: owner.options[position].flag.value.clone(), position }
    }

    /// Its place among the options of its owner.
    pub fn position(&self) -> usize {
        self.position
    }

    /// The definition of the option, given the `owner` that this was made for.
    pub fn of<'a>(&self, owner: &'a Entry) -> &'a OptionDef {
        &owner.options[self.position]
    }
}

impl PartialEq for OptionRef {
    fn eq(&self, other: &Self) -> bool {
        self.flag == other.flag
    }
}

impl Deref for OptionRef {
    type Target = str;

    fn deref(&self) -> &str {
        &self.flag
    }
}

impl fmt::Display for OptionRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.flag)
    }
}
