//! This module reads and prints option text, such as `chipset=gfx942
//! allowed-dialects={func,arith}`.

use std::ops::Range;
use std::{fmt, iter};

use super::quoting::{self, is_space};
use crate::{Error, OptionDescriptor, OptionList, PassDescriptor, Scalar, Shape, Value, Warning};

/// The values given to some of the options of `Owner`, which is anything that has a list of them.
#[derive(Clone, Debug)]
pub struct Settings<Owner = &'static PassDescriptor> {
    owner: Owner,
    /// A slot for each of the owner's options, in declared order.
    values: Vec<Option<Value>>,
    /// Whether the settings only stand for their owner in a registry, so that none is required yet.
    pub(crate) is_prototype: bool,
}

impl Settings {
    /// The pass whose options these are.
    #[must_use]
    pub fn pass(&self) -> &'static PassDescriptor {
        self.owner
    }
}

impl<Owner: Copy + Into<OptionList>> Settings<Owner> {
    /// Takes a value for each option that has text.
    pub(crate) fn from_values(owner: Owner, values: Vec<Value>) -> Self {
        let list: OptionList = owner.into();
        let mut values = values.into_iter();
        let slot = |option: &OptionDescriptor| {
            let mut value = (!option.code_only).then(|| values.next())??;
            option.key.inspect(|key| value.order_by(*key));
            // A `char` with no default starts as the zero character, which stands for none.
            let is_blank = matches!(option.scalar, Scalar::Char)
                && option.shape == Shape::One
                && option.default.is_none()
                && value.items == ["\0"];
            (!is_blank).then_some(value)
        };
        Self { owner, values: list.options.iter().map(slot).collect(), is_prototype: false }
    }

    /// The value that the option `flag` was given.
    #[must_use]
    pub fn get(&self, flag: &str) -> Option<&Value> {
        self.iter().find(|(option, _)| option.flag == flag).map(|(_, value)| value)
    }

    pub(crate) fn retain(&mut self, keep: impl Fn(&OptionDescriptor, &Value) -> bool) {
        for (option, slot) in self.list().options.iter().zip(&mut self.values) {
            slot.take_if(|value| !keep(option, value));
        }
    }

    /// The required options that have no value.
    pub fn missing(&self) -> impl Iterator<Item = &'static OptionDescriptor> {
        let pairs = self.list().options.iter().zip(&self.values);
        pairs.filter_map(|(option, value)| {
            let is_cleared =
                |value: &Value| option.shape == Shape::Optional && value.items.is_empty();
            (option.required && value.as_ref().is_none_or(is_cleared)).then_some(option)
        })
    }

    /// Each pipeline in an option of the type `pipeline`, with that option's flag.
    pub fn pipelines(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let options = self.iter().filter(|(option, _)| matches!(option.scalar, Scalar::Pipeline));
        options.flat_map(|(option, value)| {
            let keys = usize::from(option.key.is_some());
            value.items.iter().skip(keys).step_by(1 + keys).map(|text| (option.flag, text.as_str()))
        })
    }

    /// Reads option text for `owner`, and stops at the first mistake.
    ///
    /// # Errors
    ///
    /// If the text is malformed, or a value is not allowed.
    pub fn parse(owner: Owner, text: &str, warnings: &mut Vec<Warning>) -> Result<Self, Error> {
        let mut errors = Vec::new();
        let settings = Self::parse_all(owner, text, &mut errors, warnings);
        errors.into_iter().next().map_or(Ok(settings), Err)
    }

    /// Reads option text for `owner`, and goes on past each bad option.
    pub fn parse_all(
        owner: Owner,
        text: &str,
        errors: &mut Vec<Error>,
        warnings: &mut Vec<Warning>,
    ) -> Self {
        let list: OptionList = owner.into();
        let mut settings =
            Self { owner, values: vec![None; list.options.len()], is_prototype: false };
        for assignment in Assignment::all(list.owner, text) {
            errors.extend(assignment.and_then(|given| settings.apply(&given, warnings)).err());
        }
        settings
    }

    fn list(&self) -> OptionList {
        self.owner.into()
    }

    /// The options that were given a value, in declared order.
    pub fn iter(&self) -> impl Iterator<Item = (&'static OptionDescriptor, &Value)> {
        let pairs = self.list().options.iter().zip(&self.values);
        pairs.filter_map(|(option, value)| Some((option, value.as_ref()?)))
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        self.iter().try_for_each(|(option, value)| {
            option.check(value).map_err(|error| error.in_option(self.list().owner, option.flag))
        })
    }

    fn apply(&mut self, assignment: &Assignment, warnings: &mut Vec<Warning>) -> Result<(), Error> {
        let Assignment { flag, value, span } = assignment;
        let flag_span = span.start..span.start + flag.len();
        let value_span =
            if value.is_empty() { span.clone() } else { span.end - value.len()..span.end };

        let index = self.list().index_of(flag).map_err(|error| error.at(flag_span.clone()))?;
        let option = &self.list().options[index];
        let renamed = option.history.warning("option", option.flag, flag);
        warnings.extend(renamed.map(|warning| warning.at(flag_span)));

        let at_value =
            |error: Error| error.in_option(self.list().owner, option.flag).at(value_span.clone());
        let mut value_warnings = Vec::from_iter(self.swallowed_option(value));
        let items = assignment.items_of(option).map_err(at_value)?;
        let scalars = [option.key.unwrap_or(option.scalar), option.scalar].into_iter().cycle();
        let items = items
            .iter()
            .zip(scalars)
            .map(|(item, scalar)| scalar.normalize(item, &mut value_warnings));
        let items = items.collect::<Result<_, _>>();
        warnings.extend(value_warnings.into_iter().map(at_value));
        let value = Value { items: items.map_err(at_value)? };
        option.check(&value).map_err(at_value)?;

        match &mut self.values[index] {
            Some(list) if option.shape == Shape::List => list.items.extend(value.items),
            slot => *slot = Some(value),
        }
        if let (Some(map), Some(key)) = (&mut self.values[index], option.key) {
            map.order_by(key);
        }
        Ok(())
    }

    /// Notices `a=x,b=y`, where the comma makes `b=y` part of the value of `a`.
    fn swallowed_option(&self, value: &str) -> Option<Warning> {
        if value.starts_with(['"', '\'', '{']) {
            return None;
        }
        let mut flags = value.split(',').skip(1).filter_map(|part| Some(part.split_once('=')?.0));
        let flag =
            flags.find(|flag| self.list().options.iter().any(|option| option.flag == *flag))?;
        Some(
            Warning::new(format!("`{flag}=` is part of this value, so `{flag}` is not set"))
                .with_help("separate options with spaces, not commas"),
        )
    }
}

