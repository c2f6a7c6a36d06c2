//! Reads comments such as `// passgen: allow(coerced-default)` on the lines above a pass or an
//! option. They are comments so that mlir-tblgen still takes the file.

use std::collections::HashMap;

use passgen_runtime::suggest;

use crate::diagnostic::{Diagnostics, Level, Levels, Lint};
use crate::model::Group;
use crate::source::{FileId, Sources, Span};

const MARK: &str = "// passgen:";

/// Gives the passes and options of `groups` the levels that comments ask for.
pub fn apply(groups: &mut [Group], sources: &Sources, diagnostics: &mut Diagnostics) {
    let mut by_file = HashMap::new();
    let mut above = |name: Span| {
        let lines =
            by_file.entry(name.file).or_insert_with(|| scan(name.file, sources, diagnostics));
        let started = lines.partition_point(|(line, _)| line.start() <= name.start());
        match lines[..started].last() {
            Some((line, levels)) if line.contains(name.start()) => levels.clone(),
            _ => Levels::default(),
        }
    };
    for pass in groups.iter_mut().flat_map(|group| &mut group.passes) {
        pass.levels = above(pass.name.span);
        for option in &mut pass.options.current {
            option.levels = above(option.name.span);
        }
    }
}

/// Each line of code in `file` that has such comments above it, with what they ask for.
fn scan(file: FileId, sources: &Sources, diagnostics: &mut Diagnostics) -> Vec<(Span, Levels)> {
    let text = &sources.get(file).text;
    if !text.contains(MARK) {
        return Vec::new();
    }
    let (mut lines, mut start, mut pending) = (Vec::new(), 0, None);
    for line in text.split('\n') {
        let (span, code) = (Span::new(file, start..start + line.len()), line.trim());
        start += line.len() + 1;
        if let Some(directive) = code.strip_prefix(MARK) {
            if let Err(help) = read(directive, pending.get_or_insert_default()) {
                let message = "passgen does not understand this comment";
                diagnostics.warning(Lint::UnknownDirective, span, message).help(help);
            }
        } else if !code.is_empty() && !code.starts_with("//") {
            lines.extend(pending.take().map(|levels| (span, levels)));
        }
    }
    lines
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
