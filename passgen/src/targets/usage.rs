//! What the site asks each target to show: a call of one pass, which sets one sample option.

use passgen_runtime::Settings;

use super::Job;
use crate::check::pipeline::{descriptors, nesting};
use crate::check::{Checked, Item};
use crate::model::{Builtin, Enum, EnumValue, Group, Kind, OptionDef, Pass, Shape, Value};

/// The call to show.
#[derive(Clone, Copy)]
pub struct Usage<'a> {
    pub job: Job<'a>,
    pub group: &'a Group,
    pub pass: &'a Pass,
    pub sample: Option<&'a Sample<'a>>,
}

impl Usage<'_> {
    /// The calls of `method` that lead from the top manager to the manager of the pass.
    pub fn nested(self, method: &str) -> String {
        let anchors = nesting::path(self.job.model, self.pass).into_iter();
        anchors.map(|anchor| format!(".{method}({anchor:?})")).collect::<Vec<_>>().concat()
    }
}

/// One language's statements that add a pass to a `manager`.
pub struct Call {
    pub title: &'static str,
    /// The language's name for the highlighter.
    pub language: &'static str,
    pub code: String,
    /// Markdown that says what the code needs around it.
    pub note: String,
}

/// The option that a call sets, with its value.
pub struct Sample<'a> {
    pub option: &'a OptionDef,
    pub item: Item<'a>,
    /// One, unless the option is a list.
    pub items: Vec<Value>,
}

/// How much a value teaches, best first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Source {
    Example,
    Alternative,
    Default,
    Invented,
}

impl<'a> Sample<'a> {
    /// `None` if `pass` has no option in good standing with a literal in every language.
    pub fn of(model: &'a Checked, pass: &'a Pass) -> Option<Self> {
        let text = pass.examples.iter().find_map(|example| example.options.as_deref());
        let given = text.map(|text| {
            Settings::parse_all(descriptors::pass(model, pass), text, &mut vec![], &mut vec![])
        });
        let current = pass.options.iter().filter(|option| option.history.deprecated.is_none());
        let candidates = current.filter_map(|option| {
            let item = model.item(option);
            let (source, items) = match item {
                _ if option.code_only || option.ty.key.is_some() => return None,
                Item::Custom(_) | Item::Cpp | Item::Builtin(Builtin::Char | Builtin::Pipeline) => {
                    return None;
                }
                _ => (given.as_ref().and_then(|given| from_example(given, option, item)))
                    .or_else(|| from_definition(option, item))?,
            };
            Some((source, Self { option, item, items }))
        });
        candidates.min_by(|a, b| a.0.cmp(&b.0)).map(|(_, sample)| sample)
    }

    pub fn is_list(&self) -> bool {
        self.option.ty.shape == Shape::List
    }

    /// `flag=value`, as in option text.
    pub fn assignment(&self) -> String {
        let (value, scalar) = (passgen_runtime::Value::all(&self.items), self.item.in_text());
        format!("{}={}", self.option.flag, value.to_text(self.option.ty.shape, scalar.runtime()))
    }

    /// The items as `literal` spells each, with commas between.
    pub fn joined(&self, literal: impl Fn(&Value) -> String) -> String {
        self.items.iter().map(literal).collect::<Vec<_>>().join(", ")
    }

    /// What `value` stands for, if the option is an enum.
    pub fn enum_value(&self, value: &Value) -> Option<(&'a Enum, &'a EnumValue)> {
        let (Item::Enum(declared), Value::Text(flag)) = (self.item, value) else { return None };
        let is_meant = |value: &&EnumValue| value.flags().any(|known| known.value == *flag);
        Some((declared, declared.values.iter().find(is_meant)?))
    }
}

fn from_example(given: &Settings, option: &OptionDef, item: Item) -> Option<(Source, Vec<Value>)> {
    let (_, value) = given.iter().find(|(set, _)| set.flag == *option.flag)?;
    let typed = |text| Value::parse(item.in_text().kind(), text);
    let items: Vec<_> = value.to_list().ok()?.into_iter().map(typed).collect::<Option<_>>()?;
    (!items.is_empty()).then_some((Source::Example, items))
}

fn from_definition(option: &OptionDef, item: Item) -> Option<(Source, Vec<Value>)> {
    let constraint = &option.constraint;
    let mut choices: Vec<_> =
        constraint.one_of.iter().map(|allowed| allowed.value.clone()).collect();
    match item {
        Item::Enum(declared) => {
            let current = declared.values.iter().filter(|value| value.history.deprecated.is_none());
            let current = current.map(|value| Value::Text(value.flag.to_string()));
            choices =
                current.filter(|value| choices.is_empty() || choices.contains(value)).collect();
        }
        _ if item.kind() == Some(Kind::Bool) && choices.is_empty() => {
            choices = vec![Value::Bool(true), Value::Bool(false)];
        }
        _ => {}
    }
    let default: Vec<_> =
        option.default.iter().flat_map(|default| default.items()).cloned().collect();
    if let Some(other) = choices.into_iter().find(|choice| !default.contains(choice)) {
        return Some((Source::Alternative, vec![other]));
    }
    if default.iter().any(|item| !item.to_string().is_empty()) {
        return Some((Source::Default, default));
    }
    let invented = match (item.kind(), constraint.min.as_ref().or(constraint.max.as_ref())) {
        _ if !constraint.one_of.is_empty() => return None,
        (_, Some(bound)) => bound.value.clone(),
        // An empty default is dull, but the pass is sure to take it.
        (Some(Kind::Text), _) if !default.is_empty() => {
            return Some((Source::Invented, default));
        }
        (Some(Kind::Text), _) => Value::Text("example".to_owned()),
        (Some(_), _) => Value::Integer(1),
        _ => return None,
    };
    Some((Source::Invented, vec![invented]))
}
