//! Finds the options that passes repeat, to write each once.

use std::collections::HashMap;

use toml_edit::Table;

use super::options::{Enums, option};
use super::syntax::{self, Keys};
use super::taken::Taken;
use crate::model::names;
use crate::model::{Group, Model, OptionDef, Pass};
use crate::source::Text;

/// A set of two options is named after both, if that is no longer than this.
const LONGEST_PAIR: usize = 24;

/// Options that always come together, as the first pass to use them has them.
struct Set<'a> {
    name: String,
    options: Vec<&'a OptionDef>,
}

pub struct Sets<'a> {
    all: Vec<Set<'a>>,
    by_first_option: HashMap<Likeness<'a>, usize>,
}

impl<'a> Sets<'a> {
    pub fn new(group: &'a Group, folder: &Model) -> Self {
        let all: Vec<_> = (group.passes.iter().enumerate())
            .flat_map(|(position, pass)| {
                pass.options.iter().zip(0..).map(move |(option, at)| (option, position, at))
            })
            .collect();
        let mut places: HashMap<_, Vec<(usize, usize)>> = HashMap::new();
        for &(option, pass, at) in &all {
            places.entry(Likeness::of(option)).or_default().push((pass, at));
        }
        let mut runs: Vec<Vec<&OptionDef>> = Vec::new();
        // Where the next option must be, in every pass, to continue the last run.
        let mut continuation = Vec::new();
        for &(option, pass, at) in &all {
            let places = &places[&Likeness::of(option)];
            if places.len() < 2 || places[0] != (pass, at) {
                continue;
            }
            match runs.last_mut() {
                Some(run) if *places == continuation => run.push(option),
                _ => runs.push(vec![option]),
            }
            continuation = places.iter().map(|&(pass, at)| (pass, at + 1)).collect();
        }

        let in_use = folder.option_sets.iter().map(|set| set.name.as_str());
        let mut taken = Taken::new(in_use, &group.name, str::to_owned);
        let sets = runs.into_iter().map(|options| {
            let first = names::value_name(&options[0].flag);
            let name = match options[1..] {
                [] => first,
                [second] if first.len() + second.flag.len() <= LONGEST_PAIR => {
                    format!("{first}And{}", names::value_name(&second.flag))
                }
                _ => format!("{first}AndOthers"),
            };
            Set { name: taken.claim(&name), options }
        });
        let all: Vec<_> = sets.collect();
        let firsts = all.iter().map(|set| Likeness::of(set.options[0]));
        Self { by_first_option: firsts.zip(0..).collect(), all }
    }

    pub fn declarations(&self, enums: &Enums) -> Table {
        syntax::headless(self.all.iter().map(|set| {
            let options = syntax::tables(set.options.iter().map(|shared| option(shared, enums)));
            (set.name.as_str(), syntax::headless([("option", options.into())]).into())
        }))
    }

    /// Each `[[pass.option]]` of `pass`: an option of its own, or the use of a set.
    pub fn options(&self, pass: &'a Pass, enums: &Enums) -> Vec<Keys> {
        let (mut tables, mut rest) = (Vec::new(), &*pass.options);
        while let Some(first) = rest.first() {
            let set = self.by_first_option.get(&Likeness::of(first)).map(|&at| &self.all[at]);
            tables.push(set.map_or_else(|| option(first, enums), |set| set.used_as(rest)));
            rest = &rest[set.map_or(1, |set| set.options.len())..];
        }
        tables
    }
}

impl Set<'_> {
    /// The use of this set by a pass whose `own` options start with the set's.
    fn used_as(&self, own: &[OptionDef]) -> Keys {
        let mut keys = Keys::default();
        keys.text("use", &self.name);
        for (shared, own) in self.options.iter().zip(own) {
            if let Some(default) = own.default.as_ref().filter(|_| own.default != shared.default) {
                keys.set_within("defaults", &own.flag, syntax::value(default));
            }
        }
        keys
    }
}

/// All of a TableGen option but a default that a pass can give where it uses a set.
#[derive(PartialEq, Eq, Hash)]
struct Likeness<'a> {
    texts: [&'a str; 3],
    ty: String,
    cpp: [Option<&'a Text>; 3],
    has_default: bool,
    /// The default, where a C++ expression goes with it and a pass therefore cannot override it.
    fixed_default: Option<String>,
}

impl<'a> Likeness<'a> {
    fn of(option: &'a OptionDef) -> Self {
        let OptionDef { flag, name, help, ty, default, cpp, .. } = option;
        Self {
            texts: [flag, name, help],
            ty: ty.to_string(),
            cpp: [&cpp.ty, &cpp.default, &cpp.flags].map(Option::as_ref),
            has_default: default.is_some(),
            fixed_default: cpp.default.as_ref().and(default.as_deref()).map(ToString::to_string),
        }
    }
}
