//! The bounds on what definitions may ask for, each with its advice. `docs/limits.md` lists them.

use crate::diagnostic::Diagnostics;
use crate::source::Span;

const MOST_COPIED_BYTES: usize = 256 << 20;
/// In any one list that is searched, or repeated, for each item of another.
pub const MOST_ITEMS: usize = 10_000;
pub const MOST_FORMER_NAMES: usize = 100;

#[derive(Clone, Copy, Debug)]
pub struct Limit {
    pub name: &'static str,
    pub most: usize,
    pub unit: &'static str,
    /// How to get back under the limit.
    pub advice: &'static str,
}

const COPIES: Limit = Limit {
    name: "copies",
    most: MOST_COPIED_BYTES >> 20,
    unit: "MiB",
    advice: "shrink what is repeated here (an option set, an extended file, an enum, `one-of` or former names), or use it less often",
};
pub const NAME: Limit =
    Limit { name: "a name or flag", most: 200, unit: "bytes", advice: "shorten it" };
pub const FORMER_NAMES: Limit = Limit {
    name: "former names",
    most: MOST_FORMER_NAMES,
    unit: "each",
    advice: "drop the oldest",
};
pub const OPTIONS: Limit = Limit {
    name: "options",
    most: MOST_ITEMS,
    unit: "in one list",
    advice: "split the pass, or gather options into one of type `list<T>`",
};
pub const VALUES: Limit = Limit {
    name: "values",
    advice: "take a number or a string, and check it in the pass",
    ..OPTIONS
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
pub const DIALECTS: Limit = Limit {
    name: "dialects",
    most: 1000,
    unit: "declared",
    advice: "declare only those that passes use, or split the inputs among several runs",
};
pub const ANCHORS: Limit = Limit { name: "anchors", ..DIALECTS };

pub const INCLUDE_DEPTH: Limit =
    Limit { name: "includes", most: 100, unit: "deep", advice: "include it from an outer file" };

/// Reading stops at this many errors in a TOML or TableGen file. Further errors mostly share a cause.
pub const MOST_READ_ERRORS: usize = 20;

/// Twice the depth of any snapshot.
pub const MOST_JSON_LEVELS: usize = 16;
pub const JSON_TOO_DEEP: &str =
    "nesting deeper than the limit of 16 (write the snapshot again with `passgen dump`)";

// These limits count signs in a file before it is parsed, and so bound the parser's memory.
pub const TOML_ENTRIES: Limit = Limit {
    name: "line ends and the signs `=,]}`",
    most: 4_000_000,
    unit: "in a file",
    advice: "split the file",
};
pub const TOML_TABLES: Limit = Limit { name: "the signs `[{.`", most: 1_500_000, ..TOML_ENTRIES };
pub const JSON_VALUES: Limit = Limit { name: "the signs `,[{`", ..TOML_ENTRIES };
pub const RUST_PUNCTUATION: Limit = Limit { name: "punctuation", ..TOML_ENTRIES };

/// The limits on nesting in Rust input.
pub mod rust {
    use super::Limit;

    pub const DEFINITION: Limit = Limit {
        name: "a definition",
        most: 100,
        unit: "deep",
        advice: "give the inner part a name, and define it apart",
    };
    pub const SETS: Limit = Limit {
        name: "option sets",
        most: 32,
        unit: "deep",
        advice: "flatten the inner sets into an outer one",
    };
    pub const MODULES: Limit = Limit {
        name: "modules",
        most: 100,
        unit: "deep",
        advice: "declare this module nearer to the root",
    };
    pub const USE: Limit =
        Limit { name: "a `use`", most: 100, unit: "deep", advice: "split it into several" };
    pub const IMPORTS: Limit = Limit {
        name: "imports",
        most: 100,
        unit: "others",
        advice: "import it from where it is defined",
    };
}

/// The limits on one TableGen input.
pub mod tablegen {
    use super::Limit;

    pub const INCLUDE_DEPTH: Limit = Limit {
        name: "include depth",
        most: 200,
        unit: "files",
        advice: "a file that includes itself needs an `#ifndef` guard",
    };
    pub const INCLUDES: Limit = Limit {
        name: "includes",
        most: 50_000,
        unit: "includes",
        advice: "include each file once, or give it an `#ifndef` guard",
    };
    pub const REPEATED_TEXT: Limit = Limit {
        name: "text included repeatedly",
        most: 4 << 20,
        unit: "bytes",
        advice: "give each included file an `#ifndef` guard",
    };
    pub const TOKENS: Limit = Limit {
        name: "input size",
        most: 5_000_000,
        unit: "tokens",
        advice: "split the input, or include only what its passes need",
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
    pub const STRING: Limit = Limit {
        name: "string size",
        most: 16 << 20,
        unit: "bytes",
        advice: "shorten the text, and look for a step that doubles it",
    };
    pub const LIST: Limit = Limit {
        name: "list size",
        most: 1 << 20,
        unit: "elements",
        advice: "shorten the list, and look for a range or a step that makes it grow",
    };
    pub const MEMORY: Limit = Limit {
        name: "evaluation memory",
        most: 400 << 20,
        unit: "bytes",
        advice: "split the input, or build fewer and smaller values",
    };
    /// An input may take one more step for each byte of its statements.
    pub const WORK: Limit = Limit {
        name: "evaluation work",
        most: 10_000_000,
        unit: "steps",
        advice: "split the input, or shorten its loops",
    };
}

/// Counts what is written once and repeated for each use.
#[derive(Default)]
pub struct Copies {
    bytes: usize,
}

impl Copies {
    /// Whether the use at `span` may copy `bytes` more. Reports the first that may not.
    pub fn allows(&mut self, bytes: usize, span: Span, diagnostics: &mut Diagnostics) -> bool {
        let was_spent = self.is_spent();
        self.bytes = self.bytes.saturating_add(bytes);
        if self.is_spent() && !was_spent {
            COPIES.report(span, diagnostics);
        }
        !self.is_spent()
    }

    pub fn is_spent(&self) -> bool {
        self.bytes > MOST_COPIED_BYTES
    }
}

impl Limit {
    pub fn report(&self, span: Span, diagnostics: &mut Diagnostics) {
        diagnostics.error(span, self.message()).help(self.advice);
    }

    pub fn message(&self) -> String {
        let Self { name, most, unit, .. } = self;
        format!("this exceeds the limit on {name}, which is {most} {unit}")
    }
}
