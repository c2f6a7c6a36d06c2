//! Resolves the `rule`s of passes and pipelines, whose conditions are those of steps.

use super::steps::Resolver;
use super::syntax::Prepared;
use crate::check::Checked;
use crate::check::pipeline::{Checker, report_in};
use crate::diagnostic::Diagnostics;
use crate::model::{Entry, Group, Rule, Test};

/// A rule that has an error is dropped.
pub fn check(model: &mut Checked, diagnostics: &mut Diagnostics) {
    let mut tests = Vec::new();
    for (_, entry) in model.entries() {
        tests.extend(entry.rules.iter().map(|rule| test(model, entry, rule, diagnostics)));
    }
    let mut tests = tests.into_iter();
    for entry in model.model.groups.iter_mut().flat_map(Group::entries_mut) {
        entry
            .rules
            .retain_mut(|rule| tests.next().flatten().map(|test| rule.test = test).is_some());
    }
}

fn test(
    model: &Checked,
    owner: &Entry,
    rule: &Rule,
    diagnostics: &mut Diagnostics,
) -> Option<Test> {
    let prepared = Prepared::new(&rule.holds);
    let written =
        prepared.whole_test().map_err(|error| report_in(&rule.holds, &error, diagnostics));
    let mut checker = Checker::new(model, &rule.holds, diagnostics);
    let mut resolver = Resolver::new(&mut checker, owner, &prepared);
    let test = resolver.test(&written.ok()?)?;
    if let Some(option) = resolver.defaults_in_code().first() {
        let message = format!("a rule cannot read `{option}`, whose default is code");
        diagnostics.error(rule.holds.text.span, message).help("give the option a `default`");
        return None;
    }
    Some(test)
}
