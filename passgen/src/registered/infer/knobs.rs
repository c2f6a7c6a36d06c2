//! Finds the default of each option of a tool's pipeline, and the values that are worth trying.
//!
//! A tool does not print those defaults. But a default is the value that changes nothing when it is
//! given, and a telltale value shows where an option goes, and so what stands there without it.

use crate::check::pipeline::nesting;
use crate::check::pipeline::samples::words_of;
use crate::check::{Checked, Item};
use crate::model::{Entry, Kind, OptionCpp, OptionDef, Shape, Value};
use crate::programs::Tool;
use crate::registered::dump::{self, Dump, Pass, unwrapped};

/// An option may count only while another is on, or off, or given. So each is tried with the others in
/// these settings, which give a value for a knob and its position.
const SETTINGS: [fn(usize, &Knob) -> Option<String>; 5] = [
    |_, _| None,
    |_, knob| knob.switch(true),
    |_, knob| knob.switch(false),
    |at, knob| knob.switch(at % 2 == 0),
    |_, knob| knob.telltale.clone(),
];

/// For each knob, the position of one of its values.
pub type Choice = Vec<usize>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    Bool,
    Enum,
    Integer,
    Float,
    Text,
    List,
}

pub struct Knob<'a> {
    pub option: &'a OptionDef,
    pub sort: Sort,
    /// Of an item.
    kind: Kind,
    /// The default comes first. One that is not known is the only value.
    pub values: Vec<String>,
    /// A value that no pipeline has of itself.
    telltale: Option<String>,
    pub is_inert: bool,
    /// No text does what leaving it out does.
    is_optional: bool,
}

/// The options of `pipeline` whose type the tool tells.
pub fn find<'a>(
    model: &Checked,
    tool: &Tool,
    pipeline: &'a Entry,
) -> Result<Vec<Knob<'a>>, String> {
    let knobs =
        pipeline.options.iter().enumerate().filter_map(|(at, option)| Knob::new(model, option, at));
    let mut knobs: Vec<_> = knobs.collect();
    let mut texts = Vec::new();
    for (own, knob) in knobs.iter().enumerate() {
        for setting in SETTINGS {
            let others = knobs.iter().enumerate().filter(|(at, _)| *at != own);
            let others = others.filter_map(|(at, it)| Some(it.assignment(&setting(at, it)?)));
            let others = others.collect::<Vec<_>>().join(" ");
            let given =
                knob.values.iter().map(|value| format!("{others} {}", knob.assignment(value)));
            texts.extend(
                [others.clone()].into_iter().chain(given).map(|it| nesting::call(pipeline, &it)),
            );
        }
    }
    let dumps = dump::ask(tool, &texts)?;
    let mut rest = &dumps[..];
    for knob in &mut knobs {
        let row = 1 + knob.values.len();
        let own = rest.split_off(..row * SETTINGS.len()).unwrap_or_default();
        knob.settle(&own.chunks(row).filter(|row| row[0].is_ok()).collect::<Vec<_>>());
    }
    Ok(knobs)
}

impl<'a> Knob<'a> {
    fn new(model: &Checked, option: &'a OptionDef, position: usize) -> Option<Self> {
        let (item, number) = (model.item(option), 7101 + position);
        let words = |all: &str| all.split(' ').map(str::to_owned).collect::<Vec<_>>();
        let (kind, is_list) = (item.kind().unwrap_or(Kind::Text), option.ty.shape == Shape::List);
        let one = match item {
            Item::Enum(declared) => declared.values.first()?.flag.to_string(),
            Item::Builtin(_) if kind == Kind::Text => format!("told{number}x"),
            Item::Builtin(_) if kind == Kind::Float => format!("{number}.5"),
            Item::Builtin(_) if kind == Kind::Bool => true.to_string(),
            Item::Builtin(_) => number.to_string(),
            _ => return None,
        };
        let (sort, mut values, telltale) = match (item, kind) {
            _ if is_list => (Sort::List, words(""), Some(format!("{one},{one}"))),
            (Item::Enum(all), _) => {
                (Sort::Enum, all.values.iter().map(|it| it.flag.to_string()).collect(), None)
            }
            (_, Kind::Bool) => (Sort::Bool, words("false true"), None),
            (_, Kind::Integer) => (Sort::Integer, words("0 1 2 3"), Some(one)),
            (_, Kind::Float) => (Sort::Float, words("0"), Some(one)),
            (_, Kind::Text) => {
                (Sort::Text, [words(""), words_of(&option.help)].concat(), Some(one))
            }
        };
        values.extend(telltale.clone());
        Some(Self { option, sort, kind, values, telltale, is_inert: false, is_optional: false })
    }

