//! Lowers one pass.

use std::collections::{HashMap, HashSet};

use super::declarations::{name_or, removed, update, update_history, update_levels};
use super::{Fields, Lowering};
use crate::model::names;
use crate::model::{Anchor, Entry, Example, Group, Implementation, Pass, Statistic, is_derived};
use crate::read::prose::dedent;

/// The position of each pass or option that came from an extended file and is not changed yet.
pub(super) type Inherited = HashMap<String, usize>;

/// The position of what `fields` change, which they name by its flag or by a former flag.
pub(super) fn take_inherited(inherited: &mut Inherited, fields: &Fields) -> Option<usize> {
    let mut flags = fields.peek("flag").chain(fields.peek("former-flags"));
    flags.find_map(|flag| inherited.remove(flag))
}

impl Lowering<'_> {
    /// Adds the passes under `owner`, implemented as `default` unless they say otherwise.
    pub(super) fn passes(
        &mut self,
        owner: &mut Fields,
        default: Implementation,
        group: &mut Group,
        inherited: &mut Inherited,
    ) {
        for mut fields in owner.tables("pass") {
            let position = take_inherited(inherited, &fields);
            let Some(flag) = fields.text("flag") else {
                self.options(&mut fields, &mut Vec::new());
                continue;
            };
            let pass = if let Some(position) = position {
                group.passes[position].flag = flag;
                &mut group.passes[position]
            } else {
                let name = flag.span.holding(names::pass_name(&flag));
                let entry = Entry { implementation: default, ..Entry::new(flag, name) };
                group.passes.push_mut(Pass::new(entry))
            };
            self.update(pass, fields);
        }
        group.removed_passes.extend(removed(owner));
    }

    fn update(&mut self, pass: &mut Pass, mut fields: Fields) {
        let removed = removed(&mut fields);
        pass.options.current.retain(|option| removed.iter().all(|gone| gone.flag != option.flag));
        pass.options.removed.extend(removed);
        self.options(&mut fields, &mut pass.options.current);
        if let Some(anchor) = self.anchor(&mut fields) {
            (pass.anchor, pass.cpp.base) = (anchor, None);
        }
        if fields.key("dialects").is_some() {
            (pass.dialects, pass.cpp.dialects) = (fields.texts("dialects"), None);
        }
        update(&mut pass.name, fields.text("name"));
        update(&mut pass.summary, fields.text("summary").map(|text| text.value));
        update(&mut pass.description, fields.text("description").map(|text| dedent(&text)));
        update(&mut pass.implementation, implementation(&mut fields));
        pass.statistics.extend(fields.tables("statistic").filter_map(statistic));
        if fields.key("example").is_some() {
            pass.examples = fields.tables("example").filter_map(example).collect();
        }

        update_history(&mut pass.history, &mut fields);
        update_levels(&mut pass.levels, &mut fields);
        pass.former_names.extend(fields.texts("former-names"));
        pass.former_groups.extend(fields.texts("former-groups"));
        if is_derived(&pass.name, pass.flag.span) {
            // The name followed the flag when that changed, so it has the same history.
            let (pass, mut taken) = (&mut pass.entry, HashSet::new());
            for flag in &pass.history.former_flags {
                let name = flag.span.holding(names::pass_name(flag));
                if taken.is_empty() {
                    taken.extend(pass.names().map(|name| name.to_ascii_lowercase()));
                }
                if taken.insert(name.to_ascii_lowercase()) {
                    pass.former_names.push(name);
                }
            }
        }

        let mut cpp = fields.table("cpp");
        update(&mut pass.cpp.constructor, cpp.text("constructor").map(Some));
        update(&mut pass.cpp.base, cpp.text("base").map(Some));
        update(&mut pass.cpp.dialects, cpp.key("dialects").map(|_| Some(cpp.texts("dialects"))));
        update(&mut pass.rust_state, fields.table("rust").text("state").map(Some));
    }

    fn anchor(&mut self, fields: &mut Fields) -> Option<Anchor> {
        match (fields.text("anchor"), fields.text("interface")) {
            (None, None) => None,
            (None, Some(interface)) => Some(Anchor::Interface(interface)),
            (Some(any), None) if any.value == "any" => Some(Anchor::Any),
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

pub(super) fn implementation(fields: &mut Fields) -> Option<Implementation> {
    let name = fields.text("implementation")?;
    Implementation::ALL.into_iter().find(|known| known.name() == name.value)
}

fn statistic(mut fields: Fields) -> Option<Statistic> {
    let flag = fields.text("flag")?;
    let name = name_or(&mut fields, &flag, names::member_name);
    Some(Statistic { flag, name, help: fields.string("help") })
}

fn example(mut fields: Fields) -> Option<Example> {
    let input = fields.text("input")?;
    Some(Example {
        input: input.span.holding(dedent(&input)),
        options: fields.text("options"),
        expect: fields.texts("expect"),
    })
}