impl<Owner: Copy + Into<OptionList>> fmt::Display for Settings<Owner> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let assignments = self.iter().filter_map(|(option, value)| option.assignment(value));
        f.write_str(&assignments.collect::<Vec<_>>().join(" "))
    }
}

impl OptionDescriptor {
    /// `flag=value`, or nothing for an absent option that is absent by default.
    #[doc(hidden)]
    #[must_use]
    pub fn assignment(&self, value: &Value) -> Option<String> {
        let has_default = self.default.is_some() || self.has_computed_default;
        let unsaid = self.shape == Shape::Optional && value.items.is_empty() && !has_default;
        (!unsaid).then(|| format!("{}={}", self.flag, self.text_of(value)))
    }

    /// What follows the `=` in option text.
    #[doc(hidden)]
    #[must_use]
    pub fn text_of(&self, value: &Value) -> String {
        match self.key {
            Some(_) => value.to_map_text(self.scalar),
            None => value.to_text(self.shape, self.scalar),
        }
    }
}

impl Value {
    /// What follows the `=` in option text, for a map whose values are of the type `scalar`.
    #[must_use]
    pub fn to_map_text(&self, scalar: Scalar) -> String {
        let entries = self.entries().iter();
        let entries = entries
            .map(|[key, value]| format!("{}={}", quoting::quote_key(key), scalar.print(value)));
        format!("{{{}}}", entries.collect::<Vec<_>>().join(","))
    }

    /// What follows the `=` in option text.
    #[must_use]
    pub fn to_text(&self, shape: Shape, scalar: Scalar) -> String {
        let items = self.items.iter().map(|item| scalar.print(item));
        let joined = items.collect::<Vec<_>>().join(",");
        if shape == Shape::List { format!("{{{joined}}}") } else { joined }
    }
}

/// One `flag` or `flag=value`, as written.
#[allow(missing_docs)]
pub struct Assignment<'a> {
    pub flag: &'a str,
    pub value: &'a str,
    pub span: Range<usize>,
}

impl<'a> Assignment<'a> {
    /// The assignments in `text`, up to the first that is malformed. Errors name the flag `owner`.
    pub fn all(owner: &'a str, text: &'a str) -> impl Iterator<Item = Result<Self, Error>> {
        let mut position = 0;
        iter::from_fn(move || {
            let start = position + text[position..].find(|c| !is_space(c))?;
            let read = Self::read(owner, text, start);
            position = read.as_ref().map_or(text.len(), |assignment| assignment.span.end);
            Some(read)
        })
    }

    fn read(owner: &str, text: &'a str, start: usize) -> Result<Self, Error> {
        let rest = &text[start..];
        let (flag, rest) =
            rest.split_at(rest.find(|c| c == '=' || is_space(c)).unwrap_or(rest.len()));
        let Some(rest) = rest.strip_prefix('=') else {
            return Ok(Self { flag, value: "", span: start..start + flag.len() });
        };
        let value_start = text.len() - rest.len();
        let length = quoting::value_length(rest)
            .map_err(|error| error.in_option(owner, flag).shifted(value_start))?;
        Ok(Self { flag, value: &rest[..length], span: start..value_start + length })
    }

    /// The items of the value, without their quotes.
    ///
    /// # Errors
    ///
    /// If `option` is a map, and the value is none.
    pub fn items_of(&self, option: &OptionDescriptor) -> Result<Vec<String>, Error> {
        match option.key {
            Some(_) => quoting::map_items(self.value),
            None => Ok(self.items(option.shape)),
        }
    }

    pub(super) fn items(&self, shape: Shape) -> Vec<String> {
        let is_cleared = self.span.len() == self.flag.len() + "=".len();
        match shape {
            Shape::List => quoting::list_items(self.value),
            Shape::Optional if is_cleared => Vec::new(),
            Shape::Optional | Shape::One => vec![quoting::unwrap(self.value)],
        }
    }
}
