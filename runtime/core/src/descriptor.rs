//! Static descriptions of passes, which generated code builds and hosts read.

use crate::{Constraint, Error, Warning, suggest};

/// Defines `const` setters. Generated code needs them because the structs may gain fields.
macro_rules! setters {
    ($($setter:ident($value:ident: $type:ty) => $($field:ident).+ = $stored:expr;)*) => {$(
        #[doc(hidden)]
        #[must_use]
        pub const fn $setter(mut self, $value: $type) -> Self {
            self.$($field).+ = $stored;
            self
        }
    )*};
}

/// The earlier flags of a pass, option or enum value, and whether it is on its way out.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct History {
    /// Flags that still work, with a warning.
    pub former_flags: &'static [&'static str],
    /// Why it should no longer be used.
    pub deprecated: Option<&'static str>,
}

impl History {
    const NONE: Self = Self { former_flags: &[], deprecated: None };

    /// The warning due when the `kind` of item now called `flag` is used as `written`.
    #[doc(hidden)]
    #[must_use]
    pub fn warning(&self, kind: &str, flag: &str, written: &str) -> Option<Warning> {
        match (written == flag, self.deprecated) {
            (true, None) => None,
            (true, Some(note)) => {
                Some(Warning::new(format!("{kind} `{flag}` is deprecated")).with_help(note))
            }
            (false, note) => Some(
                Warning::new(format!("{kind} `{written}` was renamed")).with_help(match note {
                    Some(note) => format!("it is now `{flag}`, which is deprecated: {note}"),
                    None => format!("use `{flag}`"),
                }),
            ),
        }
    }

    pub(crate) fn answers_to(&self, flag: &str, written: &str) -> bool {
        flag == written || self.former_flags.contains(&written)
    }
}

/// A flag that no longer works.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Removed {
    /// The flag.
    pub flag: &'static str,
    /// What to do instead.
    pub advice: &'static str,
}

impl Removed {
    #[doc(hidden)]
    #[must_use]
    pub const fn new(flag: &'static str, advice: &'static str) -> Self {
        Self { flag, advice }
    }

    /// The error for using it, where `kind` says what it was.
    #[doc(hidden)]
    #[must_use]
    pub fn error(&self, kind: &str) -> Error {
        Error::new(format!("{kind} `{}` was removed", self.flag)).with_help(self.advice)
    }
}

/// Everything a host needs to know about a pass.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PassDescriptor {
    /// Its name in pipeline text.
    pub flag: &'static str,
    /// Its name in C and C++.
    pub name: &'static str,
    /// What it does, in one sentence.
    pub summary: &'static str,
    /// The operation it runs on; any, if `None`.
    pub anchor: Option<&'static str>,
    /// The dialects it may create.
    pub dialects: &'static [&'static str],
    /// Its options, in declared order.
    pub options: &'static [OptionDescriptor],
    /// Options it once had.
    pub removed_options: &'static [Removed],
    /// Its counters.
    pub statistics: &'static [StatisticDescriptor],
    /// Whether it is written in Rust, rather than existing in MLIR.
    pub in_rust: bool,
    /// Its earlier flags and deprecation.
    pub history: History,
}

impl PassDescriptor {
    #[doc(hidden)]
    #[must_use]
    pub const fn new(flag: &'static str, name: &'static str) -> Self {
        Self {
            flag,
            name,
            summary: "",
            anchor: None,
            dialects: &[],
            options: &[],
            removed_options: &[],
            statistics: &[],
            in_rust: false,
            history: History::NONE,
        }
    }