    pub fn flag(&self) -> &'a str {
        &self.option.flag
    }

    pub fn assignment(&self, value: &str) -> String {
        if value.contains(' ') {
            format!("{}={{{value}}}", self.flag())
        } else {
            format!("{}={value}", self.flag())
        }
    }

    fn switch(&self, is_on: bool) -> Option<String> {
        (self.sort == Sort::Bool).then(|| is_on.to_string())
    }

    pub fn shows_in(&self, value: &str) -> bool {
        self.telltale.as_ref().is_some_and(|telltale| value.contains(telltale))
    }

    /// The position of the telltale among its values.
    pub fn telltale(&self) -> Option<usize> {
        self.values.iter().position(|value| Some(value) == self.telltale.as_ref())
    }

    /// Puts the default first, given `rows` of dumps: without the option, and then with each value.
    fn settle(&mut self, rows: &[&[Dump]]) {
        let is_as_unset = |at: &usize| rows.iter().all(|row| row[1 + at] == row[0]);
        let (telltale, all) = (self.telltale(), 0..self.values.len());
        self.is_inert = all.clone().all(|at| is_as_unset(&at));
        let seen =
            rows.iter().find_map(|row| self.replaced_by_telltale(&row[0], &row[1 + telltale?]));
        let matching = all.filter(|at| Some(*at) != telltale).find(is_as_unset);
        let default = seen.or(matching.map(|at| self.values[at].clone()));
        self.is_optional = default.is_none() && self.sort == Sort::Text;
        let default = default.or(self.is_optional.then(String::new));
        let Some(default) = default.filter(|_| !self.is_inert) else {
            return self.values.truncate(1);
        };
        // A word that leads to the same passes as any other is not one that the pipeline knows.
        let leads_elsewhere = |at: usize| {
            let places =
                |dump: &Dump| dump.iter().flatten().map(|it| it.flag.clone()).collect::<Vec<_>>();
            telltale.is_some_and(|told| {
                rows.iter().any(|row| places(&row[1 + at]) != places(&row[1 + told]))
            })
        };
        let is_worth_it = |&(at, value): &(usize, &String)| {
            !is_same(value, &default)
                && (self.sort != Sort::Text
                    || value.is_empty()
                    || Some(at) == telltale
                    || leads_elsewhere(at))
        };
        let others =
            self.values.iter().enumerate().filter(is_worth_it).map(|(_, value)| value.clone());
        self.values = [default.clone()].into_iter().chain(others).collect();
    }

    /// What the `unset` dump has where the `told` one has the telltale.
    fn replaced_by_telltale(&self, unset: &Dump, told: &Dump) -> Option<String> {
        let (unset, told, telltale) =
            (unset.as_ref().ok()?, told.as_ref().ok()?, self.telltale.as_ref()?);
        let in_pass = |pass: &Pass| {
            let namesake = unset.iter().find(|other| other.place() == pass.place())?;
            pass.options.iter().find_map(|(option, value)| {
                let (value, other) = (unwrapped(value), unwrapped(namesake.value(option)?));
                let (before, after) =
                    if is_same(value, telltale) { ("", "") } else { value.split_once(telltale)? };
                Some(other.strip_prefix(before)?.strip_suffix(after)?.to_owned())
            })
        };
        told.iter().find_map(in_pass).filter(|default| self.default_of(default).is_some())
    }

    fn default_of(&self, text: &str) -> Option<Value> {
        if self.sort != Sort::List {
            return Value::parse(self.kind, text.to_owned());
        }
        let items = text.split(',').filter(|item| !item.is_empty());
        let items = items.map(|item| {
            Some(self.option.flag.span.holding(Value::parse(self.kind, item.to_owned())?))
        });
        items.collect::<Option<_>>().map(Value::List)
    }

    /// The option as a definition has it. A tool does not tell a string from a list of them, so only
    /// where it goes shows that it `is_list`.
    pub fn declaration(&self, is_list: bool) -> OptionDef {
        let sort = if is_list { Sort::List } else { self.sort };
        let knob = Self { sort, values: Vec::new(), telltale: None, ..*self };
        let default = knob.default_of(&self.values[0]).map(|it| self.option.flag.span.holding(it));
        let mut option = OptionDef { default, cpp: OptionCpp::default(), ..self.option.clone() };
        if is_list {
            option.ty.value.shape = Shape::List;
        } else if self.is_optional {
            (option.ty.value.shape, option.default) = (Shape::Optional, None);
        }
        option
    }
}

/// A tool prints a float in a form of its own.
pub fn is_same(one: &str, other: &str) -> bool {
    let number =
        |text: &str| text.parse::<f64>().ok().filter(|_| one.contains('.') || other.contains('.'));
    one == other || number(one).is_some_and(|own| Some(own) == number(other))
}
