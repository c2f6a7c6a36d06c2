//! The one table of warnings. Each has a name, by which users allow it or ask for it, and a
//! section in `docs/warnings.md`.

use passgen_runtime::Warning;

use super::Level;

macro_rules! lints {
    ($($variant:ident $name:literal $default:ident $summary:literal)*) => {
        /// A kind of warning.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Lint {
            $(#[doc = $summary] $variant,)*
        }

        impl Lint {
            pub const ALL: &[Self] = &[$(Self::$variant),*];
            pub const NAMES: &[&str] = &[$($name),*];

            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            pub const fn default_level(self) -> Level {
                match self { $(Self::$variant => Level::$default,)* }
            }

            pub const fn summary(self) -> &'static str {
                match self { $(Self::$variant => $summary,)* }
            }
        }
    };
}

// In the order of their names. A released name must stay, since users' builds mention it.
lints! {
    AnchorNotIsolated "anchor-not-isolated" Warn "A pass is anchored on an operation that no pass can run on"
    CannotGenerate "cannot-generate" Warn "`generate` would refuse this for one of its targets"
    CoercedDefault "coerced-default" Warn "C++ converts a default to another value"
    ConflictingDefaults "conflicting-defaults" Warn "An option has one default in C++ and another elsewhere"
    ConstructorHidesOptions "constructor-hides-options" Allow "A custom constructor leaves C++ with no create function that takes the options"
    DefaultNotInEnum "default-not-in-enum" Warn "A default is not among the values of its enum"
    Deprecated "deprecated" Warn "Text uses a flag that is deprecated or was renamed"
    DuplicateDialect "duplicate-dialect" Warn "A dependent dialect is listed twice"
    EmptyPipeline "empty-pipeline" Warn "MLIR refuses this pipeline with no pass in it"
    EnumWithoutValues "enum-without-values" Warn "Option text cannot set an enum that lists no values"
    InnerPipeline "inner-pipeline" Warn "A pipeline in the text of an option has a mistake"
    LeftOut "left-out" Warn "`import` leaves out a branch of an `#ifdef`"
    MissingCApi "missing-c-api" Warn "Nothing defines the C functions of a group"
    NameCollision "name-collision" Warn "Two groups give the same C++ name"
    NotACppType "not-a-cpp-type" Warn "A C++ type is spelt as in Rust"
    NotAPass "not-a-pass" Warn "A command line has arguments that are no part of its pipeline"
    NotCompared "not-compared" Warn "A part of a pipeline could not be held against the tool's"
    NotInTool "not-in-tool" Warn "A definition is used that the tool of `--opt` does not have"
    OptionText "option-text" Warn "Option text may not mean what it seems to, above all to MLIR's parser"
    RunsNothing "runs-nothing" Warn "A nested pipeline stands where it matches no operation"
    TablegenDump "tablegen-dump" Warn "The message of a `dump` statement"
    UnforwardedOption "unforwarded-option" Warn "A step does not get an option that it shares with its pipeline"
    UnknownDirective "unknown-directive" Warn "A `// passgen:` comment in TableGen is misspelt"
    UnknownOperation "unknown-operation" Warn "An anchor is not the name of any known operation"
    UnnamedClass "unnamed-class" Warn "`import` does not know the name in IR of a C++ class"
    UnreadableKnown "unreadable-known" Warn "A file in a `--known` folder does not read"
    UnusedOption "unused-option" Warn "No step of a pipeline uses one of its options"
}

impl Lint {
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|lint| lint.name() == name)
    }

    /// The kind of a warning that the runtime gave about option text.
    pub fn of_text(warning: &Warning) -> Self {
        if warning.is_deprecation() { Self::Deprecated } else { Self::OptionText }
    }
}
