//! Refuses definitions whose output would be far larger than they are. See `docs/limits.md`.

use std::collections::HashMap;

use crate::diagnostic::Diagnostics;
use crate::limits::{ANCHORS, Copies, DIALECTS, FORMER_NAMES, Limit, NAME, OPTIONS, VALUES};
use crate::model::{Entry, Model, OptionDef};
use crate::source::{Span, Text};

/// The size that one more function adds to the output, in all languages together.
const FUNCTION_BYTES: usize = 2000;

/// Returns `None` at the first limit that is exceeded, since the other checks might then not end.
pub fn check(model: &Model, diagnostics: &mut Diagnostics) -> Option<()> {
    let enum_sizes =
        model.enums.iter().map(|declared| (declared.name.as_str(), declared.size())).collect();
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
        group.entries().try_for_each(|entry| limits.entry(entry))?;
    }
    Some(())
}

struct Limits<'a> {
    enum_sizes: HashMap<&'a str, usize>,
    copies: Copies,
    diagnostics: &'a mut Diagnostics,
}

impl Limits<'_> {
    fn entry(&mut self, entry: &Entry) -> Option<()> {
        self.names(entry.flags())?;
        self.names(entry.names())?;
        self.names([&entry.name].into_iter().chain(&entry.former_groups))?;
        self.options(&entry.options, &entry.flag)?;
        // Each name in each group has a setter for each flag of each option.
        let aliases = (1 + entry.former_names.len()) * (1 + entry.former_groups.len()) - 1;
        let functions =
            3 + entry.options.iter().map(|option| option.flags().count()).sum::<usize>();
        self.copy((aliases * functions).saturating_mul(FUNCTION_BYTES), entry.flag.span)
    }

    fn options(&mut self, options: &[OptionDef], owner: &Text) -> Option<()> {
        self.at_most(&OPTIONS, options.len(), owner)?;
        for option in options {
            self.names(option.flags())?;
            self.names([&option.name])?;
            self.at_most(&VALUES, option.constraint.one_of.len(), &option.flag)?;
            // Each item of a default is sought among the values that it may have.
            let defaults =
                option.default.as_ref().map_or(1, |default| default.items().len().max(1));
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
