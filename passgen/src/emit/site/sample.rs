//! Chooses the option that the calls of a pass set, and its value.

use passgen_runtime::Settings;

use crate::check::{Checked, Item};
use crate::model::{Builtin, Pass, PassOption, Shape, Value};
use crate::pipeline::descriptors;

pub struct Sample<'a> {
    pub option: &'a PassOption,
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
                Item::Custom(_) | Item::Cpp => return None,
                _ => (given.as_ref().and_then(|given| from_example(given, option, item)))
                    .or_else(|| from_definition(option, item))?,
            };
            Some((source, Self { option, items }))
        });
        candidates.min_by(|a, b| a.0.cmp(&b.0)).map(|(_, sample)| sample)
    }

    pub fn is_list(&self) -> bool {
        self.option.ty.shape == Shape::List
    }

    /// `flag=value`, as in option text.
    pub fn assignment(&self, model: &Checked) -> String {
        let scalar = match model.item(self.option) {
            Item::Builtin(builtin) => builtin,
            _ => Builtin::String,
        };
        let value = passgen_runtime::Value::all(&self.items);
        format!("{}={}", self.option.flag, value.to_text(self.option.ty.shape, scalar.runtime()))
    }
}

fn from_example(given: &Settings, option: &PassOption, item: Item) -> Option<(Source, Vec<Value>)> {
    let (_, value) = given.iter().find(|(it, _)| it.flag == *option.flag)?;
    let typed = |text: String| match item {
        Item::Builtin(Builtin::Bool) => text.parse().ok().map(Value::Bool),
        Item::Builtin(Builtin::F64) => {
            text.parse().ok().filter(|it: &f64| it.is_finite()).map(Value::Float)
        }
        Item::Builtin(Builtin::String) | Item::Enum(_) => Some(Value::Text(text)),
        _ => text.parse().ok().map(Value::Integer),
    };
    let items: Vec<_> = value.to_list().ok()?.into_iter().map(typed).collect::<Option<_>>()?;
    (!items.is_empty()).then_some((Source::Example, items))
}

fn from_definition(option: &PassOption, item: Item) -> Option<(Source, Vec<Value>)> {
    let constraint = &option.constraint;
    let mut choices: Vec<_> = constraint.one_of.iter().map(|it| it.value.clone()).collect();
    match item {
        Item::Enum(declared) => {
            let current = declared.values.iter().filter(|it| it.history.deprecated.is_none());
            let current = current.map(|it| Value::Text(it.flag.to_string()));
            choices = current.filter(|it| choices.is_empty() || choices.contains(it)).collect();
        }
        Item::Builtin(Builtin::Bool) if choices.is_empty() => {
            choices = vec![Value::Bool(true), Value::Bool(false)];
        }
        _ => {}
    }
    let default: Vec<_> = option.default.iter().flat_map(|it| it.items()).cloned().collect();
    if let Some(other) = choices.into_iter().find(|it| !default.contains(it)) {
        return Some((Source::Alternative, vec![other]));
    }
    if default.iter().any(|it| !it.to_string().is_empty()) {
        return Some((Source::Default, default));
    }
    let invented = match (item, constraint.min.as_ref().or(constraint.max.as_ref())) {
        _ if !constraint.one_of.is_empty() => return None,
        (_, Some(bound)) => bound.value.clone(),
        // An empty default is dull, but the pass is sure to take it.
        (Item::Builtin(Builtin::String), _) if !default.is_empty() => {
            return Some((Source::Invented, default));
        }
        (Item::Builtin(Builtin::String), _) => Value::Text("example".to_owned()),
        (Item::Builtin(_), _) => Value::Integer(1),
        _ => return None,
    };
    Some((Source::Invented, vec![invented]))
}