    setters! {
        with_summary(text: &'static str) => summary = text;
        with_anchor(operation: &'static str) => anchor = Some(operation);
        with_dialects(names: &'static [&'static str]) => dialects = names;
        with_options(list: &'static [OptionDescriptor]) => options = list;
        with_removed(list: &'static [Removed]) => removed_options = list;
        with_statistics(list: &'static [StatisticDescriptor]) => statistics = list;
        written_in_rust(yes: bool) => in_rust = yes;
        with_former_flags(flags: &'static [&'static str]) => history.former_flags = flags;
        with_deprecation(note: &'static str) => history.deprecated = Some(note);
    }

    /// Checks that the pass can stand in a pipeline that runs on the operation `parent`.
    ///
    /// # Errors
    ///
    /// If the pass is anchored on another operation.
    pub fn check_anchor(&self, parent: &str) -> Result<(), Error> {
        let flag = self.flag;
        match self.anchor {
            Some(anchor) if anchor != parent && parent != "any" => {
                Err(Error::new(format!("`{flag}` runs on `{anchor}`, not on `{parent}`"))
                    .with_help(format!("nest it: `{anchor}({flag})`")))
            }
            _ => Ok(()),
        }
    }

    /// The position of the option that is, or was, called `flag`.
    pub(crate) fn option_index(&self, flag: &str) -> Result<usize, Error> {
        let mut options = self.options.iter();
        options.position(|option| option.history.answers_to(option.flag, flag)).ok_or_else(|| {
            let pass = self.flag;
            match self.removed_options.iter().find(|removed| removed.flag == flag) {
                Some(removed) => removed.error(&format!("`{pass}`: option")),
                None => Error::new(format!("`{pass}` has no option `{flag}`")).with_help(
                    suggest::advice(flag, "options", self.options.iter().map(|option| option.flag)),
                ),
            }
        })
    }
}

/// One option of a pass.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct OptionDescriptor {
    /// Its name in option text.
    pub flag: &'static str,
    /// How many values it holds.
    pub shape: Shape,
    /// The type of each value.
    pub scalar: Scalar,
    /// What it means.
    pub help: &'static str,
    /// Its default as option text; `None` if it starts absent or at its Rust type's `Default`.
    pub default: Option<&'static str>,
    /// What each value must satisfy.
    pub constraint: Constraint<'static>,
    /// Its earlier flags and deprecation.
    pub history: History,
}

impl OptionDescriptor {
    #[doc(hidden)]
    #[must_use]
    pub const fn new(flag: &'static str, shape: Shape, scalar: Scalar) -> Self {
        let constraint = Constraint::new(None, None, &[]);
        Self { flag, shape, scalar, help: "", default: None, constraint, history: History::NONE }
    }

    setters! {
        with_help(text: &'static str) => help = text;
        with_default(text: &'static str) => default = Some(text);
        with_min(bound: &'static str) => constraint.min = Some(bound);
        with_max(bound: &'static str) => constraint.max = Some(bound);
        with_one_of(values: &'static [&'static str]) => constraint.one_of = values;
        with_former_flags(flags: &'static [&'static str]) => history.former_flags = flags;
        with_deprecation(note: &'static str) => history.deprecated = Some(note);
    }
}

/// How many values an option holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Exactly one.
    One,
    /// One or none.
    Optional,
    /// Any number.
    List,
}

/// The type of one value of an option.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Scalar {
    /// `bool`
    Bool,
    /// `i32`
    I32,
    /// `i64`
    I64,
    /// `u32`
    U32,
    /// `u64`
    U64,
    /// `f64`
    F64,
    /// Any text.
    String,
    /// One of a fixed set of flags.
    Enum(&'static EnumDescriptor),
    /// The named type of the user's, which parses and prints itself.
    Custom(&'static str),
}

impl Scalar {
    /// The type's name in a definition.
    #[must_use]
    pub fn name(self) -> &'static str {
        match self {
            Self::Bool => "bool",
            Self::I32 => "i32",
            Self::I64 => "i64",
            Self::U32 => "u32",
            Self::U64 => "u64",
            Self::F64 => "f64",
            Self::String => "string",
            Self::Enum(descriptor) => descriptor.name,
            Self::Custom(name) => name,
        }
    }
}

/// An enum that options use.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct EnumDescriptor {
    /// Its name.
    pub name: &'static str,
    /// Its values, in declared order.
    pub values: &'static [EnumValueDescriptor],
    /// Values it once had.
    pub removed_values: &'static [Removed],
}

impl EnumDescriptor {
    #[doc(hidden)]
    #[must_use]
    pub const fn new(name: &'static str, values: &'static [EnumValueDescriptor]) -> Self {
        Self { name, values, removed_values: &[] }
    }

    setters! {
        with_removed(list: &'static [Removed]) => removed_values = list;
    }

    /// The position of the value that is, or was, called `flag`.
    ///
    /// # Errors
    ///
    /// If there is none.
    pub fn index_of(&self, flag: &str) -> Result<usize, Error> {
        let mut values = self.values.iter();
        values.position(|value| value.history.answers_to(value.flag, flag)).ok_or_else(
            || match self.removed_values.iter().find(|removed| removed.flag == flag) {
                Some(removed) => removed.error("value"),
                None => Error::new(format!("`{flag}` is not a value of `{}`", self.name))
                    .with_help(suggest::advice(flag, "values", self.values.iter().map(|v| v.flag))),
            },
        )
    }
}

/// One value of an enum.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct EnumValueDescriptor {
    /// Its name in option text.
    pub flag: &'static str,
    /// What it means.
    pub help: &'static str,
    /// Its earlier flags and deprecation.
    pub history: History,
}

impl EnumValueDescriptor {
    #[doc(hidden)]
    #[must_use]
    pub const fn new(flag: &'static str, help: &'static str) -> Self {
        Self { flag, help, history: History::NONE }
    }

    setters! {
        with_former_flags(flags: &'static [&'static str]) => history.former_flags = flags;
        with_deprecation(note: &'static str) => history.deprecated = Some(note);
    }
}

/// One counter of a pass.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct StatisticDescriptor {
    /// Its name in reports.
    pub flag: &'static str,
    /// What it counts.
    pub help: &'static str,
}

impl StatisticDescriptor {
    #[doc(hidden)]
    #[must_use]
    pub const fn new(flag: &'static str, help: &'static str) -> Self {
        Self { flag, help }
    }
}
