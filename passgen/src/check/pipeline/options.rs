//! The options of one pass in a pipeline: their normal form, and what MLIR would make of them.

use std::collections::{HashMap, HashSet};

use passgen_runtime::pipeline_text::Assignment;
use passgen_runtime::{
    Error, OptionDescriptor, PassDescriptor, Settings, Shape, Value, Warning, mlir_text,
};

use super::{descriptors, nesting};
use crate::check::{Checked, Found};
use crate::model::{Implementation, OptionDef};
use crate::upstream::passes;

/// What is worked out once for each pass that a pipeline names.
pub struct Signature<'a> {
    pub found: Found<'a>,
    pub descriptor: &'static PassDescriptor,
    /// By flag, the value that means the same as leaving the option out.
    defaults: HashMap<&'static str, Value>,
    /// Whether the pass may be of a release of MLIR that reads quotes otherwise than 22 does.
    is_of_any_release: bool,
}

impl<'a> Signature<'a> {
    pub fn new(model: &Checked, found: Found<'a>) -> Self {
        let descriptor = descriptors::pass(model, found.entry());
        let options = descriptor.options.iter();
        let text: Vec<_> = options
            .filter(|option| !passes::asks_if_given(descriptor.flag, option.flag))
            .filter_map(|option| Some(format!("{}={}", option.flag, option.default?)))
            .collect();
        let defaults = Settings::parse_all(descriptor, &text.join(" "), &mut vec![], &mut vec![]);
        let defaults = defaults.iter().map(|(option, value)| (option.flag, value.clone()));
        Self {
            found,
            descriptor,
            defaults: defaults.collect(),
            is_of_any_release: model.has_other_mlir(),
        }
    }

    /// The normal form of the step whose option `text` gave `given`. Adds a warning wherever
    /// `mlir-opt` would take `text` or that form to mean something else.
    pub fn normal_form(
        &self,
        text: &str,
        given: &Settings,
        shows_defaults: bool,
        warnings: &mut Vec<Warning>,
    ) -> String {
        let mut misread = Vec::from_iter(mlir_text::unbalanced(text));
        if misread.is_empty() && self.is_parsed_by_mlir() {
            misread = mlir_text::misread(self.descriptor, text);
        }
        let respelled = self
            .respell(given, shows_defaults, if misread.is_empty() { text } else { "" })
            .map(|options| nesting::call(self.found.entry(), &options));
        if misread.is_empty() {
            warnings.extend(self.traps(given).map(|warning| warning.at(0..text.len())));
            // A value with an unpaired quote may work only where it stands.
            return respelled.unwrap_or_else(|| nesting::call(self.found.entry(), text));
        }
        let help = respelled.as_ref().map_or_else(
            || "no spelling is known that carries these values through MLIR's parser".to_owned(),
            |step| format!("write `{step}`"),
        );
        warnings.extend(misread.into_iter().map(|warning| warning.with_help(&help)));
        respelled.unwrap_or_else(|| nesting::call(self.found.entry(), &given.to_string()))
    }

    /// The error for an option that `text` gives twice, if it is not known whether the second value
    /// joins the first or replaces it.
    pub fn unsure_repeat(&self, text: &str) -> Option<Error> {
        let may_be_a_list =
            |flag| self.found.entry().option(flag).is_some_and(OptionDef::may_be_a_list);
        let mut seen = HashSet::new();
        let mut given = Assignment::all("", text).flatten();
        let repeat = given.find(|given| may_be_a_list(given.flag) && !seen.insert(given.flag))?;
        let error = Error::new(format!("option `{}` is given twice", repeat.flag));
        Some(error.at(repeat.span).with_help("give it once, with commas if it is a list"))
    }

    /// The value of each option, in their order: what is `given`, or else its default.
    pub fn values(&self, given: &Settings) -> Vec<Option<Value>> {
        let given: HashMap<_, _> =
            given.iter().map(|(option, value)| (option.flag, value)).collect();
        let flags = self.descriptor.options.iter().map(|option| option.flag);
        flags.map(|flag| given.get(flag).copied().or(self.defaults.get(flag)).cloned()).collect()
    }

    /// The first option with a value in `given` that MLIR's parser cannot carry.
    pub fn first_lost(&self, given: &Settings) -> Option<(&'static OptionDescriptor, String)> {
        let mut said = given.iter().filter(|(option, value)| option.assignment(value).is_some());
        let (option, value) = said.find(|(option, value)| self.spell(option, value).is_none())?;
        Some((option, option.text_of(value)))
    }

    /// A pass written in Rust reads its options with passgen's parser, in `mlir-opt` too.
    fn is_parsed_by_mlir(&self) -> bool {
        self.found.entry().implementation != Implementation::Rust
    }

    /// The options in declared order, each in its plainest spelling that works. Where that depends on
    /// the release, it is the spelling in `text`.
    pub fn respell(&self, given: &Settings, shows_defaults: bool, text: &str) -> Option<String> {
        let given: HashMap<_, _> =
            given.iter().map(|(option, value)| (option.flag, value)).collect();
        let mut assignments = Vec::new();
        for option in self.descriptor.options {
            let default = self.defaults.get(option.flag);
            // A value that equals the default stays, because a pass may ask whether it was given.
            match given.get(option.flag).copied() {
                // Leave out a cleared optional that is absent by default anyway.
                Some(value) if option.assignment(value).is_none() => {}
                Some(value) if let Some(written) = self.as_written(option, value, text) => {
                    assignments.push(written);
                }
                Some(value) => assignments.push(self.spell(option, value)?),
                None => {
                    let shown = default.filter(|value| shows_defaults && !value.items.is_empty());
                    assignments.extend(shown.and_then(|value| self.spell(option, value)));
                }
            }
        }
        Some(assignments.join(" "))
    }

    /// The assignments to `option` in `text`, if another spelling of its `value` may be read otherwise.
    fn as_written(&self, option: &OptionDescriptor, value: &Value, text: &str) -> Option<String> {
        let is_word = |item: &String| {
            !item.is_empty() && item.chars().all(|c| c.is_alphanumeric() || "-_.+".contains(c))
        };
        let is_plain = !value.items.is_empty() && value.items.iter().all(is_word);
        if !self.is_of_any_release || is_plain {
            return None;
        }
        let all = Assignment::all("", text).flatten().filter(|given| given.flag == option.flag);
        let written: Vec<_> = all.map(|given| &text[given.span]).collect();
        (!written.is_empty()).then(|| written.join(" "))
    }

    fn spell(&self, option: &OptionDescriptor, value: &Value) -> Option<String> {
        if self.is_parsed_by_mlir() {
            mlir_text::pipeline_assignment(option, value)
        } else {
            option.assignment(value).filter(|text| mlir_text::unbalanced(text).is_none())
        }
    }

    /// Warns of values that MLIR parses as passgen does, but later changes.
    fn traps(&self, given: &Settings) -> impl Iterator<Item = Warning> {
        let (pass, given) =
            (self.descriptor.flag, given.iter().filter(|_| self.is_parsed_by_mlir()));
        given.filter_map(move |(option, value)| {
            let is_empty_list = option.shape == Shape::List && value.items.is_empty();
            if is_empty_list && self.defaults.get(option.flag) == Some(value) {
                let message = format!(
                    "option `{}` of `{pass}`: this adds no item, and only makes MLIR count the list as given",
                    option.flag
                );
                return Some(Warning::new(message).with_help("leave the option out"));
            }
            mlir_text::misprinted(pass, option, value)
        })
    }
}
