//! This module holds the values that one step of a declared pipeline gives to a pass or to another
//! pipeline.

use std::fmt::Display;

use crate::{Constraint, Error, OptionDescriptor, Options, Scalar, Shape, Value, mlir_text};

/// MLIR's sparsifier generates GPU code if this option is given at all, even as its empty default.
const ASKED_IF_GIVEN: (&str, &str) = ("sparsifier", "gpu-triple");

/// The flag of a pass or a pipeline, with values for some of its options.
#[derive(Clone, Debug)]
#[must_use]
pub struct Call {
    flag: &'static str,
    arguments: Vec<(OptionDescriptor, Value)>,
}

impl Call {
    /// A call that leaves every option at its default.
    pub fn new(flag: &'static str) -> Self {
        Self { flag, arguments: Vec::new() }
    }

    /// Gives every value of `options`, because the callee's own defaults may differ.
    #[doc(hidden)]
    pub fn of<O: Options>(options: &O) -> Self {
        let settings = options.settings();
        let arguments = settings.iter().filter(|(option, value)| {
            // With no default here, the callee may have one that an empty value must replace.
            let replaces_default = option.default.map_or_else(
                || option.has_computed_default || options.was_given(option.flag),
                |default| default != "{}",
            );
            !value.items.is_empty() || replaces_default
        });
        let flag = O::descriptor().flag;
        let arguments = arguments.filter(|(option, value)| {
            (flag, option.flag) != ASKED_IF_GIVEN
                || options.was_given(option.flag)
                || value.items.iter().any(|item| !item.is_empty())
        });
        let arguments = arguments.map(|(option, value)| (*option, value.clone())).collect();
        Self { flag, arguments }
    }

    /// Gives the values of `options` that were given or are not the defaults.
    pub(crate) fn of_changes<O: Options>(options: &O) -> Result<Self, Error> {
        let (descriptor, defaults) = (O::descriptor(), O::try_default()?.settings());
        let mut in_code = descriptor.options.iter().filter(|option| option.code_only);
        if let Some(option) = in_code.find(|option| options.was_given(option.flag)) {
            let error = Error::new("the steps in an option become text, which cannot carry it");
            return Err(error.in_option(descriptor.flag, option.flag));
        }
        let mut call = Self::of(options);
        call.arguments.retain(|(option, value)| {
            options.was_given(option.flag) || defaults.get(option.flag) != Some(value)
        });
        Ok(call)
    }

    /// The call as a step of pipeline text.
    #[doc(hidden)]
    pub fn step(&self) -> Result<String, Error> {
        let (flag, options) = (self.flag, self.text()?);
        Ok(if options.is_empty() { flag.to_owned() } else { format!("{flag}{{{options}}}") })
    }

    /// What is called.
    #[must_use]
    pub fn flag(&self) -> &'static str {
        self.flag
    }

    /// Gives `option` one value.
    pub fn one(self, option: &'static str, value: impl Display) -> Self {
        self.with(option, Shape::One, Value::one(&value))
    }

    /// Gives `option` the value, if there is one.
    pub fn optional(self, option: &'static str, value: Option<impl Display>) -> Self {
        value.into_iter().fold(self, |call, value| call.one(option, value))
    }

    /// Makes an optional `option` absent, whatever its default.
    pub fn cleared(self, option: &'static str) -> Self {
        self.with(option, Shape::Optional, Value::default())
    }

    /// Gives `option` a list.
    pub fn list(self, option: &'static str, items: impl IntoIterator<Item = impl Display>) -> Self {
        self.with(option, Shape::List, Value::all(items))
    }

    /// Gives `option` a map.
    pub fn map(
        mut self,
        option: &'static str,
        entries: impl IntoIterator<Item = (impl Display, impl Display)>,
    ) -> Self {
        let option = OptionDescriptor::new(option, Shape::List, Scalar::String);
        self.arguments.push((option.with_key(Scalar::String), Value::map(entries)));
        self
    }

    /// Adds `items` to the list that was given last.
    #[doc(hidden)]
    pub fn and(mut self, items: impl IntoIterator<Item = impl Display>) -> Self {
        if let Some((_, list)) = self.arguments.last_mut() {
            list.items.extend(Value::all(items).items);
        }
        self
    }

    /// Takes back `option` if it has no items, since MLIR counts even an empty list as given.
    #[doc(hidden)]
    pub fn unless_empty(mut self, option: &str) -> Self {
        self.arguments.retain(|(given, value)| given.flag != option || !value.items.is_empty());
        self
    }

    /// Takes back `option` if it is the zero character, which a `char` starts as.
    #[doc(hidden)]
    pub fn unless_zero(mut self, option: &str) -> Self {
        self.arguments.retain(|(given, value)| given.flag != option || value.items != ["\0"]);
        self
    }

    /// Applies `give` if `option` has no value so far.
    #[doc(hidden)]
    pub fn or_else(self, option: &str, give: impl FnOnce(Self) -> Self) -> Self {
        if self.has(option) { self } else { give(self) }
    }

    /// Fails with `reason` if `option` has no value so far.
    #[doc(hidden)]
    pub fn or_refuse(self, option: &str, reason: &str) -> Result<Self, Error> {
        if self.has(option) { Ok(self) } else { Err(Error::new(reason)) }
    }

    fn has(&self, option: &str) -> bool {
        self.arguments.iter().any(|(given, _)| given.flag == option)
    }

    /// Refuses a value of `option` that breaks `constraint` or is no `scalar`: an integer out of
    /// range, or a path that could not be printed as it is.
    #[doc(hidden)]
    pub fn within(
        self,
        option: &str,
        scalar: Scalar,
        constraint: Constraint,
    ) -> Result<Self, Error> {
        for (given, value) in self.arguments.iter().filter(|(given, _)| given.flag == option) {
            let keys = usize::from(given.key.is_some());
            for item in value.items.iter().skip(keys).step_by(1 + keys) {
                let checked = match scalar {
                    Scalar::Path if item.contains(char::REPLACEMENT_CHARACTER) => {
                        Err(Error::new(format!("the path {item:?} is not UTF-8")))
                    }
                    _ => scalar.normalize(item, &mut Vec::new()),
                };
                let checked = checked.and_then(|item| constraint.check(scalar, &item));
                checked.map_err(|error| error.in_option(self.flag, option))?;
            }
        }
        Ok(self)
    }

    /// The callee's options struct: its defaults, overridden by the values.
    #[doc(hidden)]
    pub fn options<O: Options>(self) -> Result<O, Error> {
        let mut options = O::try_default()?;
        for (option, value) in &self.arguments {
            (options.give_option(option.flag, value))
                .map_err(|error| error.in_option(self.flag, option.flag))?;
        }
        Ok(options)
    }

    /// The values as option text that MLIR's parser reads unchanged.
    #[doc(hidden)]
    pub fn text(&self) -> Result<String, Error> {
        let assignments = self.arguments.iter().map(|(option, value)| match &value.items[..] {
            // The search for a spelling would cost more than MLIR's parsing does.
            [word] if !word.is_empty() && word.chars().all(is_plain) => {
                Ok(format!("{}={word}", option.flag))
            }
            _ => mlir_text::assignment(self.flag, option, value),
        });
        Ok(assignments.collect::<Result<Vec<_>, _>>()?.join(" "))
    }

    fn with(mut self, option: &'static str, shape: Shape, value: Value) -> Self {
        self.arguments.push((OptionDescriptor::new(option, shape, Scalar::String), value));
        self
    }
}

fn is_plain(c: char) -> bool {
    c.is_ascii_alphanumeric() || "+-._".contains(c)
}
