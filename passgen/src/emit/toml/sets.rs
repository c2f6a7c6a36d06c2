//! Finds the options that passes repeat, to write each once.

use super::syntax::{self, Toml};
use crate::model::{Group, Model, Pass, PassOption};
use crate::names;

/// A set of two options is named after both, if that is no longer than this.
const LONGEST_PAIR: usize = 24;

/// Options that always come together, as the first pass to use them has them.
pub struct Set<'a> {
    pub name: String,
    pub options: Vec<&'a PassOption>,
}

pub struct Sets<'a>(Vec<Set<'a>>);

/// One `[[pass.option]]`.
pub enum Entry<'a> {
    Own(&'a PassOption),
    /// With the pass's own copies of the options.
    Shared(&'a Set<'a>, &'a [PassOption]),
}

impl<'a> Sets<'a> {
    pub fn new(group: &'a Group, folder: &Model) -> Self {
        let all: Vec<_> = (group.passes.iter().enumerate())
            .flat_map(|(pass, it)| it.options.iter().zip(0..).map(move |(it, at)| (it, pass, at)))
            .collect();
        let mut runs: Vec<Vec<&PassOption>> = Vec::new();
        // Where the next option must be, in every pass, to continue the last run.
        let mut continuation = Vec::new();
        for &(option, pass, at) in &all {
            let alike = all.iter().filter(|(other, ..)| is_alike(option, other));
            let places: Vec<(usize, usize)> = alike.map(|&(_, pass, at)| (pass, at)).collect();
            if places.len() < 2 || places[0] != (pass, at) {
                continue;
            }
            match runs.last_mut() {
                Some(run) if places == continuation => run.push(option),
                _ => runs.push(vec![option]),
            }
            continuation = places.iter().map(|&(pass, at)| (pass, at + 1)).collect();
        }

        let mut taken: Vec<_> = folder.option_sets.iter().map(|it| it.name.value.clone()).collect();
        let sets = runs.into_iter().map(|options| {
            let first = names::value_name(&options[0].flag);
            let name = match options[1..] {
                [] => first,
                [second] if first.len() + second.flag.len() <= LONGEST_PAIR => {
                    format!("{first}And{}", names::value_name(&second.flag))
                }
                _ => format!("{first}AndOthers"),
            };
            let name =
                names::first_free(&name, &group.name, |name| !taken.iter().any(|it| it == name));
            taken.push(name.clone());
            Set { name, options }
        });
        Self(sets.collect())
    }

    pub fn iter(&self) -> impl Iterator<Item = &Set<'a>> {
        self.0.iter()
    }

    pub fn entries(&'a self, pass: &'a Pass) -> Vec<Entry<'a>> {
        let (mut entries, mut rest) = (Vec::new(), pass.options.as_slice());
        while let Some(option) = rest.first() {
            let set = self.iter().find(|set| is_alike(set.options[0], option));
            let taken;
            (taken, rest) = rest.split_at(set.map_or(1, |set| set.options.len()));
            entries.push(set.map_or(Entry::Own(option), |set| Entry::Shared(set, taken)));
        }
        entries
    }
}

impl Set<'_> {
    pub fn write_use(&self, out: &mut Toml, own: &[PassOption]) {
        out.text("use", &self.name);
        for (shared, own) in self.options.iter().zip(own) {
            if let Some(default) = own.default.as_ref().filter(|_| own.default != shared.default) {
                out.raw(&format!("defaults.{}", syntax::key(&own.flag)), syntax::value(default));
            }
        }
    }
}

/// Whether both are equal but for a default that a pass can give where it uses a set.
fn is_alike(a: &PassOption, b: &PassOption) -> bool {
    let is_plain = |it: &PassOption| it.default.is_some() && it.cpp.default.is_none();
    a.flag == b.flag
        && (a == b
            || is_plain(a)
                && is_plain(b)
                && *a == PassOption { default: a.default.clone(), ..b.clone() })
}
