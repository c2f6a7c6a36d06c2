//! The functions that add and register a pipeline, and the trait of what its author writes.

use std::collections::HashSet;

use super::pass::{TAKEN, defaults, former_names, introduce_function, register};
use super::{Context, Paths, descriptor, docs, options, steps, syntax};
use crate::model::{Callee, Implementation, Pipeline};
use crate::targets::facts;
use crate::targets::rust::names::{PassNames, member};
use crate::targets::writer::{Writer, emit};

const ERRORS: &str =
    "\n# Errors\n\nIf a value is not allowed, or a step is refused. The manager is then unchanged.";

/// All that callers of `pipeline` use: options, descriptor and functions, under each of its flags.
pub fn interface(out: &mut Writer, cx: Context, pipeline: &Pipeline) {
    let (paths, flag) = (cx.paths, &pipeline.flag.value);
    let Paths { host, runtime, .. } = paths;
    let names = PassNames::of(flag);
    let PassNames { options, add_with, .. } = &names;
    let parameter = format!("options: {options}");

    let receiver = if pipeline.is_private { &format!("{host}::Steps") } else { add_with };
    options::write(out, cx, pipeline, receiver, &names.pipeline_descriptor);
    descriptor::pipeline(out, cx, pipeline);
    hooks(out, paths, pipeline, &names);
    steps::write(out, cx, pipeline);
    if pipeline.is_private {
        return;
    }

    out.blank();
    let action = format!(
        "Appends {flag} to the manager, with default options. {}",
        facts::anchor(Callee::Pipeline(pipeline))
    );
    docs::summary(out, "", &pipeline.summary, &action);
    docs::description(out, &pipeline.description);
    docs::own(out, ERRORS);
    syntax::deprecated(out, pipeline.history.deprecated.as_deref());
    let call = format!("{add_with}(manager, {})", defaults(cx, pipeline));
    add(out, paths, &names.add, None, &call);

    out.blank();
    docs::own(out, &format!("Appends `{flag}` with `options`. See [`{}`].\n{ERRORS}", names.add));
    syntax::deprecated(out, pipeline.history.deprecated.as_deref());
    let call = format!("{host}::Manager::append(manager, {runtime}::Steps::of(options)?)");
    add(out, paths, add_with, Some(&parameter), &call);

    out.blank();
    docs::own(out, &format!("Registers `{flag}`, so that pipeline text can name it.\n{TAKEN}"));
    register(out, paths, &names.register, |out| {
        emit!(out, "registry.register_pipeline::<{options}>()");
    });

    let mut taken = HashSet::from([names.add.clone()]);
    for former in pipeline.history.former_flags.iter().map(|flag| PassNames::of(flag)) {
        if taken.insert(former.add.clone()) {
            former_names(out, paths, &names, &former, |name| &name.pipeline_descriptor);
            introduce_function(out, &names.add);
            add(out, paths, &former.add, None, &format!("{}(manager)", names.add));
            introduce_function(out, add_with);
            let call = format!("{add_with}(manager, options)");
            add(out, paths, &former.add_with, Some(&parameter), &call);
        }
    }
}

fn add(out: &mut Writer, paths: &Paths, name: &str, options: Option<&str>, body: &str) {
    let manager = format!("manager: impl {}::Manager", paths.host);
    let parameters: Vec<_> = [manager.as_str()].into_iter().chain(options).collect();
    let start = format!("pub fn {name}");
    syntax::function(out, &start, &parameters, &paths.fallible("()"), |out| out.line(body));
}

/// The trait that the pipeline's author implements for its options, if it has code of theirs.
fn hooks(out: &mut Writer, paths: &Paths, pipeline: &Pipeline, names: &PassNames) {
    let mut seen = HashSet::new();
    let methods: Vec<_> = match pipeline.written {
        _ if pipeline.implementation == Implementation::Mlir => return,
        None => vec![(steps::BUILD.to_owned(), "Appends all the steps.".to_owned())],
        Some(_) => (pipeline.hooks())
            .map(|hook| (member(hook), format!("Appends the steps that stand for `@{hook}`.")))
            .filter(|(method, _)| seen.insert(method.clone()))
            .collect(),
    };
    if methods.is_empty() {
        return;
    }
    let (flag, PassNames { options, hooks, .. }) = (&pipeline.flag.value, names);
    out.blank();
    docs::own(out, &format!("Your code in `{flag}`. Implement this for [`{options}`]."));
    out.block("#[diagnostic::on_unimplemented(", ")]", |out| {
        emit!(out, "message = \"the pipeline `{flag}` has code of yours, which is missing\",");
        emit!(out, "label = \"needs `impl {hooks} for {options}`\"");
    });
    out.block(format_args!("pub trait {hooks} {{"), "}", |out| {
        for (method, summary) in &methods {
            docs::own(out, &format!("{summary}\n\n# Errors\n\nAn error refuses the pipeline."));
            let result = paths.fallible("()");
            emit!(out, "fn {method}(&self, steps: &mut {}::Steps) -> {result};", paths.host);
        }
    });
}
