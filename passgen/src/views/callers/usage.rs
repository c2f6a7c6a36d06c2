//! What the site asks each language to show: a call of one pass or pipeline.
//!
//! A call holds no value that its definition lacks, because only the author knows which values work
//! together. It sets all options of an example, or else one option to its default. An option that
//! cannot then be left as it is gets a placeholder.

use passgen_runtime::Settings;

use super::Language;
use crate::check::pipeline::{check_rules, descriptors, nesting};
use crate::check::{Checked, Item};
use crate::model::names::snake;
use crate::model::{Builtin, Callee, Entry, Group, OptionDef, Shape, Value};
use crate::targets::Job;
use crate::upstream::passes;

/// The call to show.
#[derive(Clone, Copy)]
pub struct Usage<'a> {
    pub job: Job<'a>,
    pub group: &'a Group,
    pub callee: Callee<'a>,
    pub samples: &'a [Sample<'a>],
}

impl Usage<'_> {
    /// What sets each of the samples in `language`.
    pub fn settings(self, language: &dyn Language) -> Vec<String> {
        self.samples.iter().filter_map(|sample| language.setting(self, sample)).collect()
    }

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
    /// `None` where the reader must choose the value. A list or map has items.
    pub value: Option<Value>,
}

impl<'a> Sample<'a> {
    /// `option` at its default, if that is a plain value that every language has a literal for.
    pub fn of_default(model: &Checked, option: &'a OptionDef) -> Self {
        let items = option.default.as_ref().map(|default| default.items()).unwrap_or_default();
        let is_plain = items.iter().any(|item| !item.to_string().is_empty())
            && matches!(model.item(option), Item::Builtin(_) | Item::Enum(_))
            && !matches!(model.item(option), Item::Builtin(Builtin::Pipeline))
            && model.shown_default(option) == model.default_text(option);
        Self { option, value: option.default.as_deref().filter(|_| is_plain).cloned() }
    }

    /// `option` with one `item`, which a map cannot have.
    pub fn of_item(model: &Checked, option: &'a OptionDef, item: &str) -> Option<Self> {
        let value =
            typed(model, option, &[item.to_owned()]).filter(|_| option.ty.shape.key().is_none());
        Some(Self { option, value: Some(value?) })
    }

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
    pub source: Source,
}

/// Where the values of a call come from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Example,
    /// What passgen knows of one of MLIR's passes that fails with its defaults.
    Need,
    Default,
}

impl<'a> Samples<'a> {
    pub fn of(model: &Checked, entry: &'a Entry) -> Self {
        let mut texts = entry.examples.iter().filter_map(|example| example.options.as_deref());
        let mut samples = (texts
            .find_map(|text| Self::of_text(model, entry, text, Source::Example)))
        .or_else(|| Self::of_text(model, entry, &needed(model, entry)?, Source::Need))
        .unwrap_or_else(|| Self::of_default(model, entry));
        let breaks_a_rule =
            samples.source == Source::Default && defaults_break_a_rule(model, entry);
        if breaks_a_rule {
            samples = Self { all: Vec::new(), text: String::new(), ..samples };
        }
        let is_ruled = |flag| entry.rules.iter().any(|rule| rule.test.condition.reads(flag));
        for option in
            entry.options.iter().filter(|it| it.required || (breaks_a_rule && is_ruled(&it.flag)))
        {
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
    fn of_text(model: &Checked, entry: &'a Entry, text: &str, source: Source) -> Option<Self> {
        let given = Settings::parse(descriptors::pass(model, entry), text, &mut Vec::new()).ok()?;
        let set =
            entry.options.iter().filter_map(|option| Some((option, given.get(&option.flag)?)));
        let all = set.map(|(option, value)| {
            Some(Sample { option, value: Some(typed(model, option, &value.items)?) })
        });
        let all: Vec<_> = all.collect::<Option<_>>()?;
        (!all.is_empty()).then(|| Self { all, text: text.trim().to_owned(), source })
    }

    /// The first option with a plain default. It changes nothing, but shows how an option is set.
    fn of_default(model: &Checked, entry: &'a Entry) -> Self {
        let usable =
            entry.options.iter().filter(|it| it.history.deprecated.is_none() && !it.code_only);
        let sample = usable.map(|it| Sample::of_default(model, it)).find(|it| it.value.is_some());
        let text = sample.as_ref().and_then(|Sample { option, .. }| {
            Some(format!("{}={}", option.flag, model.default_text(option)?))
        });
        Self {
            all: Vec::from_iter(sample),
            text: text.unwrap_or_default(),
            source: Source::Default,
        }
    }
}

/// The option text without which `entry` always fails, if it is such a pass of MLIR's.
fn needed(model: &Checked, entry: &Entry) -> Option<String> {
    let is_mlirs = entry.is_from_tool || model.find(&entry.flag)?.original().is_some();
    entry.options.iter().filter(|_| is_mlirs).find_map(|option| {
        Some(format!("{}={}", option.flag, passes::needed_value(&entry.flag, &option.flag)?))
    })
}

fn defaults_break_a_rule(model: &Checked, entry: &Entry) -> bool {
    model.find(&entry.flag).filter(|_| !entry.rules.is_empty()).is_some_and(|found| {
        let none = Settings::parse_all(
            descriptors::pass(model, entry),
            "",
            &mut Vec::new(),
            &mut Vec::new(),
        );
        check_rules(model, found, &none).is_err()
    })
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
