//! Every key of a definition, with what it takes and what it means. The readers of TOML, snapshots
//! and attributes check their input against these tables, and the JSON Schema is written from them.

use crate::diagnostic::Lint;
use crate::model::Builtin;

/// A table and its keys.
pub struct Table {
    /// Such as "a pass".
    pub what: &'static str,
    pub keys: &'static [Key],
}

pub struct Key {
    pub name: &'static str,
    /// A snapshot's lists are in the plural, where TOML's `[[headers]]` read better without.
    pub snapshot_name: &'static str,
    pub kind: Kind,
    pub required: bool,
    description: &'static str,
}

#[derive(Clone, Copy)]
pub enum Kind {
    /// The version of the format.
    Format,
    Text,
    /// One of these strings.
    Choice(&'static [&'static str]),
    Bool,
    Number,
    /// A boolean, number or string.
    Item,
    /// An item, a list of items or a table of items.
    Value,
    List(&'static Kind),
    Table(&'static Table),
    /// A table whose keys are the user's names.
    Named(&'static Kind),
}

const fn key(name: &'static str, kind: Kind, description: &'static str) -> Key {
    Key { name, snapshot_name: name, kind, required: false, description }
}

const fn text(name: &'static str, description: &'static str) -> Key {
    key(name, Kind::Text, description)
}

const fn texts(name: &'static str, description: &'static str) -> Key {
    key(name, Kind::List(&Kind::Text), description)
}

impl Key {
    /// What the key means, in one or two sentences.
    pub fn description(&self) -> String {
        self.description.replace("{built-in types}", &Builtin::listed(Builtin::name))
    }

    const fn required(mut self) -> Self {
        self.required = true;
        self
    }

    const fn in_snapshot(mut self, name: &'static str) -> Self {
        self.snapshot_name = name;
        self
    }
}

/// The key `cpp` or `rust`, which holds what only that language can say.
macro_rules! only_in {
    ($key:literal, $language:literal, $keys:expr) => {
        key(
            $key,
            Kind::Table(&Table { what: concat!("`", $key, "`"), keys: &$keys }),
            concat!("What only ", $language, " can say."),
        )
    };
}

const FORMAT: Key = key("format", Kind::Format, "The version of this format, which is 1.");
const ENUMS: Key = key("enum", Kind::Named(&Kind::Table(&ENUM)), "Enums for options, by name.")
    .in_snapshot("enums");
const TYPES: Key =
    key("type", Kind::Named(&Kind::Table(&TYPE)), "Your own types for options, by name.")
        .in_snapshot("types");
const DIALECTS: Key =
    key("dialect", Kind::Named(&Kind::Table(&SPELLING)), "Your own dialects, by namespace.")
        .in_snapshot("dialects");
const ANCHORS: Key = key(
    "anchor",
    Kind::Named(&Kind::Table(&SPELLING)),
    "Your own operations and interfaces that passes run on, by name.",
)
.in_snapshot("anchors");
const PASSES: Key =
    key("pass", Kind::List(&Kind::Table(&PASS)), "The passes of the group.").in_snapshot("passes");
const PIPELINES: Key =
    key("pipeline", Kind::List(&Kind::Table(&PIPELINE)), "The pipelines of the group.")
        .in_snapshot("pipelines");
const EXAMPLES: Key = key("example", Kind::List(&Kind::Table(&EXAMPLE)), "Runs for the docs.")
    .in_snapshot("examples");
const RULES: Key = key(
    "rule",
    Kind::List(&Kind::Table(&Table {
        what: "a rule",
        keys: &[
            text("holds", "A condition on the options, as in the `if` of steps.").required(),
            text("message", "Why other options are refused, in plain text.").required(),
        ],
    })),
    "What must hold between the options.",
)
.in_snapshot("rules");
const OPTIONS: Key = key("option", Kind::List(&Kind::Table(&OPTION)), "The options, in order.")
    .in_snapshot("options");
const REMOVED: Key = key(
    "removed",
    Kind::List(&Kind::Table(&Table {
        what: "a removed flag",
        keys: &[
            text("flag", "The flag that no longer works.").required(),
            text("advice", "What to do instead.").required(),
        ],
    })),
    "Flags that no longer work, each with its advice.",
);
const GROUP_NAME: Key =
    text("name", "The group's name in C and C++, such as `GPUROCDL`.").required();
const GROUP_FORMER_NAMES: Key =
    texts("former-names", "Earlier names of the whole group, whose functions still work.");
const SUMMARY: Key = text("summary", "One sentence of plain text.");
const SUMMARY_HAS_CODE: Key =
    key("summary-has-code", Kind::Bool, "Whether backticks in `summary` mark code.");
const DESCRIPTION: Key = text("description", "The full explanation, in Markdown.");
const HELP: Key = text("help", "What it means, in plain text.");
const IMPLEMENTATION: Key = key(
    "implementation",
    Kind::Choice(&["mlir", "rust"]),
    "Whether a pass exists in MLIR, in C++, or is implemented in Rust. A pass follows its group, \
     whose default is `mlir`.",
);
const FORMER_FLAGS: Key =
    texts("former-flags", "Earlier flags, oldest first, which still work with a warning.");
const DEPRECATED: Key = text("deprecated", "Marks it as on its way out, and says what to use.");
const WARNINGS: Kind = Kind::List(&Kind::Choice(Lint::NAMES));
const ALLOW: Key = key("allow", WARNINGS, "The names of warnings not to show for it.");
const WARN: Key =
    key("warn", WARNINGS, "The names of warnings to show for it, even if they are off.");

pub const FILE: Table = Table {
    what: "a file",
    keys: &[
        FORMAT,
        texts("include", "TOML or Rust files to read first, relative to this one."),
        text(
            "extends",
            "A TOML or TableGen file whose group this one continues; a pass or option with the same flag is changed.",
        ),
        key("known", Kind::List(&Kind::Table(&KNOWN)), "Definitions that its steps refer to."),
        key("group", Kind::Table(&GROUP), "The group that this file's passes belong to."),
        ENUMS,
        TYPES,
        DIALECTS,
        ANCHORS,
        key(
            "option-set",
            Kind::Named(&Kind::Table(&OPTION_SET)),
            "Options that passes share, by name.",
        ),
        PASSES,
        PIPELINES,
        REMOVED,
    ],
};

pub const SNAPSHOT: Table = Table {
    what: "a snapshot",
    keys: &[
        FORMAT.required(),
        key("groups", Kind::List(&Kind::Table(&SNAPSHOT_GROUP)), "Every group.").required(),
        ENUMS,
        TYPES,
        DIALECTS,
        ANCHORS,
    ],
};

const KNOWN: Table = Table {
    what: "a known file",
    keys: &[
        text("file", "A file or folder of definitions, from this file or an include folder.")
            .required(),
        only_in!("cpp", "C++", [text("namespace", "The namespace of its passes and pipelines.")]),
    ],
};

const GROUP: Table = Table {
    what: "a group",
    keys: &[
        GROUP_NAME,
        SUMMARY,
        SUMMARY_HAS_CODE,
        DESCRIPTION,
        IMPLEMENTATION,
        GROUP_FORMER_NAMES,
        ALLOW,
        WARN,
    ],
};

const SNAPSHOT_GROUP: Table = Table {
    what: "a group",
    keys: &[
        GROUP_NAME,
        SUMMARY,
        SUMMARY_HAS_CODE,
        DESCRIPTION,
        GROUP_FORMER_NAMES,
        ALLOW,
        WARN,
        key("tool", Kind::Table(&TOOL), "The program that the group was read from."),
        PASSES,
        PIPELINES,
        REMOVED,
    ],
};

const TOOL: Table = Table {
    what: "a tool",
    keys: &[
        text("program", "The name of its file.").required(),
        texts("dialects", "Its dialects."),
        key(
            "nests",
            Kind::Named(&Kind::List(&Kind::Text)),
            "For each operation that its pipelines nest under, those around that nest.",
        ),
        texts("other-flags", "The flags of its command line that are no passes."),
    ],
};

const FLAG: Key =
    text("flag", "Its name in pipeline text, from which the Rust names come.").required();
const NAME: Key = text("name", "Its name in C and C++; from the flag when left out.");
const ANCHOR: Key =
    text("anchor", "The operation it runs on, such as `gpu.module`; any when left out.");
const INTERFACE: Key =
    text("interface", "In place of `anchor`, the interface of the operations it runs on.");
const FORMER_NAMES: Key =
    texts("former-names", "Earlier names, whose C and C++ functions still work.");
const FORMER_GROUPS: Key =
    texts("former-groups", "Earlier groups, whose C functions for this pass still work.");

const PASS: Table = Table {
    what: "a pass",
    keys: &[
        FLAG,
        NAME,
        ANCHOR,
        INTERFACE,
        SUMMARY,
        SUMMARY_HAS_CODE,
        DESCRIPTION,
        texts("dialects", "The dialects whose operations, types or attributes it may create."),
        texts("runs", "The passes and pipelines that it runs inside itself, for their dialects."),
        texts("runs-after", "The passes and pipelines that must come before it, where both run."),
        texts("removes", "The dialects and operations that it is there to lower."),
        IMPLEMENTATION,
        OPTIONS,
        RULES,
        key("statistic", Kind::List(&Kind::Table(&STATISTIC)), "Its counters.")
            .in_snapshot("statistics"),
        EXAMPLES,
        FORMER_FLAGS,
        FORMER_NAMES,
        FORMER_GROUPS,
        DEPRECATED,
        REMOVED,
        ALLOW,
        WARN,
        only_in!(
            "cpp",
            "C++",
            [
                text(
                    "constructor",
                    "A hand-written call in place of the generated create functions."
                ),
                text("base", "The base class, in place of the one that follows from the anchor."),
                texts(
                    "dialects",
                    "The dialect classes, in place of those that follow from `dialects`."
                ),
            ]
        ),
        only_in!(
            "rust",
            "Rust",
            [text("state", "The path of a `Default` type that each instance holds as `state`."),]
        ),
    ],
};

const PIPELINE: Table = Table {
    what: "a pipeline",
    keys: &[
        FLAG,
        NAME,
        ANCHOR,
        INTERFACE,
        SUMMARY,
        SUMMARY_HAS_CODE,
        DESCRIPTION,
        IMPLEMENTATION,
        OPTIONS,
        RULES,
        key("private", Kind::Bool, "Whether it is only a step, with no registration and no page."),
        text(
            "steps",
            "What it runs: pipeline text, with `$option`, `if` and `@hook`. Your own code builds it when left out.",
        ),
        texts("leaves", "The only dialects and operations that may remain after it."),
        EXAMPLES,
        FORMER_FLAGS,
        FORMER_NAMES,
        FORMER_GROUPS,
        DEPRECATED,
        ALLOW,
        WARN,
        REMOVED,
    ],
};

const OPTION: Table = Table {
    what: "an option",
    keys: &[
        text("flag", "Its name in option text, from which the Rust and C names come."),
        text("use", "In place of `flag` and `type`: an option set, or one option as `Set.flag`."),
        text("name", "Its C++ field; from its first flag when left out."),
        text("after", "The flag of the option that a new one follows; the last when left out."),
        text(
            "type",
            "{built-in types}, `cpp`, an enum or your own type, alone or in `list<…>` or `optional<…>`; or `map<K,V>`.",
        ),
        key(
            "default",
            Kind::Value,
            "Its default; false, zero, empty or an enum's first value when left out.",
        ),
        key("required", Kind::Bool, "Whether it must be given, in which case it has no default."),
        key(
            "code-only",
            Kind::Bool,
            "Whether only code can set it: it is never parsed or printed.",
        ),
        key(
            "defaults",
            Kind::Named(&Kind::Value),
            "New defaults, by flag, for the options of a set that is used whole.",
        ),
        HELP,
        key("min", Kind::Number, "The least value allowed."),
        key("max", Kind::Number, "The greatest value allowed."),
        key("one-of", Kind::List(&Kind::Item), "The only values allowed."),
        FORMER_FLAGS,
        DEPRECATED,
        ALLOW,
        WARN,
        only_in!(
            "cpp",
            "C++",
            [
                text("type", "The type of one item, such as `unsigned`."),
                text("default", "An expression for the default."),
                text("flags", "Further arguments of the option, such as `llvm::cl::Hidden`."),
            ]
        ),
        only_in!(
            "rust",
            "Rust",
            [text("default", "An expression for the default, such as a constant.")]
        ),
    ],
};

const OPTION_SET: Table = Table { what: "an option set", keys: &[HELP, OPTIONS] };

const STATISTIC: Table = Table {
    what: "a statistic",
    keys: &[
        text("flag", "Its name in reports.").required(),
        text("name", "Its C++ member; from the flag when left out."),
        HELP,
    ],
};

const EXAMPLE: Table = Table {
    what: "an example",
    keys: &[
        text("input", "The IR that the pass is run on.").required(),
        text("options", "Option text, such as `chip=gfx942`."),
        texts("expect", "Texts that the output must contain."),
    ],
};

const ENUM: Table = Table {
    what: "an enum",
    keys: &[
        HELP,
        key("values", Kind::List(&Kind::Table(&ENUM_VALUE)), "Its values, in order.").required(),
        REMOVED,
        ALLOW,
        WARN,
        only_in!(
            "cpp",
            "C++",
            [text("type", "An enum that already exists; one is declared when left out.")]
        ),
    ],
};

const ENUM_VALUE: Table = Table {
    what: "an enum value",
    keys: &[
        text("flag", "Its name in option text.").required(),
        text("name", "Its name in code; from the flag when left out."),
        HELP,
        FORMER_FLAGS,
        DEPRECATED,
        only_in!("cpp", "C++", [text("value", "Its expression, in place of `Type::Name`.")]),
    ],
};

const TYPE: Table = Table {
    what: "a type",
    keys: &[
        HELP,
        only_in!(
            "rust",
            "Rust",
            [text("type", "The path of a type with `FromStr` and `Display`.")]
        ),
        only_in!("cpp", "C++", [text("type", "A type that `llvm::cl` can parse.")]),
    ],
};

const SPELLING: Table = Table {
    what: "a dialect or an anchor",
    keys: &[only_in!("cpp", "C++", [text("type", "Its class, with the namespace.").required()])
        .required()],
};
