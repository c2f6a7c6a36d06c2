//! This module reads and prints pipeline text, such as
//! `builtin.module(cse,gpu.module(convert-gpu-to-rocdl{chipset=gfx942}))`.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use super::parser::{Grammar, Parser};
use crate::Error;

/// Parsed pipeline text. Nothing in it has been looked up in a [`Registry`](crate::Registry) yet.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pipeline {
    /// What to run, in order.
    pub steps: Vec<Step>,
}

/// One element of a pipeline.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// `flag` or `flag{options}`
    Pass(PassCall),
    /// `operation(pipeline)`
    Nest(Nest),
}

/// A pass with its option text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PassCall {
    /// The flag as written.
    pub flag: String,
    /// The bytes of the flag in the pipeline text.
    pub span: Range<usize>,
    /// The text between the braces.
    pub options: String,
    /// Where `options` starts in the pipeline text.
    pub options_offset: usize,
}

/// A pipeline that runs on each directly nested operation of one name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Nest {
    /// The operation's name, or `any`.
    pub anchor: String,
    /// The bytes of the name in the pipeline text.
    pub span: Range<usize>,
    /// What to run on it.
    pub pipeline: Pipeline,
}

impl FromStr for Pipeline {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Ok(Self { steps: Parser::new(text).whole()? })
    }
}

impl Grammar for Step {
    fn call(call: PassCall) -> Self {
        Self::Pass(call)
    }

    fn nest(anchor: &str, span: Range<usize>, steps: Vec<Self>) -> Self {
        Self::Nest(Nest { anchor: anchor.to_owned(), span, pipeline: Pipeline { steps } })
    }
}

/// With `{:#}`, each step has a line of its own and nests are indented. MLIR reads both forms.
impl fmt::Display for Pipeline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, 0)
    }
}

impl Pipeline {
    fn write(&self, f: &mut fmt::Formatter<'_>, depth: usize) -> fmt::Result {
        let new_line = |f: &mut fmt::Formatter<'_>, depth: usize| {
            if f.alternate() { write!(f, "\n{}", "  ".repeat(depth)) } else { Ok(()) }
        };
        for (index, step) in self.steps.iter().enumerate() {
            if index > 0 {
                f.write_str(",")?;
                new_line(f, depth)?;
            }
            match step {
                Step::Pass(call) if call.options.is_empty() => f.write_str(&call.flag)?,
                Step::Pass(call) => write!(f, "{}{{{}}}", call.flag, call.options)?,
                // MLIR refuses white space as a pipeline.
                Step::Nest(nest) if nest.pipeline.steps.is_empty() => {
                    write!(f, "{}()", nest.anchor)?;
                }
                Step::Nest(nest) => {
                    write!(f, "{}(", nest.anchor)?;
                    new_line(f, depth + 1)?;
                    nest.pipeline.write(f, depth + 1)?;
                    new_line(f, depth)?;
                    f.write_str(")")?;
                }
            }
        }
        Ok(())
    }
}
