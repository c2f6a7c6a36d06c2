//! How an option's type and values are spelled in Python.

use super::names;
use super::syntax::{constant, string, strings, tuple};
use crate::check::{Checked, Found, Item};
use crate::model::{Builtin, Entry, Kind, OptionDef, Shape, Value};
use crate::targets::writer::joined;
use crate::upstream::passes::{self, InnerPipeline};

#[derive(Clone, Copy)]
pub struct PythonOption<'a> {
    pub option: &'a OptionDef,
    pub item: Item<'a>,
    shape: Shape<Item<'a>>,
    /// The kind of steps that the items are read as, if any. Those of a map are only text.
    steps: Option<InnerPipeline>,
    /// Whether the package has classes for the option's enums. Those of other projects are text.
    has_enums: bool,
}

impl<'a> PythonOption<'a> {
    /// The options of `entry` that text can set.
    pub fn all(model: &'a Checked, entry: &'a Entry) -> impl Iterator<Item = Self> {
        entry.options.iter().filter(|option| !option.code_only).map(move |option| Self {
            steps: passes::inner_pipeline(entry, option)
                .filter(|_| option.ty.shape.key().is_none()),
            ..Self::new(model, option)
        })
    }

    pub fn new(model: &'a Checked, option: &'a OptionDef) -> Self {
        let (item, shape) = (model.item(option), model.shape(option));
        Self { option, item, shape, steps: None, has_enums: true }
    }

    /// The same option, of a pass that is not the project's own.
    pub fn foreign(self) -> Self {
        Self { has_enums: false, ..self }
    }

    /// Whether callers may give `None`: for an optional, and where only the pass knows the default.
    pub fn takes_none(self) -> bool {
        let option = self.option;
        !option.required && (option.ty.shape == Shape::Optional || option.default.is_none())
    }

    /// The annotation of an attribute. `is_hidden` tells a built-in type that an option shadows.
    pub fn annotation(self, is_hidden: impl Fn(&str) -> bool) -> String {
        let annotation = |item| match item {
            Item::Enum(_) if !self.has_enums => "_s.Str".to_owned(),
            Item::Builtin(Builtin::Path) => "_s.Path".to_owned(),
            Item::Builtin(Builtin::Pipeline) | Item::PassManager => "_s.StepLike".to_owned(),
            _ if self.steps.is_some() => "_s.StepLike".to_owned(),
            item => match plain_type(item) {
                name if is_hidden(&name) => format!("_s.{}", crate::model::names::pascal(&name)),
                name => name,
            },
        };
        self.wrapped(annotation, ["_s.List", "_s.Map"])
    }

    /// The whole type, given how to annotate an item and what lists and maps are called.
    pub fn wrapped(
        self,
        annotation: impl Fn(Item<'a>) -> String,
        [list, map]: [&str; 2],
    ) -> String {
        let item = annotation(self.item);
        let whole = match self.shape {
            Shape::Map(key) => format!("{map}[{}, {item}]", annotation(key)),
            Shape::List => format!("{list}[{item}]"),
            Shape::One | Shape::Optional => item,
        };
        if self.takes_none() { whole + " | None" } else { whole }
    }

    /// The expression for the default, which a required option lacks.
    pub fn default(self) -> Option<String> {
        let default = self.option.default.as_deref().map(|value| self.value(value));
        (!self.option.required).then(|| default.unwrap_or_else(|| "None".to_owned()))
    }

    /// The arguments of the support package's `option`, for an option of `owner`.
    pub fn arguments(self, owner: Found) -> Vec<String> {
        let OptionDef { flag, constraint, history, .. } = self.option;
        let mut arguments = vec![string(flag), self.checker(self.item)];
        arguments.extend(match self.shape {
            Shape::Map(key) => Some(format!("\"map\", key={}", self.checker(key))),
            Shape::One => None,
            Shape::Optional => Some(string("optional")),
            Shape::List => Some(string("list")),
        });
        arguments.extend(self.default().map(|default| format!("default={default}")));
        arguments
            .extend(owner.restated_default(self.option).map(|_| "is_restated=True".to_owned()));
        for (name, bound) in [("min", &constraint.min), ("max", &constraint.max)] {
            arguments.extend(bound.as_ref().map(|bound| format!("{name}={}", constant(bound))));
        }
        if !constraint.one_of.is_empty() {
            let allowed = constraint.one_of.iter().map(|value| self.value(value));
            arguments.push(format!("one_of={}", tuple(allowed)));
        }
        if !history.former_flags.is_empty() {
            arguments.push(format!("former_flags={}", strings(&history.former_flags)));
        }
        arguments
            .extend(history.deprecated.iter().map(|note| format!("deprecated={}", string(note))));
        arguments
    }

    /// The expression for a whole value, or for one item.
    pub fn value(self, value: &Value) -> String {
        let literal = |item: Item, value: &Value| match item.enum_value(value) {
            Some((declared, value)) if self.has_enums => {
                format!("{}.{}", names::enumeration(&declared.name), names::member(&value.name))
            }
            _ => constant(value),
        };
        match (value, self.shape.key().copied()) {
            (Value::List(items), None) => {
                format!("[{}]", joined(items.iter().map(|item| literal(self.item, item))))
            }
            (Value::Map(entries), Some(keys)) => {
                let entries = (entries.iter()).map(|(key, item)| {
                    format!("{}: {}", literal(keys, key), literal(self.item, item))
                });
                format!("{{{}}}", joined(entries))
            }
            (Value::List(_), Some(_)) => "{}".to_owned(),
            _ => literal(self.item, value),
        }
    }

    /// The support package's `Type` for `item`.
    fn checker(self, item: Item) -> String {
        let builtin = item.in_text();
        match (item, builtin.kind(), builtin.range()) {
            (Item::Enum(declared), ..) if self.has_enums => names::enumeration(&declared.name),
            (.., Some(range)) => {
                let bits = (range.end() - range.start()).count_ones();
                let sign = if *range.start() == 0 { ", signed=False" } else { "" };
                format!("_s.Integer({bits}{sign})")
            }
            (_, Kind::Float, _) => format!("_s.Real({})", builtin.name().trim_start_matches('f')),
            _ if self.steps == Some(InnerPipeline::Wrapped) => "_s.WRAPPED_PIPELINE".to_owned(),
            _ if self.steps.is_some() && builtin != Builtin::Pipeline => {
                "_s.PIPELINE_TEXT".to_owned()
            }
            // The constant of every other type has the type's name.
            _ => format!("_s.{}", builtin.name().to_ascii_uppercase()),
        }
    }
}

/// The class of the values of `item`.
pub fn plain_type(item: Item) -> String {
    match (item, item.in_text().kind()) {
        (Item::Enum(declared), _) => names::enumeration(&declared.name),
        (_, Kind::Bool) => "bool".to_owned(),
        (_, Kind::Integer) => "int".to_owned(),
        (_, Kind::Float) => "float".to_owned(),
        (_, Kind::Text) => "str".to_owned(),
    }
}
