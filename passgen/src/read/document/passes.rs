//! Lowers the passes and pipelines of a group, each of which may change an inherited one.

use std::collections::{HashMap, HashSet};
use std::ops::DerefMut;

use super::declarations::{
    name_or, removed, update, update_history, update_levels, update_summary,
};
use super::{Fields, Lowering};
use crate::model::names;
use crate::model::{
    Anchor, Entry, Example, Group, Implementation, Pass, Pipeline, Removed, Rule, Statistic, Test,
    UNKNOWN, is_derived,
};
use crate::read::prose::dedent;
use crate::source::{Excerpt, Text};

/// The position of each pass or option that came from an extended file and is not changed yet.
pub(super) type Inherited = HashMap<String, usize>;

/// The position of what `fields` change, which they name by its flag or by a former flag.
pub(super) fn take_inherited(inherited: &mut Inherited, fields: &Fields) -> Option<usize> {
    let mut flags = fields.peek("flag").chain(fields.peek("former-flags"));
    flags.find_map(|flag| inherited.remove(flag))
}

/// The passes and the pipelines that a group has from an extended file.
#[derive(Default)]
pub(super) struct InheritedEntries {
    passes: Inherited,
    pipelines: Inherited,
}

impl InheritedEntries {
    pub fn of(group: &Group) -> Self {
        Self { passes: positions(&group.passes), pipelines: positions(&group.pipelines) }
    }

    /// Takes out of `group` what it inherited unchanged and now lists as removed.
    pub fn drop_removed(&self, group: &mut Group) {
        let Group { passes, pipelines, removed_passes, .. } = group;
        drop_removed(passes, &self.passes, removed_passes);
        drop_removed(pipelines, &self.pipelines, removed_passes);
    }
}

fn positions(list: &[impl DerefMut<Target = Entry>]) -> Inherited {
    list.iter().map(|entry| entry.flag.to_string()).zip(0..).collect()
}

fn drop_removed<T>(list: &mut Vec<T>, inherited: &Inherited, removed: &[Removed]) {
    let gone: HashSet<_> = removed.iter().filter_map(|gone| inherited.get(&*gone.flag)).collect();
    let mut positions = 0..;
    list.retain(|_| positions.next().is_some_and(|position| !gone.contains(&position)));
}

