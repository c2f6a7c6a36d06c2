//! The bounds on what definitions may ask for, each with its advice. `docs/limits.md` lists them.

use std::fmt::Debug;

use crate::diagnostic::Diagnostics;
use crate::source::Span;

#[derive(Clone, Copy, Debug)]
pub struct Limit {
    pub name: &'static str,
    pub most: usize,
    pub unit: &'static str,
    /// How to get back under the limit.
    pub advice: &'static str,
}

/// In any list of a definition. Several checks take time that is quadratic in its length.
pub const LIST: Limit = Limit {
    name: "a list",
    most: 10_000,
    unit: "items",
    advice: "split the definition, or drop the items that are no longer needed",
};
pub const NAME: Limit =
    Limit { name: "a name or flag", most: 200, unit: "bytes", advice: "shorten it" };
/// Of TOML includes and of definitions in Rust, which are read by recursion.
pub const NESTING: Limit = Limit {
    name: "nesting",
    most: 100,
    unit: "levels",
    advice: "move the inner part further out, and refer to it there",
};
/// Of any code in a `.rs` file.
pub const RUST_NESTING: Limit = Limit { most: 2000, ..NESTING };
const COPIES: Limit = Limit {
    name: "copies",
    most: 256 << 20,
    unit: "bytes",
    advice: "shrink what is repeated here (an option set, an extended file, an enum, `one-of` or former names), or use it less often",
};
pub const EXPANSION: Limit = Limit {
    name: "the expansion of a pipeline",
    most: 100_000,
    unit: "steps, counting every branch",
    advice: "look for pipelines that each run the next one several times; to repeat steps, write a hook",
};
pub const EXPANSION_SIZE: Limit = Limit {
    name: "the text of an expanded pipeline",
    most: 16 << 20,
    unit: "bytes",
    advice: "look for a long value in a pipeline that is run many times; pass a file's name in its place",
};
pub const NESTS: Limit = Limit {
    name: "nests within nests",
    most: passgen_runtime::pipeline_text::MAX_NESTING,
    unit: "levels, counting those of the pipelines that are run",
    advice: "remove some levels",
};
pub const PIPELINE_DEPTH: Limit = Limit {
    name: "pipelines within pipelines",
    most: 32,
    unit: "levels",
    advice: "write the steps of the innermost pipelines where they are used",
};

/// Reading stops at this many errors in a TOML or TableGen file. Further errors mostly share a cause.
pub const MOST_READ_ERRORS: usize = 20;

/// The limits on one TableGen input.
pub mod tablegen {
    use super::Limit;

    pub const INCLUDE_DEPTH: Limit = Limit {
        name: "include depth",
        most: 200,
        unit: "files",
        advice: "a file that includes itself needs an `#ifndef` guard",
    };
    /// Of the input and its includes together. It leaves out the branches that are not taken.
    pub const INPUT: Limit = Limit {
        name: "input size",
        most: 64 << 20,
        unit: "bytes",
        advice: "give each included file an `#ifndef` guard, and include only what the passes need",
    };
    pub const NESTING: Limit = Limit {
        name: "nesting",
        most: 1000,
        unit: "levels",
        advice: "move the inner part into a `defvar` or class, or flatten the value",
    };
    pub const RECURSION: Limit = Limit {
        name: "recursion",
        most: 10_000,
        unit: "levels",
        advice: "look for a class or multiclass that calls itself with no end",
    };
    pub const VALUE: Limit = Limit {
        name: "the size of a value",
        most: 16 << 20,
        unit: "bytes, at 16 for each element of a list",
        advice: "shorten it, and look for a range or a step that makes it grow",
    };
    /// An input may take one more step for each byte of its text.
    pub const WORK: Limit = Limit {
        name: "evaluation work",
        most: 16_000_000,
        unit: "steps",
        advice: "split the input, shorten its loops, or build fewer and smaller values",
    };
}

/// Counts what is written once and repeated for each use, by which a small input could fill memory.
#[derive(Default)]
pub struct Copies {
    bytes: usize,
}

impl Copies {
    /// About how many bytes a copy of `definition` takes. Its debug text has every field, as a
    /// copy does.
    pub fn size(definition: &impl Debug) -> usize {
        format!("{definition:?}").len()
    }

    /// Counts `bytes` more for the use at `span`. Only the first use past the limit is reported.
    pub fn add(&mut self, bytes: usize, span: Span, diagnostics: &mut Diagnostics) -> Option<()> {
        if self.is_spent() {
            return None;
        }
        self.bytes = self.bytes.saturating_add(bytes);
        COPIES.admit(self.bytes, span, diagnostics)
    }

    pub fn is_spent(&self) -> bool {
        self.bytes > COPIES.most
    }
}

impl Limit {
    /// Reports an `amount` that is over the limit, and then returns `None`.
    pub fn admit(&self, amount: usize, span: Span, diagnostics: &mut Diagnostics) -> Option<()> {
        if amount > self.most {
            self.report(span, diagnostics);
            return None;
        }
        Some(())
    }

    pub fn report(&self, span: Span, diagnostics: &mut Diagnostics) {
        diagnostics.error(span, self.message()).help(self.advice);
    }

    pub fn message(&self) -> String {
        let Self { name, most, unit, .. } = self;
        format!("this exceeds the limit on {name}, which is {most} {unit}")
    }
}
