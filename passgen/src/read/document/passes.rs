//! Lowers one pass.

use super::declarations::{history, name_or, removed};
use super::{Fields, Lowering};
use crate::model::{Anchor, Example, Implementation, Pass, PassCpp, Statistic};
use crate::names;
use crate::read::prose::dedent;

impl Lowering<'_> {
    /// The passes under `owner`, implemented as `default` unless they say otherwise.
    pub(super) fn passes(&mut self, owner: &mut Fields, default: Implementation) -> Vec<Pass> {
        owner.tables("pass").filter_map(|fields| self.pass(fields, default)).collect()
    }

    fn pass(&mut self, mut fields: Fields, default: Implementation) -> Option<Pass> {
        let options = self.options(&mut fields);
        let anchor = self.anchor(&mut fields);
        let flag = fields.text("flag")?;
        let mut cpp = fields.table("cpp");
        Some(Pass {
            name: name_or(&mut fields, &flag, names::pass_name),
            flag,
            anchor,
            summary: fields.string("summary"),
            description: dedent(&fields.string("description")),
            dialects: fields.texts("dialects"),
            implementation: implementation(&mut fields).unwrap_or(default),
            options,
            removed_options: removed(&mut fields),
            statistics: fields.tables("statistic").filter_map(statistic).collect(),
            examples: fields.tables("example").filter_map(example).collect(),
            history: history(&mut fields),
            former_names: fields.texts("former-names"),
            former_groups: fields.texts("former-groups"),
            cpp: PassCpp {
                constructor: cpp.text("constructor"),
                base: cpp.text("base"),
                dialects: cpp.key("dialects").map(|_| cpp.texts("dialects")),
            },
            rust_state: fields.table("rust").text("state"),
        })
    }

    fn anchor(&mut self, fields: &mut Fields) -> Anchor {
        match (fields.text("anchor").filter(|it| it.value != "any"), fields.text("interface")) {
            (None, None) => Anchor::Any,
            (None, Some(interface)) => Anchor::Interface(interface),
            (Some(operation), None) => Anchor::Operation(operation),
            (Some(operation), Some(interface)) => {
                self.diagnostics
                    .error(interface.span, "a pass runs on an operation or an interface, not both")
                    .related(operation.span, "the operation")
                    .help("remove `anchor` or `interface`");
                Anchor::Operation(operation)
            }
        }
    }
}

pub(super) fn implementation(fields: &mut Fields) -> Option<Implementation> {
    let name = fields.text("implementation")?;
    Implementation::ALL.into_iter().find(|it| it.name() == name.value)
}

fn statistic(mut fields: Fields) -> Option<Statistic> {
    let flag = fields.text("flag")?;
    let name = name_or(&mut fields, &flag, names::cpp::member);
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
