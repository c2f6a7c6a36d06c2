//! This module describes options, alone and as the list that one owner has. It does not know what
//! the owner is, so the same code can serve a pass and a pipeline.

use super::{History, Removed};
use crate::{Constraint, Error, Scalar, Value, suggest};

/// All the options of one owner, such as a pass.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct OptionList {
    /// The owner's flag, which messages name.
    pub owner: &'static str,
    /// The options, in declared order.
    pub options: &'static [OptionDescriptor],
    /// Options that the owner once had.
    pub removed: &'static [Removed],
}

impl OptionList {
    /// The list of the owner whose flag is `owner`.
    #[must_use]
    pub const fn new(
        owner: &'static str,
        options: &'static [OptionDescriptor],
        removed: &'static [Removed],
    ) -> Self {
        Self { owner, options, removed }
    }

    /// The options that text can set.
    pub fn in_text(&self) -> impl Iterator<Item = &'static OptionDescriptor> + Clone + use<> {
        self.options.iter().filter(|option| !option.code_only)
    }

    /// The position of the option that text calls, or once called, `flag`.
    pub(crate) fn index_of(&self, flag: &str) -> Result<usize, Error> {
        let mut options = self.options.iter();
        let found = options.position(|option| option.history.answers_to(option.flag, flag));
        if found.is_some_and(|index| self.options[index].code_only) {
            return Err(Error::new("only code can set it")
                .in_option(self.owner, flag)
                .with_help("use the setter of the options struct"));
        }
        found.ok_or_else(|| {
            let owner = self.owner;
            match self.removed.iter().find(|removed| removed.flag == flag) {
                Some(removed) => removed.error(&format!("`{owner}`: option")),
                None => Error::new(format!("`{owner}` has no option `{flag}`")).with_help(
                    suggest::advice(flag, "options", self.in_text().map(|option| option.flag)),
                ),
            }
        })
    }
}

/// One option.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct OptionDescriptor {
    /// Its name in option text.
    pub flag: &'static str,
    /// How many values it holds.
    pub shape: Shape,
    /// The type of each value.
    pub scalar: Scalar,
    /// The type of the keys of a map, which is a list whose values have keys.
    pub key: Option<Scalar>,
    /// Whether its owner is refused unless it is given.
    pub required: bool,
    /// Whether only code can set it, so that it is never parsed or printed.
    pub code_only: bool,
    /// Whether its default is a Rust expression, which `default` cannot show.
    #[doc(hidden)]
    pub has_computed_default: bool,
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
        Self {
            flag,
            shape,
            scalar,
            key: None,
            required: false,
            code_only: false,
            has_computed_default: false,
            help: "",
            default: None,
            constraint,
            history: History::NONE,
        }
    }

    setters! {
        with_help(text: &'static str) => help = text;
        with_default(text: &'static str) => default = Some(text);
        with_key(scalar: Scalar) => key = Some(scalar);
        with_required(holds: bool) => required = holds;
        with_code_only(holds: bool) => code_only = holds;
        with_computed_default(holds: bool) => has_computed_default = holds;
        with_min(bound: &'static str) => constraint.min = Some(bound);
        with_max(bound: &'static str) => constraint.max = Some(bound);
        with_one_of(values: &'static [&'static str]) => constraint.one_of = values;
        with_former_flags(flags: &'static [&'static str]) => history.former_flags = flags;
        with_deprecation(note: &'static str) => history.deprecated = Some(note);
    }

    /// Checks each item of `value` against the option's constraint.
    pub(crate) fn check(&self, value: &Value) -> Result<(), Error> {
        value.items.iter().enumerate().try_for_each(|(position, item)| {
            let key = self.key.filter(|_| position % 2 == 0);
            // A `char` of Rust holds more than option text and C do, and a field may be wider than
            // the C++ type of its option.
            if let narrow @ (Scalar::Char
            | Scalar::F32
            | Scalar::I8
            | Scalar::I16
            | Scalar::U8
            | Scalar::U16) = key.unwrap_or(self.scalar)
            {
                narrow.normalize(item, &mut Vec::new())?;
            }
            if key.is_some() { Ok(()) } else { self.constraint.check(self.scalar, item) }
        })
    }

    /// The error for leaving out this required option of `owner`.
    #[doc(hidden)]
    #[must_use]
    pub fn missing(&self, owner: &str) -> Error {
        let flag = self.flag;
        let help = if self.code_only {
            "only code can set it, with the setter of the options struct or `Registry::provide`"
                .to_owned()
        } else {
            format!("give it a value, as in `{flag}=…`")
        };
        Error::new(format!("option `{flag}` of `{owner}` is required")).with_help(help)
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
