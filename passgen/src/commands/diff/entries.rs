//! Changes to entries: their flags, names, groups and anchors, and what only a pass has.

use std::collections::HashSet;

use super::Comparison;
use super::callers::Caller;
use super::pairing::{Flagged as _, pair};
use crate::check::Checked;
use crate::cpp_text::{self, bare};
use crate::model::names::pascal;
use crate::model::{Anchor, Callee, Entry, Group, Model, Pass, Pipeline, Step};
use crate::targets::markdown::text::{self, code};
use crate::upstream::classes::{Classes, Unnamed};
use crate::views::callers::{Cpp, EntryNames, Language, Subject};

/// An entry in its group.
#[derive(Clone, Copy)]
pub(super) struct Placed<'a> {
    pub group: &'a Group,
    pub entry: &'a Entry,
    callee: Callee<'a>,
}

impl<'a> Placed<'a> {
    fn all(model: &'a Checked) -> Vec<Self> {
        let in_group = |group: &'a Group| {
            group.public().map(move |callee| Self { group, entry: callee.entry(), callee })
        };
        model.groups.iter().flat_map(in_group).collect()
    }

    pub fn names(self) -> EntryNames<'a> {
        EntryNames::of(self.group, self.callee)
    }

    /// As in "the anchor of pass `cse`".
    fn mention(self) -> String {
        format!("{} {}", self.callee.noun(), code(&self.entry.flag))
    }

    /// The same, at the start of a sentence.
    fn opening(self) -> String {
        format!("{} {}", pascal(self.callee.noun()), code(&self.entry.flag))
    }

    /// What the entry runs on, or `None` for any operation.
    fn anchor(self) -> Option<String> {
        match (&self.entry.anchor, self.callee.as_pass().and_then(Unnamed::anchor_of)) {
            (Anchor::Operation(name) | Anchor::Interface(name), _) => Some(code(name)),
            (Anchor::Any, Some(Unnamed::Class(class))) => Some(code(&bare(class))),
            (Anchor::Any, Some(Unnamed::Base(base))) => {
                Some(format!("what {} decides", code(&bare(base))))
            }
            (Anchor::Any, None) | (Anchor::Unknown, _) => None,
        }
    }

    /// The C++ class of the operation or interface that the entry runs on.
    fn anchor_class(self, model: &Model) -> Option<String> {
        match (&self.entry.anchor, self.callee.as_pass().and_then(|pass| pass.cpp.base.as_ref())) {
            (_, Some(base)) => Some(cpp_text::base_class(base)?.1.to_owned()),
            (Anchor::Operation(name) | Anchor::Interface(name), None) => {
                Classes::of_anchors(model).class(name)
            }
            (Anchor::Any | Anchor::Unknown, None) => None,
        }
    }
}

impl<'a> Comparison<'a> {
    pub(super) fn entries(&mut self) {
        let [old, new] = [self.old, self.new].map(Placed::all);
        let declared = self.new.groups.iter().flat_map(|group| &group.removed_passes).cloned();
        let gone =
            old.iter().filter(|old| self.has_tool && self.new.find(&old.entry.flag).is_none());
        let of_mlir = gone.filter_map(|old| self.new.removal(&old.entry.flag));
        let removed: Vec<_> = declared.chain(of_mlir).collect();
        let pairing = pair(&old, &new, &removed);
        for (old, new) in pairing.old {
            if let Some(new) = new {
                self.entry(old, new);
                continue;
            }
            let symbols = self.symbols(Subject::Create(old.names()));
            self.changed(format!("{} was removed.", old.opening()))
                .drops_flag(&old.entry.flag)
                .drops(symbols)
                .advise(&old.entry.flag, &removed);
        }
        for new in pairing.added {
            let sentence = format!("{} was added to {}.", new.opening(), code(&new.group.name));
            self.added(sentence).note(text::summary(&new.entry.summary));
        }
    }

    fn entry(&mut self, old: Placed<'a>, new: Placed<'a>) {
        self.history(&pascal(new.callee.noun()), "", [old.facts(), new.facts()], |flag| {
            Some(Subject::Create(EntryNames { flag, ..old.names() }))
        });
        if !self.has_tool {
            self.names(old, new);
            self.group(old, new);
            self.constructor(old, new);
        }
        self.anchor(old, new);
        self.options(old, new);
        if !self.has_tool {
            self.rules(old, new);
        }
        match (old.callee, new.callee) {
            (Callee::Pass(_), Callee::Pass(_)) if self.has_tool => {}
            (Callee::Pass(before), Callee::Pass(after)) => {
                self.statistics(&new.mention(), before, after);
            }
            // What a pipeline runs is not part of its interface, so a change there breaks nobody.
            (Callee::Pipeline(before), Callee::Pipeline(after)) => {
                let has_changed = match (before.is_from_tool, after.is_from_tool) {
                    (false, false) => {
                        with_private_steps(self.old, before) != with_private_steps(self.new, after)
                            || before.written.is_some() != after.written.is_some()
                    }
                    // What a tool tells of the steps is in the description.
                    (true, true) => before.description != after.description,
                    _ => false,
                };
                if has_changed {
                    self.changed(format!("The steps of {} changed.", new.mention()));
                }
            }
            _ => {
                // Text names both alike, but code creates a pass and adds a pipeline.
                let mut symbols = self.symbols(Subject::Create(old.names()));
                symbols.retain(|(caller, _)| !caller.follows_text());
                self.changed(format!("{} is now a {}.", old.opening(), new.callee.noun()))
                    .drops(symbols);
            }
        }
    }

