//! Changes to passes.

use super::Comparison;
use super::change::{Caller, Change};
use super::pairing::{Flagged, pair};
use crate::model::{Anchor, Group, Pass};
use crate::source::Text;
use crate::targets::c::names as c;
use crate::targets::cpp::names as cpp;
use crate::targets::markdown::text::{code, plain};
use crate::targets::rust::names as rust;

/// A pass with its group.
pub(super) type Placed<'a> = (&'a Group, &'a Pass);

impl<'a> Comparison<'a> {
    pub(super) fn passes(&mut self) {
        let [old, new] = [self.old, self.new].map(|model| model.passes().collect::<Vec<_>>());
        let model = self.new;
        let removed = || model.groups.iter().flat_map(|group| &group.removed_passes);
        let pairing = pair(&old, &new, removed());
        for (old, new) in pairing.old {
            if let Some(new) = new {
                self.pass(old, new);
                continue;
            }
            let (flag, in_c) = (&old.1.flag, self.c_create(&old.0.name, &old.1.name));
            self.changed(format!("Pass {} was removed.", code(flag)))
                .drops(Caller::Pipeline, flag)
                .drops(Caller::Rust, &rust::PassNames::of(flag).create)
                .drops(Caller::C, &in_c)
                .drops(Caller::Cpp, &cpp_create(old.1))
                .advise(flag, removed());
        }
        for (group, pass) in pairing.added {
            let (flag, group) = (code(&pass.flag), code(&group.name));
            let summary = Some(plain(&pass.summary)).filter(|it| !it.is_empty());
            self.added(format!("Pass {flag} was added to {group}.")).notes.extend(summary);
        }
    }

    fn pass(&mut self, old: Placed<'a>, new: Placed<'a>) {
        let subject = format!("pass {}", code(&new.1.flag));
        self.flags("Pass", "", &old, &new, &|flag| {
            vec![(Caller::Rust, rust::PassNames::of(flag).create)]
        });
        self.names(old, new);
        self.group(old, new);
        self.anchor(&subject, old.1, new.1);
        self.constructor(&subject, old.1, new.1);
        self.options(old, new);
        self.statistics(&subject, old.1, new.1);
    }

    /// Compares the flags and deprecation of a `kind` of item, which is `within` another.
    pub(super) fn flags<T: Flagged>(
        &mut self,
        kind: &str,
        within: &str,
        old: &T,
        new: &T,
        symbols: &dyn Fn(&Text) -> Vec<(Caller, String)>,
    ) {
        let (current, history) = (new.flag(), new.history());
        let symbols =
            |flag: &Text| [(Caller::Pipeline, flag.to_string())].into_iter().chain(symbols(flag));
        for flag in old.history().flags(old.flag()).filter(|flag| *flag != current) {
            let (was, now) = (code(flag), code(current));
            let change = match (flag == old.flag(), history.former_flags.contains(flag)) {
                (false, true) => continue,
                (false, false) => {
                    self.changed(format!("{kind} {now}{within} lost its former flag {was}."))
                }
                (true, true) => self.changed(format!("{kind} {was}{within} was renamed to {now}.")),
                (true, false) => {
                    self.changed(format!("{kind} {was}{within} was probably renamed to {now}."))
                }
            };
            let kept: Vec<_> = history.flags(current).flat_map(&symbols).collect();
            for (before, (caller, after)) in symbols(flag).zip(symbols(current)) {
                let is_covered = kept.contains(&before);
                change.renames(caller, [before.1, after], is_covered);
            }
            change.suggest_former("former-flags", &history.former_flags, flag);
        }
        if let (None, Some(note)) = (&old.history().deprecated, &history.deprecated) {
            self.changed(format!("{kind} {}{within} is deprecated.", code(current)))
                .note(plain(note));
        }
    }

    fn names(&mut self, (group, old): Placed, (new_group, new): Placed) {
        for name in old.names().filter(|name| **name != new.name) {
            let (flag, was, now) = (code(&new.flag), code(name), code(&new.name));
            let is_covered = new.former_names.contains(name);
            let sentence = match *name == old.name {
                false if is_covered => continue,
                false => format!("Pass {flag} lost its former name {was}."),
                true => {
                    format!("The name of pass {flag} in C and C++ changed from {was} to {now}.")
                }
            };
            let in_c =
                [self.c_create(&group.name, name), self.c_create(&new_group.name, &new.name)];
            // A hand-written constructor does not follow the name, but registration does.
            let in_cpp = [name, &new.name].map(|name| cpp::PassNames::of(name));
            let in_cpp = in_cpp
                .map(|it| if old.cpp.constructor.is_some() { it.register } else { it.create });
            self.changed(sentence)
                .renames(Caller::C, in_c, is_covered)
                .renames(Caller::Cpp, in_cpp, is_covered)
                .suggest_former("former-names", &new.former_names, name);
        }
    }

