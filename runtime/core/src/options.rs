//! This module defines the traits that generated code implements for a pass and its options.

use std::fmt;
use std::str::FromStr;

use crate::{Error, OptionList, PassDescriptor, Settings, Statistics, Value};

/// The options struct of a pass.
pub trait Options: Clone + Default + Send + Sync + 'static {
    /// The pass these options belong to.
    fn descriptor() -> &'static PassDescriptor;

    /// The descriptors of the struct's fields, and the flag of their owner.
    #[doc(hidden)]
    #[must_use]
    fn option_list() -> OptionList {
        Self::descriptor().option_list()
    }

    /// Checks every option against its range or allowed values.
    ///
    /// # Errors
    ///
    /// Names the first option that is out of bounds, and what is allowed.
    fn check(&self) -> Result<(), Error> {
        self.settings().check()
    }

    /// The defaults, or an error where `default` would panic because a type refuses its own.
    #[doc(hidden)]
    fn try_default() -> Result<Self, Error> {
        Ok(Self::default())
    }

    /// Checks that the user's type `T` takes `text`, a declared default of the option `flag`.
    #[doc(hidden)]
    fn check_default<T: FromStr<Err: fmt::Display>>(flag: &str, text: &str) -> Result<(), Error> {
        Value::one(&text).to_one::<T>().map(drop).map_err(|error| {
            Error::new(format!("the declared default {error}"))
                .in_option(Self::option_list().owner, flag)
                .with_help("correct the default in the definition")
        })
    }

    /// Each field, in the order of the descriptor's options.
    #[doc(hidden)]
    fn values(&self) -> Vec<Value> {
        Vec::new()
    }

    /// Stores `value` in the field whose option is called `flag`.
    #[doc(hidden)]
    fn assign(&mut self, _flag: &str, _value: &Value) -> Result<(), Error> {
        Ok(())
    }

    /// Every field as a setting.
    #[doc(hidden)]
    fn settings(&self) -> Settings {
        Settings::from_values(Self::descriptor(), self.values())
    }

    /// The defaults, overridden by `settings`.
    #[doc(hidden)]
    fn from_settings(settings: &Settings) -> Result<Self, Error> {
        let mut options = Self::try_default()?;
        for (option, value) in settings.iter() {
            options
                .assign(option.flag, value)
                .map_err(|error| error.in_option(Self::option_list().owner, option.flag))?;
        }
        Ok(options)
    }

    /// The body of `FromStr`, which has no way to return warnings.
    #[doc(hidden)]
    fn from_text(text: &str) -> Result<Self, Error> {
        Self::from_settings(&Settings::parse(Self::descriptor(), text, &mut Vec::new())?)
    }

    /// The body of `Display`.
    #[doc(hidden)]
    fn write_text(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.settings(), f)
    }
}

/// The struct of a pass written in Rust. passgen implements this; you implement the host's `Pass`.
pub trait Definition: Sized {
    /// Its options struct.
    type Options: Options;

    /// Builds one instance. Instances built from the same `statistics` count together.
    fn build(options: Self::Options, statistics: &Statistics) -> Self;
}

/// Lets a macro name a type that another module's option set or pass holds.
#[doc(hidden)]
pub trait Part<const POSITION: usize> {
    type Type;
}
