//! Refuses definitions whose output would be far larger than they are. See `docs/limits.md`.

use std::collections::HashMap;

use crate::diagnostic::Diagnostics;
use crate::limits::{Copies, LIST, NAME};
use crate::model::{Entry, Model, OptionDef};
use crate::source::Text;

/// The size that one more function adds to the output, in all languages together.
const FUNCTION_BYTES: usize = 2000;

/// Returns `None` at the first limit that is exceeded, since the other checks might then not end.
pub fn check(model: &Model, diagnostics: &mut Diagnostics) -> Option<()> {
    let enum_sizes = model.enums.iter().map(|found| (found.name.as_str(), Copies::size(found)));
    let mut limits =
        Limits { enum_sizes: enum_sizes.collect(), copies: Copies::default(), diagnostics };
    limits.names(model.dialects.iter().map(|dialect| &dialect.name))?;
    limits.names(model.anchors.iter().map(|anchor| &anchor.name))?;
    for declared in &model.enums {
        limits.names([&declared.name])?;
        limits.names(declared.values.iter().map(|value| &value.name))?;
        declared.values.iter().try_for_each(|value| limits.names(value.flags()))?;
    }
    model.option_lists().try_for_each(|options| limits.options(options))?;
    model.groups.iter().try_for_each(|group| limits.names(group.names()))?;
    model.entries().try_for_each(|(_, entry)| limits.entry(entry))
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
        self.names(&entry.former_groups)?;
        // Each name in each group has a setter for each flag of each option.
        let names = (1 + entry.former_names.len()) * (1 + entry.former_groups.len());
        let setters = entry.options.iter().flat_map(OptionDef::flags).count();
        let former_functions = names.saturating_mul(3 + setters) - (3 + entry.options.len());
        let bytes = former_functions.saturating_mul(FUNCTION_BYTES);
        self.copies.add(bytes, entry.flag.span, self.diagnostics)
    }

    fn options(&mut self, options: &[OptionDef]) -> Option<()> {
        self.names(options.iter().map(|option| &option.name))?;
        for option in options {
            self.names(option.flags())?;
            LIST.admit(option.constraint.one_of.len(), option.flag.span, self.diagnostics)?;
            // The error for each item of a default may list all the values that it could have.
            let items = option.default.as_ref().map_or(1, |default| default.items().len().max(1));
            let values = self.enum_sizes.get(option.ty.scalar.name()).unwrap_or(&0)
                + size_of_val(option.constraint.one_of.as_slice());
            self.copies.add(values.saturating_mul(items), option.ty.span, self.diagnostics)?;
        }
        Some(())
    }

    /// Bounds the length of the list, and that of each name in it.
    fn names<'t>(&mut self, names: impl IntoIterator<Item = &'t Text>) -> Option<()> {
        names.into_iter().zip(1..).try_for_each(|(name, count)| {
            LIST.admit(count, name.span, self.diagnostics)?;
            NAME.admit(name.len(), name.span, self.diagnostics)
        })
    }
}
