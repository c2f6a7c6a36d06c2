//! Refuses definitions whose output would be far larger than they are. See `docs/limits.md`.

use std::collections::HashMap;

use crate::diagnostic::Diagnostics;
use crate::model::{Model, Pass, PassOption};
use crate::source::{Span, Text};

const MOST_COPIED_BYTES: usize = 256 << 20;
const LONGEST_NAME: usize = 200;
/// In any one list that is searched, or repeated, for each item of another.
pub const MOST_ITEMS: usize = 10_000;
pub const MOST_FORMER_NAMES: usize = 100;
const MOST_CLASSES: usize = 1000;
/// What one more function takes, in all languages together.
const FUNCTION_BYTES: usize = 2000;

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
            exceeded("copies", MOST_COPIED_BYTES >> 20, "MiB", span, diagnostics);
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
        limits.items("values", declared.values.len(), &declared.name)?;
        for value in &declared.values {
            limits.names(value.flags())?;
            limits.names([&value.name])?;
        }
    }
    for (what, all) in [("dialects", &model.dialects), ("anchors", &model.anchors)] {
        if let Some(last) = all.last() {
            limits.at_most(what, all.len(), (MOST_CLASSES, "declared"), &last.name)?;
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
        self.items("options", options.len(), owner)?;
        for option in options {
            self.names(option.flags())?;
            self.names([&option.name])?;
            self.items("values", option.constraint.one_of.len(), &option.flag)?;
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
            self.at_most("former names", position, (MOST_FORMER_NAMES, "each"), name)?;
            self.at_most("a name or flag", name.len(), (LONGEST_NAME, "bytes"), name)
        })
    }

    fn items(&mut self, what: &str, count: usize, owner: &Text) -> Option<()> {
        self.at_most(what, count, (MOST_ITEMS, "in one list"), owner)
    }

    fn at_most(
        &mut self,
        what: &str,
        found: usize,
        (most, unit): (usize, &str),
        at: &Text,
    ) -> Option<()> {
        if found > most {
            exceeded(what, most, unit, at.span, self.diagnostics);
        }
        (found <= most).then_some(())
    }

    fn copy(&mut self, bytes: usize, span: Span) -> Option<()> {
        self.copies.allows(bytes, span, self.diagnostics).then_some(())
    }
}

fn exceeded(what: &str, most: usize, unit: &str, span: Span, diagnostics: &mut Diagnostics) {
    diagnostics.error(span, format!("this exceeds the limit on {what}, which is {most} {unit}"));
}
