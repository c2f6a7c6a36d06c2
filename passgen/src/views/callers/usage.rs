//! What the site asks each language to show: a call of one pass or pipeline.
//!
//! A call holds no value that its definition lacks, because only the author knows which values work
//! together. It sets all options of an example, or else one option to its default. A required option
//! that is then still unset gets a placeholder.

use passgen_runtime::Settings;

use crate::check::pipeline::{descriptors, nesting};
use crate::check::{Checked, Item};
use crate::model::names::snake;
use crate::model::{Builtin, Callee, Entry, Group, OptionDef, Shape, Value};
use crate::targets::Job;

/// The call to show.
#[derive(Clone, Copy)]
pub struct Usage<'a> {
    pub job: Job<'a>,
    pub group: &'a Group,
    pub callee: Callee<'a>,
    pub samples: &'a [Sample<'a>],
}

impl Usage<'_> {
    /// The calls of `method` that lead from the top manager to the manager of the callee.
    pub fn nested(self, method: &str) -> String {
        let anchors = nesting::path(self.job.model, self.callee.entry()).into_iter();
        anchors.map(|anchor| format!(".{method}({anchor:?})")).collect::<Vec<_>>().concat()
    }
}

/// One language's statements that add a pass or pipeline to a `manager`.
pub struct Call {
    pub title: &'static str,
    /// The language's name for the highlighter.
    pub language: &'static str,
    pub code: String,
    /// Markdown that says what the code needs around it.
    pub note: String,
}

/// An option that a call sets.
pub struct Sample<'a> {
    pub option: &'a OptionDef,
    /// `None` for a required option whose value the reader must choose. A list or map has items.
    pub value: Option<Value>,
}

impl Sample<'_> {
    /// What code holds in place of a missing value.
    pub fn placeholder(&self) -> String {
        format!("YOUR_{}", snake(&self.option.flag).to_ascii_uppercase())
    }
}

/// The options that the calls of one entry set.
pub struct Samples<'a> {
    pub all: Vec<Sample<'a>>,
    /// The same options, as option text.
    pub text: String,
    pub is_from_example: bool,
}

impl<'a> Samples<'a> {
    pub fn of(model: &Checked, entry: &'a Entry) -> Self {
        let mut texts = entry.examples.iter().filter_map(|example| example.options.as_deref());
        let mut samples = (texts.find_map(|text| Self::of_example(model, entry, text)))
            .unwrap_or_else(|| Self::of_default(model, entry));
        for option in entry.options.iter().filter(|option| option.required) {
            if samples.all.iter().all(|sample| sample.option.flag != option.flag) {
                samples.all.push(Sample { option, value: None });
                if !option.code_only {
                    samples.text.extend([" ", &option.flag, "=<", &option.flag, ">"]);
                }
            }
        }
        samples
    }

    /// `None` unless `text` sets options, all to values that every language has a literal for.
    fn of_example(model: &Checked, entry: &'a Entry, text: &str) -> Option<Self> {
        let given = Settings::parse(descriptors::pass(model, entry), text, &mut Vec::new()).ok()?;
        let set =
            entry.options.iter().filter_map(|option| Some((option, given.get(&option.flag)?)));
        let all = set.map(|(option, value)| {
            Some(Sample { option, value: Some(typed(model, option, &value.items)?) })
        });
        let all: Vec<_> = all.collect::<Option<_>>()?;
        (!all.is_empty()).then(|| Self { all, text: text.trim().to_owned(), is_from_example: true })
    }

    /// The first option with a plain default. It changes nothing, but shows how an option is set.
    fn of_default(model: &Checked, entry: &'a Entry) -> Self {
        let is_plain = |option: &&OptionDef| {
            let items = option.default.as_ref().map(|default| default.items()).unwrap_or_default();
            items.iter().any(|item| !item.to_string().is_empty())
                && matches!(model.item(option), Item::Builtin(_) | Item::Enum(_))
                && !matches!(model.item(option), Item::Builtin(Builtin::Pipeline))
                && option.history.deprecated.is_none()
                && !option.code_only
        };
        let option = entry.options.iter().find(is_plain);
        let text = option
            .and_then(|option| Some(format!("{}={}", option.flag, model.default_text(option)?)));
        let sample =
            option.map(|option| Sample { option, value: option.default.as_deref().cloned() });
        Self { all: Vec::from_iter(sample), text: text.unwrap_or_default(), is_from_example: false }
    }
}

/// The value of `option` that has these `items`. An empty one or an infinite float has no literal.
fn typed(model: &Checked, option: &OptionDef, items: &[String]) -> Option<Value> {
    let parse = |item: Item, text: &String| {
        Some(option.flag.span.holding(Value::parse(item.in_text().kind(), text.clone())?))
    };
    let (item, first) = (model.item(option), items.first()?);
    Some(match model.shape(option) {
        Shape::Map(key) => {
            let entries = items.as_chunks().0.iter();
            let entries = entries.map(|[name, text]| parse(key, name).zip(parse(item, text)));
            Value::Map(entries.collect::<Option<_>>()?)
        }
        Shape::List => {
            Value::List(items.iter().map(|text| parse(item, text)).collect::<Option<_>>()?)
        }
        Shape::One | Shape::Optional => parse(item, first)?.value,
    })
}
