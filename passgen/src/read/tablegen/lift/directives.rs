//! Reads comments such as `// passgen: allow(coerced-default)` on the lines above a pass or an
//! option. They are comments so that mlir-tblgen still takes the file.

use std::collections::{BTreeMap, HashSet};

use passgen_runtime::suggest;

use crate::diagnostic::{Diagnostics, Level, Levels, Lint};
use crate::model::Group;
use crate::source::{FileId, Sources, Span};

const MARK: &str = "// passgen:";

/// Gives the passes and options of `groups` the levels that comments ask for.
pub fn apply(groups: &mut [Group], sources: &Sources, diagnostics: &mut Diagnostics) {
    let mut directives =
        Directives { sources, diagnostics, scanned: HashSet::new(), by_line: BTreeMap::new() };
    for pass in groups.iter_mut().flat_map(|group| &mut group.passes) {
        pass.levels = directives.above(pass.name.span);
        for option in &mut pass.options.current {
            option.levels = directives.above(option.name.span);
        }
    }
}

struct Directives<'a> {
    sources: &'a Sources,
    diagnostics: &'a mut Diagnostics,
    scanned: HashSet<FileId>,
    /// By the start of the line of code that they are for, with that whole line.
    by_line: BTreeMap<Span, (Span, Levels)>,
}

impl Directives<'_> {
    fn above(&mut self, name: Span) -> Levels {
        if self.scanned.insert(name.file) && self.sources.get(name.file).text.contains(MARK) {
            self.scan(name.file);
        }
        match self.by_line.range(..=name.start()).next_back() {
            Some((_, (line, levels))) if line.contains(name.start()) => levels.clone(),
            _ => Levels::default(),
        }
    }

    fn scan(&mut self, file: FileId) {
        let (mut start, mut pending) = (0, None);
        for line in self.sources.get(file).text.split('\n') {
            let (span, code) = (Span::new(file, start..start + line.len()), line.trim());
            start += line.len() + 1;
            if let Some(directive) = code.strip_prefix(MARK) {
                if let Err(help) = read(directive, pending.get_or_insert_default()) {
                    let message = "passgen does not understand this comment";
                    self.diagnostics.warning(Lint::UnknownDirective, span, message).help(help);
                }
            } else if !code.is_empty() && !code.starts_with("//") {
                self.by_line.extend(pending.take().map(|levels| (span.start(), (span, levels))));
            }
        }
    }
}

/// Adds `allow(a, b)` or `warn(a, b)` to `levels`. An error is advice.
fn read(directive: &str, levels: &mut Levels) -> Result<(), String> {
    let parts = Level::ALL.into_iter().find_map(|level| {
        let list = directive.trim_start().strip_prefix(level.name())?.strip_prefix('(')?;
        Some((level, list.split_once(')')?.0))
    });
    let (level, names) = parts.ok_or("write `allow(NAME)` or `warn(NAME)`")?;
    for name in names.split(',').map(str::trim) {
        let advice = || suggest::advice(name, "warnings", Lint::NAMES.iter().copied());
        levels.set(Lint::named(name).ok_or_else(advice)?, level);
    }
    Ok(())
}