impl Lowering<'_> {
    /// Adds the passes and pipelines under `owner`, implemented as `default` unless they say otherwise.
    pub(super) fn passes(
        &mut self,
        owner: &mut Fields,
        default: Implementation,
        group: &mut Group,
        inherited: &mut InheritedEntries,
    ) {
        for mut fields in owner.tables("pass") {
            let list = (&mut group.passes, &mut inherited.passes);
            if let Some(pass) = self.find_or_add(list, &mut fields, default, Pass::new) {
                self.update_pass(pass, fields);
            }
        }
        for mut fields in owner.tables("pipeline") {
            let list = (&mut group.pipelines, &mut inherited.pipelines);
            if let Some(pipeline) = self.find_or_add(list, &mut fields, default, Pipeline::new) {
                self.update_entry(pipeline, &mut fields);
                update(&mut pipeline.written, fields.text("steps").map(Excerpt::new).map(Some));
                update_list(&mut pipeline.leaves, &mut fields, "leaves");
                update(&mut pipeline.is_private, fields.boolean("private"));
            }
        }
        group.removed_passes.extend(removed(owner));
    }

    /// The inherited definition that `fields` change, or else a new one at the end of `list`.
    fn find_or_add<'l, T: DerefMut<Target = Entry>>(
        &mut self,
        (list, inherited): (&'l mut Vec<T>, &mut Inherited),
        fields: &mut Fields,
        implementation: Implementation,
        new: fn(Entry) -> T,
    ) -> Option<&'l mut T> {
        let position = take_inherited(inherited, fields);
        let Some(flag) = fields.text("flag") else {
            // The missing flag has been reported, and the options may have mistakes of their own.
            self.options(fields, &mut Vec::new());
            return None;
        };
        if let Some(position) = position {
            list[position].flag = flag;
            return Some(&mut list[position]);
        }
        let name = flag.span.holding(names::pass_name(&flag));
        Some(list.push_mut(new(Entry { implementation, ..Entry::new(flag, name) })))
    }

    fn update_pass(&mut self, pass: &mut Pass, mut fields: Fields) {
        if fields.key("anchor").or(fields.key("interface")).is_some() {
            pass.cpp.base = None;
        }
        if fields.key("dialects").is_some() {
            (pass.dialects, pass.cpp.dialects) = (fields.texts("dialects"), None);
        }
        update_list(&mut pass.runs, &mut fields, "runs");
        update_list(&mut pass.runs_after, &mut fields, "runs-after");
        update_list(&mut pass.removes, &mut fields, "removes");
        self.update_entry(pass, &mut fields);
        pass.statistics.extend(fields.tables("statistic").filter_map(statistic));

        let mut cpp = fields.table("cpp");
        update(&mut pass.cpp.constructor, cpp.text("constructor").map(Some));
        update(&mut pass.cpp.base, cpp.text("base").map(Some));
        update(&mut pass.cpp.dialects, cpp.key("dialects").map(|_| Some(cpp.texts("dialects"))));
        update(&mut pass.rust_state, fields.table("rust").text("state").map(Some));
    }

    fn update_entry(&mut self, entry: &mut Entry, fields: &mut Fields) {
        let removed = removed(fields);
        entry.options.current.retain(|option| removed.iter().all(|gone| gone.flag != option.flag));
        entry.options.removed.extend(removed);
        self.options(fields, &mut entry.options.current);
        update(&mut entry.anchor, self.anchor(fields));
        update(&mut entry.name, fields.text("name"));
        update_summary(&mut entry.summary, fields);
        update(&mut entry.description, fields.text("description").map(|text| dedent(&text)));
        update(&mut entry.implementation, implementation(fields));
        if fields.key("rule").is_some() {
            entry.rules = fields.tables("rule").filter_map(rule).collect();
        }
        if fields.key("example").is_some() {
            entry.examples = fields.tables("example").filter_map(example).collect();
        }

        update_history(&mut entry.history, fields);
        update_levels(&mut entry.levels, fields);
        entry.former_names.extend(fields.texts("former-names"));
        entry.former_groups.extend(fields.texts("former-groups"));
        if is_derived(&entry.name, entry.flag.span) {
            // The name followed the flag when that changed, so it has the same history.
            let mut taken = HashSet::new();
            for flag in &entry.history.former_flags {
                let name = flag.span.holding(names::pass_name(flag));
                if taken.is_empty() {
                    taken.extend(entry.names().map(|name| name.to_ascii_lowercase()));
                }
                if taken.insert(name.to_ascii_lowercase()) {
                    entry.former_names.push(name);
                }
            }
        }
    }

    fn anchor(&mut self, fields: &mut Fields) -> Option<Anchor> {
        match (fields.text("anchor"), fields.text("interface")) {
            (None, None) => None,
            (None, Some(interface)) => Some(Anchor::Interface(interface)),
            (Some(any), None) if any.value == "any" => Some(Anchor::Any),
            (Some(unknown), None) if unknown.value == UNKNOWN => Some(Anchor::Unknown),
            (Some(operation), None) => Some(Anchor::Operation(operation)),
            (Some(operation), Some(interface)) => {
                self.diagnostics
                    .error(interface.span, "a pass runs on an operation or an interface, not both")
                    .related(operation.span, "the operation")
                    .help("remove `anchor` or `interface`");
                None
            }
        }
    }
}

/// A list that is given replaces the inherited one, even if it is empty.
fn update_list(list: &mut Vec<Text>, fields: &mut Fields, key: &str) {
    update(list, fields.key(key).map(|_| fields.texts(key)));
}

pub(super) fn implementation(fields: &mut Fields) -> Option<Implementation> {
    let name = fields.text("implementation")?;
    Implementation::ALL.into_iter().find(|known| known.name() == name.value)
}

fn statistic(mut fields: Fields) -> Option<Statistic> {
    let flag = fields.text("flag")?;
    let name = name_or(&mut fields, &flag, names::member_name);
    Some(Statistic { flag, name, help: fields.string("help") })
}

fn rule(mut fields: Fields) -> Option<Rule> {
    let (holds, message) = (fields.text("holds"), fields.text("message"));
    Some(Rule { holds: Excerpt::new(holds?), message: message?.value, test: Test::default() })
}

fn example(mut fields: Fields) -> Option<Example> {
    let input = fields.text("input")?;
    Some(Example {
        input: input.span.holding(dedent(&input)),
        options: fields.text("options"),
        expect: fields.texts("expect"),
    })
}
