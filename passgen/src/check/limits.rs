//! Refuses definitions whose output would be far larger than they are. See `docs/limits.md`.

use std::collections::HashMap;

use crate::diagnostic::Diagnostics;
use crate::model::{Model, Pass, PassOption};
use crate::source::{Span, Text};

const MOST_COPIED_BYTES: usize = 256 << 20;
/// In any one list that is searched, or repeated, for each item of another.
pub const MOST_ITEMS: usize = 10_000;
pub const MOST_FORMER_NAMES: usize = 100;
/// What one more function takes, in all languages together.
const FUNCTION_BYTES: usize = 2000;

struct Limit {
    name: &'static str,
    most: usize,
    unit: &'static str,
    /// What to do about it.
    advice: &'static str,
}

const COPIES: Limit = Limit {
    name: "copies",
    most: MOST_COPIED_BYTES >> 20,
    unit: "MiB",
    advice: "shrink what is repeated here (an option set, an extended file, an enum, `one-of` or former names), or use it less often",
};
const NAME: Limit =
    Limit { name: "a name or flag", most: 200, unit: "bytes", advice: "shorten it" };
const FORMER_NAMES: Limit = Limit {
    name: "former names",
    most: MOST_FORMER_NAMES,
    unit: "each",
    advice: "drop the oldest",
};
const OPTIONS: Limit = Limit {
    name: "options",
    most: MOST_ITEMS,
    unit: "in one list",
    advice: "split the pass, or gather options into one of type `list<T>`",
};
const VALUES: Limit = Limit {
    name: "values",
    advice: "take a number or a string, and check it in the pass",
    ..OPTIONS
};
const DIALECTS: Limit = Limit {
    name: "dialects",
    most: 1000,
    unit: "declared",
    advice: "declare only those that passes use, or split the inputs among several runs",
};
const ANCHORS: Limit = Limit { name: "anchors", ..DIALECTS };

/// Counts what is written once and repeated for each use.
#[derive(Default)]
pub struct Copies {
    bytes: usize,
}

impl Copies {
    /// Whether the use at `span` may copy `bytes` more. Reports the first that may not.
    pub fn allows(&mut self, bytes: usize, span: Span, diagnostics: &mut Diagnostics) -> bool {
        let was_spent = self.is_spent();
        self.bytes = self.bytes.saturating_add(bytes);
        if self.is_spent() && !was_spent {
            COPIES.report(span, diagnostics);
        }
        !self.is_spent()
    }

    pub fn is_spent(&self) -> bool {
        self.bytes > MOST_COPIED_BYTES
    }
}

/// `None` at the first limit that is passed, after which the other checks might not end.
pub fn check(model: &Model, diagnostics: &mut Diagnostics) -> Option<()> {
    let enum_sizes = model.enums.iter().map(|it| (it.name.as_str(), it.size())).collect();
    let mut limits = Limits { enum_sizes, copies: Copies::default(), diagnostics };
    for declared in &model.enums {
        limits.names([&declared.name])?;
        limits.at_most(&VALUES, declared.values.len(), &declared.name)?;
        for value in &declared.values {
            limits.names(value.flags())?;
            limits.names([&value.name])?;
        }
    }
    for (limit, all) in [(&DIALECTS, &model.dialects), (&ANCHORS, &model.anchors)] {
        if let Some(last) = all.last() {
            limits.at_most(limit, all.len(), &last.name)?;
        }
    }
    for set in &model.option_sets {
        limits.options(&set.options, &set.name)?;
    }
    for group in &model.groups {
        limits.names(group.names())?;
        group.passes.iter().try_for_each(|pass| limits.pass(pass))?;
    }
    Some(())
}

struct Limits<'a> {
    enum_sizes: HashMap<&'a str, usize>,
    copies: Copies,
    diagnostics: &'a mut Diagnostics,
}

impl Limits<'_> {
    fn pass(&mut self, pass: &Pass) -> Option<()> {
        self.names(pass.flags())?;
        self.names(pass.names())?;
        self.names([&pass.name].into_iter().chain(&pass.former_groups))?;
        self.options(&pass.options, &pass.flag)?;
        // Each name in each group has a setter for each flag of each option.
        let aliases = (1 + pass.former_names.len()) * (1 + pass.former_groups.len()) - 1;
        let functions = 3 + pass.options.iter().map(|it| it.flags().count()).sum::<usize>();
        self.copy((aliases * functions).saturating_mul(FUNCTION_BYTES), pass.flag.span)
    }

    fn options(&mut self, options: &[PassOption], owner: &Text) -> Option<()> {
        self.at_most(&OPTIONS, options.len(), owner)?;
        for option in options {
            self.names(option.flags())?;
            self.names([&option.name])?;
            self.at_most(&VALUES, option.constraint.one_of.len(), &option.flag)?;
            // Each item of a default is sought among the values that it may have.
            let defaults = option.default.as_ref().map_or(1, |it| it.items().len().max(1));
            let enumeration = self.enum_sizes.get(option.ty.scalar.name()).unwrap_or(&0);
            let allowed = size_of_val(option.constraint.one_of.as_slice());
            self.copy((enumeration + allowed).saturating_mul(defaults), option.ty.span)?;
        }
        Some(())
    }

    /// A name, and then its former ones.
    fn names<'t>(&mut self, names: impl IntoIterator<Item = &'t Text>) -> Option<()> {
        names.into_iter().enumerate().try_for_each(|(position, name)| {
            self.at_most(&FORMER_NAMES, position, name)?;
            self.at_most(&NAME, name.len(), name)
        })
    }

    fn at_most(&mut self, limit: &Limit, found: usize, at: &Text) -> Option<()> {
        if found > limit.most {
            limit.report(at.span, self.diagnostics);
        }
        (found <= limit.most).then_some(())
    }

    fn copy(&mut self, bytes: usize, span: Span) -> Option<()> {
        self.copies.allows(bytes, span, self.diagnostics).then_some(())
    }
}

impl Limit {
    fn report(&self, span: Span, diagnostics: &mut Diagnostics) {
        let Self { name, most, unit, advice } = self;
        let message = format!("this exceeds the limit on {name}, which is {most} {unit}");
        diagnostics.error(span, message).help(*advice);
    }
}