    fn group(&mut self, (old_group, old): Placed, (new_group, new): Placed) {
        let groups = [&old_group.name].into_iter().chain(&old.former_groups);
        for group in groups.filter(|group| **group != new_group.name) {
            let (flag, was, now) = (code(&new.flag), code(group), code(&new_group.name));
            let (has_moved, is_covered) =
                (*group == old_group.name, new.former_groups.contains(group));
            let sentence = match has_moved {
                false if is_covered => continue,
                false => format!("Pass {flag} lost its former group {was}."),
                true => format!(
                    "Pass {flag} moved from {was} to {now}, which now declares and registers it."
                ),
            };
            let (before, after) = (
                self.c_names(group).pass(&old.name),
                self.c_names(&new_group.name).pass(&new.name),
            );
            self.changed(sentence)
                .renames(Caller::C, [before.create, after.create], is_covered)
                .renames(Caller::C, [before.register, after.register], is_covered)
                .suggest_former("former-groups", &new.former_groups, group);
        }
    }

    fn anchor(&mut self, subject: &str, old: &Pass, new: &Pass) {
        let [before, after] = [old, new].map(|pass| match (&pass.anchor, &pass.cpp.base) {
            (Anchor::Operation(name) | Anchor::Interface(name), _) => Some(code(name)),
            // The base class is all that is known of an operation that has no declared name.
            (Anchor::Any, Some(base)) if !base.ends_with("<>") => Some(code(&bare_cpp(base))),
            (Anchor::Any, _) => None,
        });
        if before == after {
            return;
        }
        // Every function is an operation with that interface.
        let is_wider = match (&old.anchor, &new.anchor) {
            (Anchor::Operation(operation), Anchor::Interface(interface)) => {
                operation.rsplit('.').next() == Some("func")
                    && interface.value == "FunctionOpInterface"
            }
            _ => after.is_none(),
        };
        let [before, after] = [before, after].map(|it| it.unwrap_or("any operation".to_owned()));
        let change =
            self.changed(format!("The anchor of {subject} changed from {before} to {after}."));
        if !is_wider {
            change.breaks_all(&format!("it must now be nested under {after}"));
        }
    }

    fn constructor(&mut self, subject: &str, old: &Pass, new: &Pass) {
        let is_written = old.cpp.constructor.is_some() || new.cpp.constructor.is_some();
        let symbols = [old, new].map(cpp_create);
        if is_written && symbols[0] != symbols[1] {
            let sentence = format!("The C++ constructor of {subject} changed.");
            self.changed(sentence).renames(Caller::Cpp, symbols, false);
        }
    }

    fn statistics(&mut self, subject: &str, old: &Pass, new: &Pass) {
        for (these, those, verb) in [(old, new, "removed"), (new, old, "added")] {
            for it in these
                .statistics
                .iter()
                .filter(|it| those.statistics.iter().all(|other| other.flag != it.flag))
            {
                let sentence = format!("Statistic {} of {subject} was {verb}.", code(&it.flag));
                self.changes.push(Change { is_addition: verb == "added", ..Change::new(sentence) });
            }
        }
    }

    pub(super) fn c_names<'g>(&self, group: &'g str) -> c::GroupNames<'g>
    where
        'a: 'g,
    {
        c::GroupNames { prefix: self.prefix, group }
    }

    fn c_create(&self, group: &str, name: &str) -> String {
        self.c_names(group).pass(name).create
    }
}

/// The function that C++ calls, without its namespace, which only a hand-written one states.
fn cpp_create(pass: &Pass) -> String {
    match &pass.cpp.constructor {
        Some(call) => call
            .split('(')
            .next()
            .and_then(|path| path.rsplit("::").next())
            .unwrap_or(call)
            .trim()
            .to_owned(),
        None => cpp::create(&pass.name),
    }
}

/// C++ without the spaces and namespaces that may or may not be written.
pub(super) fn bare_cpp(text: &str) -> String {
    let optional = ["::mlir::", "mlir::", "::llvm::", "llvm::", "::std::", "std::", " "];
    optional.iter().fold(text.to_owned(), |text, part| text.replace(part, ""))
}
