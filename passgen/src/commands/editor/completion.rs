//! Lists what can be written at a place in `steps`.

use std::collections::BTreeSet;
use std::ops::Range;

use super::view::{Steps, View};
use super::{Place, Point};
use crate::check::pipeline::declared::mentions::{Mention, Role, Within};
use crate::check::pipeline::{ANY, nesting, placement};
use crate::check::{Checked, Found, Item, Origin};
use crate::model::{Entry, History, OptionDef};

pub struct Completions {
    /// The start of a word, which a choice replaces.
    pub place: Place,
    pub choices: Vec<Choice>,
}

pub struct Choice {
    pub text: String,
    pub kind: Kind,
    /// A summary, or the type and the help of an option.
    pub detail: String,
    pub is_deprecated: bool,
}

#[derive(Clone, Copy)]
pub enum Kind {
    Pass,
    Operation,
    Option,
    Value,
    /// An option of the pipeline itself.
    Own,
}

pub fn at(view: &View, point: Point) -> Option<Completions> {
    let (steps, cursor) = view.steps_at(point)?;
    // What follows the cursor is often still missing, so only what precedes it counts. A letter is
    // added so that there is a word, whose role then tells what is wanted.
    let typed = format!("{}x", &steps.text[..cursor]);
    let mut earlier = view.mentions(steps, &typed);
    let Mention { bytes, role } = earlier.pop().filter(|last| last.bytes.end == typed.len())?;

    let (model, word) = (&view.model, |bytes: &Range<usize>| &typed[bytes.clone()]);
    let own_options = view.owner(steps).map_or(&[][..], |owner| &owner.options);
    let own = |sign| own_options.iter().map(move |own| option(model, Kind::Own, sign, own));
    let choices = match &role {
        Role::Callee(within) => {
            callees(model, steps, within).chain(operations(model, within)).collect()
        }
        Role::Operation(within) => operations(model, within).collect(),
        Role::Option { callee } => {
            let is_beside =
                |it: &&Mention| matches!(&it.role, Role::Option { callee: of } if of == callee);
            let given: Vec<_> =
                earlier.iter().filter(is_beside).map(|it| word(&it.bytes)).collect();
            let options = view.callee(steps, callee)?.options.iter();
            let open = options.filter(|it| !given.contains(&it.flag.as_str()));
            open.map(|it| option(model, Kind::Option, "", it)).collect()
        }
        Role::Value { callee, option } => {
            let taker = view.callee(steps, callee)?.option(word(option))?;
            values(model, taker).into_iter().chain(own("$")).collect()
        }
        Role::Own => own("").collect(),
        Role::Comparand { option } => values(model, view.owner(steps)?.option(word(option))?)
            .into_iter()
            .chain(own(""))
            .collect(),
    };
    let place = Place::of(&view.sources, steps.text.span(bytes.start..cursor))?;
    Some(Completions { place, choices })
}

fn places(within: &Within) -> impl Iterator<Item = placement::Place<'_>> {
    within.anchors.iter().map(|anchor| placement::Place { anchor, parent: &within.parent })
}

/// The passes and pipelines that can run on every operation of the nest.
fn callees(model: &Checked, steps: &Steps, within: &Within) -> impl Iterator<Item = Choice> {
    let is_usable = |found: &Found| {
        model.is_available(*found) && (found.origin == Origin::Own || !found.callee.is_private())
    };
    let fits = |entry: &&Entry| {
        entry.flag.value != steps.owner && places(within).all(|place| place.admits(model, entry))
    };
    let all = model.flags().filter_map(|flag| model.find(flag)).filter(is_usable).map(Found::entry);
    all.filter(fits).map(|entry| choice(Kind::Pass, &entry.flag, &entry.summary, &entry.history))
}

/// The operations that a nest here can match.
fn operations(model: &Checked, within: &Within) -> impl Iterator<Item = Choice> {
    let names: BTreeSet<_> = nesting::operation_names(model).into_iter().chain([ANY]).collect();
    let fits = |name: &&str| places(within).all(|place| place.check_nest(model, name).is_none());
    names
        .into_iter()
        .filter(fits)
        .map(|name| choice(Kind::Operation, name, "", &History::default()))
}

fn option(model: &Checked, kind: Kind, sign: &str, option: &OptionDef) -> Choice {
    let detail = format!("{}  {}", model.type_name(option), option.help);
    choice(kind, &format!("{sign}{}", option.flag), &detail, &option.history)
}

fn values(model: &Checked, option: &OptionDef) -> Vec<Choice> {
    let plain = |text: &str| choice(Kind::Value, text, "", &History::default());
    let allowed: Vec<_> = option.constraint.one_of.iter().map(ToString::to_string).collect();
    match model.item(option) {
        _ if !allowed.is_empty() => allowed.iter().map(|value| plain(value)).collect(),
        Item::Enum(declared) => declared
            .values
            .iter()
            .map(|it| choice(Kind::Value, &it.flag, &it.help, &it.history))
            .collect(),
        item if item.kind() == Some(crate::model::Kind::Bool) => {
            ["true", "false"].map(plain).into()
        }
        _ => Vec::new(),
    }
}

fn choice(kind: Kind, text: &str, detail: &str, history: &History) -> Choice {
    let detail = detail.lines().next().unwrap_or_default().trim().to_owned();
    Choice { text: text.to_owned(), kind, detail, is_deprecated: history.deprecated.is_some() }
}
