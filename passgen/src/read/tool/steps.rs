//! Makes use of the steps that a tool dumps for its pipelines.
//!
//! They hold only for the default options, so they are shown and never taken as a definition.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use passgen_runtime::pipeline_text::Assignment;
use passgen_runtime::{Pipeline, Step};

/// By the flag of a pass and then of an option, the assignment that a dump has by default.
pub type Defaults<'a> = HashMap<&'a str, HashMap<&'a str, Assignment<'a>>>;

/// Markdown that shows `steps`, without the options that have their default.
pub fn description(steps: &Pipeline, defaults: &Defaults) -> String {
    let mut steps = steps.clone();
    drop_defaults(&mut steps, defaults);
    if steps.steps.is_empty() {
        return "With its default options, it has no steps.".to_owned();
    }
    format!("With its default options, it has these steps:\n\n```text\n{steps:#}\n```")
}

fn drop_defaults(pipeline: &mut Pipeline, defaults: &Defaults) {
    for step in &mut pipeline.steps {
        match step {
            Step::Nest(nest) => drop_defaults(&mut nest.pipeline, defaults),
            Step::Pass(call) => {
                let is_default = |given: &Assignment| {
                    let default = defaults.get(&*call.flag).and_then(|all| all.get(given.flag));
                    default.is_some_and(|default| default.value == given.value)
                };
                let Ok(given) = Assignment::all("", &call.options).collect::<Result<Vec<_>, _>>()
                else {
                    continue;
                };
                let others = given.iter().filter(|given| !is_default(given));
                let others: Vec<_> =
                    others.map(|given| &call.options[given.span.clone()]).collect();
                call.options = others.join(" ");
            }
        }
    }
}

/// Adds each operation that `pipeline` nests under to `nests`, with the one that is `around` it.
pub fn add_nests(
    pipeline: &Pipeline,
    around: Option<&str>,
    nests: &mut BTreeMap<String, BTreeSet<String>>,
) {
    for step in &pipeline.steps {
        if let Step::Nest(nest) = step {
            let operation = Some(nest.anchor.as_str()).filter(|name| *name != "any");
            if let Some(name) = operation {
                nests.entry(name.to_owned()).or_default().extend(around.map(str::to_owned));
            }
            add_nests(&nest.pipeline, operation, nests);
        }
    }
}
