//! This module defines the traits that generated code implements for a pass and its options.

use std::fmt;
use std::str::FromStr;

use crate::{
    Error, Given, OptionDescriptor, OptionList, PassDescriptor, Provided, Settings, Statistics,
    Value,
};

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

    /// Checks every option against its range or allowed values, and that each required one is set.
    ///
    /// # Errors
    ///
    /// Names the first option that is missing or out of bounds, and what is allowed.
    fn check(&self) -> Result<(), Error> {
        let settings = self.settings();
        let is_whole = !self.given_options().is_some_and(|given| given.is_prototype);
        if is_whole {
            let is_set_in_code =
                |option: &OptionDescriptor| option.code_only && self.was_given(option.flag);
            if let Some(option) = settings.missing().find(|option| !is_set_in_code(option)) {
                return Err(option.missing(Self::option_list().owner));
            }
        }
        settings.check().and_then(|()| if is_whole { self.check_rules() } else { Ok(()) })
    }

    /// Refuses values that break a `rule` of the definition.
    #[doc(hidden)]
    fn check_rules(&self) -> Result<(), Error> {
        Ok(())
    }

    /// Which options were set, if the struct keeps track of that.
    #[doc(hidden)]
    fn given_options(&self) -> Option<&Given> {
        None
    }

    /// The same, to be changed.
    #[doc(hidden)]
    fn given_options_mut(&mut self) -> Option<&mut Given> {
        None
    }

    /// Whether the option `flag` was set by its setter or by text.
    #[doc(hidden)]
    fn was_given(&self, flag: &str) -> bool {
        self.given_options().is_some_and(|given| given.contains(flag))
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

    /// Gives each option that only code can set, and that was not set, the provided value of its type.
    #[doc(hidden)]
    #[must_use]
    fn with_provided(self, _provided: &Provided) -> Self {
        self
    }

    /// Each field that has text, in the order of the descriptor's options.
    #[doc(hidden)]
    fn values(&self) -> Vec<Value> {
        Vec::new()
    }

    /// Stores `value` in the field whose option is called `flag`.
    #[doc(hidden)]
    fn assign(&mut self, _flag: &str, _value: &Value) -> Result<(), Error> {
        Ok(())
    }

    /// Stores `value`, and notes that the option `flag` was set.
    #[doc(hidden)]
    fn give_option(&mut self, flag: &'static str, value: &Value) -> Result<(), Error> {
        self.assign(flag, value)?;
        if let Some(given) = self.given_options_mut() {
            given.mark(flag);
        }
        Ok(())
    }

    /// Every field that has text as a setting, but for a required one that was left alone.
    #[doc(hidden)]
    fn settings(&self) -> Settings {
        let mut settings = Settings::from_values(Self::descriptor(), self.values());
        // An assignment to a field leaves no mark, but shows as a change.
        if Self::option_list().options.iter().any(|option| option.required)
            && let Ok(untouched) = Self::try_default()
        {
            let untouched = Settings::from_values(Self::descriptor(), untouched.values());
            settings.retain(|option, value| {
                !option.required
                    || self.was_given(option.flag)
                    || untouched.get(option.flag) != Some(value)
            });
        }
        settings
    }

    /// The defaults, overridden by `settings`.
    #[doc(hidden)]
    fn from_settings(settings: &Settings) -> Result<Self, Error> {
        let mut options = Self::try_default()?;
        options.apply_settings(settings)?;
        Ok(options)
    }

    /// Overrides the options that `settings` has.
    #[doc(hidden)]
    fn apply_settings(&mut self, settings: &Settings) -> Result<(), Error> {
        for (option, value) in settings.iter() {
            self.give_option(option.flag, value)
                .map_err(|error| error.in_option(Self::option_list().owner, option.flag))?;
        }
        if let Some(given) = self.given_options_mut() {
            given.is_prototype = settings.is_prototype;
        }
        Ok(())
    }

    /// The body of `FromStr`, which has no way to return warnings.
    #[doc(hidden)]
    fn from_text(text: &str) -> Result<Self, Error> {
        let settings = Settings::parse(Self::descriptor(), text, &mut Vec::new())?;
        // The caller may yet set an option that only code can set.
        if let Some(option) = settings.missing().find(|option| !option.code_only) {
            return Err(option.missing(Self::option_list().owner));
        }
        let options = Self::from_settings(&settings)?;
        options.check_rules().map(|()| options)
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