    fn rules(&mut self, old: Placed, new: Placed) {
        let only_in = |one: &Entry, other: &Entry| -> Vec<_> {
            let own =
                one.rules.iter().filter(|rule| other.rules.iter().all(|it| it.test != rule.test));
            own.map(|rule| code(&rule.test.written)).collect()
        };
        for rule in only_in(new.entry, old.entry) {
            self.changed(format!("{} has the new rule {rule}.", new.opening()))
                .breaks_all("options that were allowed may now be refused");
        }
        for rule in only_in(old.entry, new.entry) {
            self.changed(format!("{} no longer has the rule {rule}.", new.opening()));
        }
    }

    fn names(&mut self, old: Placed, new: Placed) {
        for name in old.entry.names().filter(|name| **name != new.entry.name) {
            let (was, now) = (code(name), code(&new.entry.name));
            let is_covered = new.entry.former_names.contains(name);
            let sentence = match *name == old.entry.name {
                false if is_covered => continue,
                false => format!("{} lost its former name {was}.", new.opening()),
                true => format!(
                    "The name of {} in C and C++ changed from {was} to {now}.",
                    new.mention()
                ),
            };
            let before = EntryNames { name, ..old.names() };
            let step = EntryNames { name: &new.entry.name, ..before };
            let stages = [before, step, EntryNames { group: &new.group.name, ..step }];
            // Each language shows one symbol. A hand-written constructor does not follow the name,
            // so registration stands in for it.
            let mut renames = self.renames_by(stages.map(Subject::Create));
            renames.extend(self.renames_by(stages.map(Subject::Register)));
            let mut shown = HashSet::new();
            renames.retain(|(caller, _)| shown.insert(*caller));
            let change = self.changed(sentence).renames(renames, is_covered);
            change.suggest_former("former-names", &new.entry.former_names, name);
        }
    }

    fn group(&mut self, old: Placed, new: Placed) {
        let groups = [&old.group.name].into_iter().chain(&old.entry.former_groups);
        for group in groups.filter(|group| **group != new.group.name) {
            let (entry, was, now) = (new.opening(), code(group), code(&new.group.name));
            let is_covered = new.entry.former_groups.contains(group);
            let sentence = match *group == old.group.name {
                false if is_covered => continue,
                false => format!("{entry} lost its former group {was}."),
                true => format!(
                    "{entry} moved from {was} to {now}, which now declares and registers it."
                ),
            };
            let before = EntryNames { group, ..old.names() };
            let stages = [before, EntryNames { group: &new.group.name, ..before }, new.names()];
            let mut renames = self.renames_by(stages.map(Subject::Create));
            renames.extend(self.renames_by(stages.map(Subject::Register)));
            let change = self.changed(sentence).renames(renames, is_covered);
            change.suggest_former("former-groups", &new.entry.former_groups, group);
        }
    }

    fn anchor(&mut self, old: Placed, new: Placed) {
        let [before, after] = [old, new].map(Placed::anchor);
        // Where a side does not know the name in IR, only the classes can be compared.
        let lacks_a_name = [old, new].iter().any(|placed| placed.entry.anchor == Anchor::Any);
        let classes = old.anchor_class(self.old).zip(new.anchor_class(self.new));
        let is_same_class = classes.is_some_and(|(was, now)| {
            cpp_text::abbreviates(&was, &now) || cpp_text::abbreviates(&now, &was)
        });
        let is_unknown = [old, new].iter().any(|placed| placed.entry.anchor == Anchor::Unknown);
        if before == after || is_unknown || (lacks_a_name && is_same_class) {
            return;
        }
        let is_wider = match (&old.entry.anchor, &new.entry.anchor) {
            // Every dialect's `func` implements `FunctionOpInterface`.
            (Anchor::Operation(operation), Anchor::Interface(interface)) => {
                operation.rsplit('.').next() == Some("func")
                    && interface.value == "FunctionOpInterface"
            }
            _ => after.is_none(),
        };
        let [before, after] =
            [before, after].map(|anchor| anchor.unwrap_or("any operation".to_owned()));
        let entry = new.mention();
        let change =
            self.changed(format!("The anchor of {entry} changed from {before} to {after}."));
        if !is_wider {
            change.breaks_all(&format!("it must now be nested under {after}"));
        }
    }

    /// Compares the hand-written C++ constructors, which no other language reads.
    fn constructor(&mut self, old: Placed, new: Placed) {
        let names = [old, new].map(Placed::names);
        if names.iter().any(|names| names.constructor.is_some())
            && let [Some(before), Some(after)] =
                names.map(|names| Cpp.symbol(Subject::Create(names), self.prefix))
            && before != after
        {
            self.changed(format!("The C++ constructor of {} changed.", new.mention()))
                .renames([(Caller::of(&Cpp), [before, after])], false);
        }
    }

    fn statistics(&mut self, pass: &str, old: &Pass, new: &Pass) {
        for (having, lacking, verb) in [(old, new, "removed"), (new, old, "added")] {
            for flag in having.statistics.iter().map(|statistic| &statistic.flag) {
                if lacking.statistics.iter().all(|other| other.flag != *flag) {
                    let sentence = format!("Statistic {} of {pass} was {verb}.", code(flag));
                    self.changed(sentence).is_addition = verb == "added";
                }
            }
        }
    }
}

/// The steps of `pipeline`, and those of each private pipeline that it runs, which no report names.
fn with_private_steps<'m>(model: &'m Checked, pipeline: &'m Pipeline) -> Vec<&'m [Step]> {
    let reached = pipeline.calls().flat_map(|call| model.reached_from(call));
    let reached = reached.filter_map(|call| model.callee(call).callee.as_pipeline());
    let private = reached.filter(|inner| inner.is_private);
    [pipeline].into_iter().chain(private).map(|it| &it.steps[..]).collect()
}
